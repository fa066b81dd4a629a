#pragma once

#include "fanpose/calibration/rig_residuals.h"

namespace fanpose {

/// Returns the fraction of the views' mean error that remains once each view's residuals are corrected by a
/// linear function of the image position and the inverse depth. To first order, that model covers any change
/// of camera poses, so the fraction predicts what a bundle adjustment could reach, at a small part of its
/// cost.
double estimate_unexplained_error_fraction(const RigResiduals& residuals);

}  // namespace fanpose
