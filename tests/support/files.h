#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

#include "fanpose/base/error.h"
#include "fanpose/base/files.h"
#include "fanpose/base/text.h"

namespace fanpose::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A new folder that is deleted with its contents at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }
  fs::path write(const fs::path& name, std::string_view bytes);

 private:
  fs::path path_;
};

fs::path source_path(const fs::path& relative);

/// Tests that need the pretrained networks skip without them. CI's set-up fails instead.
#define SKIP_WITHOUT_NETWORKS()                                         \
  if (!fs::exists(source_path("models/weights/pose_detection.tflite"))) \
  GTEST_SKIP() << "the networks could not be fetched"

std::string contents(const fs::path& file);

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a program from PATH with exactly these arguments.
Outcome run(const std::vector<std::string>& arguments);

/// The labels that toulbar2 proves optimal for a UAI file.
std::vector<int> toulbar2_labels(const fs::path& file);

/// Matches a function that throws InputError with all of these in its message.
template <typename... Words>
auto throws_input_error(const Words&... words) {
  return ::testing::ThrowsMessage<InputError>(AllOf(HasSubstr(words)...));
}

}  // namespace fanpose::test
