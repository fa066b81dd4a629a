#include "fanpose/io/recording/find_calibration.h"

#include <algorithm>
#include <map>
#include <set>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"

namespace fanpose {
namespace {

/// The files that make one calibration.
struct CalibrationFiles {
  FileFormat kind = FileFormat::kUnknown;
  std::vector<fs::path> files;

  [[nodiscard]] Calibration read_cameras() const {
    if (kind == FileFormat::kOpenCv) return read_opencv_rig(files);
    if (kind == FileFormat::kJsonRig) return read_json_rig(files[0]);
    if (kind == FileFormat::kQualisys) return read_qualisys_rig(files[0]);
    if (kind == FileFormat::kVicon) return read_vicon_rig(files[0]);
    if (kind == FileFormat::kToml) return read_toml_rig(files[0]);
    if (kind == FileFormat::kColmap) {
      const fs::path folder = fs::absolute(files[0]).parent_path();
      const auto beside = [&](const char* name) { return find_entry(folder, name).value_or(folder / name); };
      return read_colmap_rig(beside("cameras.txt"), beside("images.txt"));
    }
    Calibration calibration{"HumanEva", {}, 1};
    for (const fs::path& file : files) calibration.cameras.push_back(read_cal(file));
    return calibration;
  }

  [[nodiscard]] Calibration read(const fs::path& source) const {
    Calibration calibration = read_cameras();
    calibration.source = fs::canonical(source);
    std::ranges::stable_sort(calibration.cameras, natural_less, &Camera::name);
    return calibration;
  }
};

/// The tolerances allow for the rounding, the unit, the image scale and the camera names of a converted file.
bool is_same_rig(const Calibration& first, const Calibration& second) {
  const double tolerance = first.format == second.format ? 1e-6 : 1e-3;
  const auto is_same_camera = [&](const Camera& one, const Camera& other) {
    const auto has_same_translation = [&](double factor) {
      return (factor * one.translation - other.translation).norm() <= tolerance * other.translation.norm();
    };
    const double image_scale = one.width_px > 0 && other.width_px > 0 && one.width_px != other.width_px
                                   ? other.intrinsics(0, 0) / one.intrinsics(0, 0)
                                   : 1;
    return (image_scale * one.intrinsics.topRows<2>()).isApprox(other.intrinsics.topRows<2>(), tolerance) &&
           one.rotation.isApprox(other.rotation, tolerance) &&
           (has_same_translation(1) ||
            (first.format != second.format &&
             std::ranges::any_of(std::array{1e1, 1e2, 1e3, 1e-1, 1e-2, 1e-3}, has_same_translation)));
  };
  // One format must also agree on the order of the names.
  return first.format == second.format
             ? std::ranges::equal(first.cameras, second.cameras, is_same_camera)
             : std::ranges::all_of(first.cameras, [&](const Camera& one) {
                 return std::ranges::any_of(second.cameras,
                                            [&](const Camera& other) { return is_same_camera(one, other); });
               });
}

std::optional<Calibration> only_calibration(const fs::path& folder, std::span<const DetectedFile> files) {
  // A TOML or .cal has the names of the views, so it is preferred to the file that it was converted from.
  const auto is_converted = [](FileFormat kind) {
    return kind == FileFormat::kToml || kind == FileFormat::kCal;
  };
  const bool has_converted = std::ranges::any_of(files, is_converted, &DetectedFile::format);
  std::map<fs::path, CalibrationFiles> sources;
  for (const auto& [path, kind, keypoint_format] : files) {
    if (!is_calibration_format(kind)) continue;
    CalibrationFiles& source =
        sources[kind == FileFormat::kOpenCv                               ? folder
                : kind == FileFormat::kCal || kind == FileFormat::kColmap ? path.parent_path()
                                                                          : path];
    if (source.files.empty()) source.kind = kind;
    if (source.kind == kind) source.files.push_back(path);
  }
  std::optional<Calibration> calibration;
  for (const bool is_preferred : {true, false}) {
    for (const auto& [path, source] : sources) {
      if (is_converted(source.kind) != is_preferred) continue;
      std::optional<Calibration> other;
      try {
        other = source.read(path);
      } catch (const InputError&) {
        // Beside a converted calibration, an incomplete one is an intermediate file, such as intrinsics.
        if (is_preferred || !has_converted) throw;
        continue;
      }
      if (!calibration) {
        calibration = std::move(other);
      } else if (!is_same_rig(*calibration, *other)) {
        throw InputError(folder, fmt::format("has {} calibrations, and {} differs from {}; choose one with "
                                             "--calibration, or name each recording's own folder",
                                             sources.size(), calibration->source.string(), path.string()));
      }
    }
  }
  return calibration;
}

constexpr std::string_view kCalibrationFormats =
    "TOML, HumanEva .cal, OpenCV YAML or XML, Panoptic or VoxelPose JSON, Qualisys, Vicon or COLMAP text";

}  // namespace

Calibration read_calibration(const fs::path& path) {
  if (fs::is_directory(path)) {
    if (std::optional<Calibration> calibration = only_calibration(path, find_known_files(path)))
      return *calibration;
    throw InputError(path, fmt::format("has no calibration ({})", kCalibrationFormats));
  }
  checked_size(path, kMaxLargeFileBytes);
  // The reader of its extension gives a better reason than that the kind is unknown.
  static const std::map<std::string, FileFormat> by_extension = {{".json", FileFormat::kJsonRig},
                                                                 {".xml", FileFormat::kOpenCv},
                                                                 {".yml", FileFormat::kOpenCv},
                                                                 {".yaml", FileFormat::kOpenCv},
                                                                 {".txt", FileFormat::kQualisys}};
  CalibrationFiles source{detect_file_format(path).format, {path}};
  if (!is_calibration_format(source.kind))
    source.kind =
        by_extension.contains(extension_of(path)) ? by_extension.at(extension_of(path)) : FileFormat::kToml;

  // Intrinsics and extrinsics come as two files.
  const auto is_half = [](const fs::path& file) {
    return plain_name(file.stem().string()).find("ntri") != std::string::npos ||
           plain_name(file.stem().string()).find("xtri") != std::string::npos;
  };
  if (source.kind == FileFormat::kOpenCv && is_half(path)) {
    for (const fs::directory_entry& entry : list_folder(fs::absolute(path).parent_path())) {
      if (is_half(entry.path()) && detect_file_format(entry.path()).format == FileFormat::kOpenCv &&
          !fs::equivalent(entry.path(), path))
        source.files.push_back(entry.path());
    }
  }
  return source.read(path);
}

std::optional<Calibration> find_calibration(const fs::path& recording, std::span<const DetectedFile> files) {
  if (std::optional<Calibration> calibration = only_calibration(recording, files)) return calibration;
  for (const fs::path& above : {recording.parent_path(), recording.parent_path().parent_path()}) {
    for (const char* name : {"calibration", "Calibration"}) {
      if (fs::is_directory(above / name)) return read_calibration(above / name);
    }
  }
  return std::nullopt;
}

Calibration require_calibration(const fs::path& recording, std::span<const DetectedFile> files) {
  if (std::optional<Calibration> calibration = find_calibration(recording, files)) return *calibration;
  throw InputError(recording,
                   fmt::format("has no calibration ({}); name one with --calibration", kCalibrationFormats));
}

}  // namespace fanpose
