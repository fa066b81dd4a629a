#include <mutex>

#include <opencv2/core.hpp>

#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/live_tracker.h"
#include "python/bindings.h"

namespace fanpose::python {
namespace {

using Bytes = py::array_t<uint8_t, py::array::c_style>;

/// It may share the array's memory.
cv::Mat as_bgr(const Bytes& pixels, bool is_rgb) {
  const int channels = pixels.ndim() == 3 ? static_cast<int>(pixels.shape(2)) : 1;
  if (pixels.ndim() < 2 || pixels.ndim() > 3 || channels == 2 || channels > 4 || pixels.size() == 0)
    throw py::value_error("an image has the shape (height, width), or (height, width, 3) or with 4 channels");
  cv::Mat image(static_cast<int>(pixels.shape(0)), static_cast<int>(pixels.shape(1)), CV_8UC(channels),
                const_cast<uint8_t*>(pixels.data()));
  if (channels == 3 && !is_rgb) return image;
  const int last = channels == 1 ? 0 : 2;
  cv::Mat bgr(image.size(), CV_8UC3);
  cv::mixChannels(image, bgr, {is_rgb ? last : 0, 0, last / 2, 1, is_rgb ? 0 : last, 2});
  return bgr;
}

KeypointFrame as_keypoints(const Doubles& values) {
  KeypointFrame frame;
  if (values.size() == 0) return frame;
  const ssize_t width = values.ndim() >= 2 ? values.shape(values.ndim() - 1) : 0;
  if (values.ndim() > 3 || width < 2 || width > 3)
    throw py::value_error(
        "a view's keypoints have the shape (points, 3) or (people, points, 3): x, y and a score, which may "
        "be left out");
  for (const double* point = values.data(); point < values.data() + values.size();) {
    for (Keypoint& keypoint : frame.people.emplace_back(values.shape(values.ndim() - 2))) {
      keypoint = Keypoint::of(point[0], point[1], width == 3 ? point[2] : 1);
      point += width;
    }
  }
  return frame;
}

class BoundTracker {
 public:
  BoundTracker(const fs::path& calibration, const std::vector<std::string>& cameras,
               const std::vector<std::string>& points, const std::optional<fs::path>& config,
               const py::object& settings, std::optional<int> threads)
      : threads_(thread_count(threads)),
        tracker_(calibration, cameras, points, load_settings(config, settings)),
        no_poses_(tracker_.get_cameras(), tracker_.get_skeleton()) {}

  [[nodiscard]] std::vector<std::string> cameras() const { return no_poses_.cameras; }

  Poses track_images(const std::vector<std::optional<Bytes>>& arrays, const std::string& order) {
    if (order != "rgb" && order != "bgr")
      throw py::value_error("order must be 'rgb' or, as OpenCV has it, 'bgr'");
    std::vector<cv::Mat> images(arrays.size());
    std::ranges::transform(arrays, images.begin(), [&](const auto& array) {
      return array ? as_bgr(*array, order == "rgb") : cv::Mat();
    });
    return track(images);
  }

  Poses track_keypoints(const std::vector<std::optional<Doubles>>& arrays) {
    std::vector<KeypointFrame> frames(arrays.size());
    std::ranges::transform(arrays, frames.begin(),
                           [](const auto& array) { return array ? as_keypoints(*array) : KeypointFrame(); });
    return track(frames);
  }

 private:
  Poses track(auto& views) {
    const py::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    Poses poses = no_poses_;
    run_with_threads(threads_, [&] {
      const FrameResult result = tracker_.track(std::move(views));
      poses.add(result.frame, result.people);
    });
    return poses;
  }

  int threads_;
  std::mutex mutex_;
  LiveTracker tracker_;
  Poses no_poses_;
};

}  // namespace

void bind_tracker(py::module_& module) {
  py::class_<BoundTracker>(module, "Tracker", "Follows people frame by frame, for live use.")
      .def(py::init<const fs::path&, const std::vector<std::string>&, const std::vector<std::string>&,
                    const std::optional<fs::path>&, const py::object&, std::optional<int>>(),
           "calibration"_a, py::kw_only(), "cameras"_a = py::tuple(), "points"_a = py::tuple(),
           "config"_a = py::none(), "settings"_a = py::dict(), "threads"_a = py::none())
      .def_property_readonly("cameras", &BoundTracker::cameras, "The order of each frame's views.")
      .def("track_images", &BoundTracker::track_images, "Takes an 8-bit image, or None, for each camera.",
           "images"_a, py::kw_only(), "order"_a)
      .def("track_keypoints", &BoundTracker::track_keypoints,
           "Takes an array of x, y and score, or None, for each camera.", "keypoints"_a);
}

}  // namespace fanpose::python
