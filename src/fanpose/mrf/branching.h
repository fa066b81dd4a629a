#pragma once

#include <span>

#include "fanpose/mrf/rounding.h"

namespace fanpose::mrf {

/// The node whose two favourites disagree most about its neighbours' favourites, for each label that it has.
/// Some node must have two labels.
int choose_branching_node(const Dual& dual, std::span<const Favourites> favourites);

}  // namespace fanpose::mrf
