#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"
#include "fanpose/io/mocap/marker_files.h"
#include "fanpose/io/text/csv.h"

namespace fanpose {
namespace {

constexpr size_t kC3dBlockBytes = 512;

/// A C3D file's bytes, read as its processor wrote them.
class C3dBytes {
 public:
  explicit C3dBytes(const fs::path& file) : file_(file), bytes_(read_bytes(file, kMaxLargeFileBytes)) {
    if (bytes_.size() < kC3dBlockBytes || byte(1) != 0x50 || byte(0) < 2) throw error("is not a C3D file");
    processor_ = byte(parameters_start() + 3);
  }

  [[nodiscard]] size_t size() const { return bytes_.size(); }
  [[nodiscard]] size_t parameters_start() const { return (byte(0) - 1) * kC3dBlockBytes; }
  [[nodiscard]] InputError error(std::string_view message) const { return {file_, message}; }

  [[nodiscard]] std::string_view text(size_t place, size_t count) const {
    if (place > size() || count > size() - place) throw error("is cut short or damaged");
    return std::string_view(bytes_).substr(place, count);
  }
  [[nodiscard]] uint8_t byte(size_t place) const { return text(place, 1)[0]; }
  [[nodiscard]] uint16_t word(size_t place) const {
    return processor_ == kMips ? byte(place) << 8 | byte(place + 1) : byte(place + 1) << 8 | byte(place);
  }
  [[nodiscard]] double real(size_t place) const {
    const uint32_t first = word(place);
    const uint32_t second = word(place + 2);
    const bool high_word_first = processor_ == kDec || processor_ == kMips;
    return std::bit_cast<float>(high_word_first ? first << 16 | second : second << 16 | first) /
           (processor_ == kDec ? 4.0 : 1.0);
  }

 private:
  static constexpr int kDec = 85;
  static constexpr int kMips = 86;

  fs::path file_;
  std::string bytes_;
  int processor_ = 0;
};

/// The parameter section, by names such as "point:labels".
class C3dParameters {
 public:
  explicit C3dParameters(const C3dBytes& bytes) : bytes_(bytes) {
    std::map<int, std::string> groups;
    std::vector<std::tuple<int, std::string, size_t>> parameters;
    for (size_t place = bytes.parameters_start() + 4; place + 4 < bytes.size() && bytes.byte(place) != 0;) {
      // A negative length only marks the record as locked.
      const size_t length = std::abs(static_cast<int8_t>(bytes.byte(place)));
      const auto id = static_cast<int8_t>(bytes.byte(place + 1));
      const std::string name = to_lower(bytes.text(place + 2, length));
      place += 2 + length;
      if (id < 0) groups.emplace(-id, name);
      if (id > 0) parameters.emplace_back(std::abs(id), name, place + 2);
      if (bytes.word(place) == 0) break;
      place += bytes.word(place);
    }
    for (const auto& [id, name, place] : parameters) places_.emplace(groups[id] + ':' + name, place);
  }

  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const {
    const auto found = places_.find(name);
    if (found == places_.end() || bytes_.byte(found->second) != 0xFF) return {};
    const size_t place = found->second;
    const size_t rank = bytes_.byte(place + 1);
    const size_t length = rank > 0 ? bytes_.byte(place + 2) : 1;
    std::vector<std::string> texts(rank > 1 ? bytes_.byte(place + 3) : 1);
    for (size_t index = 0; index < texts.size(); ++index) {
      const std::string_view padded = bytes_.text(place + 2 + rank + index * length, length);
      texts[index] = trim(padded.substr(0, padded.find('\0')));
    }
    return texts;
  }

  /// A frame number that is stored in two words, since the header's one ends at 65535.
  [[nodiscard]] std::optional<int64_t> long_frame(const std::string& name) const {
    const auto found = places_.find(name);
    if (found == places_.end() || bytes_.text(found->second, 3) != "\2\1\2") return std::nullopt;
    return bytes_.word(found->second + 3) + (int64_t{bytes_.word(found->second + 5)} << 16);
  }

 private:
  const C3dBytes& bytes_;
  std::map<std::string, size_t> places_;  ///< of each parameter's type
};

std::vector<std::string> c3d_labels(const C3dParameters& parameters, size_t points) {
  std::vector<std::string> labels = parameters.texts("point:labels");
  for (size_t list = 2; labels.size() == 255 * (list - 1); ++list) {
    std::ranges::copy(parameters.texts(fmt::format("point:labels{}", list)), std::back_inserter(labels));
  }
  labels.resize(points);
  return labels;
}

}  // namespace

PointSequence read_c3d(const fs::path& file) {
  const C3dBytes bytes(file);
  const C3dParameters parameters(bytes);
  const size_t points = bytes.word(2);
  const double scale = bytes.real(12);
  const size_t value_bytes = scale < 0 ? 4 : 2;
  const size_t frame_bytes = value_bytes * (4 * points + bytes.word(4));
  const size_t data_start = (bytes.word(16) - 1) * kC3dBlockBytes;
  PointSequence take{c3d_labels(parameters, points), bytes.real(20)};
  if (points == 0) throw bytes.error("has no 3D points");
  const bool has_rate = take.rate_hz > 1e-6 && take.rate_hz < 1e9;
  if (!has_rate || data_start > bytes.size()) throw bytes.error("has a damaged header");

  const std::vector<std::string> units = parameters.texts("point:units");
  const std::optional<double> unit = units.empty() || units[0].empty() ? 1 : parse_length_unit(units[0]);
  if (!unit) throw bytes.error(fmt::format("has the unit '{:.40}', and not mm, cm or m", units[0]));

  int64_t first = bytes.word(6);
  int64_t last = bytes.word(8);
  const auto stored = static_cast<int64_t>((bytes.size() - data_start) / frame_bytes);
  if (last == 0xFFFF) {
    first = parameters.long_frame("trial:actual_start_field").value_or(first);
    last = parameters.long_frame("trial:actual_end_field").value_or(first + stored - 1);
  }
  // Some systems announce more frames than they write.
  const int64_t count = std::min(last - first + 1, stored);
  if (count < 1) throw bytes.error("has no frames");
  take.missing_sample_count = last - first + 1 - count;

  const auto value = [&](size_t place) {
    return scale < 0 ? bytes.real(place) : static_cast<int16_t>(bytes.word(place)) * scale;
  };
  for (int64_t frame = 0; frame < count; ++frame) {
    take.timestamps_seconds.push_back(static_cast<double>(std::max<int64_t>(first - 1, 0) + frame) /
                                      take.rate_hz);
    Pose& sample = take.samples.emplace_back(points);
    for (size_t point = 0; point < points; ++point) {
      const size_t place = data_start + frame * frame_bytes + 4 * value_bytes * point;
      if (value(place + 3 * value_bytes) < 0) continue;  // a negative residual marks a gap
      sample[point] = to_marker_position(
          *unit * Vector3d(value(place), value(place + value_bytes), value(place + 2 * value_bytes)));
    }
  }
  return take;
}

}  // namespace fanpose
