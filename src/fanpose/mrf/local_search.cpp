#include "fanpose/mrf/local_search.h"

#include "fanpose/mrf/rounding.h"

namespace fanpose::mrf {

LocalSearch::LocalSearch(Dual dual) : dual_(std::move(dual)), chosen_(dual_.model->nodes.size()) {}

void LocalSearch::catch_up(Progress& progress) {
  constexpr int kFailuresBeforeRestart = 100;
  while (8 * work_ < progress.best().work && !progress.limit_reached()) {
    const bool restarts = energy_ == kForbidden || failures_ >= kFailuresBeforeRestart;
    const double shaken_share = restarts ? 1 : random_.uniform(0.05, 0.5);
    std::vector<int> chosen = chosen_;
    for (int node = 0; node < std::ssize(chosen); ++node) {
      if (random_.uniform(0, 1) < shaken_share)
        chosen[node] = dual_.live(node)[random_.index(dual_.live_counts[node])];
    }
    const double energy = progress.offer(improve(dual_, chosen));
    ++failures_;
    if (restarts || energy < energy_) {
      chosen_ = std::move(chosen);
      energy_ = energy;
      failures_ = 0;
    }
    work_ += dual_.sweep_work();
    progress.add_work(dual_.sweep_work());
  }
}

}  // namespace fanpose::mrf
