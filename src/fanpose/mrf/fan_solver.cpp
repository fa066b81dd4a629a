#include "fanpose/mrf/fan_solver.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "fanpose/mrf/branching.h"
#include "fanpose/mrf/clique.h"
#include "fanpose/mrf/coarse_kernels.h"
#include "fanpose/mrf/cutoff.h"
#include "fanpose/mrf/local_search.h"
#include "fanpose/mrf/pairwise_form.h"
#include "fanpose/mrf/pruned_trees.h"

namespace fanpose::mrf {
namespace {

/// A round that closes less than this share of the gap has stalled.
constexpr double kStalledShare = 0.1;
/// Searching a larger clique, or any below the first branch, costs more than the branchings that it saves.
constexpr double kMaxCliqueLabellings = 400;
constexpr int64_t kBranchingsBeforeLocalSearch = 200;

/// A set of labellings that is still to be searched.
struct Branch {
  Dual dual;
  double lower_bound = -kForbidden;
  bool has_tried_fans = false;
};

/// Depth-first branch and bound.
class Search {
 public:
  Search(const FactorGraph& graph, const FanSolverOptions& options)
      : fans_(options.fans),
        progress_(graph, options.limits),
        cutoff_(graph, progress_),
        pruned_(PrunedTrees::of(graph)),
        pairwise_(pairwise_form(pruned_ ? pruned_->core() : graph)) {
    if (pruned_) progress_.complete_offers_with([this](Labels& labels) { pruned_->label_leaves(labels); });
    open_.push_back({coarsen(PairwiseModel(pairwise_ ? *pairwise_
                                           : pruned_ ? pruned_->core()
                                                     : graph),
                             -kForbidden)});
  }

  Solution run() {
    std::optional<StopReason> limit;
    while (!open_.empty() && !limit) {
      if (tighten(open_.back())) {
        split();
      } else {
        open_.pop_back();
      }
      report_bound();
      limit = progress_.limit_reached();
    }
    return progress_.finish(open_.empty() ? StopReason::kPrecision : limit.value());
  }

 private:
  void report_bound() {
    // The first branch's bound dates from before it was split, so it holds for all that are open.
    progress_.raise_bound(
        std::min(cutoff_.least_discarded(), open_.empty() ? kForbidden : open_.front().lower_bound));
  }

  Dual coarsen(PairwiseModel exact, double lower_bound) {
    for (const PairwiseModel::Edge& edge : exact.edges) progress_.add_work(16 * edge.table.size());
    return Dual(std::make_shared<CoarseModel>(std::move(exact), lower_bound, cutoff_.ceiling()));
  }

  [[nodiscard]] double quanta_to(double energy, const Dual& dual) const {
    return (energy - dual.lower_bound()) / dual.model->quantum;
  }

  /// Holds one node of the last branch to its best label in a new branch, and leaves its other labels in the
  /// old.
  void split() {
    Dual& dual = open_.back().dual;
    dissolve_cliques(dual);
    progress_.count_iteration();
    if (!local_search_) local_search_.emplace(dual);
    if (progress_.best().iterations > kBranchingsBeforeLocalSearch) local_search_->catch_up(progress_);

    const int node = choose_branching_node(dual, favourites_);
    const int best = favourites_[node][0];
    Branch held{dual, open_.back().lower_bound};
    held.dual.kill(node, [best](int label) { return label != best; });
    dual.kill(node, [best](int label) { return label == best; });
    open_.push_back(std::move(held));
  }

  /// Two sweeps of ascent. Returns false if they close the branch.
  bool sweep(Branch& branch) {
    Dual& dual = branch.dual;
    if (cutoff_.discards(std::max(branch.lower_bound, dual.lower_bound()))) return false;
    for (const bool turned : {false, true}) {
      progress_.add_work(
          ascend_cliques(dual, static_cast<int>(std::clamp(quanta_to(cutoff_.value(), dual) / 2, 1.0, 1e5))));
      ascend(dual, turned);
      branch.lower_bound = std::max(branch.lower_bound, dual.lower_bound());
      if (cutoff_.discards(branch.lower_bound)) return false;
    }
    return true;
  }

