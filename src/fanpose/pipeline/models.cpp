#include "fanpose/pipeline/models.h"

#include "fanpose/base/installation.h"
#include "fanpose/detection/forest_detector.h"
#include "fanpose/detection/network_detector.h"
#include "fanpose/io/models/forest_file.h"
#include "fanpose/io/models/joint_map_yaml.h"
#include "fanpose/io/models/layout_yaml.h"
#include "fanpose/io/models/model_folder.h"
#include "fanpose/io/models/network_card_yaml.h"
#include "fanpose/io/models/skeleton_yaml.h"
#include "fanpose/parallel/parallel.h"

namespace fanpose {
namespace {

PoseModel read_pose_model(const Settings& settings) {
  PoseModel model{read_skeleton(settings.skeleton)};
  model.prior = read_layout(settings.layout, model.skeleton);
  if (!settings.offsets.empty()) model.offsets = read_offsets(settings.offsets, model.skeleton);
  return model;
}

}  // namespace

NetworkCard load_network_card(const fs::path& file, const Skeleton& skeleton) {
  return read_network_card(file, skeleton, get_data_directory() / "models/weights/pose_detection.tflite");
}

std::unique_ptr<ImageDetector> load_detector(const Settings& settings, const Skeleton& skeleton,
                                             bool allows_bf16) {
  const double min_score = settings.search.min_detection_score;
  if (!settings.forest.empty())
    return std::make_unique<ForestDetector>(read_forest(settings.forest, forest_targets(skeleton)), skeleton,
                                            min_score);
  const NetworkCard card = load_network_card(settings.network_card, skeleton);
  const int threads = get_current_thread_count();
  std::unique_ptr<PartNetwork> parts;
  std::unique_ptr<PersonDetector> people;
  parallel_for(2, [&](size_t index) {
    if (index == 0) parts = std::make_unique<PartNetwork>(card, NetworkOptions{threads, allows_bf16});
    if (index == 1) people = std::make_unique<PersonDetector>(card.person_detector, threads);
  });
  return std::make_unique<NetworkDetector>(std::move(people), std::move(parts), card.parts, min_score,
                                           settings.candidates.min_presence);
}

Models::Models(const Settings& settings)
    : PoseModel(read_pose_model(settings)),
      joint_map(settings.joint_map.empty() ? JointMap() : read_joint_map(settings.joint_map)),
      settings_(settings) {}

PartDetector Models::get_part_detector(bool is_video) const {
  const bool allows_bf16 = is_video && settings_.allows_bf16;
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<ImageDetector>& detector = detectors_[allows_bf16];
  if (!detector) detector = load_detector(settings_, skeleton, allows_bf16);
  return {*detector, skeleton, settings_.candidates};
}

}  // namespace fanpose
