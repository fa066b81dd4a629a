#include "fanpose/mrf/coarse_kernels.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fanpose/mrf/coarse_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fanpose::mrf::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<Quanta, kBlock>;
using Vector = hn::Vec<Tag>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(Tag())); }
HWY_INLINE Vector load(const Quanta* source) { return hn::LoadU(Tag(), source); }
HWY_INLINE void store(Vector vector, Quanta* target) { hn::StoreU(vector, Tag(), target); }
HWY_INLINE Vector all(Quanta value) { return hn::Set(Tag(), value); }

void vector_quantise(const Table& table, double least, double quantum, Quanta* HWY_RESTRICT result,
                     int width) {
  // A table that forbids everything has no least cost, and any finite one will do.
  const double origin = least < kForbidden ? least : 0;
  const double scale = 1 / quantum;
  const int columns = table.columns;
  for (int row = 0; row < table.rows; ++row, result += width) {
    const double* HWY_RESTRICT costs = table.row(row);
    int column = 0;
#if HWY_HAVE_FLOAT64
    const hn::CappedTag<double, 4> doubles;
    const hn::Rebind<int32_t, decltype(doubles)> integers;
    const hn::Rebind<Quanta, decltype(doubles)> quanta;
    for (const int step = static_cast<int>(hn::Lanes(doubles)); column + step <= columns; column += step) {
      const auto scaled = hn::Mul(hn::Sub(hn::LoadU(doubles, costs + column), hn::Set(doubles, origin)),
                                  hn::Set(doubles, scale));
      hn::StoreU(hn::DemoteTo(quanta, hn::DemoteTo(integers, hn::Min(scaled, hn::Set(doubles, kFull)))),
                 quanta, result + column);
    }
#endif
    for (; column < columns; ++column)
      result[column] = static_cast<Quanta>(std::min<double>((costs[column] - origin) * scale, kFull));
  }
}

void vector_transpose(const Quanta* HWY_RESTRICT table, int rows, int width, Quanta* HWY_RESTRICT result,
                      int columns, int result_width) {
#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row)
      result[static_cast<size_t>(column) * result_width + row] =
          table[static_cast<size_t>(row) * width + column];
  }
#else
  // Interleaving the two halves of an 8 x 8 block three times transposes it.
  const hn::FixedTag<Quanta, 8> tag;
  using Block = hn::Vec<decltype(tag)>[8];
  for (int top = 0; top < rows; top += 8) {
    for (int left = 0; left < columns; left += 8) {
      Block block;
      for (int row = 0; row < 8; ++row)
        block[row] =
            hn::LoadU(tag, table + static_cast<size_t>(std::min(top + row, rows - 1)) * width + left);
      for (int pass = 0; pass < 3; ++pass) {
        Block mixed;
        for (int row = 0; row < 4; ++row) {
          mixed[2 * row] = hn::InterleaveLower(tag, block[row], block[row + 4]);
          mixed[2 * row + 1] = hn::InterleaveUpper(tag, block[row], block[row + 4]);
        }
        for (int row = 0; row < 8; ++row) block[row] = mixed[row];
      }
      for (int row = 0; row < 8; ++row) {
        if (left + row < columns)
          hn::StoreU(block[row], tag, result + static_cast<size_t>(left + row) * result_width + top);
      }
    }
  }
#endif
}

/// One end of an edge, as the loops need it.
struct Side {
  HWY_INLINE Side(const Dual& dual, const CoarseModel::End& end)
      : table(end.table),
        width(dual.model->nodes[end.node].width),
        first_slot(dual.first_slot(end.node)),
        first_shift(end.first_shift),
        live(dual.live(end.node)) {}

  const Quanta* table;
  int width;
  int first_slot;
  int first_shift;
  std::span<const int> live;
};

/// The min-plus product: calls use(slot, minima) for each vector of `to`'s slots, with the least over the
/// live labels of `from` of the table plus `offsets`.
template <typename Use>
HWY_INLINE void min_plus(const Side& from, const Quanta* offsets, const Side& to, Use use) {
  int slot = 0;
  for (; slot + 2 * lanes() <= to.width; slot += 2 * lanes()) {
    Vector left = all(kFull);
    Vector right = all(kFull);
    for (const int label : from.live) {
      const Quanta* row = to.table + static_cast<size_t>(label) * to.width + slot;
      left = hn::Min(left, hn::SaturatedAdd(load(row), all(offsets[label])));
      right = hn::Min(right, hn::SaturatedAdd(load(row + lanes()), all(offsets[label])));
    }
    use(slot, left);
    use(slot + lanes(), right);
  }
  if (slot == to.width) return;
  Vector least = all(kFull);
  for (const int label : from.live) {
    least = hn::Min(least, hn::SaturatedAdd(load(to.table + static_cast<size_t>(label) * to.width + slot),
                                            all(offsets[label])));
  }
  use(slot, least);
}

/// Each label's belief and shift together: what its node offers the edge.
HWY_INLINE void add_up(const Dual& dual, const Side& side, Quanta* totals) {
  for (int slot = 0; slot < side.width; slot += lanes()) {
    store(hn::SaturatedAdd(load(&dual.beliefs[side.first_slot + slot]),
                           load(&dual.shifts[side.first_shift + slot])),
          totals + slot);
  }
}

/// Moves all that the edge has left into one end. No shift falls below -kMaxShift, and with that no sum of
/// an update can saturate downwards, which would raise the bound.
HWY_INLINE void collect(Dual& dual, const Side& from, const Side& to, const Quanta* totals) {
  constexpr Quanta kMaxShift = 16'000;
  Quanta* beliefs = &dual.beliefs[to.first_slot];
  Quanta* shifts = &dual.shifts[to.first_shift];
  min_plus(from, &dual.shifts[from.first_shift], to, [&](int slot, Vector minima) HWY_ATTR {
    const Vector taken = hn::Min(minima, all(kMaxShift));
    store(hn::SaturatedAdd(load(totals + slot), taken), beliefs + slot);
    store(hn::Neg(taken), shifts + slot);
  });
}