  /// Kills the labels that cannot beat the best labelling. Returns false if a node has none left.
  bool prune(Dual& dual) {
    find_excesses(dual, excesses_);
    const double gap = quanta_to(cutoff_.value(), dual);
    if (gap > kFull) return true;
    int least_killed = kFull;
    for (int node = 0; node < dual.model->node_count(); ++node) {
      const Quanta* excesses = &excesses_[dual.first_slot(node)];
      dual.kill(node, [&, limit = static_cast<int>(std::ceil(gap))](int label) {
        if (excesses[label] < limit) return false;
        least_killed = std::min<int>(least_killed, excesses[label]);
        return true;
      });
    }
    cutoff_.discards(std::max(cutoff_.value(), dual.lower_bound() + least_killed * dual.model->quantum));
    return std::ranges::count(dual.live_counts, 0) == 0;
  }

  /// Looks for a better labelling, less often the longer that has failed. Returns false if the branch has
  /// only that one.
  bool round(const Dual& dual) {
    constexpr int kMaxRoundsSkipped = 16;
    find_favourites(dual, excesses_, favourites_);
    const bool has_choices = std::ranges::any_of(dual.live_counts, [](int count) { return count > 1; });
    if (has_choices && --rounds_to_skip_ > 0) return true;
    const double best_energy = progress_.best().energy;
    failed_roundings_ = progress_.offer(round_to_labels(dual, excesses_, favourites_)) < best_energy
                            ? 0
                            : failed_roundings_ + 1;
    rounds_to_skip_ = failed_roundings_ = std::min(failed_roundings_, kMaxRoundsSkipped);
    return has_choices;
  }

  /// Whether rounding down to quanta, and not the relaxation, may be what keeps the gap open.
  [[nodiscard]] bool is_too_coarse(const Dual& dual) const {
    const CoarseModel& model = *dual.model;
    const double gap = quanta_to(cutoff_.ceiling(), dual);
    return gap < 4 * static_cast<double>(model.table_count()) &&
           CoarseModel::quantum_for(gap * model.quantum, model.table_count()) < model.quantum / 2;
  }

  /// Raises a branch's bound and prunes it for as long as that pays. Returns false if that closes it.
  bool tighten(Branch& branch) {
    for (Dual& dual = branch.dual;;) {
      const int64_t settled_before = dual.settled;
      if (!sweep(branch) || !prune(dual) || !round(dual)) return false;
      const int64_t work = dual.sweep_work();
      progress_.add_work(4 * work);
      if (open_.size() == 1) report_bound();
      if (progress_.limit_reached()) return true;

      const bool has_stalled = static_cast<double>(dual.settled - settled_before) <
                               kStalledShare * quanta_to(cutoff_.value(), dual);
      if (2 * dual.restricted_sweep_work() < work ||
          (has_stalled && dual.cliques.empty() && is_too_coarse(dual))) {
        dissolve_cliques(dual);
        dual = coarsen(dual.restricted(), dual.lower_bound());
        branch.has_tried_fans = false;
      } else if (has_stalled) {
        if (open_.size() > 1 || std::exchange(branch.has_tried_fans, true)) return true;
        if (fans_.empty()) fans_ = ranked_cliques(dual.model->exact);
        add_cliques(dual, fans_, kMaxCliqueLabellings);
      }
    }
  }

  Fans fans_;
  Progress progress_;
  Cutoff cutoff_;
  std::optional<PrunedTrees> pruned_;
  std::optional<FactorGraph> pairwise_;
  std::vector<Branch> open_;
  std::optional<LocalSearch> local_search_;
  std::vector<Quanta> excesses_;
  std::vector<Favourites> favourites_;
  int rounds_to_skip_ = 0;
  int failed_roundings_ = 0;
};

}  // namespace

Solution solve_by_fans(const FactorGraph& graph, const FanSolverOptions& options) {
  return Search(graph, options).run();
}

}  // namespace fanpose::mrf
