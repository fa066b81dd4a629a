#include "fanpose/evaluation/alignment.h"

#include <algorithm>
#include <array>

#include "fanpose/base/sampling.h"

namespace fanpose {
namespace {

/// The rotations that map axes onto axes.
std::vector<Matrix3d> axis_rotations() {
  std::vector<Matrix3d> rotations;
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < 6; ++y) {
      const auto axis = [](int index) -> Vector3d {
        return (index < 3 ? 1 : -1) * Vector3d::Unit(index % 3);
      };
      if (x % 3 != y % 3) rotations.emplace_back() << axis(x), axis(y), axis(x).cross(axis(y));
    }
  }
  return rotations;
}

class Aligner {
 public:
  Aligner(const PointSequence& results, const PointSequence& reference, AlignmentFreedom::Space space)
      : results_(results), reference_(reference), space_(space) {}

  /// From at most that many of the moments that the two share.
  [[nodiscard]] Alignment at(double offset_seconds, size_t moments) const {
    const auto first = std::ranges::lower_bound(
        results_.timestamps_seconds, reference_.timestamps_seconds.front() - offset_seconds - 1e-6);
    const auto last = std::ranges::upper_bound(results_.timestamps_seconds,
                                               reference_.timestamps_seconds.back() - offset_seconds + 1e-6);
    std::vector<Vector3d> own;
    std::vector<Vector3d> theirs;
    for (const size_t index : sample_uniform_indices(std::max<ptrdiff_t>(0, last - first), moments)) {
      const size_t sample = first - results_.timestamps_seconds.begin() + index;
      const Pose pose =
          reference_.interpolate(results_.timestamps_seconds[sample] + offset_seconds).value_or(Pose());
      for (size_t joint = 0; joint < pose.size(); ++joint) {
        if (!pose[joint] || !results_.samples[sample][joint]) continue;
        own.push_back(*results_.samples[sample][joint]);
        theirs.push_back(*pose[joint]);
      }
    }
    if (own.size() < 3) return {offset_seconds};
    return fit(offset_seconds, Eigen::Matrix3Xd::Map(own[0].data(), 3, std::ssize(own)),
               Eigen::Matrix3Xd::Map(theirs[0].data(), 3, std::ssize(own)));
  }

 private:
  [[nodiscard]] Alignment fit(double offset_seconds, const Eigen::Matrix3Xd& own,
                              const Eigen::Matrix3Xd& theirs) const {
    const auto with = [&](const Eigen::Isometry3d& transform) {
      return Alignment{offset_seconds, transform, (transform * theirs - own).colwise().norm().mean()};
    };
    if (space_ == AlignmentFreedom::Space::kRigid)
      return with(Eigen::Isometry3d(Eigen::umeyama(theirs, own, false)));
    Alignment best = with(Eigen::Isometry3d::Identity());
    if (space_ == AlignmentFreedom::Space::kNone) return best;
    // Other axes must fit like the same person, or a reference in another room would get them by chance.
    constexpr double kMaxErrorMm = 250;
    static const std::vector<Matrix3d> rotations = axis_rotations();
    const double unturned_mm = best.error_mm;
    for (const Matrix3d& rotation : rotations) {
      const Alignment turned = with(Eigen::Isometry3d(rotation));
      if (turned.error_mm < std::min({best.error_mm, unturned_mm / 2, kMaxErrorMm})) best = turned;
    }
    return best;
  }

  const PointSequence& results_;
  const PointSequence& reference_;
  AlignmentFreedom::Space space_;
};

}  // namespace

Alignment align(const PointSequence& results, const PointSequence& reference,
                const AlignmentFreedom& freedom) {
  constexpr size_t kCoarseMoments = 24;
  constexpr size_t kFineMoments = 2000;
  constexpr double kMaxSteps = 200'000;
  if (results.samples.empty() || reference.samples.empty()) return {freedom.offset_seconds.value_or(0)};
  const Aligner aligner(results, reference, freedom.space);
  if (freedom.offset_seconds) return aligner.at(*freedom.offset_seconds, kFineMoments);

  // Every whole frame at which half of the shorter take is shared, and then between the frames.
  const double overlap =
      std::min(results.timestamps_seconds.back() - results.timestamps_seconds.front(),
               reference.timestamps_seconds.back() - reference.timestamps_seconds.front()) /
      2;
  const double earliest = reference.timestamps_seconds.front() - results.timestamps_seconds.back() + overlap;
  const double latest = reference.timestamps_seconds.back() - results.timestamps_seconds.front() - overlap;
  const double step = std::max(1 / results.rate_hz, (latest - earliest) / kMaxSteps);
  std::vector<std::pair<double, double>> errors;
  for (int index = 0; earliest + index * step <= latest; ++index)
    errors.emplace_back(aligner.at(earliest + index * step, kCoarseMoments).error_mm,
                        earliest + index * step);
  const auto least = errors.empty() ? std::pair(0.0, earliest) : std::ranges::min(errors);
  Alignment best = aligner.at(least.second, kFineMoments);
  for (int halving = 0; halving < 8; ++halving) {
    const double middle = best.offset_seconds;
    for (const int side : {-1, 1})
      best = std::ranges::min(best, aligner.at(middle + std::ldexp(side * step, -halving), kFineMoments), {},
                              &Alignment::error_mm);
  }
  best.is_ambiguous = std::ranges::any_of(errors, [&](const auto& other) {
    return std::abs(other.second - least.second) > 0.4 && other.first < 1.2 * least.first + 5;
  });
  return best;
}

}  // namespace fanpose
