#pragma once

#include <span>

#include "fanpose/estimation/graph_options.h"
#include "fanpose/scene/person.h"

namespace fanpose {

/// One person's observations in the previous and the next frame. Either may be null.
struct AdjacentObservations {
  const PersonObservation* previous = nullptr;
  const PersonObservation* next = nullptr;
};

/// Gives each part that has no candidate near the projection of `person.pose` up to two synthetic ones: its
/// selections in the adjacent frames, interpolated to its timestamp, and the projection of the other views'
/// triangulation.
void add_interpolated_candidates(PersonEstimate& person, const AdjacentObservations& adjacent,
                                 std::span<const Camera> cameras, const GraphOptions& options);

/// Adds a robust cost for the distance from `person.pose` to each candidate's unary cost.
void add_temporal_costs(PersonEstimate& person, std::span<const Camera> cameras, const GraphOptions& options);

}  // namespace fanpose
