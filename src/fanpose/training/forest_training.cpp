#include "fanpose/training/forest_training.h"

#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

#include "fanpose/base/error.h"
#include "fanpose/forest/growing.h"

namespace fanpose {
namespace {

using forest::Sample;

// In cells, of which a stature has 48: how far a part's cells and its votes reach.
constexpr float kPartRadius = 4.5F;
constexpr float kVoteRadius = 7;
const cv::Rect kInnerCells(forest::kReach, forest::kReach, CellGrid::kCropCells, CellGrid::kCropCells);

cv::Point any_cell(Random& random) {
  return kInnerCells.tl() + cv::Point{random.index(kInnerCells.width), random.index(kInnerCells.height)};
}

bool is_background(const AugmentedSample& augmented, const cv::Point& cell) {
  return augmented.nearest_to(cell, static_cast<int>(augmented.targets.size())).first >
         (augmented.is_decoy ? 2 : 1) * kPartRadius;
}

/// The background cells with the strongest votes so far.
std::vector<cv::Point> hard_negatives(const AugmentedSample& augmented, const forest::Forest& forest,
                                      Random& random) {
  constexpr size_t kTried = 640;
  constexpr size_t kKept = 64;
  std::vector<cv::Point> cells(forest.trees.empty() ? 0 : kTried);
  std::ranges::generate(cells, [&] { return any_cell(random); });
  std::erase_if(cells, [&](const cv::Point& cell) { return !is_background(augmented, cell); });
  std::vector<std::pair<int, size_t>> ranks(cells.size());
  for (const forest::Tree& tree : forest.trees) {
    const std::vector<int32_t> leaves = tree.leaves_of(augmented.channels, cells);
    for (size_t index = 0; index < cells.size(); ++index)
      ranks[index] = {ranks[index].first - tree.leaves[leaves[index]].parts[0].weight, index};
  }
  std::ranges::sort(ranks);
  std::vector<cv::Point> hardest(std::min(kKept, cells.size()));
  for (size_t rank = 0; rank < hardest.size(); ++rank) hardest[rank] = cells[ranks[rank].second];
  return hardest;
}

/// One round's lessons, from which each of its trees draws cells of its own.
class Course {
 public:
  Course(std::span<const TrainingCrop> training_crops, const Skeleton& skeleton, const forest::Forest& so_far,
         uint64_t seed)
      : skeleton_(skeleton) {
    constexpr size_t kMaxLessons = 5000;
    constexpr size_t kLessonsOfAPortrait = 7;
    lessons_.resize(std::min(kMaxLessons, kLessonsOfAPortrait * training_crops.size()));
    hard_cells_.resize(lessons_.size());
    parallel_for(lessons_.size(), [&](size_t index) {
      Random random(seed + index);
      const TrainingCrop& training_crop = training_crops[(seed + index) % training_crops.size()];
      lessons_[index] = AugmentedSample::of(training_crop, skeleton, 1,
                                            training_crop.joints.empty() || random.index(7) == 0, random);
      hard_cells_[index] = hard_negatives(lessons_[index], so_far, random);
    });
  }

  [[nodiscard]] forest::Tree grow(uint64_t seed, size_t leaf_size) const {
    Random random(seed);
    std::vector<Sample> samples;
    for (int index = 0; index < std::ssize(lessons_); ++index) draw_samples(index, random, samples);
    return forest::grow_tree(
        samples, static_cast<int>(lessons_[0].channels.step), leaf_size,
        [&](std::span<const Sample> own) { return leaf_of(own); }, random);
  }

