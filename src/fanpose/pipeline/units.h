#pragma once

#include <optional>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/io/results/run_yaml.h"

namespace fanpose {

/// Returns 1, 10 or 1000: the millimetres in the unit in which `stature` is a person's. Returns nullopt if
/// none fits.
std::optional<double> match_unit_to_stature(double stature);

/// The same for the median of `statures`, or nullopt if there are none. Throws InputError, naming
/// `calibration`, if no unit fits.
std::optional<double> infer_millimetres_per_unit(std::vector<double> statures, const fs::path& calibration);

/// Throws InputError, with the factor by which the calibration's scale is wrong, unless one of the people's
/// statures is near `height_mm`.
void check_scale(std::span<const double> statures_mm, double height_mm, const RunRecord& run);

}  // namespace fanpose
