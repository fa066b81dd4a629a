#pragma once

#include <map>
#include <string>
#include <vector>

#include "fanpose/base/files.h"
#include "fanpose/body/joint_offsets.h"

namespace fanpose {

/// What a model was trained for, and how.
struct ModelCard {
  std::string detector;  ///< see describe_detector()
  std::vector<std::string> recordings;
  std::map<std::string, std::string> training;
};

/// The files of a trained model.
struct ModelFolder {
  fs::path path;

  [[nodiscard]] fs::path card() const { return path / "model.yaml"; }
  /// In the form of a user's settings. It names the other files.
  [[nodiscard]] fs::path settings() const { return path / "settings.yaml"; }

  /// Throws InputError if the folder holds no model, or one of a later format.
  [[nodiscard]] std::string read_detector() const;
};

std::string format_model_card(const ModelCard& card);

/// Throws InputError unless the file has the skeleton's joints.
JointOffsets read_offsets(const fs::path& file, const Skeleton& skeleton);
std::string format_offsets(const JointOffsets& offsets, const Skeleton& skeleton);

}  // namespace fanpose
