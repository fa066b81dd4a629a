#include "fanpose/forest/growing.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "fanpose/forest/kernels.h"

namespace fanpose::forest {
namespace {

class Grower {
 public:
  Grower(int row_bytes, size_t min_leaf_size, const LeafMaker& make_leaf, Random& random)
      : row_bytes_(row_bytes),
        min_leaf_size_(min_leaf_size),
        make_leaf_(make_leaf),
        random_(random),
        count_logs_(2 * kJurySize + 1) {
    for (size_t count = 1; count < count_logs_.size(); ++count)
      count_logs_[count] = static_cast<float>(static_cast<double>(count) * std::log(count));
  }

  void grow(int node, std::span<Sample> samples, int depth) {
    constexpr int kMaxDepth = 26;
    const auto has_first_label = [&](const Sample& sample) { return sample.labels == samples[0].labels; };
    const bool is_final = depth == kMaxDepth || samples.size() < 2 * min_leaf_size_ ||
                          std::ranges::all_of(samples, has_first_label);
    const std::optional<Split> split = is_final ? std::nullopt : best_split(samples);
    if (!split) {
      tree.nodes[node].link = static_cast<int32_t>(tree.leaves.size());
      tree.leaves.push_back(make_leaf_(samples));
      return;
    }
    const size_t below =
        std::stable_partition(samples.begin(), samples.end(),
                              [&](const Sample& sample) {
                                return value_of(split->probe, sample.cell, row_bytes_) <= split->threshold;
                              }) -
        samples.begin();
    const int child = static_cast<int>(tree.nodes.size());
    tree.nodes[node] = Node::split(split->probe, split->threshold, child);
    tree.nodes.resize(child + 2);
    grow(child, samples.first(below), depth + 1);
    grow(child + 1, samples.subspan(below), depth + 1);
  }

  Tree tree{std::vector<Node>(1)};

 private:
  /// About this many of a node's samples judge its trials.
  static constexpr size_t kJurySize = 500;

  struct Split {
    Probe probe;
    int threshold = 0;
  };

  /// Near cells tell where a part is, and far ones which part it is.
  Probe random_probe() {
    const int reach = std::array{3, 3, 6, 6, 11, kReach - 1}[random_.index(6)];
    const auto offset = [&] {
      return cv::Point{random_.index(2 * reach + 1) - reach, random_.index(2 * reach + 1) - reach};
    };
    return {offset(), offset(), random_.index(kChannels), random_.index(3) == 0};
  }

  std::optional<Split> best_split(std::span<const Sample> samples) {
    std::array<Split, Trials::kCount> splits;
    Trials trials{};
    for (int trial = 0; trial < Trials::kCount; ++trial) {
      const Probe probe = random_probe();
      splits[trial] = {
          probe, value_of(probe, samples[random_.index(static_cast<int>(samples.size()))].cell, row_bytes_)};
      trials.first[trial] = probe.first.y * row_bytes_ + probe.first.x * kChannels + probe.channel;
      trials.second[trial] = probe.second.y * row_bytes_ + probe.second.x * kChannels + probe.channel;
      trials.second_mask[trial] = probe.is_single ? 0 : 255;
      trials.threshold[trial] = splits[trial].threshold;
    }

    const size_t stride = std::max<size_t>(1, samples.size() / kJurySize);
    const int kind = random_.index(static_cast<int>(samples[0].labels.size()));
    jury_.clear();
    for (size_t index = random_.index(static_cast<int>(stride)); index < samples.size(); index += stride)
      jury_.emplace_back(samples[index].labels[kind], samples[index].cell);
    std::ranges::stable_sort(jury_, {}, &Juror::first);

    // The entropy that a split leaves is each side's n log n, less that of each label on each side.
    std::array<float, Trials::kCount> purity{};
    Trials::Row all_above{};
    for (size_t next = 0; next < jury_.size();) {
      const size_t first = next;
      Trials::Row above{};
      for (; next < jury_.size() && jury_[next].first == jury_[first].first; ++next)
        count_above(trials, jury_[next].second, above);
      for (int trial = 0; trial < Trials::kCount; ++trial) {
        purity[trial] += count_logs_[above[trial]] + count_logs_[next - first - above[trial]];
        all_above[trial] += above[trial];
      }
    }
    std::optional<Split> best;
    float least = INFINITY;
    for (int trial = 0; trial < Trials::kCount; ++trial) {
      const size_t above = all_above[trial];
      const float entropy = count_logs_[above] + count_logs_[jury_.size() - above] - purity[trial];
      if (std::min(above, jury_.size() - above) < min_leaf_size_ || entropy >= least) continue;
      least = entropy;
      best = splits[trial];
    }
    return best;
  }

  using Juror = std::pair<uint16_t, const uint8_t*>;

  int row_bytes_;
  size_t min_leaf_size_;
  const LeafMaker& make_leaf_;
  Random& random_;
  std::vector<float> count_logs_;
  std::vector<Juror> jury_;
};

}  // namespace

Tree grow_tree(std::span<Sample> samples, int row_bytes, size_t min_leaf_size, const LeafMaker& make_leaf,
               Random& random) {
  Grower grower(row_bytes, min_leaf_size, make_leaf, random);
  grower.grow(0, samples, 0);
  return std::move(grower.tree);
}

}  // namespace fanpose::forest
