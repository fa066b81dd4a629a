#include "fanpose/pipeline/single_view_stage.h"

#include "fanpose/base/error.h"
#include "fanpose/base/sampling.h"
#include "fanpose/detection/single_view_tracker.h"
#include "fanpose/io/recording/multi_view_reader.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/tracker_factory.h"

namespace fanpose {
namespace {

std::vector<FrameNumber> sample_frame_segments(std::span<const FrameNumber> frames,
                                               const FrameSampling& sampling) {
  const size_t total_segments = (frames.size() + sampling.segment_length - 1) / sampling.segment_length;
  std::vector<FrameNumber> sampled;
  for (const size_t segment : sample_uniform_indices(total_segments, sampling.segment_count)) {
    for (size_t index = segment * frames.size() / total_segments;
         index < (segment + 1) * frames.size() / total_segments; ++index) {
      if (frames.size() < sampling.min_strided_count || (frames[index] - frames[0]) % sampling.stride == 0)
        sampled.push_back(frames[index]);
    }
  }
  for (const size_t index : sample_uniform_indices(frames.size(), sampling.single_frame_count))
    sampled.push_back(frames[index]);
  std::ranges::sort(sampled);
  sampled.erase(std::ranges::unique(sampled).begin(), sampled.end());
  return sampled;
}

}  // namespace

DetectionsByView detect_in_single_views(const Capture& capture, const Timeline& timeline,
                                        FrameNumber frame_step, const Settings& settings,
                                        const Models& models) {
  const bool has_images = capture.modality == InputModality::kImages;
  FrameSampling sampling = has_images ? kImageSampling : kKeypointSampling;
  if (frame_step > 1) sampling.stride = 1;
  const std::vector<FrameNumber> frames = sample_frame_segments(timeline.frames, sampling);
  const std::vector<JointRegressors> regressors = build_view_regressors(capture, models);
  const std::optional<PartDetector> detector =
      has_images ? std::optional(models.get_part_detector(is_video(timeline, settings))) : std::nullopt;

  DetectionsByView detections(capture.views.size());
  parallel_for(detections.size(), [&](size_t view) {
    ViewReader reader(capture.views[view], timeline.clock.frame_rate_hz);
    std::optional<SingleViewTracker> tracker(detector);
    for (const FrameNumber frame : frames) {
      CameraFrame camera_frame;
      try {
        camera_frame = reader.read(timeline.clock.get_timestamp(frame));
      } catch (const InputError&) {
        continue;  // the track stage reports damaged frames
      }
      std::vector<Pose2D>& poses = detections[view][frame];
      if (!camera_frame.image.empty()) poses = tracker.value().track(camera_frame);
      for (const Pose2D& keypoints : camera_frame.keypoints.people)
        poses.push_back(regress_joints(keypoints, regressors[view]));
    }
  });
  return detections;
}

}  // namespace fanpose
