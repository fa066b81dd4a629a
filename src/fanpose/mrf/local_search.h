#pragma once

#include <vector>

#include "fanpose/base/random.h"
#include "fanpose/mrf/dual.h"
#include "fanpose/mrf/progress.h"

namespace fanpose::mrf {

/// Iterated local search. A depth-first search that is too large to finish stays in one corner, and this
/// looks for good labellings everywhere else.
class LocalSearch {
 public:
  explicit LocalSearch(Dual dual);

  /// Shakes its labelling and improves it again, for as long as it has had under an eighth of all work.
  void catch_up(Progress& progress);

 private:
  Dual dual_;
  Random random_{1};
  std::vector<int> chosen_;
  double energy_ = kForbidden;
  int failures_ = 0;
  int64_t work_ = 0;
};

}  // namespace fanpose::mrf
