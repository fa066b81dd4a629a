#include "fanpose/mrf/k_fan.h"

#include <algorithm>
#include <queue>

#include "fanpose/mrf/progress.h"

namespace fanpose::mrf {
namespace {

constexpr size_t kMaxSearchNodes = 20'000'000;

void add_to(std::span<double> sums, const double* terms) {
  for (size_t index = 0; index < sums.size(); ++index) sums[index] += terms[index];
}

/// The bound of a partial labelling takes the edges of the chosen inner variables exactly, and every other
/// edge at its least over its inner end.
class BestFirstSearch {
 public:
  BestFirstSearch(const KFan& fan, Progress& progress)
      : fan_(fan),
        progress_(progress),
        unaries_(fan.costs.begin(), fan.costs.begin() + fan.first_unary.back()),
        depth_of_(fan.variable_count(), kOuter) {
    for (int depth = 0; depth < std::ssize(fan.inner); ++depth) depth_of_[fan.inner[depth]] = depth;
    std::vector<int> degrees(fan.variable_count());
    for (const KFan::Edge& edge : fan.edges) ++degrees[edge.variable];

    // An outer variable with one edge is minimised out once, which is what makes a pose's 4-fans cheap.
    for (const KFan::Edge& edge : fan.edges) {
      const Table table = fan.table(edge);
      if (depth_of_[edge.variable] == kOuter && degrees[edge.variable] == 1) {
        minima_.resize(table.rows);
        row_minima(table, slice(unaries_, edge.variable).data(), minima_.data());
        add_to(slice(unaries_, fan.inner[edge.inner]), minima_.data());
      } else {
        OpenEdge& open = open_edges_.emplace_back(OpenEdge{&edge, std::vector<double>(table.columns)});
        column_minima(table, std::vector<double>(table.rows).data(), open.least_of_column.data());
      }
    }
    for (int variable = 0; variable < fan.variable_count(); ++variable) {
      if (depth_of_[variable] != kOuter || degrees[variable] > 1) {
        searched_.push_back(variable);
      } else if (degrees[variable] == 0) {
        constant_ += std::ranges::min(slice(unaries_, variable));
      }
    }
    conditioned_ = unaries_;
    progress.add_work(std::ssize(fan.costs));
  }

  std::optional<KFanOptimum> run() {
    Labels chosen;
    for (int node = kRoot; chosen.size() < fan_.inner.size();) {
      expand(node, chosen);
      if (queue_.empty()) return KFanOptimum{kForbidden, Labels(fan_.variable_count())};
      if (nodes_.size() > kMaxSearchNodes || (nodes_.size() > 1000 && progress_.limit_reached()))
        return std::nullopt;
      energy_ = queue_.top().first;
      node = -queue_.top().second;
      queue_.pop();
      chosen.clear();
      for (int step = node; step != kRoot; step = nodes_[step].parent) chosen.push_back(nodes_[step].label);
      std::ranges::reverse(chosen);
    }
    return KFanOptimum{energy_, complete(chosen)};
  }

 private:
  static constexpr int kOuter = std::numeric_limits<int>::max();
  static constexpr int kRoot = -1;

  struct OpenEdge {
    const KFan::Edge* edge;
    std::vector<double> least_of_column;
  };
  struct Node {
    int parent;
    int label;
  };

  [[nodiscard]] std::span<double> slice(std::vector<double>& costs, int variable) const {
    return std::span(costs).subspan(fan_.first_unary[variable], fan_.label_count(variable));
  }

  /// Queues each label of the next inner variable after `chosen`.
  void expand(int node, const Labels& chosen) {
    const int depth = static_cast<int>(chosen.size());
    for (const int variable : searched_)
      std::ranges::copy(slice(unaries_, variable), slice(conditioned_, variable).begin());
    for (const auto& [edge, least_of_column] : open_edges_) {
      if (edge->inner == depth) continue;
      add_to(slice(conditioned_, edge->variable),
             edge->inner < depth ? fan_.table(*edge).row(chosen[edge->inner]) : least_of_column.data());
    }
    const std::span<double> bounds = slice(conditioned_, fan_.inner[depth]);
    std::vector<bool> is_counted(fan_.variable_count());
    minima_.resize(bounds.size());
    for (const auto& [edge, least_of_column] : open_edges_) {
      if (edge->inner != depth) continue;
      row_minima(fan_.table(*edge), slice(conditioned_, edge->variable).data(), minima_.data());
      add_to(bounds, minima_.data());
      is_counted[edge->variable] = true;
      progress_.add_work(fan_.table(*edge).size());
    }
    double rest = constant_;
    for (const int variable : searched_) {
      const int own_depth = depth_of_[variable];
      if (own_depth < depth) rest += slice(conditioned_, variable)[chosen[own_depth]];
      if (own_depth > depth && !is_counted[variable]) rest += std::ranges::min(slice(conditioned_, variable));
    }
    for (int label = 0; label < std::ssize(bounds); ++label) {
      if (rest + bounds[label] == kForbidden) continue;
      // Among equal bounds the newest comes first, so that ties are searched depth-first.
      queue_.emplace(rest + bounds[label], -static_cast<int>(nodes_.size()));
      nodes_.push_back({node, label});
    }
  }

  /// Gives each outer variable its best label beside the inner ones.
  Labels complete(const Labels& chosen) {
    conditioned_.assign(fan_.costs.begin(), fan_.costs.begin() + fan_.first_unary.back());
    for (const KFan::Edge& edge : fan_.edges)
      add_to(slice(conditioned_, edge.variable), fan_.table(edge).row(chosen[edge.inner]));
    Labels labels(fan_.variable_count());
    for (int variable = 0; variable < fan_.variable_count(); ++variable) {
      const std::span<double> costs = slice(conditioned_, variable);
      labels[variable] = depth_of_[variable] == kOuter
                             ? static_cast<int>(std::ranges::min_element(costs) - costs.begin())
                             : chosen[depth_of_[variable]];
    }
    return labels;
  }

  const KFan& fan_;
  Progress& progress_;
  std::vector<double> unaries_;
  std::vector<int> depth_of_;
  std::vector<OpenEdge> open_edges_;
  std::vector<int> searched_;
  double constant_ = 0;
  double energy_ = 0;
  std::vector<double> conditioned_;
  std::vector<double> minima_;
  std::vector<Node> nodes_;
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> queue_;
};

}  // namespace

std::optional<KFanOptimum> solve_k_fan(const KFan& fan, Progress& progress) {
  return BestFirstSearch(fan, progress).run();
}

}  // namespace fanpose::mrf
