#include "core/explore/tabulate/cross_tab.h"

#include "core/base/stored_checks.h"

namespace assay::explore {
namespace {

/// The table's rows in the cells of a crossing, from which any coarser grouping follows.
class CellTally {
 public:
  CellTally(const Table& table, const Crossing& crossing, const Aggregate& aggregate, const People& people,
            std::span<const Moments> of_rows)
      : aggregate_(aggregate), people_(people) {
    if (!aggregate.column.empty()) {
      const Column& column = table.column(aggregate.column);
      derived_ = derived_values(column, aggregate);
      values_ = derived_.empty() ? column.numbers() : derived_;
    }
    const std::size_t width = crossing.across.labels.count();
    const std::size_t height = crossing.within.labels.count();
    cell_of_row_ = for_every_row<Row>(table.rows(), [&](std::size_t row) {
      return (crossing.panels.at(row) * height + crossing.within.at(row)) * width + crossing.across.at(row);
    });
    cells_ = moments_by_cell(values_, cell_of_row_, width * height * crossing.panels.labels.count());
    if (!of_rows.empty()) std::ranges::fill(cells_, Moments());
    for (std::size_t row = 0; row < of_rows.size(); ++row) cells_[cell_of_row_[row]].merge(of_rows[row]);
    if (!summed_values(table, aggregate).empty()) all_blank_cells_ = cells_without_values();
  }

  std::size_t cell_count() const { return cells_.size(); }

  template <class GroupOf>
  GroupedValues grouped(std::size_t groups, GroupOf group_of) const {
    GroupedValues found{values_, cell_of_row_, Rows(cells_.size()), std::vector<Moments>(groups)};
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      found.group_of_cell[cell] = static_cast<Row>(group_of(cell));
      found.moments[found.group_of_cell[cell]].merge(cells_[cell]);
    }
    return found;
  }

  /// A sum varies with the number of rows, and so has no centre.
  double design_effect_of(const GroupedValues& groups, bool is_centred) const {
    const bool is_counted = values_.empty() || aggregate_.statistic == Statistic::Count;
    return design_effect(
        people_, groups.moments.size(), [&](Row row) { return groups.group_of(row); },
        [&](Row row) {
          return is_counted ? 1 : values_[row] - (is_centred ? groups.moments[groups.group_of(row)].mean() : 0);
        });
  }

  Summaries summaries_of(const GroupedValues& groups, std::span<const Moments> wholes) const {
    Summaries found = summarise(groups, aggregate_, wholes, design_effect_of(groups, !adds_up(aggregate_.statistic)));
    // The sum of no rows is zero, but that of blanks is unknown.
    for (const Row cell : all_blank_cells_) {
      const Row group = groups.group_of_cell[cell];
      if (found.rows[group] == 0) found.values[group] = found.low[group] = found.high[group] = blank;
    }
    return found;
  }

  /// Medians are compared by Mood's test: how many values of each group lie above the median of all.
  Comparison difference_between(const GroupedValues& groups, double overall) const {
    const Statistic statistic = aggregate_.statistic;
    if (values_.empty() || groups.moments.size() < 2) return {};
    const double effect = design_effect_of(groups, true);
    if (statistic == Statistic::Mean || statistic == Statistic::Sum || statistic == Statistic::Share) {
      return compare_means(groups.moments, effect);
    }
    std::vector<double> counts(2 * groups.moments.size());
    if (statistic == Statistic::Median) {
      for (std::size_t row = 0; row < values_.size(); ++row) {
        if (!is_blank(values_[row]))
          ++counts[2 * groups.group_of(row) + static_cast<std::size_t>(values_[row] > overall)];
      }
    } else if (statistic == Statistic::Rate) {
      for (std::size_t i = 0; i < groups.moments.size(); ++i) {
        counts[2 * i] = groups.moments[i].sum;
        counts[2 * i + 1] = groups.moments[i].count - groups.moments[i].sum;
      }
    }
    return compare_counts(counts, 2, effect);
  }

 private:
  /// Only those that have rows.
  Rows cells_without_values() const {
    if (!contains(cells_, 0.0, &Moments::count)) return {};
    Rows sizes(cells_.size());
    for (const Row cell : cell_of_row_) ++sizes[cell];
    Rows found = all_rows(cells_.size());
    std::erase_if(found, [&](Row cell) { return sizes[cell] == 0 || cells_[cell].count > 0; });
    return found;
  }

  const Aggregate& aggregate_;
  const People& people_;
  std::vector<double> derived_;
  std::span<const double> values_;
  Rows cell_of_row_;
  std::vector<Moments> cells_;
  Rows all_blank_cells_;
};

/// For each cell, all that its share is a share of. Each panel stands by itself.
std::vector<Moments> wholes_of_cells(const CellTally& tally, ShareBase base, std::size_t width, std::size_t height) {
  const GroupedValues bases = tally.grouped(tally.cell_count(), [&](std::size_t cell) {
    if (base == ShareBase::EachWithin) return cell / width;
    const std::size_t panel = cell / (width * height);
    return base == ShareBase::Total ? panel : panel * width + cell % width;
  });
  std::vector<Moments> wholes;
  for (const Row group : bases.group_of_cell) wholes.push_back(bases.moments[group]);
  return wholes;
}

void require_lengths(const Summaries& summaries, std::size_t count, bool has_boxes) {
  stored::require(summaries.rows.size() == count && summaries.count() == count && summaries.low.size() == count &&
                      summaries.high.size() == count && summaries.boxes.size() == (has_boxes ? 4 * count : 0),
                  "summaries");
}

void require_labels(const ClassLabels& labels) {
  stored::require(labels.count() > 0 && labels.leftovers <= labels.count() &&
                      (labels.positions.empty() || labels.positions.size() == labels.proper_count()) &&
                      (labels.parts.empty() || labels.parts.size() == labels.count()),
                  "classes");
  for (const Names& names : labels.parts) stored::require(names.size() == labels.part_titles.size(), "classes");
}

}  // namespace

