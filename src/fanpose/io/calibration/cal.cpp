#include <fmt/ranges.h>

#include "fanpose/io/calibration/calibration.h"
#include "fanpose/io/calibration/camera_fields.h"
#include "fanpose/io/text/word_reader.h"

namespace fanpose {
namespace {

using RowMajor3d = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

}  // namespace

Camera read_cal(const fs::path& file) {
  std::vector<double> values;
  for (WordReader words(file, kMaxSmallFileBytes); !words.done();) values.push_back(words.number());
  // Some files end with the rotation again, as a vector.
  if (values.size() != 22 && values.size() != 25) {
    throw InputError(file,
                     fmt::format("has {} numbers, but a HumanEva calibration has 22 or 25", values.size()));
  }
  Camera camera{file.stem().string()};
  camera.intrinsics << values[0], values[4] * values[0], values[2], 0, values[1], values[3], 0, 0, 1;
  std::copy_n(&values[5], 5, camera.lens.coefficients.begin());
  camera.rotation = RowMajor3d(&values[10]);
  camera.translation = Vector3d(&values[19]);
  return validated(camera, file);
}

std::string format_cal(const Camera& camera) {
  const Matrix3d& k = camera.intrinsics;
  std::vector<double> values = {k(0, 0), k(1, 1), k(0, 2), k(1, 2), k(0, 1) / k(0, 0)};
  std::copy_n(camera.lens.coefficients.begin(), 5, std::back_inserter(values));
  std::copy_n(RowMajor3d(camera.rotation).data(), 9, std::back_inserter(values));
  std::copy_n(camera.translation.data(), 3, std::back_inserter(values));
  return fmt::format("{:.10f}\n", fmt::join(values, "\n"));
}

}  // namespace fanpose
