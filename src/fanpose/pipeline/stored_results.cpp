#include "fanpose/pipeline/stored_results.h"

#include <numeric>

#include "fanpose/base/error.h"

namespace fanpose {

std::vector<FrameResult> StoredResults::frames_of(size_t chunk) const {
  return read_result_chunk(folder.chunk(chunk), {run.cameras.size(), run.skeleton.joints.size()});
}

void StoredResults::for_each_frame(const std::function<void(const FrameResult&)>& visit) const {
  ChunkOrderCheck order;
  for (size_t chunk = 0; chunk < run.chunk_count; ++chunk) {
    const std::vector<FrameResult> frames = frames_of(chunk);
    order.add_chunk(folder.chunk(chunk), frames.front().frame, frames.back().frame);
    std::ranges::for_each(frames, visit);
  }
}

std::map<int, PointSequence> StoredResults::read_sequences(double fps, double min_confidence) const {
  struct Sample {
    Pose pose;
    std::vector<float> residuals_mm;
  };
  std::map<int, std::map<FrameNumber, Sample>> people;
  std::optional<FrameNumber> previous;
  FrameNumber step = 0;
  FrameNumber frame_count = 0;
  for_each_frame([&](const FrameResult& result) {
    step = std::gcd(step, result.frame - previous.value_or(result.frame));
    previous = result.frame;
    ++frame_count;
    for (const PersonResult& person : result.people) {
      if (min_confidence > 0 && person.confidence.empty())
        throw InputError(folder.path(),
                         "has no confidences for --min-confidence, since the baselines compute none");
      Sample& sample =
          people[person.id][result.frame] = {person.pose_mm, std::vector<float>(person.pose_mm.size())};
      for (size_t joint = 0; joint < sample.pose.size(); ++joint) {
        if (min_confidence > 0 && person.confidence[joint] < min_confidence) sample.pose[joint].reset();
        if (person.status[joint] == JointStatus::kSeen)
          sample.residuals_mm[joint] = static_cast<float>(
              person.uncertainty_mm.empty() ? 1 : person.uncertainty_mm[joint].value_or(1));
      }
    }
  });
  step = std::max<FrameNumber>(step, 1);

  // Gaps are filled with empty samples, which must not outgrow the results themselves.
  const FrameNumber max_sample_count = 100'000 + 10 * frame_count;
  const size_t joint_count = run.skeleton.size();
  std::map<int, PointSequence> sequences;
  for (auto& [id, samples] : people) {
    const FrameNumber first = samples.begin()->first;
    const FrameNumber last = samples.rbegin()->first;
    if ((last - first) / step > max_sample_count)
      throw InputError(folder.path(), fmt::format("has {} frames, but their numbers run from {} to {}; if "
                                                  "those are timestamps, number the frames consecutively",
                                                  frame_count, first, last));
    PointSequence& sequence = sequences[id] = {run.skeleton.names(), fps / static_cast<double>(step)};
    for (FrameNumber frame = first; frame <= last; frame += step) {
      Sample sample = samples.contains(frame) ? std::move(samples[frame])
                                              : Sample{Pose(joint_count), std::vector<float>(joint_count)};
      sequence.timestamps_seconds.push_back(static_cast<double>(frame) / fps);
      sequence.samples.push_back(std::move(sample.pose));
      sequence.residuals_mm.push_back(std::move(sample.residuals_mm));
    }
  }
  return sequences;
}

double StoredResults::fps(std::optional<double> given, std::string_view purpose) const {
  if (!given && !run.fps)
    throw InputError(folder.path(),
                     fmt::format("has no frame rate, which {} needs; give the cameras' with --fps", purpose));
  // 60 passes for 59.94.
  constexpr double kRateTolerance = 0.005;
  if (given && run.fps && run.settings.contains("fps") && run.settings.at("fps") == "0" &&
      std::abs(*given / *run.fps - 1) > kRateTolerance)
    throw InputError(folder.path(),
                     fmt::format("was recorded at {:.5g} frames a second, not at the {:.5g} of --fps; omit "
                                 "--fps, or give it to detect if the videos' rate is wrong",
                                 *run.fps, *given));
  return given ? *given : *run.fps;
}

}  // namespace fanpose
