#pragma once

#include <span>

#include "fanpose/estimation/estimator_options.h"
#include "fanpose/scene/person.h"

namespace fanpose {

/// Sets `person.pose` and `person.status` from the selected candidates. A joint that is selected in two views
/// is seen. With an MRF method, any other joint is inferred if the detector's guesses complete two rays.
void triangulate_pose(PersonEstimate& person, std::span<const Camera> cameras,
                      const EstimatorOptions& options);

}  // namespace fanpose
