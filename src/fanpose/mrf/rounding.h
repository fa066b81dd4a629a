#pragma once

#include <array>
#include <span>
#include <vector>

#include "fanpose/mrf/dual.h"

namespace fanpose::mrf {

/// A node's two live labels of least excess; the second is -1 if it has only one.
using Favourites = std::array<int, 2>;

void find_favourites(const Dual& dual, std::span<const Quanta> excesses, std::vector<Favourites>& favourites);

/// Changes single nodes' labels for as long as that helps (iterated conditional modes), and returns the
/// result as a labelling of the whole graph.
Labels improve(const Dual& dual, std::vector<int>& chosen);

/// A good labelling of the whole graph: the surest nodes choose first, guided by `excesses`, and improve()
/// follows.
Labels round_to_labels(const Dual& dual, std::span<const Quanta> excesses,
                       std::span<const Favourites> favourites);

}  // namespace fanpose::mrf
