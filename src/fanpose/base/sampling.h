#pragma once

#include <algorithm>
#include <vector>

namespace fanpose {

/// At most `most` of the indices below `count`, each in the middle of an equal share of them.
inline std::vector<size_t> sample_uniform_indices(size_t count, size_t most) {
  std::vector<size_t> indices(std::min(count, most));
  for (size_t index = 0; index < indices.size(); ++index)
    indices[index] = (2 * index + 1) * count / (2 * indices.size());
  return indices;
}

}  // namespace fanpose
