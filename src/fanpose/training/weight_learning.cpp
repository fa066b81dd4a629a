#include "fanpose/training/weight_learning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "fanpose/base/median.h"
#include "fanpose/geometry/point_quadric.h"
#include "fanpose/mrf/fan_solver.h"

namespace fanpose {
namespace {

/// The energy is linear in the first kLinearWeights of these, and in the candidates' own costs.
constexpr std::array kLearned = {
    &GraphOptions::unseen_cost,      &GraphOptions::mirrored_cost,   &GraphOptions::twisted_limb_cost,
    &GraphOptions::shared_peak_cost, &GraphOptions::bone_weight,     &GraphOptions::layout_weight,
    &GraphOptions::limb_weight,      &GraphOptions::epipolar_weight, &GraphOptions::layout_tolerance,
    &GraphOptions::epipolar_scale,   &GraphOptions::epipolar_limit,  &GraphOptions::epipolar_unseen};
constexpr int kLinearWeights = 8;
/// The last is for a weight of the candidates' own costs.
using Gradient = Eigen::Array<double, kLearned.size() + 1, 1>;

// In statures: a candidate this near its true joint is right, and "not seen" is as bad as one that far off.
constexpr double kRightMiss = 0.07;
constexpr double kUnseenMiss = 0.16;
constexpr double kWorstMiss = 0.2;

/// For each label of a part, in statures; empty where the truth lacks the joint.
std::vector<double> misses_of(const Example& example, size_t view, size_t joint) {
  if (!example.truth[joint]) return {};
  std::vector<double> misses;
  for (const Candidate& candidate : example.person.views[view].parts[joint].candidates) {
    const double miss =
        example.cameras[view].ray_through(candidate.pixel).value().compute_distance(*example.truth[joint]);
    misses.push_back(std::min(kWorstMiss, miss / example.person.hypothesis.stature));
  }
  misses.push_back(kUnseenMiss);
  return misses;
}

GraphOptions with_estimates(GraphOptions options, std::span<const Example> examples) {
  std::vector<double> gaps;
  std::vector<double> costs;
  double unseen = 1;
  for (const Example& example : examples) {
    for (size_t joint = 0; joint < example.truth.size(); ++joint) {
      std::optional<Ray> last;
      for (size_t view = 0; example.truth[joint] && view < example.cameras.size(); ++view) {
        const std::vector<double> misses = misses_of(example, view, joint);
        const size_t best = std::ranges::min_element(misses) - misses.begin();
        if (misses[best] > kRightMiss) {
          ++unseen;
          continue;
        }
        const Candidate& candidate = example.person.views[view].parts[joint].candidates[best];
        const Ray ray = example.cameras[view].ray_through(candidate.pixel).value();
        costs.push_back(-std::log(candidate.score + options.score_floor));
        if (const PointQuadric pair = PointQuadric(ray) + PointQuadric(last.value_or(ray));
            pair.compute_minimizer())
          gaps.push_back(std::sqrt(pair.compute_minimum()) / example.person.hypothesis.stature);
        last = ray;
      }
    }
  }
  if (gaps.empty()) return options;
  options.epipolar_scale = std::clamp(2 * quantile(gaps, 0.9).value(), 0.005, 0.1);
  options.unseen_cost =
      std::clamp(median(costs).value() + std::log(static_cast<double>(costs.size()) / unseen), 1.0, 10.0);
  return options;
}

/// The person with only the candidates of two labellings, which are rewritten to match, so that a graph of
/// them is quick to build.
PersonObservation reduced_to(PersonObservation person, std::array<mrf::Labels, 2>& labellings,
                             const Skeleton& skeleton) {
  const std::array<mrf::Labels, 2> whole = labellings;
  const size_t joints = person.views[0].parts.size();
  for (size_t view = 0; view < person.views.size(); ++view) {
    for (size_t joint = 0; joint < joints; ++joint) {
      std::vector<Candidate>& candidates = person.views[view].parts[joint].candidates;
      const std::vector<Candidate> all = std::exchange(candidates, {});
      for (size_t side = 0; side < 2; ++side) {
        int& label = labellings[side][view * joints + joint];
        if (label < std::ssize(all)) {
          std::vector<uint8_t>& limbs = candidates.emplace_back(all[label]).limb_costs;
          // Each labelling meets only its own choice of the parent.
          const size_t parent = joint > 0 ? whole[side][view * joints + skeleton.joints[joint].parent] : 0;
          if (parent < limbs.size()) limbs.assign(2, uint8_t{limbs[parent]});
        }
        label = label < std::ssize(all) ? static_cast<int>(candidates.size()) - 1 : -1;
      }
      for (mrf::Labels& labels : labellings) {
        if (int& label = labels[view * joints + joint]; label < 0)
          label = static_cast<int>(candidates.size());
      }
    }
  }
  return person;
}

/// Direct loss minimisation: the optimum is pushed once towards the truth and once away, and the weights
/// should come to favour the first. The gradient is by the weights' logarithms.
Gradient gradient_of(const Example& example, const GraphOptions& options, const PoseModel& model,
                     double push) {
  constexpr double kNudge = 0.01;
  constexpr int64_t kMaxWork = 200'000'000;
  const auto graph_with = [&](PersonObservation& person, const GraphOptions& weights) {
    compute_unary_costs(person.views, weights);
    return build_pose_mrf(person.views, example.cameras, person.hypothesis, model.skeleton, model.prior,
                          weights);
  };
  PersonObservation person = example.person;
  const PoseMrf plain = graph_with(person, options);
  std::array<mrf::Labels, 2> labellings;
  for (size_t side = 0; side < 2; ++side) {
    mrf::FactorGraph graph = plain.graph;
    for (int variable = 0; variable < graph.variable_count(); ++variable) {
      std::vector<double> losses =
          misses_of(example, variable / example.truth.size(), variable % example.truth.size());
      for (double& loss : losses) loss *= side == 0 ? push : -push;
      if (!losses.empty()) graph.add_factor({variable}, std::move(losses));
    }
    labellings[side] = mrf::solve_by_fans(graph, {plain.fans, {kMaxWork}}).labels;
  }
  Gradient gradient = Gradient::Zero();
  if (labellings[0] == labellings[1]) return gradient;

  person = reduced_to(std::move(person), labellings, model.skeleton);
  const auto handicap_with = [&](const GraphOptions& weights) {
    const mrf::FactorGraph graph = graph_with(person, weights).graph;
    return graph.energy(labellings[0]) - graph.energy(labellings[1]);
  };
  const double handicap = handicap_with(options);
  for (int index = 0; index < std::ssize(kLearned); ++index) {
    GraphOptions perturbed = options;
    perturbed.*kLearned[index] *= 1 + kNudge;
    gradient[index] = (handicap_with(perturbed) - handicap) / kNudge;
  }
  gradient.tail<1>() = handicap - gradient.head<kLinearWeights>().sum();
  return gradient;
}

}  // namespace

GraphOptions learn_weights(std::span<const Example> examples, EstimatorOptions estimator_options,
                           const PoseModel& model, const FrameProgress& on_step) {
  constexpr int kSteps = 10;
  // The best of several tries gains about this share by chance.
  const double chance_gain = 0.3 / std::sqrt(examples.size());
  constexpr double kMaxWeight = 10;
  GraphOptions& options = estimator_options.graph;
  GraphOptions best = options;
  double least = (1 - chance_gain) * compute_error_mm(examples, estimator_options, model);
  const auto judge = [&] {
    const double error = compute_error_mm(examples, estimator_options, model);
    if (error < least) std::tie(least, best) = std::tie(error, options);
    if (error > (1 + 2 * chance_gain) * least) options = best;
    on_step(kSteps + 1);
  };
  options = with_estimates(options, examples);
  judge();
  options = best;

  for (int step = 0; step < kSteps; ++step) {
    // A hard push finds what is far wrong, and a gentle one gives the true gradient.
    const double push = 16 * std::pow(0.8, step);
    std::vector<Gradient> gradients(examples.size());
    parallel_for(examples.size(), [&](size_t index) {
      gradients[index] = gradient_of(examples[index], options, model, push);
    });
    Gradient sum = Gradient::Zero();
    Gradient squares = Gradient::Constant(1e-12);
    for (const Gradient& gradient : gradients) {
      sum += gradient;
      squares += gradient.square();
    }
    // Each weight moves as far as the examples agree on its direction.
    Gradient change = -0.3 / (1 + 0.2 * step) * (sum / squares.sqrt() / 3).tanh();
    // Scaling all terms alike changes no optimum, so the candidates' weight stays 1 and the others give way.
    change.head<kLinearWeights>() -= change[kLearned.size()];
    for (int index = 0; index < std::ssize(kLearned); ++index)
      options.*kLearned[index] = std::min(kMaxWeight, options.*kLearned[index] * std::exp(change[index]));
    judge();
  }
  return best;
}

}  // namespace fanpose
