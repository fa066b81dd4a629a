#include "fanpose/forest/tree.h"

#include <algorithm>

#include "fanpose/forest/kernels.h"

namespace fanpose::forest {

Node Node::split(const Probe& probe, int threshold, int first_child) {
  int32_t test = 0;
  for (const int offset : {probe.second.y, probe.second.x, probe.first.y, probe.first.x})
    test = test << kOffsetBits | (offset + kOffsetBias);
  return {test | probe.channel << kChannelShift | (probe.is_single ? 1 << kSingleShift : 0),
          first_child << kThresholdBits | (threshold + kThresholdBias)};
}

Probe Node::probe() const {
  const auto offset = [&](int place) {
    return (test >> place * kOffsetBits & ((1 << kOffsetBits) - 1)) - kOffsetBias;
  };
  return {{offset(0), offset(1)},
          {offset(2), offset(3)},
          test >> kChannelShift & (kChannels - 1),
          test >> kSingleShift != 0};
}

bool Tree::is_sound(int targets) const {
  for (int index = 0; index < std::ssize(nodes); ++index) {
    const Node& node = nodes[index];
    const Probe probe = node.probe();
    const int furthest = std::max({std::abs(probe.first.x), std::abs(probe.first.y), std::abs(probe.second.x),
                                   std::abs(probe.second.y)});
    const bool fits = node.test < 0 ? node.link >= 0 && node.link < std::ssize(leaves)
                                    : furthest < kReach && node.first_child() > index &&
                                          node.first_child() + 1 < std::ssize(nodes);
    if (!fits) return false;
  }
  return !nodes.empty() && std::ranges::all_of(leaves, [&](const Leaf& leaf) {
    return std::ranges::all_of(leaf.parts, [&](const Vote& vote) { return vote.target < targets; });
  });
}

std::vector<int32_t> Tree::leaves_of(const cv::Mat& channels, std::span<const cv::Point> cells) const {
  const int row_bytes = static_cast<int>(channels.step);
  std::vector<int32_t> places((cells.size() + kBlock - 1) / kBlock * kBlock,
                              kReach * (row_bytes + kChannels));
  std::ranges::transform(cells, places.begin(),
                         [&](const cv::Point& cell) { return cell.y * row_bytes + cell.x * kChannels; });
  descend(nodes.data(), channels.data, row_bytes, places);
  places.resize(cells.size());
  return places;
}

}  // namespace fanpose::forest
