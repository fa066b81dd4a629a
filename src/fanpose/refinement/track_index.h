#pragma once

#include <map>
#include <vector>

#include "fanpose/association/identities.h"
#include "fanpose/refinement/frame_rate_estimator.h"
#include "fanpose/refinement/refinement_options.h"
#include "fanpose/refinement/root_observations.h"
#include "fanpose/refinement/subject_body_model.h"
#include "fanpose/scene/region.h"

namespace fanpose {

/// Who is where in a whole recording. It is all that stays in memory of every frame.
struct TrackIndex {
  std::vector<FrameTrackState> frames;
  std::vector<size_t> chunk_starts = {0};  ///< the first frame of each chunk, and the end
  std::map<int, SubjectBodyModel> bodies;  ///< by identity
  FrameTiming timing;
  std::optional<double> frame_rate_hz;  ///< frame numbers per second; nullopt for a single frame
  size_t other_people_frame_count = 0;  ///< frames with a distinct person who has no identity
  bool is_temporal = false;             ///< the poses are to be fitted over time
  /// With a single subject: the frames at which two chunks disagree about the subject's position.
  std::vector<FrameNumber> subject_switch_frames;
};

struct TrackIndexOptions {
  bool has_known_rate = false;      ///< of the timestamps
  bool has_single_subject = false;  ///< the chunks hold nobody else
  int max_person_count = 0;         ///< 0 for no limit
  Region region_mm;
  RefinementOptions refinement;  ///< `enabled` must be false for the baselines and for stills
  /// For a tracklet to be persistent or distinct. Chosen on HumanEva at 60 Hz.
  MinDuration min_tracklet_duration = {.seconds = 1.0 / 6, .frame_count = 5};
  size_t body_sample_stride = 3;  ///< every nth pose of a tracklet is kept for its SubjectBodyModel
  double max_subject_disagreement_statures = 0.15;
};

/// Builds a TrackIndex with one chunk in memory at a time.
class TrackIndexBuilder {
 public:
  TrackIndexBuilder(std::span<const Camera> cameras_mm, const Skeleton& skeleton,
                    const TrackIndexOptions& options)
      : cameras_mm_(cameras_mm),
        skeleton_(skeleton),
        options_(options),
        collector_(cameras_mm, skeleton),
        rate_estimator_(skeleton) {}

  /// Chunks must come in order of time, in millimetres.
  void add_chunk(const TrackedChunk& chunk);

  /// Estimates the timing, links the tracklets to identities and finds each one's root path.
  [[nodiscard]] TrackIndex build() &&;

 private:
  void scale_timestamps(double factor);
  [[nodiscard]] std::vector<FrameNumber> find_subject_switches() const;
  void assign_frame_identities();
  void track_roots();

  std::span<const Camera> cameras_mm_;
  const Skeleton& skeleton_;
  TrackIndexOptions options_;
  RootObservationCollector collector_;
  FrameRateEstimator rate_estimator_;
  TrackIndex index_;
  std::optional<FrameNumber> first_frame_;
  FrameNumber last_frame_ = 0;
  std::vector<Tracklet> tracklets_;
  std::vector<std::vector<PoseSample>> tracklet_samples_;
  std::vector<size_t> person_tracklets_;  ///< the tracklet of each person of each frame
};

/// Returns the identified people of `frame` in order of identity, with their reliability weights and the
/// observations that their root paths claimed. `frame_index` is its position in `index.frames`. Its
/// timestamps are scaled to the index's.
TrackedFrame apply_track_index(TrackedFrame frame, size_t frame_index, const TrackIndex& index,
                               size_t view_count, size_t joint_count);

}  // namespace fanpose
