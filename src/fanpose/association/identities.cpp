#include "fanpose/association/identities.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "fanpose/association/residuals.h"

namespace fanpose {
namespace {

/// A chain of tracklets, and those that later joined it.
struct Identity {
  const TrackletChain* first_chain = nullptr;
  std::map<FrameNumber, const Tracklet*> tracklets;  ///< by start frame

  [[nodiscard]] bool is_absent_during(const Tracklet& tracklet) const {
    const auto next = tracklets.upper_bound(tracklet.last.frame);
    return next == tracklets.begin() || std::prev(next)->second->last.frame < tracklet.start_frame;
  }
};

/// Decides whether a chain continues an identity after an absence. Where both have enough confirmed frames,
/// only those count.
class ReturnTest {
 public:
  ReturnTest(const Identity& identity, const TrackletChain& chain, double step_seconds,
             const IdentityOptions& options)
      : identity_(identity),
        chain_(chain),
        step_seconds_(step_seconds),
        options_(options),
        uses_confirmed_frames_(std::min(chain.confirmed_frames.frame_count,
                                        identity.first_chain->confirmed_frames.frame_count) >=
                               options.min_chain_duration.to_frame_count(step_seconds)) {}

  /// Returns the difference of the statures relative to its tolerance.
  [[nodiscard]] double compute_scale_ratio() const {
    const FrameSummary& known = get_frames(*identity_.first_chain);
    const FrameSummary& frames = get_frames(chain_);
    const double variation =
        std::hypot(known.compute_stature_variation(), frames.compute_stature_variation());
    return std::abs(compute_scale_residual(frames.get_mean_stature(), known.get_mean_stature())) /
           std::min(options_.max_scale_tolerance,
                    options_.scale_tolerance + options_.scale_deviation_count * variation);
  }

  /// Returns whether the person could have moved to `tracklet` from the identity's previous one, and on to
  /// its next.
  [[nodiscard]] bool is_reachable(const Tracklet& tracklet) const {
    const auto has_frames = [&](const auto& entry) { return get_frames(*entry.second).frame_count > 0; };
    if (get_frames(tracklet).frame_count == 0) return true;
    const auto position = identity_.tracklets.upper_bound(tracklet.start_frame);
    const auto next = std::find_if(position, identity_.tracklets.end(), has_frames);
    const auto previous =
        std::find_if(std::reverse_iterator(position), identity_.tracklets.rend(), has_frames);
    return (next == identity_.tracklets.end() || can_follow(tracklet, *next->second)) &&
           (previous == identity_.tracklets.rend() || can_follow(*previous->second, tracklet));
  }

 private:
  [[nodiscard]] const FrameSummary& get_frames(const auto& owner) const {
    return uses_confirmed_frames_ ? owner.confirmed_frames : owner.all_frames;
  }

  [[nodiscard]] bool can_follow(const Tracklet& earlier, const Tracklet& later) const {
    const FrameSummary::Position& start = get_frames(earlier).last;
    const FrameSummary::Position& end = get_frames(later).first;
    const double gap_seconds = end.timestamp_seconds - start.timestamp_seconds;
    const bool is_cut = gap_seconds < 1.5 * step_seconds_;
    const double stature = get_frames(earlier).get_mean_stature();
    const double speed = std::max(
        {options_.walk_speed_statures_per_second * stature, earlier.velocity.norm(), later.velocity.norm()});
    return is_cut || (end.centre - start.centre).norm() <=
                         options_.links.position_tolerance_statures * stature + speed * gap_seconds;
  }

  const Identity& identity_;
  const TrackletChain& chain_;
  double step_seconds_;
  const IdentityOptions& options_;
  bool uses_confirmed_frames_;
};

/// Returns the identity closest in stature that is absent during `chain` and passes the ReturnTest. With
/// `ignores_geometry`, returns the first that is absent.
std::optional<size_t> find_returning_identity(std::span<const Identity> identities,
                                              const TrackletChain& chain, std::span<const Tracklet> tracklets,
                                              double step_seconds, bool ignores_geometry,
                                              const IdentityOptions& options) {
  std::optional<size_t> best;
  double best_ratio = 1;
  for (size_t index = 0; index < identities.size(); ++index) {
    const ReturnTest test(identities[index], chain, step_seconds, options);
    const double ratio = ignores_geometry ? 0 : test.compute_scale_ratio();
    const auto fits_identity = [&](size_t tracklet) {
      return identities[index].is_absent_during(tracklets[tracklet]) &&
             (ignores_geometry || test.is_reachable(tracklets[tracklet]));
    };
    if (ratio >= best_ratio || !std::ranges::all_of(chain.tracklets, fits_identity)) continue;
    best = index;
    best_ratio = ratio;
  }
  return best;
}

}  // namespace

std::vector<std::optional<int>> assign_identities(std::span<const Tracklet> tracklets, double step_seconds,
                                                  const IdentityOptions& options) {
  const std::vector<TrackletChain> chains = link_tracklets(tracklets, options.links);
  const size_t min_frame_count = options.min_chain_duration.to_frame_count(step_seconds);
  // If all chains are short, the frames are unrelated stills: duration and stature then say nothing.
  const bool has_long_chain = std::ranges::any_of(chains, [&](const TrackletChain& chain) {
    return chain.all_frames.frame_count >= options.long_chain_factor * min_frame_count;
  });

  std::vector<std::optional<int>> tracklet_identities(tracklets.size());
  std::vector<Identity> identities;
  for (const TrackletChain& chain : chains) {
    if (chain.visibility_sum == 0 || (has_long_chain && chain.all_frames.frame_count < min_frame_count))
      continue;
    std::optional<size_t> identity;
    const bool is_uncertain = options.joins_unconfirmed_chains &&
                              2 * chain.confirmed_frames.frame_count < chain.all_frames.frame_count;
    if (options.max_person_count > 0)
      identity = find_returning_identity(identities, chain, tracklets, step_seconds,
                                         !has_long_chain || is_uncertain, options);
    if (!identity && (options.max_person_count == 0 || std::ssize(identities) < options.max_person_count)) {
      identity = identities.size();
      identities.push_back({&chain});
    }
    if (!identity) continue;
    for (const size_t index : chain.tracklets) {
      identities[*identity].tracklets[tracklets[index].start_frame] = &tracklets[index];
      tracklet_identities[index] = static_cast<int>(*identity);
    }
  }
  return tracklet_identities;
}

}  // namespace fanpose
