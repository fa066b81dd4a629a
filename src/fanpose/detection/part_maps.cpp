#include "fanpose/detection/part_maps.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <opencv2/imgproc.hpp>

namespace fanpose {
namespace {

/// Of two equal cells, the earlier is the peak.
bool is_peak(const cv::Mat1f& scores, int row, int column) {
  for (int y = std::max(0, row - 1); y <= std::min(scores.rows - 1, row + 1); ++y) {
    for (int x = std::max(0, column - 1); x <= std::min(scores.cols - 1, column + 1); ++x) {
      if (std::tuple(scores(y, x), -y, -x) > std::tuple(scores(row, column), -row, -column)) return false;
    }
  }
  return true;
}

/// Returns the offset from `middle`, in cells, of the maximum of the Gaussian through the three scores around
/// it.
double interpolate_peak_offset(const cv::Mat1f& line, int middle) {
  if (middle == 0 || middle + 1 == static_cast<int>(line.total())) return 0;
  const auto get_log_score = [&](int index) { return std::log(std::max(line(index), 1e-6F)); };
  const double curvature = 2 * get_log_score(middle) - get_log_score(middle - 1) - get_log_score(middle + 1);
  return curvature > 0 ? (get_log_score(middle + 1) - get_log_score(middle - 1)) / (2 * curvature) : 0;
}

/// Sets each candidate's cost for each of the parent's: the negative log score of the bone's midpoint.
void add_limb_costs(const PartMaps& maps, int joint, const PartObservation& parent, PartObservation& part) {
  constexpr float kMinScore = 0.005F;
  const cv::Mat1f scores = maps.limb_map(joint);
  cv::Matx23d cell_from_image;
  cv::invertAffineTransform(maps.image_from_cell, cell_from_image);
  for (Candidate& candidate : part.candidates) {
    for (const Candidate& start : parent.candidates) {
      const Vector2d middle = (candidate.pixel + start.pixel) / 2;
      const cv::Point cell = cv::Point2d(cell_from_image * cv::Vec3d(middle.x(), middle.y(), 1));
      const float score = cv::Rect({}, scores.size()).contains(cell) ? std::min(1.0F, scores(cell)) : 0;
      candidate.limb_costs.push_back(
          cv::saturate_cast<uint8_t>(-std::log(score + kMinScore) / Candidate::kLimbCostUnit));
    }
  }
}

}  // namespace

std::vector<Candidate> find_peaks(const cv::Mat1f& scores, const cv::Matx23d& image_from_cell,
                                  double min_score) {
  std::vector<Candidate> peaks;
  for (int row = 0; row < scores.rows; ++row) {
    for (int column = 0; column < scores.cols; ++column) {
      if (!(scores(row, column) >= min_score) || !is_peak(scores, row, column)) continue;
      const cv::Vec2d pixel =
          image_from_cell * cv::Vec3d(column + interpolate_peak_offset(scores.row(row), column),
                                      row + interpolate_peak_offset(scores.col(column), row), 1);
      peaks.push_back({{pixel[0], pixel[1]}, std::min(1.0F, scores(row, column))});
    }
  }
  std::ranges::stable_sort(peaks, std::greater(), &Candidate::score);
  return peaks;
}

std::vector<PartObservation> extract_heatmap_candidates(const PartMaps& maps,
                                                        const PixelFilter& is_valid_pixel,
                                                        const JointRegressors& regressors,
                                                        const Skeleton& skeleton,
                                                        const CandidateOptions& options) {
  if (maps.presence < options.min_presence) return std::vector<PartObservation>(skeleton.size());
  const DetectorOutput output{
      [&](int channel) { return find_peaks(maps.heatmap(channel), maps.image_from_cell, options.min_score); },
      [&](int channel) { return maps.guesses.empty() ? std::nullopt : std::optional(maps.guesses[channel]); },
      is_valid_pixel};
  std::vector<PartObservation> parts = assemble_parts(output, regressors, skeleton, options);
  for (int joint = 1; maps.limb_map && joint < skeleton.size(); ++joint)
    add_limb_costs(maps, joint, parts[skeleton.joints[joint].parent], parts[joint]);
  return parts;
}

}  // namespace fanpose
