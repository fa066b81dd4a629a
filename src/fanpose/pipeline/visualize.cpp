#include "fanpose/pipeline/visualize.h"

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/io/images/image_files.h"
#include "fanpose/io/images/video_writer.h"
#include "fanpose/io/recording/multi_view_reader.h"
#include "fanpose/io/results/staged_results.h"
#include "fanpose/pipeline/models.h"
#include "fanpose/pipeline/report.h"
#include "fanpose/render/overlay.h"
#include "fanpose/report/report_folder.h"

namespace fanpose {
namespace {

constexpr double kFpsOfImageSets = 10;

std::optional<int> find_part(const std::optional<std::string>& name, const Skeleton& skeleton) {
  if (!name) return std::nullopt;
  if (const std::optional<int> joint = skeleton.find(to_lower(*name))) return joint;
  throw InputError(
      fmt::format("there is no part '{}'; did you mean '{}'?", *name, nearest_name(*name, skeleton.names())));
}

TextMap select_detector_settings(TextMap settings) {
  std::erase_if(settings, [](const auto& entry) {
    return !entry.first.starts_with("model.") && !entry.first.starts_with("candidates.");
  });
  return settings;
}

/// Heatmaps are too large to store, so the detector runs again on the stored crops.
class HeatmapSource {
 public:
  HeatmapSource(const RunRecord& run, int joint)
      : detector_(load_detector(Settings::load({}, select_detector_settings(run.settings)), run.skeleton)),
        joint_(joint) {}

  /// A derived part shows the channels that it is made from.
  [[nodiscard]] Heatmap of(const cv::Mat& image, const Crop& crop) const {
    const PartMaps maps = detector_->find_parts(image, crop);
    cv::Mat1f scores;
    for (const JointRegressor& regressor : detector_->get_regressors()[joint_]) {
      for (const auto& [channel, weight] : regressor)
        scores = scores.empty() ? maps.heatmap(channel) : cv::Mat1f(cv::max(scores, maps.heatmap(channel)));
    }
    return {scores, maps.image_from_cell};
  }

