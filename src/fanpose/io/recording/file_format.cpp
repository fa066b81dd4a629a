#include "fanpose/io/recording/file_format.h"

#include <map>

#include "fanpose/io/images/image_source.h"
#include "fanpose/io/text/header_text.h"

namespace fanpose {
namespace {

FileFormat detect_format_by_name(const fs::path& file) {
  static const std::map<std::string, FileFormat> formats = [] {
    std::map<std::string, FileFormat> table = {{".cal", FileFormat::kCal},
                                               {".xcp", FileFormat::kVicon},
                                               {".qca", FileFormat::kQualisys},
                                               {".trc", FileFormat::kTrc},
                                               {".c3d", FileFormat::kC3d}};
    for (const std::string_view extension :
         split_words(".avi .m4v .mkv .mov .mp4 .mpeg .mpg .mts .webm .wmv"))
      table.emplace(extension, FileFormat::kVideo);
    return table;
  }();
  if (is_image_file(file)) return FileFormat::kImage;
  const std::string name = to_lower(file.filename().string());
  if (name == "truth.csv") return FileFormat::kPosesCsv;  // by name, because detect must not open it
  if (name == "cameras.txt" || name == "images.txt") return FileFormat::kColmap;
  const auto entry = formats.find(extension_of(file));
  return entry != formats.end() ? entry->second : FileFormat::kUnknown;
}

FileFormat detect_format_by_header(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (!std::ranges::contains(split_words(".csv .json .toml .tsv .txt .xml .yaml .yml"), extension))
    return FileFormat::kUnknown;
  const HeaderText header(read_head(file));
  // Projects keep their settings in TOML too, and those may mention a matrix in a comment.
  if (extension == ".toml")
    return to_lower(file.stem().string()).contains("calib") || header.has_line_starting_with("matrix")
               ? FileFormat::kToml
               : FileFormat::kUnknown;
  if (extension == ".json")
    return header.contains_any("\"distcoef\"", "\"fx\"") ? FileFormat::kJsonRig : FileFormat::kUnknown;
  if (header.contains_any("<calibration") && header.contains_any("<camera")) return FileFormat::kQualisys;
  if (extension == ".xml" || extension == ".yml" || extension == ".yaml") {
    const bool is_storage = header.contains_any("opencv-matrix", "<opencv_storage", "%yaml:1.0") ||
                            header.has_line_starting_with("camera_matrix", "k_", "t_");
    return is_storage ? FileFormat::kOpenCv : FileFormat::kUnknown;
  }
  return extension != ".txt" && header.contains_any("frame") ? FileFormat::kPosesCsv : FileFormat::kUnknown;
}

}  // namespace

DetectedFile detect_file_format(const fs::path& file) {
  if (const FileFormat format = detect_format_by_name(file); format != FileFormat::kUnknown)
    return {file, format};
  if (const KeypointFormat* format = detect_keypoint_format(file))
    return {file, FileFormat::kKeypoints, format};
  return {file, detect_format_by_header(file)};
}

}  // namespace fanpose
