#pragma once

#include <functional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "fanpose/detection/candidates.h"

namespace fanpose {

/// A part detector's output for one crop.
struct PartMaps {
  Crop crop;
  double presence = 1;  ///< that the crop shows a person
  /// One channel's scores, from 0 to 1. Few of a network's channels are ever asked for.
  std::function<cv::Mat1f(int channel)> heatmap;
  cv::Matx23d image_from_cell;
  std::vector<Vector2d> guesses;  ///< a regressed image pixel for each channel, if the network has them
  /// The same for the middle of a joint's bone, on either side, if the detector has such maps.
  std::function<cv::Mat1f(int joint)> limb_map;
};

/// Returns the local maxima, best first, with subpixel positions.
std::vector<Candidate> find_peaks(const cv::Mat1f& scores, const cv::Matx23d& image_from_cell,
                                  double min_score);

/// Returns each joint's candidates from the heatmaps' peaks. There are none if the crop shows no person.
std::vector<PartObservation> extract_heatmap_candidates(const PartMaps& maps,
                                                        const PixelFilter& is_valid_pixel,
                                                        const JointRegressors& regressors,
                                                        const Skeleton& skeleton,
                                                        const CandidateOptions& options);

}  // namespace fanpose
