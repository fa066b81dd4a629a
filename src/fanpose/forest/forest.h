#pragma once

#include <span>
#include <vector>

#include "fanpose/forest/tree.h"

namespace fanpose::forest {

/// A target's probability is the logistic function of `slope` times the logarithm of its votes, plus `bias`.
struct Odds {
  float slope = 1;
  float bias = 0;

  [[nodiscard]] cv::Mat1f probabilities(const cv::Mat1f& votes) const;

  /// By logistic regression on some votes, each with whether the target was there.
  static Odds fit(std::span<const std::pair<float, bool>> outcomes);
};

/// Randomised trees whose leaves vote for where some targets are.
struct Forest {
  std::vector<Tree> trees;
  std::vector<Odds> odds;  ///< of each target
  Odds centre_odds;
  bool is_grey = false;  ///< it has never seen colour

  /// For each target, the smoothed votes on the cells within the border.
  [[nodiscard]] std::vector<cv::Mat1f> part_votes(const cv::Mat& channels) const;

  /// The same for the body's centre, from a quarter of the cells.
  [[nodiscard]] cv::Mat1f centre_votes(const cv::Mat& channels) const;
};

}  // namespace fanpose::forest