CrossTab cross_tabulate(const Table& table, const Crossing& crossing, const Aggregate& aggregate, const People& people,
                        const Progress& progress, std::span<const Moments> of_rows) {
  CrossTab tab{.aggregate = aggregate,
               .across = {crossing.across.labels},
               .within = {crossing.within.labels},
               .panels = crossing.panels.labels};
  const std::size_t width = tab.across.labels.count();
  const std::size_t height = tab.within.labels.count();
  const CellTally tally(table, crossing, aggregate, people, of_rows);
  progress.check();
  const GroupedValues cells = tally.grouped(tally.cell_count(), std::identity());
  const GroupedValues across = tally.grouped(width, [&](std::size_t cell) { return cell % width; });
  const GroupedValues within = tally.grouped(height, [&](std::size_t cell) { return cell / width % height; });
  const GroupedValues all = tally.grouped(1, [](std::size_t) { return 0; });
  const std::vector<Moments> wholes = wholes_of_cells(tally, aggregate.base, width, height);
  const std::vector totals(std::max(width, height), all.moments[0]);

  // A margin that is the same as the cells or the total is not worked out again, for a median reads every row.
  const bool across_is_cells = width == tally.cell_count() && aggregate.base == ShareBase::Total;
  const std::array<std::function<void()>, 4> parts{
      [&] { tab.total = tally.summaries_of(all, totals); }, [&] { tab.cells = tally.summaries_of(cells, wholes); },
      [&] { tab.across.summaries = across_is_cells ? Summaries() : tally.summaries_of(across, totals); },
      [&] { tab.within.summaries = height == 1 ? Summaries() : tally.summaries_of(within, totals); }};
  parallel_for(parts.size(), [&](std::size_t i) { parts.at(i)(); });
  if (across_is_cells) tab.across.summaries = tab.cells;
  if (height == 1) tab.within.summaries = tab.total;
  progress.check();

  tab.across.difference = tally.difference_between(across, tab.total.values[0]);
  tab.within.difference = tally.difference_between(within, tab.total.values[0]);
  tab.design_effect = tally.design_effect_of(cells, !adds_up(aggregate.statistic));
  if (aggregate.column.empty() && height > 1) {
    std::vector<double> counts(width * height);
    for (std::size_t cell = 0; cell < tally.cell_count(); ++cell) counts[cell % counts.size()] += tab.cells.rows[cell];
    tab.design_effect = association_design_effect(people, crossing.across, crossing.within);
    tab.association = compare_counts(counts, width, tab.design_effect);
  }
  tab.blanks = table.rows() - static_cast<std::size_t>(all.moments[0].count);
  tab.person = people.column;
  // A price is rightly the same on each sale of a product, and rightly added up.
  if (!summed_values(table, aggregate).empty() && is_named_like_amount(aggregate.column)) {
    tab.repeated_by = id_that_repeats(table.column(aggregate.column), table);
  }
  return tab;
}

double rows_of_pair(const CrossTab& tab, std::size_t across_class, std::size_t within_class) {
  double rows = 0;
  for (std::size_t panel = 0; panel < tab.panels.count(); ++panel)
    rows += tab.cells.rows[tab.cell(across_class, within_class, panel)];
  return rows;
}

double adjusted_residual(const CrossTab& tab, std::size_t across_class, std::size_t within_class) {
  const double size = tab.across.summaries.rows[across_class];
  const double share = tab.within.summaries.rows[within_class] / tab.total.rows[0];
  return (rows_of_pair(tab, across_class, within_class) - size * share) /
         std::sqrt(size * share * (1 - share) * (1 - size / tab.total.rows[0]));
}

void require_sound(const CrossTab& tab) {
  const bool has_boxes = tab.aggregate.has_boxes;
  for (const Margin* margin : {&tab.across, &tab.within}) {
    require_labels(margin->labels);
    require_lengths(margin->summaries, margin->labels.count(), has_boxes);
  }
  require_labels(tab.panels);
  require_lengths(tab.cells, tab.cell(0, 0, tab.panels.count()), has_boxes);
  require_lengths(tab.total, 1, has_boxes);
}

Rows shown_order(const Margin& margin, Sorting sorting) {
  Rows order = all_rows(margin.labels.count());
  if (sorting == Sorting::OwnOrder || (sorting == Sorting::Automatic && margin.labels.is_ordered)) return order;
  const double sign = sorting == Sorting::SmallestFirst ? 1 : -1;
  std::ranges::stable_sort(std::span(order).first(margin.labels.proper_count()), {}, [&](Row own) {
    const double value = margin.summaries.values[own];
    return is_blank(value) ? HUGE_VAL : sign * value;
  });
  return order;
}

Rows places_in(const Rows& order) {
  Rows places(order.size());
  for (Row place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

}  // namespace assay::explore
