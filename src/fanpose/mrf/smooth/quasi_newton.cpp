#include <deque>
#include <ranges>

#include "fanpose/mrf/smooth/ascent.h"

namespace fanpose::mrf {
namespace {

class QuasiNewton : public Ascent {
 public:
  explicit QuasiNewton(SmoothedDual& dual) : dual_(dual) {}

  void step(SmoothedDual::Point& point) override {
    constexpr size_t kMemory = 8;
    if (search_line(dual_, point, direction_from(point), trial_) == 0) return pairs_.clear();
    Pair pair;
    if (pairs_.size() == kMemory) {
      pair = std::move(pairs_.back());
      pairs_.pop_back();
    }
    pair.step = ((trial_.multipliers - point.multipliers) / dual_.temperature()).cast<float>();
    pair.turn = (point.gradient - trial_.gradient).cast<float>();
    pair.product = pair.step.dot(pair.turn);
    if (pair.product > 1e-20F) pairs_.push_front(std::move(pair));
    std::swap(point, trial_);
  }

 private:
  /// Steps are in temperatures, in which the curvature changes little as it cools. Floats halve the memory
  /// that each step must read.
  struct Pair {
    Eigen::VectorXf step;
    Eigen::VectorXf turn;  ///< what the gradient lost
    float product = 0;
    float weight = 0;
  };

  /// Nocedal's two loops.
  Eigen::VectorXd direction_from(const SmoothedDual::Point& point) {
    // Labels that no chain believes in have no curvature yet, and would otherwise leap.
    constexpr double kDamping = 0.01;
    const Eigen::VectorXf scales =
        (dual_.curvatures().array() * dual_.temperature() + kDamping).inverse().cast<float>();
    Eigen::VectorXf direction = point.gradient.cast<float>();
    for (Pair& pair : pairs_) {
      pair.weight = pair.step.dot(direction) / pair.product;
      direction -= pair.weight * pair.turn;
    }
    const float length =
        pairs_.empty() ? 0.1F : pairs_[0].product / pairs_[0].turn.dot(scales.cwiseProduct(pairs_[0].turn));
    direction = length * scales.cwiseProduct(direction);
    for (const Pair& pair : std::views::reverse(pairs_))
      direction += (pair.weight - pair.turn.dot(direction) / pair.product) * pair.step;
    return dual_.temperature() * direction.cast<double>();
  }

  SmoothedDual& dual_;
  std::deque<Pair> pairs_;  ///< the newest first
  SmoothedDual::Point trial_;
};

}  // namespace

std::unique_ptr<Ascent> make_quasi_newton(SmoothedDual& dual) { return std::make_unique<QuasiNewton>(dual); }

}  // namespace fanpose::mrf
