#include "fanpose/io/recording/recording_files.h"

#include <map>

#include "fanpose/base/names.h"
#include "fanpose/io/results/result_directory.h"

namespace fanpose {
namespace {

constexpr int kMaxDirectoryDepth = 4;

void collect_files(const fs::path& directory, int depth, std::vector<fs::path>& files) {
  for (const fs::directory_entry& entry : list_folder(directory)) {
    if (!entry.is_directory()) {
      files.push_back(entry.path());
    } else if (depth < kMaxDirectoryDepth && !ResultDirectory(entry.path()).exists()) {
      collect_files(entry.path(), depth + 1, files);
    }
  }
}

/// Returns the path without the digits of its file name, which is the same for all files of a numbered
/// sequence.
std::string get_sequence_key(const fs::path& file) {
  std::string name = file.filename().string();
  std::erase_if(name, is_digit);
  return file.parent_path() / name;
}

}  // namespace

std::vector<fs::path> list_files_recursively(const fs::path& directory) {
  std::vector<fs::path> files;
  collect_files(directory, 0, files);
  return files;
}

std::vector<DetectedFile> find_known_files(const fs::path& directory) {
  // In a format with one file per frame, one file identifies its whole sequence, including damaged members.
  std::map<std::string, const KeypointFormat*> sequence_formats;
  std::vector<DetectedFile> files;
  for (const fs::path& path : list_files_recursively(directory)) {
    const KeypointFormat*& sequence_format = sequence_formats[get_sequence_key(path)];
    const DetectedFile& file = files.emplace_back(
        sequence_format != nullptr ? DetectedFile{path, FileFormat::kKeypoints, sequence_format}
                                   : detect_file_format(path));
    if (file.keypoint_format != nullptr && file.keypoint_format->has_file_per_frame)
      sequence_format = file.keypoint_format;
  }
  for (DetectedFile& file : files) {
    if (file.format != FileFormat::kUnknown) continue;
    if (const KeypointFormat* format = sequence_formats[get_sequence_key(file.path)])
      file = {file.path, FileFormat::kKeypoints, format};
  }
  std::erase_if(files, [](const DetectedFile& file) { return file.format == FileFormat::kUnknown; });
  return files;
}

}  // namespace fanpose
