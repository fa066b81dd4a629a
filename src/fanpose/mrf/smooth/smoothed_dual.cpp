#include "fanpose/mrf/smooth/smoothed_dual.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <numeric>
#include <thread>

namespace fanpose::mrf {
namespace {

/// Multiplier `rank`, from 1, adds this much to each of the copies before that one, and takes it all from
/// that one.
double helmert_weight(size_t rank) { return 1 / std::sqrt(static_cast<double>(rank * (rank + 1))); }

}  // namespace

SmoothedDual::SmoothedDual(const FactorGraph& graph, bool joins_cliques, int threads)
    : chains_(graph, joins_cliques),
      threads_(threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency())),
      variables_(graph.variable_count()),
      costs_(chains_.slot_count()),
      marginals_(chains_.slot_count()),
      energies_(chains_.all().size()) {
  constexpr size_t kMaxBatch = 8;
  constexpr int64_t kArcsWorthAThread = 100'000;
  threads_ = static_cast<int>(std::min<int64_t>(threads_, 1 + chains_.arc_count() / kArcsWorthAThread));
  for (const Chain& chain : chains_.all()) {
    const bool joins =
        !batches_.empty() && batches_.back().size() < kMaxBatch && batches_.back()[0].stages == chain.stages;
    if (!joins) batches_.emplace_back(&chain, 0);
    batches_.back() = {batches_.back().data(), batches_.back().size() + 1};
    size_t slot = chain.first_slot;
    for (const int variable : chain.variables)
      variables_[variable].copies.push_back(std::exchange(slot, slot + graph.label_count(variable)));
  }
  for (int index = 0; index < graph.variable_count(); ++index) {
    Variable& variable = variables_[index];
    variable = {graph.label_count(index), unaries_.size(), static_cast<size_t>(size_),
                std::move(variable.copies)};
    unaries_.resize(unaries_.size() + variable.label_count);
    size_ += (std::ssize(variable.copies) - 1) * variable.label_count;
  }
  beliefs_.resize(unaries_.size());
  for (const Factor& factor : graph.factors()) {
    if (factor.variables.empty()) constant_ += factor.costs[0];
    if (factor.variables.size() != 1) continue;
    const Variable& variable = variables_[factor.variables[0]];
    for (int label = 0; label < variable.label_count; ++label)
      unaries_[variable.first_label + label] +=
          factor.costs[label] / static_cast<double>(variable.copies.size());
  }
}

void SmoothedDual::set_temperature(double temperature) {
  temperature_ = temperature;
  chains_.set_temperature(temperature);
}

void SmoothedDual::share_out(size_t count, const auto& work) const {
  std::atomic<size_t> next = 0;
  const auto take_calls = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> helpers;
  for (size_t helper = 1; helper < std::min<size_t>(threads_, count); ++helper)
    helpers.push_back(std::async(std::launch::async, take_calls));
  take_calls();
  for (std::future<void>& helper : helpers) helper.get();
}

void SmoothedDual::for_each_variable(const auto& work) const {
  constexpr size_t kRun = 1024;
  share_out((variables_.size() + kRun - 1) / kRun, [&](size_t run) {
    for (size_t index = run * kRun; index < std::min((run + 1) * kRun, variables_.size()); ++index)
      work(variables_[index]);
  });
}

void SmoothedDual::spread(const Eigen::VectorXd& multipliers, bool adds_unaries,
                          std::vector<double>& slots) const {
  for_each_variable([&](const Variable& variable) {
    const auto& [labels, first_label, first_multiplier, copies] = variable;
    // The first copy gets something from every multiplier, so it carries the running sum.
    Eigen::Map<Eigen::VectorXd> sum(&slots[copies[0]], labels);
    for (int label = 0; label < labels; ++label)
      sum[label] = adds_unaries ? unaries_[first_label + label] : 0;
    for (size_t rank = copies.size() - 1; rank > 0; --rank) {
      const auto move =
          helmert_weight(rank) *
          Eigen::VectorXd::Map(multipliers.data() + first_multiplier + (rank - 1) * labels, labels);
      Eigen::VectorXd::Map(&slots[copies[rank]], labels) = sum - static_cast<double>(rank) * move;
      sum += move;
    }
  });
}

void SmoothedDual::collect(const std::vector<double>& slots, Eigen::VectorXd& multipliers) const {
  multipliers.resize(size_);
  for_each_variable([&](const Variable& variable) {
    const auto& [labels, first_label, first_multiplier, copies] = variable;
    static thread_local Eigen::VectorXd sum;
    sum = Eigen::VectorXd::Map(&slots[copies[0]], labels);
    for (size_t rank = 1; rank < copies.size(); ++rank) {
      const auto own = Eigen::VectorXd::Map(&slots[copies[rank]], labels);
      Eigen::VectorXd::Map(multipliers.data() + first_multiplier + (rank - 1) * labels, labels) =
          helmert_weight(rank) * (sum - static_cast<double>(rank) * own);
      sum += own;
    }
  });
}

double SmoothedDual::run(const Eigen::VectorXd& multipliers, Pass pass) {
  spread(multipliers, true, costs_);
  pass.costs = costs_.data();
  share_out(batches_.size(), [&](size_t index) {
    const std::span<const Chain> batch = batches_[index];
    sum_product(batch, pass, std::span(energies_).subspan(batch.data() - chains_.all().data(), batch.size()));
  });
  work_ += chains_.arc_count() * (pass.marginals != nullptr ? 2 : 1);
  return std::accumulate(energies_.begin(), energies_.end(), constant_);
}

double SmoothedDual::lower_bound(const Eigen::VectorXd& multipliers) {
  // The moves add up to 0 only as far as doubles can tell.
  return run(multipliers, {}) - 1e-13 * multipliers.lpNorm<1>();
}

double SmoothedDual::value(const Eigen::VectorXd& multipliers) { return run(multipliers, {temperature_}); }

void SmoothedDual::evaluate(Point& point) {
  point.value = run(point.multipliers, {.temperature = temperature_, .marginals = marginals_.data()});
  collect(marginals_, point.gradient);
  for_each_variable([&](const Variable& variable) {
    Eigen::Map<Eigen::VectorXd> mean(&beliefs_[variable.first_label], variable.label_count);
    mean.setZero();
    for (const size_t copy : variable.copies)
      mean += Eigen::VectorXd::Map(&marginals_[copy], variable.label_count) *
              (1 / static_cast<double>(variable.copies.size()));
  });
}

Eigen::VectorXd SmoothedDual::curvature_along(const Eigen::VectorXd& multipliers,
                                              const Eigen::VectorXd& direction) {
  slopes_.resize(costs_.size());
  spread(-direction, false, slopes_);
  run(multipliers, {.temperature = temperature_, .slopes = slopes_.data(), .marginals = marginals_.data()});
  Eigen::VectorXd product;
  collect(marginals_, product);
  return product;
}

Eigen::VectorXd SmoothedDual::curvatures() const {
  Eigen::VectorXd diagonal(size_);
  for_each_variable([&](const Variable& variable) {
    const auto& [labels, first_label, first_multiplier, copies] = variable;
    const auto belief = Eigen::ArrayXd::Map(&beliefs_[first_label], labels);
    for (size_t rank = 1; rank < copies.size(); ++rank)
      Eigen::ArrayXd::Map(diagonal.data() + first_multiplier + (rank - 1) * labels, labels) =
          belief * (1 - belief).max(0) * (1 / temperature_);
  });
  return diagonal;
}

}  // namespace fanpose::mrf
