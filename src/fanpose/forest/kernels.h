#pragma once

#include <array>
#include <span>

#include "fanpose/forest/tree.h"

namespace fanpose::forest {

/// A multiple of every vector's lanes.
inline constexpr int kBlock = 64;

/// Replaces each cell's place in `bytes` by its leaf. The places come in whole blocks.
void descend(const Node* nodes, const uint8_t* bytes, int row_bytes, std::span<int32_t> places);

/// The splits that compete for a node, as offsets in bytes from a cell.
struct Trials {
  static constexpr int kCount = 3 * kBlock;
  using Row = std::array<int32_t, kCount>;

  Row first;
  Row second;
  Row second_mask;  ///< 0 for a single probe, and else 255
  Row threshold;
};

/// Adds 1 to the count of each trial that would send the cell to its second child.
void count_above(const Trials& trials, const uint8_t* cell, Trials::Row& counts);

}  // namespace fanpose::forest
