#pragma once

#include <span>
#include <string>
#include <string_view>

#include "fanpose/base/files.h"
#include "fanpose/scene/point_sequence.h"

namespace fanpose {

/// The contents of one exported file.
struct ExportData {
  std::span<const PointSequence> people;  ///< with the skeleton's joints; one unless the format holds several
  const Skeleton& skeleton;
  std::string file_name;
};

/// A file format for 3D results. Each has one source file in io/mocap, and a row in export_format.cpp.
struct ExportFormat {
  std::string_view extension;  ///< in lower case, with the dot
  bool is_y_up = false;        ///< false keeps the world's axes
  bool holds_several_people = false;
  bool marks_inferred_points = false;
  std::string (*serialize)(const ExportData& data) = nullptr;
};

/// Returns the format for the extension of `file`. Throws InputError if there is none.
const ExportFormat& get_export_format(const fs::path& file);

}  // namespace fanpose
