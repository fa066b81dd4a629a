#pragma once

#include <functional>
#include <span>

#include "fanpose/base/random.h"
#include "fanpose/forest/tree.h"

namespace fanpose::forest {

/// A cell that a tree learns from. Each node tries to tell apart the samples' labels of one kind, chosen at
/// random.
struct Sample {
  const uint8_t* cell = nullptr;
  int32_t picture = 0;
  int16_t x = 0;
  int16_t y = 0;
  std::array<uint16_t, 3> labels{};
};

using LeafMaker = std::function<Leaf(std::span<const Sample>)>;

/// Splits by the best of some random probes, until a node is small or has one label. All pictures have rows
/// of `row_bytes`.
Tree grow_tree(std::span<Sample> samples, int row_bytes, size_t min_leaf_size, const LeafMaker& make_leaf,
               Random& random);

}  // namespace fanpose::forest
