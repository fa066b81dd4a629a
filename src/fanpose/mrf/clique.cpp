#include "fanpose/mrf/clique.h"

#include <algorithm>
#include <array>
#include <map>

namespace fanpose::mrf {
namespace {

constexpr size_t kCoveringCliqueSize = 4;

/// The open edges by their two nodes in rising order.
using FreeEdges = std::map<std::pair<int, int>, int>;

/// Grows a clique of free edges from `nodes`, the first of them included, and takes its edges if it is larger
/// than an edge and small enough to search.
bool take_clique(Dual& dual, FreeEdges& free_edges, std::span<const int> nodes, size_t max_size,
                 double max_labellings) {
  Dual::Clique clique;
  double labellings = 1;
  for (const int node : nodes) {
    const auto is_joined = [&](int member) { return free_edges.contains(std::minmax(member, node)); };
    if (clique.nodes.size() == max_size || !std::ranges::all_of(clique.nodes, is_joined)) continue;
    clique.nodes.push_back(node);
    labellings *= dual.live_counts[node];
  }
  if (clique.nodes.size() < 3 || labellings > max_labellings) return false;
  for (size_t later = 0; later < clique.nodes.size(); ++later) {
    const int node = clique.nodes[later];
    clique.shifts.resize(clique.shifts.size() + dual.model->nodes[node].width);
    for (size_t earlier = 0; earlier < later; ++earlier) {
      clique.edges.push_back(free_edges.extract(std::minmax(clique.nodes[earlier], node)).mapped());
      const auto& [rows, columns] = dual.model->edges[clique.edges.back()];
      clique.links.push_back(rows.node == node ? CoarseModel::Link{&rows, &columns}
                                               : CoarseModel::Link{&columns, &rows});
    }
  }
  dual.cliques.push_back(std::move(clique));
  return true;
}

/// Finds the min-marginals of a clique by depth-first search, on its live labels packed together.
class CliqueSearch {
 public:
  explicit CliqueSearch(int horizon) : horizon_(horizon) {}

  void update(Dual& dual, Dual::Clique& clique) {
    pack(dual, clique);
    best_ = kNever;
    marginals_.assign(starts_[size_], kNever);
    descend(0, 0);
    for_each_label(dual, clique, [&](Quanta& belief, int& shift, int place) {
      // Never above the true min-marginal, and equal to it within the horizon.
      belief =
          static_cast<Quanta>(std::min<int>(std::min(marginals_[place], best_ + horizon_) / size_, kFull));
      shift = costs_[place] - belief;
    });
  }

  [[nodiscard]] int64_t work() const { return work_; }

 private:
  static constexpr int kNever = 1 << 29;

  static void for_each_label(Dual& dual, Dual::Clique& clique, auto visit) {
    int* shifts = clique.shifts.data();
    int place = 0;
    for (const int node : clique.nodes) {
      for (const int label : dual.live(node))
        visit(dual.beliefs[dual.first_slot(node) + label], shifts[label], place++);
      shifts += dual.model->nodes[node].width;
    }
  }

  void pack(Dual& dual, Dual::Clique& clique) {
    size_ = static_cast<int>(clique.nodes.size());
    for (int member = 0; member < size_; ++member)
      starts_[member + 1] = starts_[member] + dual.live_counts[clique.nodes[member]];
    const size_t labels = starts_[size_];
    costs_.resize(labels * size_);
    for_each_label(dual, clique,
                   [&](Quanta belief, int shift, int place) { costs_[place] = belief + shift; });
    edges_.resize(labels * starts_[size_ - 1]);
    const CoarseModel::Link* link = clique.links.data();
    for (int later = 1; later < size_; ++later) {
      for (int earlier = 0; earlier < later; ++earlier, ++link) {
        int* row = &edges_[starts_[earlier] * labels + starts_[later]];
        for (const int other : dual.live(clique.nodes[earlier])) {
          std::ranges::transform(dual.live(clique.nodes[later]), row,
                                 [&](int own) { return dual.cost(*link, own, other); });
          row += labels;
        }
      }
    }
    work_ += 16 * std::ssize(edges_);
  }

