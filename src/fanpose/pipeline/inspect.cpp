#include "fanpose/pipeline/inspect.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/body/keypoint_layouts.h"
#include "fanpose/io/humaneva/take.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/mocap/marker_files.h"
#include "fanpose/io/recording/find_calibration.h"
#include "fanpose/io/recording/point_layout.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/pipeline/open_stage.h"
#include "fanpose/pipeline/single_view_stage.h"
#include "fanpose/pipeline/tracker_factory.h"
#include "fanpose/pipeline/units.h"

namespace fanpose {
namespace {

std::string describe_frames(std::span<const FrameNumber> frames, FrameNumber offset = 0) {
  return fmt::format("{} frames from {} to {}", frames.size(), frames.front() - offset,
                     frames.back() - offset);
}

std::string describe_joints(const JointRegressors& regressors, std::span<const std::string> points,
                            const Skeleton& skeleton) {
  std::vector<std::string> made;
  std::vector<std::string> missing;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const std::string& name = skeleton.joints[joint].name;
    if (regressors[joint].empty()) {
      missing.push_back(name);
    } else if (const std::string source = describe(regressors[joint][0], points);
               normalize_keypoint_name(source) != normalize_keypoint_name(name)) {
      made.push_back(fmt::format("{} = {}", name, source));
    }
  }
  if (std::ssize(missing) == skeleton.size())
    return "none of the skeleton's; --joints can say which are which";
  if (!missing.empty()) made.push_back(fmt::format("no {}", fmt::join(missing, ", ")));
  return made.empty() ? "all by name" : fmt::format("{}; the rest by name", fmt::join(made, "; "));
}

void add_calibration(const Calibration& calibration, Inspection& found) {
  found.facts.emplace_back(
      "calibration", fmt::format("{}, {} camera{}, from {}", calibration.format, calibration.cameras.size(),
                                 calibration.cameras.size() == 1 ? "" : "s", calibration.source.string()));
  found.facts.emplace_back("unit", calibration.millimetres_per_unit
                                       ? fmt::format("{} mm", *calibration.millimetres_per_unit)
                                   : calibration.has_arbitrary_scale ? "arbitrary"
                                                                     : "not stated");
  found.cameras = calibration.cameras;
  for (auto camera = found.cameras.begin(); camera != found.cameras.end(); ++camera) {
    const auto twin = std::find_if(found.cameras.begin(), camera,
                                   [&](const Camera& other) { return other.centre() == camera->centre(); });
    if (twin != camera)
      found.warnings.push_back(
          fmt::format("cameras {} and {} are in the very same place", twin->name, camera->name));
  }
}

void add_markers(const PointSequence& take, const Models& models, Inspection& found) {
  if (take.missing_sample_count > 0)
    found.warnings.push_back(fmt::format("the file is cut short by {} frames", take.missing_sample_count));
  size_t gaps = 0;
  for (const Pose& sample : take.samples) gaps += std::ranges::count(sample, std::optional<Vector3d>());
  found.facts.emplace_back(
      "frames", fmt::format("{} at {:.6g} Hz, from {:.6g} to {:.6g} s", take.samples.size(), take.rate_hz,
                            take.timestamps_seconds.front(), take.timestamps_seconds.back()));
  found.facts.emplace_back("markers", fmt::format("{}: {}", take.names.size(), fmt::join(take.names, ", ")));
  found.facts.emplace_back("gaps",
                           fmt::format("{} of {} points", gaps, take.samples.size() * take.names.size()));
  found.facts.emplace_back(
      "joints", describe_joints(build_joint_regressors(models.skeleton, take.names, models.joint_map),
                                take.names, models.skeleton));
}

void add_video(const fs::path& file, Inspection& found) {
  const std::unique_ptr<ImageSource> video = open_video(file);
  const cv::Mat first = video->make_reader()->read(video->get_frames().front());
  found.facts = {{"format", "video"},
                 {"frames", describe_frames(video->get_frames())},
                 {"size", fmt::format("{}x{}, after a turn of {} degrees", first.cols, first.rows,
                                      90 * video->get_quarter_turns())}};
  if (const std::optional<double> rate_hz = video->get_frame_rate_hz())
    found.facts.emplace_back("fps", fmt::format("{:.6g}", *rate_hz));
}

void add_keypoints(const fs::path& file, const KeypointFormat& format, const Models& models,
                   Inspection& found) {
  const std::unique_ptr<KeypointSource> source = format.open_source({&file, 1});
  found.facts.emplace_back("format", format.name);
  found.facts.emplace_back("frames", describe_frames(source->get_frames()));
  std::vector<std::string> points = source->get_point_names();
  found.facts.emplace_back("people", fmt::format("{} in the first frame",
                                                 source->read(source->get_frames().front()).people.size()));
  if (!points.empty()) {
    found.facts.emplace_back("points", fmt::format("{}: {}", points.size(), fmt::join(points, ", ")));
  } else if (const std::vector<Pose2D> poses = sample_poses(*source); !poses.empty()) {
    const KeypointLayout* layout = detect_keypoint_layout(poses, file);
    found.facts.emplace_back(
        "points",
        fmt::format("{}, {}", poses[0].size(),
                    layout != nullptr ? layout->name : "in a layout that their shapes do not tell"));
    if (layout != nullptr) points = layout->points;
  }
  if (!points.empty())
    found.facts.emplace_back(
        "joints", describe_joints(build_joint_regressors(models.skeleton, points, models.joint_map), points,
                                  models.skeleton));
}

Inspection inspect_file(const fs::path& file, const Models& models) {
  checked_size(file, UINTMAX_MAX);
  Inspection found;
  const auto [path, kind, keypoint_format] = detect_file_format(fs::absolute(file));
  if (is_calibration_format(kind)) {
    add_calibration(read_calibration(file), found);
  } else if (kind == FileFormat::kTrc || kind == FileFormat::kC3d) {
    found.facts.emplace_back("format", kind == FileFormat::kTrc ? "TRC" : "C3D");
    add_markers(kind == FileFormat::kTrc ? read_trc(file) : read_c3d(file), models, found);
  } else if (kind == FileFormat::kPosesCsv) {
    const std::vector<FrameNumber> frames = list_frames(read_poses_csv(file, models.skeleton.names()));
    found.facts = {{"format", "a table of 3D poses"},
                   {"frames", frames.empty() ? "none" : describe_frames(frames)}};
  } else if (kind == FileFormat::kImage) {
    const cv::Mat image = read_image(file);
    found.facts = {{"format", "image"}, {"size", fmt::format("{}x{}", image.cols, image.rows)}};
  } else if (kind == FileFormat::kVideo) {
    add_video(path, found);
  } else if (keypoint_format != nullptr) {
    add_keypoints(path, *keypoint_format, models, found);
  } else {
    throw InputError(file,
                     "is no calibration, footage, keypoint file or motion file that we know; "
                     "docs/recordings.md lists them");
  }
  return found;
}

std::string describe_view(const CaptureView& view) {
  return fmt::format("{}{}{}, {}", view.location.get_format_name(),
                     view.keypoint_layout.empty() ? "" : " in ", view.keypoint_layout,
                     describe_frames(view.get_frames(), view.frame_offset));
}

Inspection inspect_uncalibrated(const Capture& capture) {
  Inspection found{.warnings = capture.warnings, .lacks_calibration = true};
  for (const CaptureView& view : capture.views)
    found.facts.emplace_back(fmt::format("view {}", found.facts.size() + 1),
                             fmt::format("{}: {}", view.name, describe_view(view)));
  return found;
}

Inspection inspect_recording(const Recording& recording, const Settings& settings, const Models& models) {
  Inspection found{.warnings = recording.capture.warnings};
  add_calibration(recording.calibration, found);
  found.cameras = recording.rig.cameras;
  const std::optional<double> fps = recording.timeline.get_known_rate_hz();
  found.facts.emplace_back("frames", describe_frames(recording.timeline.frames) +
                                         (fps ? fmt::format(", {:.6g} a second", *fps) : ""));
  if (const std::optional<std::string> gaps = recording.describe_gaps()) found.warnings.push_back(*gaps);
  for (const CaptureView& view : recording.capture.views)
    found.footage.emplace_back(view.location.path.lexically_relative(recording.capture.directory).string(),
                               describe_view(view));
  const std::vector<JointRegressors> regressors = build_view_regressors(recording.capture, models);
  if (!recording.capture.views[0].point_names.empty())
    found.facts.emplace_back(
        "joints", describe_joints(regressors[0], recording.capture.views[0].point_names, models.skeleton));

  found.rig = validate_rig(
      detect_in_single_views(recording.capture, recording.timeline, recording.range.step, settings, models),
      recording.rig.cameras, models.skeleton);
  for (size_t view = 0; found.rig->faults.empty() && view < found.cameras.size(); ++view) {
    if (const FrameNumber lag = found.rig->frame_offsets[view]; std::abs(lag) > 1)
      found.warnings.push_back(fmt::format(
          "camera {0} seems {1} frames out of step, which costs little here; --sync {0}={2} makes up for it",
          found.cameras[view].name, std::abs(lag), lag));
  }
  if (const std::optional<double> stature = found.rig->stature;
      stature && found.rig->faults.empty() && !recording.calibration.millimetres_per_unit) {
    const std::optional<double> unit = match_unit_to_stature(*stature);
    found.facts[1].second +=
        fmt::format("; the subject is {:.3g} units tall, {}", *stature,
                    unit ? fmt::format("so a unit is {} mm", *unit) : "so detect needs --units");
  }
  return found;
}

}  // namespace

