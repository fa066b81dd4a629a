#include <hwy/targets.h>

#include "fanpose/forest/forest.h"
#include "fanpose/forest/growing.h"
#include "fanpose/io/models/forest_file.h"
#include "support/files.h"

namespace fanpose::test {
namespace {

using forest::kReach;

/// Learns whether a cell of noise is brighter than 100 in its first channel.
class GrownTree : public ::testing::Test {
 protected:
  GrownTree() {
    Random random(1);
    std::generate_n(channels_.data, channels_.total() * forest::kChannels, [&] { return random.index(256); });
    for (int y = kReach; y < channels_.rows - kReach; ++y) {
      for (int x = kReach; x < channels_.cols - kReach; ++x) cells_.emplace_back(x, y);
    }
  }

  forest::Tree grow() {
    std::vector<forest::Sample> samples;
    for (const cv::Point& cell : cells_) {
      const uint16_t label = is_bright(cell) ? 1 : 0;
      samples.push_back({.cell = channels_.ptr(cell.y, cell.x), .labels = {label, label, label}});
    }
    Random random(2);
    return forest::grow_tree(
        samples, static_cast<int>(channels_.step), 2,
        [](std::span<const forest::Sample> own) {
          return forest::Leaf{{.weight = static_cast<uint8_t>(own[0].labels[0])}};
        },
        random);
  }

  bool is_bright(const cv::Point& cell) { return *channels_.ptr(cell.y, cell.x) > 100; }

  cv::Mat channels_ = cv::Mat(2 * kReach + 31, 2 * kReach + 37, CV_8UC(forest::kChannels));
  std::vector<cv::Point> cells_;
};

TEST_F(GrownTree, EveryInstructionSetGrowsAndDescendsAsPlainCodeDoes) {
  const forest::Tree tree = grow();
  ASSERT_TRUE(tree.is_sound(1));
  std::vector<int32_t> expected;
  int right = 0;
  for (const cv::Point& cell : cells_) {
    const forest::Node* node = tree.nodes.data();
    while (node->test != forest::Node::kLeaf) {
      const int value =
          forest::value_of(node->probe(), channels_.ptr(cell.y, cell.x), static_cast<int>(channels_.step));
      node = &tree.nodes[node->first_child() + (value > node->threshold() ? 1 : 0)];
    }
    expected.push_back(node->link);
    right += (tree.leaves[node->link].centre.weight == 1) == is_bright(cell) ? 1 : 0;
  }
  EXPECT_GT(right, 0.95 * static_cast<double>(cells_.size()));
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(grow().leaves_of(channels_, cells_), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_F(GrownTree, IsStoredWholeAndRefusedWhenDamaged) {
  ScratchFolder folder;
  forest::Forest forest{{grow()}, {{2, 3}}, {4, 5}, true};
  const std::string bytes = format_forest(forest);
  EXPECT_EQ(format_forest(read_forest(folder.write("f", bytes), 1)), bytes);
  EXPECT_THAT([&] { read_forest(folder / "f", 2); }, throws_input_error("another skeleton"));
  std::string flipped = bytes;
  flipped[bytes.size() / 2] ^= 1;
  forest.trees[0].nodes[0] = forest::Node::split({{kReach, 0}}, 0, 1);
  for (const std::string& damaged :
       {flipped, bytes.substr(0, bytes.size() - 1), std::string(), format_forest(forest)})
    EXPECT_THAT([&] { read_forest(folder.write("f", damaged), 1); }, throws_input_error("damaged"));
}

TEST(Odds, MatchTheShareOfOutcomes) {
  std::vector<std::pair<float, bool>> outcomes;
  for (int index = 0; index < 1000; ++index)
    outcomes.insert(outcomes.end(), {{0.1F, index < 50}, {2, index < 800}});
  const cv::Mat1f chances = forest::Odds::fit(outcomes).probabilities(cv::Mat1f({0.1F, 2.0F}));
  EXPECT_NEAR(chances(0), 0.05, 0.01);
  EXPECT_NEAR(chances(1), 0.8, 0.01);
}

}  // namespace
}  // namespace fanpose::test
