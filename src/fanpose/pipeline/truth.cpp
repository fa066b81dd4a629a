#include "fanpose/pipeline/truth.h"

#include <algorithm>
#include <numbers>
#include <set>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/body/point_names.h"
#include "fanpose/evaluation/alignment.h"
#include "fanpose/io/humaneva/joints.h"
#include "fanpose/io/mocap/marker_files.h"
#include "fanpose/io/models/joint_map_yaml.h"

namespace fanpose {
namespace {

std::optional<fs::path> find_own_truth(const fs::path& recording) {
  for (const char* name : {"truth.csv", "truth.trc", "truth.c3d"}) {
    if (std::optional<fs::path> file = find_entry(recording, name)) return file;
  }
  return std::nullopt;
}

fs::path own_truth_file(const fs::path& recording) {
  if (const std::optional<fs::path> file = find_own_truth(recording)) return *file;
  throw InputError(recording, "has no truth.csv, truth.trc or truth.c3d; name the truth with --truth");
}

Truth humaneva_truth(const RunRecord& run, std::span<const FrameNumber> frames,
                     const std::optional<fs::path>& file) {
  const Skeleton& skeleton = run.skeleton;
  const HumanEvaJoints joints(HumanEvaTake::open(run.recording, run.take), file);
  const PointSequence empty{skeleton.names(), run.fps.value_or(kNominalFrameRateHz)};
  Truth truth{.file = file.value_or(run.recording), .people = {empty}, .limb_ends = {empty, empty}};
  size_t invalid = 0;
  for (const FrameNumber frame : frames) {
    const std::map<std::string, HumanEvaJoints::Ends> all = joints.at(frame);
    invalid += all.empty() ? 1 : 0;
    Pose middle(skeleton.size());
    Pose upper = middle;
    Pose lower = middle;
    for (const auto& [name, ends] : all) {
      const std::optional<int> joint = skeleton.find(name);
      if (!joint) continue;
      middle[*joint] = (ends.upper + ends.lower) / 2;
      upper[*joint] = ends.upper;
      lower[*joint] = ends.lower;
    }
    if (std::ranges::none_of(middle, &std::optional<Vector3d>::has_value)) continue;
    truth.people[0].append_frame(frame, std::move(middle));
    truth.limb_ends[0].append_frame(frame, std::move(upper));
    truth.limb_ends[1].append_frame(frame, std::move(lower));
  }
  if (invalid > 0)
    truth.notes.push_back(
        fmt::format("{} frames are skipped, since their motion capture is invalid", invalid));
  return truth;
}

/// The skeleton's joints of those of a take's markers that `names` keeps. Nothing if they make none.
std::optional<PointSequence> joints_take(const PointSequence& markers, std::vector<std::string> names,
                                         const Skeleton& skeleton, const JointMap& joint_map,
                                         std::vector<std::string>& notes) {
  // What motion files call the neck lies between the shoulders.
  const std::vector<std::string> spelt = names;
  for (std::string& name : names)
    name = joint_map.empty() && normalize_keypoint_name(name) == "neck" ? "thorax" : name;
  const JointRegressors regressors = build_joint_regressors(skeleton, names, joint_map);
  PointSequence take{skeleton.names(), markers.rate_hz, markers.timestamps_seconds,
                     std::vector(markers.samples.size(), Pose(skeleton.size()))};
  std::vector<std::string> sources;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (regressors[joint].empty()) continue;
    sources.push_back(
        fmt::format("{} = {}", skeleton.joints[joint].name, describe(regressors[joint][0], spelt)));
    for (size_t sample = 0; sample < take.samples.size(); ++sample) {
      Vector3d sum = Vector3d::Zero();
      for (const auto& [marker, weight] : regressors[joint][0])
        sum += weight * markers.samples[sample][marker].value_or(Vector3d::Constant(NAN));
      take.samples[sample][joint] = to_marker_position(sum);
    }
  }
  if (sources.empty()) return std::nullopt;
  notes.push_back(fmt::format("the true joints are {}", fmt::join(sources, ", ")));
  return take;
}

/// Labels such as "Anna:LKNE" say whose marker it is.
std::vector<PointSequence> people_in_markers(const fs::path& file, const Skeleton& skeleton,
                                             const TruthChoice& choice, std::vector<std::string>& notes) {
  const PointSequence markers = extension_of(file) == ".trc" ? read_trc(file) : read_c3d(file);
  if (markers.missing_sample_count > 0)
    notes.push_back(fmt::format("{} is cut short by {} frames", file.string(), markers.missing_sample_count));
  const JointMap joint_map = choice.joint_map ? read_joint_map(*choice.joint_map) : JointMap();
  const auto owner_of = [&](const std::string& name) {
    return joint_map.empty() ? name.substr(0, name.rfind(':') + 1) : "";
  };
  std::set<std::string> owners;
  std::ranges::transform(markers.names, std::inserter(owners, owners.end()), owner_of);
  std::vector<PointSequence> people;
  for (const std::string& owner : owners) {
    std::vector<std::string> names = markers.names;
    for (std::string& name : names) name = owner_of(name) == owner ? name : "";
    try {
      if (std::optional<PointSequence> take = joints_take(markers, names, skeleton, joint_map, notes))
        people.push_back(std::move(*take));
    } catch (const InputError& error) {
      throw InputError(file, error.what());
    }
  }
  if (people.empty())
    throw InputError(
        file,
        fmt::format("has no marker that we know for a joint, only {:.200}; say which are which with --joints",
                    fmt::to_string(fmt::join(markers.names, ", "))));
  return people;
}

std::string describe_transform(const Eigen::Isometry3d& transform, bool was_fitted) {
  if (was_fitted) {
    return fmt::format(
        "the truth is turned by {:.2f} degrees and shifted by ({:.1f}) mm to fit the results, which flatters "
        "them",
        Eigen::AngleAxisd(transform.linear()).angle() * 180 / std::numbers::pi,
        fmt::join(Vector3d(transform.translation()), ", "));
  }
  std::vector<std::string> axes;
  for (int row = 0; row < 3; ++row) {
    int axis = 0;
    transform.linear().row(row).cwiseAbs().maxCoeff(&axis);
    axes.push_back(fmt::format("{}{}", transform(row, axis) < 0 ? "-" : "", "xyz"[axis]));
  }
  return fmt::format("the truth has other axes: the world's (x, y, z) is its ({})", fmt::join(axes, ", "));
}

std::vector<FrameNumber> frames_of(const StoredResults& results) {
  std::vector<FrameNumber> frames;
  results.for_each_frame([&](const FrameResult& result) { frames.push_back(result.frame); });
  return frames;
}

std::vector<PointSequence> sample_at_frames(std::span<const FrameNumber> frames, double fps,
                                            std::span<const PointSequence> people,
                                            const Alignment& alignment) {
  std::vector<PointSequence> sampled;
  for (const PointSequence& person : people) {
    sampled.push_back({person.names, fps});
    for (const FrameNumber frame : frames) {
      Pose pose =
          person.interpolate(static_cast<double>(frame) / fps + alignment.offset_seconds).value_or(Pose());
      for (std::optional<Vector3d>& point : pose) {
        if (point) point = alignment.world_from_reference * *point;
      }
      if (std::ranges::any_of(pose, &std::optional<Vector3d>::has_value))
        sampled.back().append_frame(frame, std::move(pose));
    }
  }
  return sampled;
}

void resample(const std::vector<PointSequence>& people, const StoredResults& results, double fps,
              const AlignmentFreedom& freedom, Truth& truth) {
  const std::map<int, PointSequence> found = results.read_sequences(fps);
  Alignment best{freedom.offset_seconds.value_or(0)};
  for (size_t person = 0; !found.empty() && person < people.size(); ++person)
    best = std::ranges::min(best, align(found.begin()->second, people[person], freedom), {},
                            &Alignment::error_mm);
  if (!freedom.offset_seconds)
    truth.notes.push_back(fmt::format("the time offset is {:.4f} s, or {:.2f} frames", best.offset_seconds,
                                      best.offset_seconds * fps));
  if (best.is_ambiguous)
    truth.notes.emplace_back(
        "another time offset fits nearly as well, as repeated motion allows; give --time-offset in seconds "
        "if you know it");
  if (!best.world_from_reference.matrix().isIdentity())
    truth.notes.push_back(
        describe_transform(best.world_from_reference, freedom.space == AlignmentFreedom::Space::kRigid));

  truth.people = sample_at_frames(frames_of(results), fps, people, best);
  if (list_frames(truth.people).empty())
    throw InputError(truth.file, "shares no moment with the results; try --time-offset auto");
}

}  // namespace

