#include "core/explore/pair_figures.h"

namespace assay::explore {

Figure crossing_figure(const Dimension& x, const Dimension& y) {
  const std::size_t across = x.classes.count();
  Rows counts(across * y.classes.count());
  for (std::size_t row = 0; row < x.column.size(); ++row) {
    ++counts[y.classes.of_row[row] * across + x.classes.of_row[row]];
  }
  return {.id = "rows",
          .title = "Rows for each pair of values",
          .how_to_read = "The stronger the colour, the more rows have that pair of values.",
          .plot = HeatMap{.row_names = y.classes.names,
                          .column_names = x.classes.names,
                          .values = {counts.begin(), counts.end()},
                          .value = {.title = "Rows", .style = NumberStyle::Count, .min = 0},
                          .row_title = y.column.name(),
                          .column_title = x.column.name()}};
}

}  // namespace assay::explore