  /// Passes the choice of the label at `place` on to the later members, and returns the least they can cost.
  int condition(int depth, int place) {
    [[assume(depth + 1 < static_cast<int>(kMaxSearchedClique))]];
    const size_t labels = starts_[size_];
    const int* __restrict before = &costs_[depth * labels];
    const int* __restrict edge = &edges_[place * labels];
    int* __restrict after = &costs_[(depth + 1) * labels];
    int least_of_the_rest = 0;
    for (int member = depth + 1; member < size_; ++member) {
      int least = kNever;
      for (int other = starts_[member], end = starts_[member + 1]; other < end; ++other) {
        after[other] = before[other] + edge[other];
        least = std::min(least, after[other]);
      }
      least_of_the_rest += least;
    }
    work_ += 16 * (starts_[size_] - starts_[depth]);
    return least_of_the_rest;
  }

  /// Returns the least total found among the completions of the labels chosen so far.
  int descend(int depth, int chosen_cost) {
    const int* own = &costs_[static_cast<size_t>(depth) * starts_[size_]];
    int least = kNever;
    for (int place = starts_[depth]; place < starts_[depth + 1]; ++place) {
      int total = chosen_cost + own[place];
      if (depth + 1 < size_) {
        // Edges among the later members are non-negative, so leaving them out gives a bound.
        if (total + condition(depth, place) >= best_ + horizon_) continue;
        total = descend(depth + 1, total);
      }
      marginals_[place] = std::min(marginals_[place], total);
      least = std::min(least, total);
    }
    best_ = std::min(best_, least);
    return least;
  }

  int horizon_;
  int size_ = 0;
  /// Where each member's labels start, in each row of the arrays below.
  std::array<int, kMaxSearchedClique + 1> starts_{};
  std::vector<int> costs_;  ///< a row for each depth, with the edges to the labels chosen above it added
  std::vector<int> edges_;  ///< a row for each label
  std::vector<int> marginals_;
  int best_ = kNever;
  int64_t work_ = 0;
};

}  // namespace

void add_cliques(Dual& dual, const Fans& fans, double max_labellings) {
  const PairwiseModel& exact = dual.model->exact;
  std::vector<int> node_of_variable(exact.fixed_labels.size(), -1);
  for (int node = 0; node < std::ssize(exact.nodes); ++node) {
    if (dual.live_counts[node] > 1) node_of_variable[exact.nodes[node].variable] = node;
  }
  const auto nodes_of = [&](int edge) -> std::pair<int, int> {
    return std::minmax(exact.edges[edge].row_node, exact.edges[edge].column_node);
  };
  FreeEdges free_edges;
  for (const int edge : dual.open_edges) free_edges.emplace_hint(free_edges.end(), nodes_of(edge), edge);
  for (const std::vector<int>& fan : fans) {
    std::vector<int> nodes;
    for (const int variable : fan) {
      if (node_of_variable.at(variable) >= 0) nodes.push_back(node_of_variable[variable]);
    }
    const size_t max_size = nodes.size() <= kMaxSearchedClique ? kMaxSearchedClique : kCoveringCliqueSize;
    for (std::span<const int> rest = nodes; !rest.empty();) {
      if (!take_clique(dual, free_edges, rest, max_size, max_labellings)) rest = rest.subspan(1);
    }
  }
  std::erase_if(dual.open_edges, [&](int edge) { return !free_edges.contains(nodes_of(edge)); });
}

void dissolve_cliques(Dual& dual) {
  for (const Dual::Clique& clique : dual.cliques) {
    const int* shifts = clique.shifts.data();
    for (const int node : clique.nodes) {
      Quanta* beliefs = &dual.beliefs[dual.first_slot(node)];
      int least = std::numeric_limits<int>::max();
      for (const int label : dual.live(node)) least = std::min(least, beliefs[label] + shifts[label]);
      for (const int label : dual.live(node))
        beliefs[label] = static_cast<Quanta>(std::min<int>(beliefs[label] + shifts[label] - least, kFull));
      dual.settled += least;
      shifts += dual.model->nodes[node].width;
    }
    dual.open_edges.insert(dual.open_edges.end(), clique.edges.begin(), clique.edges.end());
  }
  if (!dual.cliques.empty()) std::ranges::sort(dual.open_edges);
  dual.cliques.clear();
}

int64_t ascend_cliques(Dual& dual, int horizon) {
  CliqueSearch search(horizon);
  for (Dual::Clique& clique : dual.cliques) search.update(dual, clique);
  return search.work();
}

}  // namespace fanpose::mrf
