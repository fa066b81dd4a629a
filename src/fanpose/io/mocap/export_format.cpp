#include "fanpose/io/mocap/export_format.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/io/mocap/marker_files.h"

namespace fanpose {
namespace {

constexpr std::array kExportFormats = {
    ExportFormat{
        .extension = ".trc",
        .is_y_up = true,
        .serialize = [](const ExportData& data) { return format_trc(data.people.front(), data.file_name); }},
    ExportFormat{.extension = ".c3d",
                 .marks_inferred_points = true,
                 .serialize = [](const ExportData& data) { return format_c3d(data.people.front()); }},
    ExportFormat{.extension = ".glb",
                 .is_y_up = true,
                 .holds_several_people = true,
                 .marks_inferred_points = true,
                 .serialize = [](const ExportData& data) { return format_glb(data.people, data.skeleton); }},
};

}  // namespace

const ExportFormat& get_export_format(const fs::path& file) {
  const auto* format = std::ranges::find(kExportFormats, extension_of(file), &ExportFormat::extension);
  if (format == kExportFormats.end())
    throw InputError(
        file, fmt::format("has an unknown extension; expected one of {}",
                          fmt::join(kExportFormats | std::views::transform(&ExportFormat::extension), ", ")));
  return *format;
}

}  // namespace fanpose
