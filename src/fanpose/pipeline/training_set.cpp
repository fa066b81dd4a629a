#include "fanpose/pipeline/training_set.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "fanpose/base/error.h"
#include "fanpose/base/sampling.h"
#include "fanpose/body/trunk.h"
#include "fanpose/detection/crop.h"
#include "fanpose/evaluation/matching.h"
#include "fanpose/io/models/skeleton_yaml.h"
#include "fanpose/io/recording/multi_view_reader.h"
#include "fanpose/pipeline/open_stage.h"
#include "fanpose/pipeline/tracker_factory.h"
#include "fanpose/pipeline/truth.h"
#include "fanpose/training/forest_training.h"
#include "fanpose/training/priors.h"

namespace fanpose {
namespace {

RunRecord truth_query(const Recording& recording, const Skeleton& skeleton) {
  return {.recording = recording.capture.directory,
          .take = recording.humaneva_take,
          .fps = recording.timeline.get_known_rate_hz(),
          .skeleton = skeleton};
}

/// Returns the pose of the first person in each frame.
std::vector<Pose> list_first_poses(std::span<const PointSequence> people) {
  std::vector<Pose> poses;
  for (const FrameNumber frame : list_frames(people))
    poses.push_back(find_poses(people, frame).begin()->second);
  return poses;
}

/// The settings' skeleton if the truth has most of it.
Skeleton skeleton_for(const Recording& recording, const Settings& settings, bool may_derive) {
  Skeleton given = read_skeleton(settings.skeleton);
  const std::vector<std::string> names = own_truth_joints(truth_query(recording, given));
  const auto shared = std::ranges::count_if(names, [&](const std::string& name) {
    return given.find(name) || given.find(normalize_keypoint_name(name));
  });
  if (names.empty() || 3 * shared >= 2 * std::max<ptrdiff_t>(given.size(), std::ssize(names) / 2))
    return given;
  if (!may_derive && shared < 4)
    throw InputError(recording.capture.directory,
                     "has a truth with other joints than the skeleton's; name a skeleton in --config, or use "
                     "--appearance forest");
  if (!may_derive) return given;
  if (names.size() < 3 || names.size() > kMaxForestJoints)
    throw InputError(
        recording.capture.directory,
        fmt::format("has a truth of {} joints; a forest learns 3 to {}", names.size(), kMaxForestJoints));
  Skeleton loose;
  for (const std::string& name : names) loose.joints.push_back({name});
  return derive_skeleton(
      names, list_first_poses(own_truth(truth_query(recording, loose), recording.timeline.frames)));
}

double compute_visible_fraction(std::span<const Pose> truth, std::vector<Camera> cameras,
                                double millimetres_per_unit) {
  size_t inside = 0;
  size_t all = 0;
  for (Camera& camera : cameras) {
    camera.translation *= millimetres_per_unit;
    for (const Pose& pose : truth) {
      for (const std::optional<Vector3d>& point : pose) {
        const std::optional<Vector2d> pixel = point ? camera.project(*point) : std::nullopt;
        all += point ? 1 : 0;
        inside += pixel && camera.contains(*pixel) ? 1 : 0;
      }
    }
  }
  return static_cast<double>(inside) / std::max(1.0, static_cast<double>(all));
}

/// The smallest unit that works, since any larger one shrinks the truth towards a point that is often in
/// view.
void scale_to_truth(Recording& recording, std::span<const Pose> truth, const Skeleton& skeleton) {
  constexpr double kMinStaturePx = 20;
  const std::optional<double> known = recording.rig.millimetres_per_unit;
  for (const double unit : known ? std::vector{*known} : std::vector{1.0, 10.0, 1000.0}) {
    if (compute_visible_fraction(truth, recording.rig.cameras, unit) < 0.5) continue;
    recording.rig = {scale_cameras(std::move(recording.rig.cameras), unit), 1};
    for (const Pose& pose : truth) {
      const std::optional<BodyHypothesis> body = fit_body_hypothesis(pose, skeleton);
      if (body && std::ranges::any_of(recording.rig.cameras, [&](const Camera& camera) {
            return compute_crop(*body, camera).value_or(Crop{{0, 0}, {0, 0}}).stature_px() > kMinStaturePx;
          }))
        return;
    }
    break;
  }
  throw InputError(recording.capture.directory,
                   "has a truth that does not project into its images as a body; it must be in millimetres, "
                   "in the calibration's world frame, with the cameras' frame numbers");
}

std::vector<std::optional<PersonEstimate>> find_true_people(const Recording& recording,
                                                            const MultiViewFrame& frame,
                                                            std::span<const Pose> truths,
                                                            const Settings& settings, const Models& models) {
  std::vector<PersonEstimate> found;
  if (recording.capture.modality == InputModality::kKeypoints) {
    const TrackerFactory factory(recording, settings, models);
    found = factory.create_tracker(std::make_unique<PeoplePolicy>(factory.get_people_options()))
                .track(frame)
                .people;
  } else {
    const CropEstimator crops{{recording.rig.cameras, models, settings.estimator},
                              models.get_part_detector(false),
                              settings.search};
    for (const Pose& truth : truths) {
      if (std::optional<PersonEstimate> person = crops.estimate(
              frame, fit_body_hypothesis(truth, models.skeleton).value(), HypothesisOrigin::kSearch))
        found.push_back(std::move(*person));
    }
  }

  std::vector<Pose> poses(found.size());
  std::ranges::transform(found, poses.begin(), &PersonEstimate::pose);
  std::vector<int> joints(models.skeleton.size());
  std::iota(joints.begin(), joints.end(), 0);
  std::vector<std::optional<PersonEstimate>> people;
  for (const std::optional<size_t>& match : match_people(poses, truths, joints))
    people.push_back(match ? std::optional(found[*match]) : std::nullopt);
  return people;
}

}  // namespace

TrainingSet::TrainingSet(std::span<const fs::path> folders, const RecordingChoice& choice,
                         const Settings& settings, bool may_derive) {
  for (const fs::path& folder : folders) {
    RecordingChoice own = choice;
    if (own.partition.empty() && find_entry(folder, "Mocap_Data")) own.partition = "train";
    Recording& recording = recordings_.emplace_back(open_configured_recording(folder, own, settings));
    if (recordings_.size() == 1) skeleton_ = skeleton_for(recording, settings, may_derive);
    std::vector<PointSequence> truth =
        own_truth(truth_query(recording, skeleton_), recording.timeline.frames);
    for (PointSequence& person : truth) {
      for (Pose& pose : person.samples) pose = with_spine(pose, skeleton_);
    }
    for (const FrameNumber number : list_frames(truth)) {
      Frame frame{recordings_.size() - 1, number};
      for (const auto& [id, pose] : find_poses(truth, number)) {
        if (fit_body_hypothesis(pose, skeleton_)) frame.truths.push_back(pose);
      }
      if (!frame.truths.empty()) frames_.push_back(std::move(frame));
    }
    scale_to_truth(recording, list_first_poses(truth), skeleton_);
  }
  choose_frames();
}

void TrainingSet::choose_frames() {
  constexpr size_t kMinFrames = 8;
  constexpr size_t kMaxImages = 2400;
  constexpr size_t kMaxKeypointFrames = 3000;
  // Neighbouring frames are nearly the same, so roles go to runs of them.
  constexpr size_t kRuns = 40;
  if (frames_.size() < kMinFrames)
    throw InputError(fmt::format("training needs {} frames with a truth, and these recordings have {}",
                                 kMinFrames, frames_.size()));
  const bool has_images = recordings_[0].capture.modality == InputModality::kImages;
  std::vector<Frame> chosen;
  for (const size_t index : sample_uniform_indices(
           frames_.size(), has_images ? kMaxImages / recordings_[0].rig.cameras.size() : kMaxKeypointFrames))
    chosen.push_back(std::move(frames_[index]));
  frames_ = std::move(chosen);
  for (size_t index = 0; index < frames_.size(); ++index) {
    const size_t turn = index * std::min(kRuns, frames_.size()) / frames_.size() % 10;
    frames_[index].role = turn == 3 ? Role::kHoldOut : turn == 1 || turn == 6 ? Role::kTune : Role::kFit;
  }
}

std::vector<const TrainingSet::Frame*> TrainingSet::frames_in(std::initializer_list<Role> roles) const {
  std::vector<const Frame*> frames;
  for (const Frame& frame : frames_) {
    if (std::ranges::count(roles, frame.role) > 0) frames.push_back(&frame);
  }
  return frames;
}

template <typename Item>
std::vector<Item> TrainingSet::gather(std::initializer_list<Role> roles, const FrameProgress& on_frame,
                                      auto work) const {
  constexpr size_t kRunFrames = 16;
  const std::vector<const Frame*> frames = frames_in(roles);
  std::vector<std::vector<Item>> runs((frames.size() + kRunFrames - 1) / kRunFrames);
  parallel_for(runs.size(), [&](size_t run) {
    std::optional<MultiViewReader> reader;
    for (size_t index = run * kRunFrames; index < std::min(frames.size(), (run + 1) * kRunFrames); ++index) {
      const Frame& frame = *frames[index];
      if (!reader || frame.recording != frames[index - 1]->recording)
        reader.emplace(recordings_[frame.recording].capture, recordings_[frame.recording].timeline.clock);
      work(recordings_[frame.recording], reader->read(frame.number), frame.truths, runs[run]);
      on_frame(frames.size());
    }
  });
  std::vector<Item> items;
  for (std::vector<Item>& run : runs) std::ranges::move(run, std::back_inserter(items));
  return items;
}

std::vector<Pose> TrainingSet::truths(std::initializer_list<Role> roles) const {
  std::vector<Pose> poses;
  for (const Frame* frame : frames_in(roles)) std::ranges::copy(frame->truths, std::back_inserter(poses));
  return poses;
}

std::vector<TrainingCrop> TrainingSet::training_crops(std::initializer_list<Role> roles,
                                                      const FrameProgress& on_frame) const {
  return gather<TrainingCrop>(
      roles, on_frame,
      [&](const Recording& recording, const MultiViewFrame& input, std::span<const Pose> truths,
          std::vector<TrainingCrop>& training_crops) {
        for (size_t view = 0; view < input.views.size(); ++view) {
          const Camera& camera = recording.rig.cameras[view];
          for (const Pose& truth : truths) {
            const std::optional<Crop> crop =
                compute_crop(fit_body_hypothesis(truth, skeleton_).value(), camera);
            if (!crop || input.views[view].image.empty()) continue;
            std::vector<std::optional<Vector2d>> joints;
            for (const std::optional<Vector3d>& point : truth) {
              const std::optional<Vector2d> pixel = point ? camera.project(*point) : std::nullopt;
              joints.push_back(pixel && camera.contains(*pixel) ? pixel : std::nullopt);
            }
            if (TrainingCrop training_crop =
                    TrainingCrop::of(input.views[view].image, *crop, std::move(joints));
                !training_crop.image.empty())
              training_crops.push_back(std::move(training_crop));
          }
        }
      });
}

std::vector<Example> TrainingSet::examples(std::initializer_list<Role> roles, const Settings& settings,
                                           const Models& models, const FrameProgress& on_frame) const {
  return gather<Example>(
      roles, on_frame,
      [&](const Recording& recording, const MultiViewFrame& input, std::span<const Pose> truths,
          std::vector<Example>& examples) {
        std::vector<std::optional<PersonEstimate>> people =
            find_true_people(recording, input, truths, settings, models);
        for (size_t index = 0; index < truths.size(); ++index) {
          if (people[index])
            examples.push_back({recording.rig.cameras, std::move(*people[index]), truths[index]});
        }
      });
}

}  // namespace fanpose
