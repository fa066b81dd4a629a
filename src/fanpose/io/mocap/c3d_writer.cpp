#include <algorithm>
#include <cmath>

#include "fanpose/io/mocap/little_endian.h"
#include "fanpose/io/mocap/marker_files.h"

namespace fanpose {
namespace {

/// A group's record if the id is negative, and else a parameter's. Neither gets a description.
std::string c3d_record(int8_t id, const std::string& name, const std::string& value = "") {
  return bytes_of(static_cast<int8_t>(name.size()), id) + name +
         bytes_of(static_cast<uint16_t>(value.size() + 3)) + value + '\0';
}

uint16_t capped_word(int64_t value) { return std::min<int64_t>(value, 0xFFFF); }
std::string c3d_word(int64_t value) { return bytes_of<int8_t, uint8_t>(2, 0) + bytes_of(capped_word(value)); }
std::string c3d_real(double value) {
  return bytes_of<int8_t, uint8_t, float>(4, 0, static_cast<float>(value));
}
std::string c3d_two_words(int64_t value) {
  return bytes_of<int8_t, uint8_t, uint8_t, uint32_t>(2, 1, 2, value);
}

std::string c3d_texts(const std::vector<std::string>& texts) {
  const size_t length = std::clamp<size_t>(std::ranges::max(texts, {}, &std::string::size).size(), 1, 127);
  std::string value = bytes_of<int8_t, uint8_t, uint8_t, uint8_t>(-1, 2, length, texts.size());
  for (std::string text : texts) {
    text.resize(length, ' ');
    value += text;
  }
  return value;
}

/// Returns -1 for a gap, 0 for an inferred point, and otherwise the residual in multiples of the scale, which
/// fits one byte.
float encode_residual(const PointSequence& sequence, size_t sample, size_t point) {
  if (!sequence.samples[sample][point]) return -1;
  if (sequence.is_inferred(sample, point)) return 0;
  return sequence.residuals_mm.empty()
             ? 1
             : std::clamp(std::round(sequence.residuals_mm[sample][point]), 1.0F, 255.0F);
}

std::string c3d_parameters(const PointSequence& take, int64_t first, int data_block) {
  const int64_t count = std::ssize(take.samples);
  const std::string records =
      c3d_record(-1, "POINT") + c3d_record(1, "USED", c3d_word(std::ssize(take.names))) +
      c3d_record(1, "SCALE", c3d_real(-1)) + c3d_record(1, "RATE", c3d_real(take.rate_hz)) +
      c3d_record(1, "DATA_START", c3d_word(data_block)) + c3d_record(1, "FRAMES", c3d_word(count)) +
      c3d_record(1, "LONG_FRAMES", c3d_real(static_cast<double>(count))) +
      c3d_record(1, "LABELS", c3d_texts(take.names)) +
      c3d_record(1, "DESCRIPTIONS", c3d_texts(std::vector<std::string>(take.names.size()))) +
      c3d_record(1, "UNITS", bytes_of<int8_t, uint8_t, uint8_t>(-1, 1, 2) + "mm") + c3d_record(-2, "ANALOG") +
      c3d_record(2, "USED", c3d_word(0)) + c3d_record(2, "RATE", c3d_real(0)) +
      c3d_record(2, "GEN_SCALE", c3d_real(1)) + c3d_record(-3, "TRIAL") +
      c3d_record(3, "ACTUAL_START_FIELD", c3d_two_words(first)) +
      c3d_record(3, "ACTUAL_END_FIELD", c3d_two_words(first + count - 1));
  constexpr uint8_t kIntel = 84;
  return padded(
      bytes_of<uint8_t, uint8_t, uint8_t>(1, 0x50, data_block - 2) + bytes_of(kIntel) + records + '\0', 512,
      '\0');
}

}  // namespace

std::string format_c3d(const PointSequence& take) {
  const int64_t first = std::llround(take.timestamps_seconds.front() * take.rate_hz) + 1;
  const int data_block = 2 + static_cast<int>(c3d_parameters(take, first, 2).size() / 512);
  // The parameters' block, a mark, points, analog values, first and last frame, largest gap, scale (negative
  // for floats), the data's block, analog samples and the rate.
  std::string bytes = bytes_of<uint8_t, uint8_t, uint16_t, uint16_t, uint16_t, uint16_t, uint16_t, float,
                               uint16_t, uint16_t, float>(
      2, 0x50, take.names.size(), 0, capped_word(first), capped_word(first + std::ssize(take.samples) - 1), 0,
      -1, data_block, 0, static_cast<float>(take.rate_hz));
  bytes = padded(bytes, 512, '\0') + c3d_parameters(take, first, data_block);
  for (size_t sample = 0; sample < take.samples.size(); ++sample) {
    for (size_t point = 0; point < take.names.size(); ++point) {
      const Eigen::Vector3f position = take.samples[sample][point].value_or(Vector3d::Zero()).cast<float>();
      bytes += bytes_of(position.x(), position.y(), position.z(), encode_residual(take, sample, point));
    }
  }
  return padded(bytes, 512, '\0');
}

}  // namespace fanpose
