#pragma once

#include "core/analysis/figure.h"
#include "core/base/json.h"
#include "core/explore/tabulate/cross_tab.h"

/// The forms that the cells of charts and pivots both take.
namespace assay::explore {

/// The cells as a heat map. `down` are the classes of `lines`, and `sideways` those of the other side.
HeatMap heat_map_of(const CrossTab& tab, const Margin& lines, const Rows& down, const Rows& sideways,
                    std::size_t panel = 0);

/// The rows' classes, and where each class is drawn. A class beyond `places` is not.
template <class Place>
struct DrawnClasses {
  const Classes& classes;
  const std::vector<Place>& places;
};

/// Of the rows that have a value and lie in this panel.
RowPlaces places_of_rows(const Table& table, const Aggregate& aggregate, const DrawnClasses<double>& across,
                         const DrawnClasses<Row>& within, const Classes& panels = {}, std::size_t panel = 0);

/// A row for each cell, with its classes, and its figure in each of the `tabs`, which have the same classes.
Table cells_table(std::span<const CrossTab> tabs);

Json cross_tab_summary(const CrossTab& tab);

}  // namespace assay::explore
