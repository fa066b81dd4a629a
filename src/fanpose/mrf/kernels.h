#pragma once

namespace fanpose::mrf {

/// A row-major view of a pairwise cost table.
struct Table {
  const double* costs = nullptr;
  int rows = 0;
  int columns = 0;

  [[nodiscard]] const double* row(int index) const { return costs + static_cast<long>(index) * columns; }
  [[nodiscard]] long size() const { return static_cast<long>(rows) * columns; }
};

// Min-plus matrix-vector products on the widest vectors that this processor has. They only add and compare,
// so every width gives the same bits.

/// minima[r] = min over c of table(r, c) + column_offsets[c]
void row_minima(const Table& table, const double* column_offsets, double* minima);

/// minima[c] = min over r of table(r, c) + row_offsets[r]
void column_minima(const Table& table, const double* row_offsets, double* minima);

}  // namespace fanpose::mrf