 private:
  void draw_samples(int index, Random& random, std::vector<Sample>& samples) const {
    constexpr int kPartCells = 110;
    constexpr int kBackgroundCells = 50;
    const AugmentedSample& augmented = lessons_[index];
    const auto add = [&](const cv::Point& cell) {
      if (!kInnerCells.contains(cell) || (augmented.is_decoy && !is_background(augmented, cell))) return;
      samples.push_back({augmented.channels.ptr(cell.y, cell.x), index, static_cast<int16_t>(cell.x),
                         static_cast<int16_t>(cell.y), labels_of(augmented, cell)});
    };
    for (int count = 0; !augmented.is_decoy && count < kPartCells; ++count) {
      // Joints twice as often as the middles of bones.
      const std::optional<cv::Point2f>& target =
          augmented
              .targets[random.index(random.index(3) == 0 ? skeleton_.size() : forest_targets(skeleton_))];
      const auto offset = [&] {
        return static_cast<float>(random.uniform(-0.6, 0.6) + random.uniform(-0.6, 0.6)) * kPartRadius;
      };
      if (target) add(*target + cv::Point2f{offset(), offset()});
    }
    const std::vector<cv::Point>& hard = hard_cells_[index];
    for (int count = 0; count < kBackgroundCells; ++count)
      add(hard.empty() || count % 2 == 0 ? any_cell(random)
                                         : hard[random.index(static_cast<int>(hard.size()))]);
  }

  /// The nearest joint of either side, the nearest target, and the nearest joint with the quarter in which it
  /// lies; 0 for background.
  [[nodiscard]] std::array<uint16_t, 3> labels_of(const AugmentedSample& augmented,
                                                  const cv::Point& cell) const {
    const auto [distance, target] = augmented.nearest_to(cell, forest_targets(skeleton_));
    if (distance > kPartRadius) return {};
    const int joint = augmented.nearest_to(cell, skeleton_.size()).second;
    const cv::Point2f offset = augmented.targets[joint].value() - cv::Point2f(cell);
    const int quarter = (offset.x > 0 ? 1 : 0) + (offset.y > 0 ? 2 : 0);
    return {static_cast<uint16_t>(1 + 4 * std::min(joint, skeleton_.mirror(joint)) + quarter),
            static_cast<uint16_t>(1 + target), static_cast<uint16_t>(1 + 4 * joint + quarter)};
  }

  /// The densest place among the samples' offsets to a target, weighted by the share of `total` that lies
  /// there.
  [[nodiscard]] forest::Vote vote_for(int target, std::span<const Sample> samples, float radius, float spread,
                                      float total) const {
    std::vector<cv::Point2f> offsets;
    for (const Sample& sample : samples) {
      const AugmentedSample& augmented = lessons_[sample.picture];
      if (augmented.is_decoy || !augmented.targets[target]) continue;
      if (const cv::Point2f offset = *augmented.targets[target] - cv::Point2f(sample.x, sample.y);
          offset.dot(offset) < radius * radius)
        offsets.push_back(offset);
    }
    cv::Point2f mode;
    float density = 0;
    for (const float width : {1e3F, 2 * spread, spread, spread}) {
      cv::Point2f sum;
      density = 1e-6F;
      for (const cv::Point2f& offset : offsets) {
        const float weight = 1 / std::pow(1 + (offset - mode).dot(offset - mode) / (4 * width * width), 2.0F);
        sum += weight * offset;
        density += weight;
      }
      mode = sum / density;
    }
    const auto weight = cv::saturate_cast<uint8_t>(255 * std::pow(density / total, 1.5));
    if (weight < 3) return {};
    return {static_cast<uint8_t>(target), cv::saturate_cast<int8_t>(mode.x),
            cv::saturate_cast<int8_t>(mode.y), weight};
  }

  [[nodiscard]] forest::Leaf leaf_of(std::span<const Sample> samples) const {
    // Far fewer of the background's cells are drawn than of the parts'.
    constexpr float kBackgroundWeight = 3;
    float total = 1;
    for (const Sample& sample : samples) total += sample.labels[0] == 0 ? kBackgroundWeight : 1;
    std::vector<forest::Vote> votes(std::max<size_t>(forest_targets(skeleton_), forest::Leaf().parts.size()));
    for (int target = 0; target < forest_targets(skeleton_); ++target)
      votes[target] = vote_for(target, samples, kVoteRadius, 1.5, total);
    std::ranges::stable_sort(votes, std::greater(), &forest::Vote::weight);
    forest::Leaf leaf{vote_for(skeleton_.spine_base, samples, CellGrid::kCropCells, 3, total)};
    std::copy_n(votes.begin(), leaf.parts.size(), leaf.parts.begin());
    return leaf;
  }

