#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fanpose/io/results/poses_csv.h"
#include "fanpose/pipeline/stored_results.h"

namespace fanpose {

/// Which reference to compare results with, and how to bring it onto their frames.
struct TruthChoice {
  std::optional<fs::path> file;              ///< nothing for the recording's own
  std::optional<fs::path> joint_map;         ///< which markers make which joint
  std::optional<double> fps;                 ///< of the results
  std::optional<double> truth_fps;           ///< of a CSV whose frames are not the results'
  std::optional<double> offset_seconds = 0;  ///< the reference's time of frame 0; nothing to estimate it
  bool fits_rigid_transform = false;
};

struct Truth {
  fs::path file;
  std::vector<PointSequence> people;  ///< sampled at the results' frames, in their world
  /// HumanEva gives some joints twice, as the ends of two limbs. `people` then has their midpoints.
  std::vector<PointSequence> limb_ends;
  std::vector<std::string> notes;  ///< what was assumed or estimated
};

bool has_own_truth(const RunRecord& run);

/// A recording's own truth at some rising frames, taken to share its clock and world. `run` needs the
/// recording, take, rate and skeleton.
std::vector<PointSequence> own_truth(const RunRecord& run, std::span<const FrameNumber> frames);

/// The joints of that truth if it is a table; markers are not joints.
std::vector<std::string> own_truth_joints(const RunRecord& run);

/// From CSV, TRC, C3D or HumanEva's files. Throws InputError on any fault.
Truth load_truth(const StoredResults& results, const TruthChoice& choice);

}  // namespace fanpose
