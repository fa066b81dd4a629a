#include "fanpose/evaluation/errors.h"

#include <algorithm>
#include <numeric>

#include "fanpose/base/median.h"

namespace fanpose {

void Errors::add(std::optional<double> error) {
  ++true_count;
  if (error) reported.push_back(*error);
}

std::optional<double> Errors::mean() const {
  return ratio(std::accumulate(reported.begin(), reported.end(), 0.0), reported.size());
}

std::optional<double> Errors::median() const { return fanpose::median(reported); }

std::optional<double> Errors::coverage() const { return ratio(reported.size(), true_count); }

std::optional<double> Errors::capped_mean(double cap) const {
  double sum = cap * static_cast<double>(true_count - reported.size());
  for (const double error : reported) sum += std::min(error, cap);
  return ratio(sum, true_count);
}

std::optional<double> Errors::share_within(double limit) const {
  return ratio(std::ranges::count_if(reported, [&](double error) { return error < limit; }), true_count);
}

std::optional<double> Errors::area_under_curve() const {
  constexpr int kLimits = 31;
  double sum = 0;
  for (int limit = 0; limit < kLimits; ++limit) sum += share_within(5 * limit).value_or(0);
  return ratio(sum, true_count > 0 ? kLimits : 0);
}

std::optional<double> RocAccumulator::area_under_roc() const {
  std::vector<double> faults;
  std::vector<double> sound;
  for (const auto& [alarm, is_fault] : alarms_and_faults) (is_fault ? faults : sound).push_back(alarm);
  std::ranges::sort(sound);
  size_t half_wins = 0;
  for (const double alarm : faults) {
    const auto ties = std::ranges::equal_range(sound, alarm);
    half_wins += 2 * (ties.begin() - sound.begin()) + ties.size();
  }
  return ratio(half_wins, 2 * faults.size() * sound.size());
}

std::optional<Vector3d> Displacements::offset() const {
  if (all.empty()) return std::nullopt;
  return std::accumulate(all.begin(), all.end(), Vector3d(0, 0, 0)) / static_cast<double>(all.size());
}

std::optional<double> Displacements::scatter() const {
  const Vector3d centre = offset().value_or(Vector3d::Zero());
  double sum = 0;
  for (const Vector3d& one : all) sum += (one - centre).norm();
  return ratio(sum, all.size());
}

}  // namespace fanpose
