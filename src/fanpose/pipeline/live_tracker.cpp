#include "fanpose/pipeline/live_tracker.h"

#include "fanpose/base/error.h"
#include "fanpose/io/recording/find_calibration.h"
#include "fanpose/io/recording/image_size.h"
#include "fanpose/io/recording/point_layout.h"
#include "fanpose/pipeline/model_compatibility.h"
#include "fanpose/pipeline/units.h"
#include "fanpose/refinement/finalization.h"

namespace fanpose {
namespace {

Calibration read_selected_cameras(const fs::path& path, const std::vector<std::string>& names) {
  Calibration calibration = read_calibration(path);
  std::vector<Camera> selected;
  for (const std::string& name : names) {
    const auto camera = std::ranges::find(calibration.cameras, name, &Camera::name);
    if (camera == calibration.cameras.end()) throw InputError(path, fmt::format("has no camera '{}'", name));
    if (std::ranges::count(names, name) > 1)
      throw InputError(path, fmt::format("has the camera '{}' only once", name));
    selected.push_back(*camera);
  }
  if (!names.empty()) calibration.cameras = std::move(selected);
  if (calibration.cameras.size() < 2 || calibration.cameras.size() > Recording::kMaxViews)
    throw InputError(path, fmt::format("gives {} cameras; 2 to {} are needed", calibration.cameras.size(),
                                       Recording::kMaxViews));
  return calibration;
}

}  // namespace

LiveTracker::LiveTracker(const fs::path& calibration, const std::vector<std::string>& cameras,
                         std::vector<std::string> points, Settings settings)
    : settings_(std::move(settings)),
      models_(settings_),
      calibration_(read_selected_cameras(calibration, cameras)),
      points_(std::move(points)),
      clock_{settings_.fps > 0 ? settings_.fps : kNominalFrameRateHz},
      millimetres_per_unit_(settings_.millimetres_per_unit ? settings_.millimetres_per_unit
                                                           : calibration_.millimetres_per_unit),
      image_sizes_(calibration_.cameras.size()) {
  if (points_.empty() && !settings_.keypoint_layout.empty())
    points_ = layout_named(settings_.keypoint_layout).points;
}

FrameResult LiveTracker::track(std::vector<cv::Mat> images) {
  MultiViewFrame frame = begin_frame(InputModality::kImages, images.size());
  for (size_t view = 0; view < images.size(); ++view) {
    const cv::Size size = images[view].size();
    frame.views[view].image = std::move(images[view]);
    if (size.empty() || size == image_sizes_[view]) continue;
    try {
      adopt_image_size(calibration_.cameras[view], size, 0, calibration_.crops_about_centre);
    } catch (const InputError& mismatch) {
      throw InputError(fmt::format("the image {}", mismatch.what()));
    }
    image_sizes_[view] = size;
  }
  if (!tracker_) create_tracker({});
  return finish_frame(frame);
}

FrameResult LiveTracker::track(std::vector<KeypointFrame> keypoints) {
  MultiViewFrame frame = begin_frame(InputModality::kKeypoints, keypoints.size());
  std::vector<Pose2D> poses;
  for (size_t view = 0; view < keypoints.size(); ++view) {
    std::vector<Pose2D>& people = keypoints[view].people;
    std::erase_if(people,
                  [](const Pose2D& pose) { return std::ranges::none_of(pose, &Keypoint::operator bool); });
    assume_image_size(calibration_.cameras[view], measure_keypoint_extent(people, "the frame"));
    poses.append_range(people);
    frame.views[view].keypoints = std::move(keypoints[view]);
  }
  if (!tracker_) {
    if (poses.empty()) return {frame.frame};
    if (points_.empty()) {
      const KeypointLayout* layout = detect_keypoint_layout(poses, "the frame");
      if (layout == nullptr) throw InputError("the keypoints may be BODY_25 or BODY_25B; name their layout");
      points_ = layout->points;
    }
    create_tracker(std::vector(keypoints.size(), build_keypoint_regressors(points_, models_)));
  }
  for (const Pose2D& pose : poses) {
    if (pose.size() != points_.size())
      throw InputError(
          fmt::format("a person has {} keypoints, but {} are expected", pose.size(), points_.size()));
  }
  return finish_frame(frame);
}

MultiViewFrame LiveTracker::begin_frame(InputModality modality, size_t view_count) {
  if (view_count != get_cameras().size())
    throw InputError(
        fmt::format("the frame has {} views, but there are {} cameras", view_count, get_cameras().size()));
  if (modality_.value_or(modality) != modality)
    throw InputError("one tracker takes either images or keypoints");
  modality_ = modality;
  const FrameNumber frame = next_frame_++;
  const double timestamp_seconds = clock_.get_timestamp(frame);
  return {frame, timestamp_seconds, std::vector<CameraFrame>(view_count, {timestamp_seconds})};
}

void LiveTracker::create_tracker(std::vector<JointRegressors> regressors) {
  check_model_compatibility(settings_, describe_detector(modality_.value(), points_.size(), settings_));
  factory_.emplace(TrackerFactory::Input{*modality_, get_cameras(), std::move(regressors), !settings_.stills},
                   settings_, models_);
  PeoplePolicyOptions options = factory_->get_people_options();
  options.max_person_count = settings_.people;
  if (!settings_.region.is_everywhere())
    options.is_eligible = [this](const PersonEstimate& person) {
      return settings_.region.contains(get_millimetres_per_unit(person) * person.hypothesis.centre);
    };
  tracker_.emplace(factory_->create_tracker(std::make_unique<PeoplePolicy>(std::move(options))));
}

double LiveTracker::get_millimetres_per_unit(const PersonEstimate& person) {
  if (!millimetres_per_unit_)
    millimetres_per_unit_ = infer_millimetres_per_unit({person.hypothesis.stature}, calibration_.source);
  return millimetres_per_unit_.value();
}

FrameResult LiveTracker::finish_frame(const MultiViewFrame& frame) {
  FrameWindow window;
  std::vector<PersonEstimate>& people = window.frames.emplace_back(tracker_.value().track(frame)).people;
  if (people.empty()) return {frame.frame};
  const double scale =
      get_millimetres_per_unit(*std::ranges::max_element(people, {}, &PersonEstimate::visibility_score));
  for (PersonEstimate& person : people) person.scale_lengths(scale);
  const std::vector<Camera> cameras_mm = scale_cameras(calibration_.cameras, scale);
  return std::move(
      finalize_frames(std::move(window), {cameras_mm, models_, settings_.estimator}, std::nullopt).front());
}

}  // namespace fanpose
