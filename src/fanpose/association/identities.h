#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fanpose/association/tracklets.h"
#include "fanpose/timing/min_duration.h"

namespace fanpose {

/// The defaults were chosen on Shelf and HumanEva.
struct IdentityOptions {
  int max_person_count = 0;  ///< 0 for no limit
  /// Lets a chain that its views mostly do not confirm, whose position and size are therefore uncertain, join
  /// any absent identity. A fit over time decides that better.
  bool joins_unconfirmed_chains = false;
  /// A shorter chain is a false positive, provided that some chain is `long_chain_factor` times as long as
  /// this.
  MinDuration min_chain_duration = {.seconds = 0.05, .frame_count = 3};
  size_t long_chain_factor = 10;
  /// With a person limit, a chain joins an identity that is absent at the time, could have got there at its
  /// own speed or a walk's, and has its stature.
  double walk_speed_statures_per_second = 0.9;
  /// The log ratio of the statures may be this, plus a number of standard deviations of the per-frame
  /// statures.
  double scale_tolerance = 0.03;
  double scale_deviation_count = 2;
  double max_scale_tolerance = 0.08;
  TrackletLinkOptions links;
};

/// Returns each tracklet's identity, numbered from 0 in order of total visibility. It is nullopt for a person
/// who is beyond the limit, never in the region, or a false positive. `step_seconds` is the typical interval
/// between frames.
std::vector<std::optional<int>> assign_identities(std::span<const Tracklet> tracklets, double step_seconds,
                                                  const IdentityOptions& options);

}  // namespace fanpose
