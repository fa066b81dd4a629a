#include <memory>

#include <matio.h>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/io/humaneva/joints.h"

namespace fanpose {
namespace {

size_t element_count(const matvar_t* variable, matio_classes kind) {
  if (variable == nullptr || variable->class_type != kind || variable->data == nullptr) return 0;
  size_t count = 1;
  for (int dimension = 0; dimension < variable->rank; ++dimension) count *= variable->dims[dimension];
  return count;
}

/// The rows of a matrix of characters, or of each one in a cell array.
std::vector<std::string> texts_in(matvar_t* variable) {
  std::vector<std::string> texts;
  for (size_t cell = 0; cell < element_count(variable, MAT_C_CELL); ++cell) {
    const std::vector<std::string> inner = texts_in(Mat_VarGetCell(variable, static_cast<int>(cell)));
    texts.push_back(inner.empty() ? "" : inner[0]);
  }
  const size_t letters = element_count(variable, MAT_C_CHAR);
  if (letters == 0 || variable->nbytes < letters) return texts;
  texts.resize(variable->dims[0]);
  // By columns, and in as many bytes a letter as the file used; labels are ASCII.
  for (size_t letter = 0; letter < letters; ++letter)
    texts[letter % texts.size()] +=
        static_cast<const char*>(variable->data)[letter * (variable->nbytes / letters)];
  for (std::string& text : texts) text = std::string(trim(text));
  return texts;
}

/// A field of the element of a struct array whose own "name" is that.
matvar_t* field_of_named(matvar_t* array, const std::string& name, const char* field) {
  for (size_t index = 0; index < element_count(array, MAT_C_STRUCT); ++index) {
    if (texts_in(Mat_VarGetStructFieldByName(array, "name", index)) == std::vector{name})
      return Mat_VarGetStructFieldByName(array, field, index);
  }
  return nullptr;
}

}  // namespace

PointSequence read_marker_mat(const fs::path& file) {
  checked_size(file, kMaxLargeFileBytes);
  Mat_LogInitFunc("fanpose", [](int, char*) {});
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> mat(Mat_Open(file.c_str(), MAT_ACC_RDONLY), Mat_Close);
  if (!mat) throw InputError(file, "is not a Matlab file");
  const auto read = [&](const char* name) {
    return std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>(Mat_VarRead(mat.get(), name), Mat_VarFree);
  };
  const auto markers = read("Markers");
  const auto rate = read("VideoFrameRate");
  PointSequence take{texts_in(
      field_of_named(field_of_named(read("ParameterGroup").get(), "POINT", "Parameter"), "LABELS", "data"))};
  if (element_count(markers.get(), MAT_C_DOUBLE) == 0 || markers->isComplex != 0 || markers->rank != 3 ||
      markers->dims[2] != 3 || take.names.empty()) {
    throw InputError(
        file,
        "needs Markers (frames x points x 3) and the POINT LABELS of a ParameterGroup; use the .c3d instead");
  }
  const size_t frames = markers->dims[0];
  const size_t points = markers->dims[1];
  take.names.resize(points);
  take.rate_hz = element_count(rate.get(), MAT_C_DOUBLE) == 1 && rate->isComplex == 0
                     ? *static_cast<const double*>(rate->data)
                     : 2 * HumanEvaTake::kFps;
  const auto* values = static_cast<const double*>(markers->data);
  for (size_t frame = 0; frame < frames; ++frame) {
    take.timestamps_seconds.push_back(static_cast<double>(frame) / take.rate_hz);
    Pose& sample = take.samples.emplace_back(points);
    for (size_t point = 0; point < points; ++point) {
      const double* x = values + frame + frames * point;
      sample[point] = to_marker_position({x[0], x[frames * points], x[2 * frames * points]});
    }
  }
  return take;
}

}  // namespace fanpose