bool has_own_truth(const RunRecord& run) {
  return fs::is_directory(run.recording) && (!run.take.empty() || find_own_truth(run.recording));
}

std::vector<std::string> own_truth_joints(const RunRecord& run) {
  if (!run.take.empty() || extension_of(own_truth_file(run.recording)) != ".csv") return {};
  return read_joint_names(own_truth_file(run.recording));
}

std::vector<PointSequence> own_truth(const RunRecord& run, std::span<const FrameNumber> frames) {
  if (!run.take.empty()) return humaneva_truth(run, frames, {}).people;
  const fs::path file = own_truth_file(run.recording);
  if (extension_of(file) == ".csv") {
    const double fps = run.fps.value_or(kNominalFrameRateHz);
    return sample_at_frames(frames, fps, read_poses_csv(file, run.skeleton.names(), fps), {});
  }
  if (!run.fps) throw InputError(file, "has times, so the cameras' rate is needed; give it with --fps");
  std::vector<std::string> notes;
  return sample_at_frames(frames, *run.fps, people_in_markers(file, run.skeleton, {}, notes), {});
}

Truth load_truth(const StoredResults& results, const TruthChoice& choice) {
  const Skeleton& skeleton = results.run.skeleton;
  const std::string given = extension_of(choice.file.value_or(""));
  if (!results.run.take.empty() && (!choice.file || given == ".c3d" || given == ".mat"))
    return humaneva_truth(results.run, frames_of(results), choice.file);

  Truth truth{choice.file ? *choice.file : own_truth_file(results.run.recording)};
  using enum AlignmentFreedom::Space;
  if (extension_of(truth.file) == ".trc" || extension_of(truth.file) == ".c3d") {
    const std::vector<PointSequence> people = people_in_markers(truth.file, skeleton, choice, truth.notes);
    resample(people, results, results.fps(choice.fps, "a truth with times"),
             {choice.offset_seconds, choice.fits_rigid_transform ? kRigid : kAxes}, truth);
    return truth;
  }
  if (choice.joint_map)
    throw InputError(truth.file, "is a table, whose columns name the joints; --joints is for TRC and C3D");
  const bool needs_seconds = choice.truth_fps || choice.offset_seconds != 0;
  const double fps = needs_seconds ? results.fps(choice.fps, "a truth with its own time")
                                   : results.run.fps.value_or(kNominalFrameRateHz);
  truth.people = read_poses_csv(truth.file, skeleton.names(), choice.truth_fps.value_or(fps));
  if (needs_seconds || choice.fits_rigid_transform)
    resample(std::exchange(truth.people, {}), results, fps,
             {choice.offset_seconds, choice.fits_rigid_transform ? kRigid : kNone}, truth);
  return truth;
}

}  // namespace fanpose
