#include "fanpose/pipeline/units.h"

#include <algorithm>
#include <cmath>

#include "fanpose/base/error.h"
#include "fanpose/base/median.h"

namespace fanpose {

std::optional<double> match_unit_to_stature(double stature) {
  // The lower limit keeps an adult's height in inches from passing for a child's in centimetres.
  constexpr double kMinStatureMm = 850;
  constexpr double kMaxStatureMm = 2600;
  for (const double millimetres : {1.0, 10.0, 1000.0}) {
    if (stature * millimetres >= kMinStatureMm && stature * millimetres <= kMaxStatureMm) return millimetres;
  }
  return std::nullopt;
}

std::optional<double> infer_millimetres_per_unit(std::vector<double> statures, const fs::path& calibration) {
  const std::optional<double> stature = median(std::move(statures));
  if (!stature) return std::nullopt;
  if (const std::optional<double> millimetres = match_unit_to_stature(*stature)) return millimetres;
  throw InputError(calibration,
                   fmt::format("makes the subject {:.3g} units tall, which fits neither mm, cm nor m; check "
                               "its scale, or give --units a unit or the millimetres in one",
                               *stature));
}

void check_scale(std::span<const double> statures_mm, double height_mm, const RunRecord& run) {
  // A stature from bone lengths depends on the person's proportions and on the detector's joint definitions.
  constexpr double kMaxLogRatio = 0.12;
  const auto compute_mismatch = [&](double stature_mm) { return std::abs(std::log(stature_mm / height_mm)); };
  if (statures_mm.empty() ||
      compute_mismatch(std::ranges::min(statures_mm, {}, compute_mismatch)) <= kMaxLogRatio)
    return;
  const double factor = statures_mm.front() / height_mm;
  throw InputError(run.calibration, fmt::format("makes the subject {:.2f} m tall, {:.3g} times the --height "
                                                "of {:.2f} m; correct its scale, or add --units {:.4g}",
                                                statures_mm.front() / 1000, factor, height_mm / 1000,
                                                run.millimetres_per_unit / factor));
}

}  // namespace fanpose