Inspection inspect(const fs::path& path, const RecordingChoice& choice, const Settings& settings) {
  const Models models(settings);
  if (!fs::is_directory(path)) return inspect_file(path, models);
  if (!HumanEvaTake::is_subject(path)) {
    const std::vector<DetectedFile> files = find_known_files(path);
    const auto calibrations = std::ranges::count_if(files, is_calibration_format, &DetectedFile::format);
    const auto is_footage = [](FileFormat kind) {
      return kind == FileFormat::kVideo || kind == FileFormat::kImage || kind == FileFormat::kKeypoints;
    };
    if (calibrations > 0 && std::ranges::none_of(files, is_footage, &DetectedFile::format)) {
      Inspection found{.warnings = {"there is no footage to check the calibration against"}};
      add_calibration(read_calibration(path), found);
      return found;
    }
    const fs::path directory = fs::canonical(path);
    if (!choice.calibration && calibrations == 0 && !find_calibration(directory, {})) {
      Capture capture = find_capture(path, select_take_files(path, files, choice.take), settings.source);
      if (!capture.views.empty() && capture.views.size() <= Recording::kMaxViews)
        return inspect_uncalibrated(open_capture(std::move(capture), settings.keypoint_layout));
    }
  }
  return inspect_recording(open_configured_recording(path, choice, settings), settings, models);
}

}  // namespace fanpose
