#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "fanpose/forest/channels.h"

namespace fanpose::forest {

/// One channel at one cell, less the same channel at another unless it `is_single`. The cells are relative.
struct Probe {
  cv::Point first;
  cv::Point second;
  int channel = 0;
  bool is_single = false;
};

/// Packed into two words, which vector code can gather.
struct Node {
  static constexpr int kOffsetBits = 6;
  static constexpr int kOffsetBias = 32;
  static constexpr int kChannelShift = 24;
  static constexpr int kSingleShift = 28;
  static constexpr int kThresholdBits = 10;
  static constexpr int kThresholdBias = 256;
  static constexpr int32_t kLeaf = -1;

  int32_t test = kLeaf;
  int32_t link = 0;  ///< a leaf's index; or else the first child's, above the threshold

  /// A cell goes to `first_child` if the probe is at most the threshold, and else to the node after it.
  static Node split(const Probe& probe, int threshold, int first_child);

  [[nodiscard]] Probe probe() const;
  [[nodiscard]] int first_child() const { return link >> kThresholdBits; }
  [[nodiscard]] int threshold() const { return (link & ((1 << kThresholdBits) - 1)) - kThresholdBias; }
};

/// A leaf's opinion that a target lies some cells away.
struct Vote {
  uint8_t target = 0;
  int8_t right = 0;
  int8_t down = 0;
  uint8_t weight = 0;
};

struct Leaf {
  Vote centre;                ///< of the whole body
  std::array<Vote, 4> parts;  ///< the strongest first
};

struct Tree {
  std::vector<Node> nodes;  ///< children come after their parent
  std::vector<Leaf> leaves;

  /// Whether every way down ends in a leaf, looks within reach, and votes for one of that many targets.
  [[nodiscard]] bool is_sound(int targets) const;

  /// The leaf of each of some cells, which must be clear of the border.
  [[nodiscard]] std::vector<int32_t> leaves_of(const cv::Mat& channels,
                                               std::span<const cv::Point> cells) const;
};

/// The probe's value at a cell, whose rows are that many bytes apart.
inline int value_of(const Probe& probe, const uint8_t* cell, int row_bytes) {
  const auto at = [&](const cv::Point& offset) {
    return cell[offset.y * row_bytes + offset.x * kChannels + probe.channel];
  };
  return at(probe.first) - (probe.is_single ? 0 : at(probe.second));
}

}  // namespace fanpose::forest
