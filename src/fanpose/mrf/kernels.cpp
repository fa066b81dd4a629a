#include "fanpose/mrf/kernels.h"

#include <algorithm>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fanpose/mrf/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fanpose::mrf::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

/// Returns the smallest lane. Highway's emulated MinOfLanes starts from the largest finite value, so it would
/// turn an infinite (forbidden) minimum into a finite one.
template <typename Tag>
HWY_INLINE double reduce_min(Tag tag, hn::Vec<Tag> values) {
#if HWY_TARGET == HWY_EMU128
  return std::ranges::min(std::span(values.raw, hn::Lanes(tag)));
#else
  return hn::GetLane(hn::MinOfLanes(tag, values));
#endif
}

// Tables are read where they lie, unpadded. A row's last vector overlaps the one before it, which a minimum
// does not mind, and a row shorter than a vector is handed to narrower ones.

template <int MaxLanes>
HWY_INLINE void row_minima_in_lanes(const Table& table, const double* HWY_RESTRICT offsets,
                                    double* HWY_RESTRICT minima) {
  const hn::CappedTag<double, MaxLanes> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  if constexpr (MaxLanes > 1) {
    if (table.columns < lanes) return row_minima_in_lanes<MaxLanes / 2>(table, offsets, minima);
  }
  const int last = table.columns - lanes;
  // Two rows at a time share the offsets' loads and hide each other's latency.
  for (int first = 0; first < table.rows; first += 2) {
    const int second = std::min(first + 1, table.rows - 1);
    const double* upper = table.row(first);
    const double* lower = table.row(second);
    auto upper_least = hn::Add(hn::LoadU(tag, upper + last), hn::LoadU(tag, offsets + last));
    auto lower_least = hn::Add(hn::LoadU(tag, lower + last), hn::LoadU(tag, offsets + last));
    for (int column = 0; column < last; column += lanes) {
      const auto offset = hn::LoadU(tag, offsets + column);
      upper_least = hn::Min(upper_least, hn::Add(hn::LoadU(tag, upper + column), offset));
      lower_least = hn::Min(lower_least, hn::Add(hn::LoadU(tag, lower + column), offset));
    }
    minima[first] = reduce_min(tag, upper_least);
    minima[second] = reduce_min(tag, lower_least);
  }
}

template <int MaxLanes>
HWY_INLINE void column_minima_in_lanes(const Table& table, const double* HWY_RESTRICT offsets,
                                       double* HWY_RESTRICT minima) {
  const hn::CappedTag<double, MaxLanes> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  if constexpr (MaxLanes > 1) {
    if (table.columns < lanes) return column_minima_in_lanes<MaxLanes / 2>(table, offsets, minima);
  }
  const int last = table.columns - lanes;
  for (int column = 0; column < table.columns; column += 2 * lanes) {
    const int left = std::min(column, last);
    const int right = std::min(column + lanes, last);
    auto left_least = hn::Add(hn::LoadU(tag, table.costs + left), hn::Set(tag, offsets[0]));
    auto right_least = hn::Add(hn::LoadU(tag, table.costs + right), hn::Set(tag, offsets[0]));
    for (int row = 1; row < table.rows; ++row) {
      const auto offset = hn::Set(tag, offsets[row]);
      left_least = hn::Min(left_least, hn::Add(hn::LoadU(tag, table.row(row) + left), offset));
      right_least = hn::Min(right_least, hn::Add(hn::LoadU(tag, table.row(row) + right), offset));
    }
    hn::StoreU(left_least, tag, minima + left);
    hn::StoreU(right_least, tag, minima + right);
  }
}

void vector_row_minima(const Table& table, const double* offsets, double* minima) {
  row_minima_in_lanes<8>(table, offsets, minima);
}

void vector_column_minima(const Table& table, const double* offsets, double* minima) {
  column_minima_in_lanes<8>(table, offsets, minima);
}

}  // namespace fanpose::mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fanpose::mrf {

HWY_EXPORT(vector_row_minima);
HWY_EXPORT(vector_column_minima);

void row_minima(const Table& table, const double* column_offsets, double* minima) {
  HWY_DYNAMIC_DISPATCH(vector_row_minima)(table, column_offsets, minima);
}

void column_minima(const Table& table, const double* row_offsets, double* minima) {
  HWY_DYNAMIC_DISPATCH(vector_column_minima)(table, row_offsets, minima);
}

}  // namespace fanpose::mrf
#endif
