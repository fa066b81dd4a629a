#include "fanpose/forest/forest.h"

#include <cmath>

#include <opencv2/imgproc.hpp>

namespace fanpose::forest {
namespace {

constexpr float kLeastVotes = 1e-5F;

/// Lets every `stride`th cell vote, for the maps that `votes_of` its leaf name.
std::vector<cv::Mat1f> tally(const Forest& forest, const cv::Mat& channels, size_t targets, int stride,
                             auto votes_of) {
  const cv::Rect inner(kReach, kReach, channels.cols - 2 * kReach, channels.rows - 2 * kReach);
  std::vector<cv::Point> cells;
  for (int y = 0; y < inner.height; y += stride) {
    for (int x = 0; x < inner.width; x += stride) cells.push_back(inner.tl() + cv::Point(x, y));
  }
  std::vector<cv::Mat1f> maps(targets);
  for (cv::Mat1f& map : maps) map = cv::Mat1f::zeros(inner.size());
  const float unit = static_cast<float>(stride * stride) / 255 / static_cast<float>(forest.trees.size());
  for (const Tree& tree : forest.trees) {
    const std::vector<int32_t> leaves = tree.leaves_of(channels, cells);
    for (size_t index = 0; index < cells.size(); ++index) {
      for (const Vote& vote : votes_of(tree.leaves[leaves[index]])) {
        if (vote.weight == 0) break;
        const cv::Point cell = cells[index] + cv::Point(vote.right, vote.down);
        if (inner.contains(cell))
          maps[targets > 1 ? vote.target : 0](cell - inner.tl()) += unit * static_cast<float>(vote.weight);
      }
    }
  }
  for (cv::Mat1f& map : maps) cv::GaussianBlur(map, map, {}, stride * stride * 0.6 + 0.25);
  return maps;
}

}  // namespace

cv::Mat1f Odds::probabilities(const cv::Mat1f& votes) const {
  cv::Mat1f against;
  cv::log(votes + kLeastVotes, against);
  cv::exp(-slope * against - bias, against);
  return cv::Mat1f(1 / (1 + against));
}

Odds Odds::fit(std::span<const std::pair<float, bool>> outcomes) {
  // A weak pull towards plain proportion keeps few or perfectly sorted outcomes from giving a step.
  const cv::Vec2d prior(1, 0);
  constexpr double kPull = 0.5;
  cv::Vec2d line = prior;
  for (int step = 0; step < 40; ++step) {
    cv::Matx22d curvature = kPull * cv::Matx22d::eye();
    cv::Vec2d slope = kPull * (line - prior);
    for (const auto& [votes, was_there] : outcomes) {
      const cv::Vec2d input(std::log(votes + kLeastVotes), 1);
      const double chance = 1 / (1 + std::exp(-line.dot(input)));
      slope += (chance - (was_there ? 1 : 0)) * input;
      curvature += chance * (1 - chance) * input * input.t();
    }
    const cv::Vec2d change = curvature.solve(slope, cv::DECOMP_LU);
    line -= change / std::max(1.0, cv::norm(change));
  }
  return {static_cast<float>(std::max(0.1, line[0])), static_cast<float>(line[1])};
}

std::vector<cv::Mat1f> Forest::part_votes(const cv::Mat& channels) const {
  return tally(*this, channels, odds.size(), 1, [](const Leaf& leaf) { return std::span(leaf.parts); });
}

cv::Mat1f Forest::centre_votes(const cv::Mat& channels) const {
  return tally(*this, channels, 1, 2, [](const Leaf& leaf) { return std::span(&leaf.centre, 1); })[0];
}

}  // namespace fanpose::forest