 private:
  std::unique_ptr<ImageDetector> detector_;
  int joint_;
};

/// Returns the images that the run used. A run on keypoints gives no views.
Capture reopen_capture(const RunRecord& run) {
  Capture capture{run.recording};
  for (size_t view = 0; !run.from_keypoints && view < run.footage.size(); ++view) {
    const fs::path& path = run.footage[view];
    if (!fs::exists(path))
      throw InputError(
          path, "has moved since the poses were detected; give the recording's new path with --recording");
    const Camera& camera = run.cameras[view];
    capture.views.push_back({camera.name,
                             {path},
                             run.frame_offsets[view],
                             open_image_source(path),
                             {camera.width_px, camera.height_px}});
  }
  return capture;
}

std::vector<FrameResult> chosen_frames(const StoredResults& results, size_t chunk, const FrameRange& range) {
  std::vector<FrameResult> frames = results.frames_of(chunk);
  std::erase_if(frames, [&](const FrameResult& result) { return !range.contains(result.frame); });
  return frames;
}

void draw_recording(const VisualizeRequest& request, const StoredResults& stored, const Capture& capture,
                    std::span<const PointSequence> truth, const std::optional<HeatmapSource>& heatmaps,
                    const ResultDirectory& output, const std::function<void()>& on_frame) {
  const RunRecord& run = stored.run;
  const Overlay overlay(run.cameras, run.skeleton,
                        {request.candidates, find_part(request.epipolar_part, run.skeleton)});
  const auto draw = [&](const FrameResult& result, const MultiViewFrame& input) {
    std::vector<Heatmap> maps(run.cameras.size());
    for (size_t view = 0; heatmaps && !result.people.empty() && view < maps.size(); ++view) {
      if (const std::optional<Crop>& crop = result.people[0].views[view].crop;
          crop && !input.views[view].image.empty())
        maps[view] = heatmaps->of(input.views[view].image, *crop);
    }
    std::vector<Pose> truths;
    for (const auto& [person, pose] : find_poses(truth, result.frame)) truths.push_back(pose);
    std::vector<cv::Mat> images = input.get_images();
    images.resize(run.cameras.size());
    return overlay.draw(result, images, truths, maps);
  };

  const double fps = run.fps ? *run.fps / static_cast<double>(std::max(run.frames.step, request.frames.step))
                             : kFpsOfImageSets;
  fs::create_directories(output.path());
  VideoWriter video(output.overlay_video(), overlay.size(), std::clamp(fps, 1.0, 240.0));
  MultiViewReader reader(capture, CameraClock());
  for (size_t chunk = 0; chunk < run.chunk_count; ++chunk) {
    const std::vector<FrameResult> frames = chosen_frames(stored, chunk, request.frames);
    // Reading and the video need the frames in order; drawing and compressing them does not.
    for (std::span<const FrameResult> rest = frames; !rest.empty();) {
      std::vector<MultiViewFrame> inputs;
      for (const FrameResult& result : rest.first(std::min<size_t>(rest.size(), get_current_thread_count())))
        inputs.push_back(reader.read(result.frame));
      std::vector<cv::Mat> pictures(inputs.size());
      parallel_for(pictures.size(), [&](size_t index) {
        pictures[index] = draw(rest[index], inputs[index]);
        write_image(output.overlay(rest[index].frame), pictures[index]);
        on_frame();
      });
      for (const cv::Mat& picture : pictures) video.add(picture);
      rest = rest.subspan(pictures.size());
    }
  }
  video.finish();
}

OverwritePolicy make_overwrite_policy(const VisualizeRequest& request, const RunRecord& run) {
  OverwritePolicy policy{request.force, list_inputs(run)};
  if (request.truth.file) policy.inputs.push_back(*request.truth.file);
  return policy;
}

void relocate(RunRecord& run, const fs::path& recording) {
  for (fs::path& path : run.footage) path = recording / path.lexically_relative(run.recording);
  run.recording = recording;
}

/// A truth that was not asked for must not stop the report.
std::vector<PointSequence> truth_of(const StoredResults& stored, const VisualizeRequest& request) {
  if (request.truth.file) return load_truth(stored, request.truth).people;
  if (!fs::exists(stored.run.recording))
    request.on_warning(
        fmt::format("{} has moved, so any truth of its own is not shown; give its new place with --recording",
                    stored.run.recording.string()));
  try {
    return has_own_truth(stored.run) ? load_truth(stored, request.truth).people
                                     : std::vector<PointSequence>();
  } catch (const InputError& error) {
    request.on_warning(fmt::format("the truth is not shown: {}", error.what()));
    return {};
  }
}

/// At most, since the last chunk may be short.
size_t frames_in(const RunRecord& run) {
  return run.chunk_count * static_cast<size_t>(parse_number(run.settings.at("chunks.frames")).value_or(0));
}

size_t count_overlays(const StoredResults& stored, const VisualizeRequest& request) {
  constexpr size_t kMaxUnnamedFrames = 1000;
  if (request.frames == FrameRange() && frames_in(stored.run) > kMaxUnnamedFrames) return 0;
  size_t count = 0;
  stored.for_each_frame(
      [&](const FrameResult& result) { count += request.frames.contains(result.frame) ? 1 : 0; });
  return count;
}

}  // namespace

Visualization visualize(const VisualizeRequest& request) {
  const std::vector<ResultDirectory> folders = ResultDirectory::find_all(request.results);
  if (request.truth.file && folders.size() > 1)
    throw InputError(request.results, "is a batch; with --truth, name one recording's results");
  const ResultDirectory top(request.output.value_or(request.results));
  std::vector<StoredResults> batch(folders.begin(), folders.end());
  std::vector<size_t> overlays;
  size_t steps = 0;
  for (StoredResults& stored : batch) {
    if (request.recording)
      relocate(stored.run,
               (*request.recording / stored.folder.path().lexically_relative(request.results) / "")
                   .lexically_normal()
                   .parent_path());
    if (request.heatmap_part && stored.run.from_keypoints)
      throw InputError(stored.folder.path(), "was made from keypoints, which have no heatmaps");
    steps += overlays.emplace_back(count_overlays(stored, request)) +
             (stored.run.chunk_count - 1) * frames_in(stored.run) / stored.run.chunk_count + 1;
  }
  if (request.frames != FrameRange() && std::ranges::max(overlays) == 0)
    throw InputError(request.results, "has none of the frames that --frames names");
  if (!has_viewer())
    request.on_warning(
        "there is no report, since its page has not been built; build fanpose where npm works");

  Visualization made;
  std::vector<BatchRow> rows;
  std::optional<HeatmapSource> heatmaps;
  const auto on_frame = [&] { request.on_frame(steps); };
  for (size_t index = 0; index < batch.size(); ++index) {
    const StoredResults& stored = batch[index];
    const std::optional<int> joint = find_part(request.heatmap_part, stored.run.skeleton);
    const Capture capture = reopen_capture(stored.run);
    const std::vector<PointSequence> truth = truth_of(stored, request);
    if (joint && (index == 0 || stored.run.settings != batch[index - 1].run.settings))
      heatmaps.emplace(stored.run, *joint);
    const fs::path relative_path = stored.folder.path().lexically_relative(request.results);
    const ResultDirectory output(relative_path == "." ? top.path() : top.path() / relative_path);
    const StagedResults staged(output, make_overwrite_policy(request, stored.run));
    if (has_viewer()) staged.check_writable(std::array{output.report(), output.angles()});
    if (overlays[index] > 0) {
      draw_recording(request, stored, capture, truth, heatmaps, staged.get_directory(), on_frame);
      made.with_overlays.push_back(output);
    }
    if (has_viewer())
      rows.emplace_back(write_report(stored, capture, truth, staged.get_directory(), on_frame)).path =
          relative_path.generic_string();
    // Overlays of other frames stay, but a report is replaced as a whole.
    staged.commit_files(
        [&](const fs::path& file) { return has_viewer() && file == output.report_file(file.filename()); });
  }
  if (has_viewer() && !ResultDirectory(request.results).exists()) {
    const StagedResults staged(top, {request.force});
    write_report_page(
        staged.get_directory(), "batch",
        batch_index((fs::absolute(request.results) / "").lexically_normal().parent_path().filename().string(),
                    rows));
    staged.commit_files();
  }
  if (has_viewer()) made.page = top.report();
  return made;
}

}  // namespace fanpose
