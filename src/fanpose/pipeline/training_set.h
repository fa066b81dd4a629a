#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "fanpose/io/recording/open_recording.h"
#include "fanpose/parallel/parallel.h"
#include "fanpose/pipeline/models.h"
#include "fanpose/training/augmentation.h"
#include "fanpose/training/example.h"

namespace fanpose {

/// What a frame is used for. A forest is first grown on kFit alone, since its weights must be learned on
/// frames that it has not seen.
enum class Role : uint8_t { kFit, kTune, kHoldOut };

/// Recordings with their truth, of which some frames are chosen and given roles.
class TrainingSet {
 public:
  /// If the truth has other joints than the settings' skeleton and `may_derive`, it gets a skeleton of its
  /// own. Throws InputError if a truth does not project into its images.
  TrainingSet(std::span<const fs::path> folders, const RecordingChoice& choice, const Settings& settings,
              bool may_derive);

  [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
  [[nodiscard]] const std::vector<Recording>& recordings() const { return recordings_; }
  [[nodiscard]] std::vector<Pose> truths(std::initializer_list<Role> roles) const;
  [[nodiscard]] std::vector<TrainingCrop> training_crops(std::initializer_list<Role> roles,
                                                         const FrameProgress& on_frame) const;

  /// The detector's candidates for each true person whom it finds.
  [[nodiscard]] std::vector<Example> examples(std::initializer_list<Role> roles, const Settings& settings,
                                              const Models& models, const FrameProgress& on_frame) const;

 private:
  struct Frame {
    size_t recording = 0;
    FrameNumber number = 0;
    std::vector<Pose> truths;
    Role role = Role::kFit;
  };

  void choose_frames();
  [[nodiscard]] std::vector<const Frame*> frames_in(std::initializer_list<Role> roles) const;

  /// Reads the frames in parallel, and joins what `work` makes of each, in order.
  template <typename Item>
  std::vector<Item> gather(std::initializer_list<Role> roles, const FrameProgress& on_frame, auto work) const;

  Skeleton skeleton_;
  std::vector<Recording> recordings_;  ///< with their cameras in millimetres
  std::vector<Frame> frames_;
};

}  // namespace fanpose