/// The MPLP++ update: the two ends share the edge's min-marginals equally, and then each takes what is left.
HWY_INLINE void update_edge(Dual& dual, const Side& first, const Side& second, Quanta* scratch) {
  Quanta* first_totals = scratch;
  Quanta* second_totals = scratch + first.width;
  Quanta* second_shifts = &dual.shifts[second.first_shift];
  add_up(dual, first, first_totals);
  add_up(dual, second, second_totals);
  min_plus(first, first_totals, second, [&](int slot, Vector minima) HWY_ATTR {
    store(hn::Sub(hn::ShiftRight<1>(load(second_totals + slot)), hn::ShiftRight<1>(minima)),
          second_shifts + slot);
  });
  collect(dual, second, first, first_totals);
  collect(dual, first, second, second_totals);
}

/// Room for the slots of two nodes.
Quanta* scratch_for(const Dual& dual) {
  thread_local std::vector<Quanta> scratch;
  if (scratch.size() < 2 * dual.beliefs.size()) scratch.resize(2 * dual.beliefs.size());
  return scratch.data();
}

void vector_ascend(Dual& dual, bool turned) {
  Quanta* scratch = scratch_for(dual);
  for (int& index : dual.open_edges) {
    const Side rows(dual, dual.model->edges[index].rows);
    const Side columns(dual, dual.model->edges[index].columns);
    update_edge(dual, turned ? columns : rows, turned ? rows : columns, scratch);
    // An edge to a node with one label has now given the other node all it has.
    if (rows.live.size() == 1 || columns.live.size() == 1) index = -1;
  }
  std::erase(dual.open_edges, -1);

  for (int node = 0; node < dual.model->node_count(); ++node) {
    Quanta* beliefs = &dual.beliefs[dual.first_slot(node)];
    Quanta least = kFull;
    for (const int label : dual.live(node)) least = std::min(least, beliefs[label]);
    for (int slot = 0; slot < dual.model->nodes[node].width; slot += lanes())
      store(hn::Sub(load(beliefs + slot), all(least)), beliefs + slot);
    dual.settled += least;
  }
}

HWY_INLINE void add_star_arm(const Dual& dual, const Side& from, const Side& to, Quanta* scratch,
                             Quanta* excesses) {
  add_up(dual, from, scratch);
  const Quanta* shifts = &dual.shifts[to.first_shift];
  min_plus(from, scratch, to, [&](int slot, Vector minima) HWY_ATTR {
    store(hn::SaturatedAdd(load(excesses + slot), hn::SaturatedAdd(minima, load(shifts + slot))),
          excesses + slot);
  });
}

void vector_find_excesses(const Dual& dual, std::vector<Quanta>& excesses) {
  excesses = dual.beliefs;
  Quanta* scratch = scratch_for(dual);
  for (const int index : dual.open_edges) {
    const Side rows(dual, dual.model->edges[index].rows);
    const Side columns(dual, dual.model->edges[index].columns);
    add_star_arm(dual, rows, columns, scratch, &excesses[columns.first_slot]);
    add_star_arm(dual, columns, rows, scratch, &excesses[rows.first_slot]);
  }
}

int vector_cheapest_label(const Dual& dual, int node, std::span<const Quanta> costs,
                          std::span<const int> chosen) {
  Quanta* sums = scratch_for(dual);
  const int width = dual.model->nodes[node].width;
  for (int slot = 0; slot < width; slot += lanes()) {
    Vector sum = load(&costs[dual.first_slot(node) + slot]);
    for (const auto& [own, other] : dual.model->links_of(node)) {
      const int label = chosen[other->node];
      if (label < 0) continue;
      const Vector row = hn::SaturatedAdd(load(own->table + static_cast<size_t>(label) * width + slot),
                                          all(dual.shifts[other->first_shift + label]));
      sum = hn::SaturatedAdd(sum, hn::SaturatedAdd(row, load(&dual.shifts[own->first_shift + slot])));
    }
    store(sum, sums + slot);
  }
  return std::ranges::min(dual.live(node), {}, [sums](int label) { return sums[label]; });
}

}  // namespace fanpose::mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fanpose::mrf {

HWY_EXPORT(vector_quantise);
HWY_EXPORT(vector_transpose);
HWY_EXPORT(vector_ascend);
HWY_EXPORT(vector_find_excesses);
HWY_EXPORT(vector_cheapest_label);

void quantise(const Table& table, double least, double quantum, Quanta* result, int width) {
  HWY_DYNAMIC_DISPATCH(vector_quantise)(table, least, quantum, result, width);
}

void transpose(const Quanta* table, int rows, int width, Quanta* result, int columns, int result_width) {
  HWY_DYNAMIC_DISPATCH(vector_transpose)(table, rows, width, result, columns, result_width);
}

void ascend(Dual& dual, bool turned) { HWY_DYNAMIC_DISPATCH(vector_ascend)(dual, turned); }

void find_excesses(const Dual& dual, std::vector<Quanta>& excesses) {
  HWY_DYNAMIC_DISPATCH(vector_find_excesses)(dual, excesses);
}

int cheapest_label(const Dual& dual, int node, std::span<const Quanta> costs, std::span<const int> chosen) {
  return HWY_DYNAMIC_DISPATCH(vector_cheapest_label)(dual, node, costs, chosen);
}

}  // namespace fanpose::mrf
#endif