  const Skeleton& skeleton_;
  std::vector<AugmentedSample> lessons_;
  std::vector<std::vector<cv::Point>> hard_cells_;
};

using Outcomes = std::vector<std::pair<float, bool>>;

void add_outcomes(const cv::Mat1f& votes, const std::optional<cv::Point2f>& truth, double tolerance,
                  Outcomes& outcomes) {
  constexpr size_t kMaxPeaks = 12;
  double most = 0;
  cv::minMaxLoc(votes, nullptr, &most);
  std::vector<Candidate> peaks =
      find_peaks(votes / (most + 1e-9), {1, 0, forest::kReach, 0, 1, forest::kReach}, 1e-3);
  peaks.resize(std::min(peaks.size(), kMaxPeaks));
  for (const Candidate& peak : peaks)
    outcomes.emplace_back(peak.score * most,
                          truth && (peak.pixel - Vector2d(truth->x, truth->y)).norm() < tolerance);
}

}  // namespace

forest::Forest train_forest(std::span<const TrainingCrop> training_crops, const Skeleton& skeleton,
                            const ForestOptions& options, const FrameProgress& on_step) {
  constexpr int kRounds = 3;
  if (skeleton.joints.size() > kMaxForestJoints)
    throw InputError("a forest learns at most " + std::to_string(kMaxForestJoints) + " joints");
  forest::Forest forest{.odds = std::vector<forest::Odds>(forest_targets(skeleton)),
                        .is_grey = std::ranges::all_of(training_crops, [](const TrainingCrop& training_crop) {
                          return is_colourless(training_crop.image);
                        })};
  Random seeds(options.seed);
  const auto next_seed = [&] { return static_cast<uint64_t>(seeds.index(1 << 30)); };
  for (int round = 1; round <= kRounds; ++round) {
    const size_t grown = forest.trees.size();
    const size_t count = options.trees * round / kRounds - grown;
    if (count == 0) continue;
    const Course course(training_crops, skeleton, forest, next_seed());
    forest.trees.resize(grown + count);
    parallel_for(count, [&, seed = next_seed()](size_t index) {
      forest.trees[grown + index] = course.grow(seed + index, options.leaf_size);
      on_step(options.trees);
    });
  }
  return forest;
}

void calibrate(forest::Forest& forest, std::span<const TrainingCrop> training_crops,
               const Skeleton& skeleton) {
  constexpr double kPartTolerance = 2.5;
  constexpr double kCentreTolerance = 6;
  const size_t targets = forest.odds.size();
  std::vector<std::vector<Outcomes>> all(2 * training_crops.size(), std::vector<Outcomes>(targets + 1));
  parallel_for(all.size(), [&](size_t index) {
    Random random(index);
    const bool is_decoy = index % 2 == 1;
    const AugmentedSample augmented =
        AugmentedSample::of(training_crops[index / 2], skeleton, is_decoy ? 1 : 0, is_decoy, random);
    add_outcomes(forest.centre_votes(augmented.channels), augmented.targets[skeleton.spine_base],
                 kCentreTolerance, all[index][targets]);
    if (is_decoy) return;
    const std::vector<cv::Mat1f> votes = forest.part_votes(augmented.channels);
    for (size_t target = 0; target < targets; ++target) {
      if (augmented.targets[target])
        add_outcomes(votes[target], augmented.targets[target], kPartTolerance, all[index][target]);
    }
  });
  for (size_t target = 0; target <= targets; ++target) {
    Outcomes outcomes;
    for (const std::vector<Outcomes>& own : all) std::ranges::copy(own[target], std::back_inserter(outcomes));
    (target < targets ? forest.odds[target] : forest.centre_odds) = forest::Odds::fit(outcomes);
  }
}

}  // namespace fanpose
