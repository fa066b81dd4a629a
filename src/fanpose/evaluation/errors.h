#pragma once

#include <optional>
#include <vector>

#include "fanpose/geometry/types.h"

namespace fanpose {

/// Nothing for a count of 0.
inline std::optional<double> ratio(auto amount, size_t count) {
  return count == 0 ? std::nullopt : std::optional(static_cast<double>(amount) / static_cast<double>(count));
}

/// The errors of the points that were reported, and how many were true. Each figure is nothing without data.
struct Errors {
  std::vector<double> reported;
  size_t true_count = 0;

  void add(std::optional<double> error);

  [[nodiscard]] std::optional<double> mean() const;
  [[nodiscard]] std::optional<double> median() const;
  [[nodiscard]] std::optional<double> coverage() const;
  /// The mean over all true points, where a missing one or one over the cap counts as the cap.
  [[nodiscard]] std::optional<double> capped_mean(double cap) const;
  /// The share of all true points that were reported strictly within `limit`.
  [[nodiscard]] std::optional<double> share_within(double limit) const;
  /// MPI-INF-3DHP's: the mean of that share at 0, 5, ... 150.
  [[nodiscard]] std::optional<double> area_under_curve() const;
};

/// How well some alarm, the higher the worse, picks out the faults.
struct RocAccumulator {
  std::vector<std::pair<double, bool>> alarms_and_faults;

  /// The chance that a fault raises a higher alarm than a sound case, ties counting half. Nothing without
  /// both kinds.
  [[nodiscard]] std::optional<double> area_under_roc() const;
};

/// Error vectors, split into what they have in common and the rest.
struct Displacements {
  std::vector<Vector3d> all;

  [[nodiscard]] std::optional<Vector3d> offset() const;
  /// The mean distance from the offset.
  [[nodiscard]] std::optional<double> scatter() const;
};

}  // namespace fanpose
