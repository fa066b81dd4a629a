#include "fanpose/pipeline/model_compatibility.h"

#include "fanpose/base/error.h"

namespace fanpose {

std::string describe_detector(InputModality modality, size_t point_count, const Settings& settings) {
  if (modality == InputModality::kKeypoints) return fmt::format("keypoints of {} points", point_count);
  return settings.forest.empty() ? "images and the network " + settings.network_card.stem().string()
                                 : "images and a forest";
}

std::string describe_detector(const Capture& capture, const Settings& settings) {
  size_t point_count = 0;
  for (const CaptureView& view : capture.views) point_count = std::max(point_count, view.point_names.size());
  return describe_detector(capture.modality, point_count, settings);
}

void check_model_compatibility(const Settings& settings, const std::string& detector) {
  if (!settings.model_detector.empty() && settings.model_detector != detector)
    throw InputError(settings.model,
                     fmt::format("was trained for {}, but this run has {}; train a model on such recordings",
                                 settings.model_detector, detector));
}

}  // namespace fanpose
