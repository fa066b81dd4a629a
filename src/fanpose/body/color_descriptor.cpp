#include "fanpose/body/color_descriptor.h"

#include <algorithm>
#include <cmath>

namespace fanpose {

double compute_color_distance(const ColorDescriptor& first, const ColorDescriptor& second) {
  // Illumination varies across a room, but an unlimited gain would match black clothes with grey ones.
  constexpr double kMaxGain = 1.5;
  std::vector<std::pair<Vector3d, Vector3d>> bones;
  double first_brightness = 1e-6;
  double second_brightness = 1e-6;
  for (size_t bone = 0; bone < std::min(first.size(), second.size()); ++bone) {
    if (!first[bone] || !second[bone]) continue;
    bones.emplace_back(*first[bone], *second[bone]);
    first_brightness += first[bone]->sum();
    second_brightness += second[bone]->sum();
  }
  if (bones.empty()) return kMaxColorDistance;
  const double gain = std::sqrt(std::clamp(second_brightness / first_brightness, 1 / kMaxGain, kMaxGain));
  double sum = 0;
  for (const auto& [first_color, second_color] : bones)
    sum += (first_color * gain - second_color / gain).lpNorm<Eigen::Infinity>();
  return sum / static_cast<double>(bones.size());
}

}  // namespace fanpose
