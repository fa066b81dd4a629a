#pragma once

#include <array>
#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "fanpose/scene/view_observation.h"

namespace fanpose {

/// One stage of a search looks through overlapping square windows of one size.
struct SearchStage {
  double window_fraction = 1;      ///< of the image's longer side
  bool is_rotated = false;         ///< sideways and upside down, instead of upright
  bool uses_part_network = false;  ///< with the part network, instead of the person detector
};

/// Cheap and likely first.
inline constexpr std::array<SearchStage, 7> kSearchStages = {
    {{1}, {1.0 / 2}, {1, true}, {1, false, true}, {1.0 / 4}, {1.0 / 2, true}, {1.0 / 4, true}}};

/// `up` is the direction in which people stand in this image. If it is given, the smaller windows are not
/// rotated.
std::vector<Crop> list_search_windows(cv::Size image_size, const SearchStage& stage,
                                      const std::optional<Vector2d>& up);

/// Detects which regions differ from an image in which a search found nobody.
class ChangeDetector {
 public:
  /// Marks the regions in which `image` differs from the reference, and copies them into the reference.
  void update(const cv::Mat& image);

  [[nodiscard]] bool has_changed(const Crop& window) const;

 private:
  cv::Mat thumbnail_;
  cv::Mat changes_;
  double scale_ = 1;
};

}  // namespace fanpose
