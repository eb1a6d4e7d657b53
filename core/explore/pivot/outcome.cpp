#include "core/explore/pivot/outcome.h"

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::explore {
namespace {

Classes side_classes(const Table& table, const Names& columns, const ClassChoices& choices) {
  std::vector<Classes> parts;
  for (const std::string& name : columns) parts.push_back(classes_of(table.column(name), choices));
  return combined_classes(std::move(parts), choices);
}

}  // namespace

Crossing pivot_crossing(const Table& table, const PivotOutcome& pivot, const Aggregate& first) {
  ClassChoices choices{.most_values = 1'000, .most_ranges = 10, .most_periods = 72, .grain = pivot.grain};
  choices.weights = summed_values(table, first);
  Crossing crossing{.across = side_classes(table, pivot.rows, choices)};
  choices.most_values = 60;
  choices.most_periods = 14;
  crossing.within = side_classes(table, pivot.columns, choices);
  return crossing;
}

PivotOutcome run_pivot(const Table& table, const PivotSettings& settings, const Progress& progress) {
  PivotOutcome pivot{settings.rows, settings.columns, settings.grain, settings.sorting, settings.shading};
  const std::vector<Aggregate> aggregates = pivot_aggregates(table, settings);
  const Crossing crossing = pivot_crossing(table, pivot, aggregates.front());
  constexpr std::size_t most_cells = 200'000;
  if (const std::size_t cells = crossing.across.labels.count() * crossing.within.labels.count(); cells > most_cells) {
    refuse_setting("grain", "The pivot would have {}, which is too many to show. Choose a longer period.",
                   counted(cells, "cell"));
  }
  const People people = people_in(table);
  for (const Aggregate& aggregate : aggregates) {
    progress.check();
    pivot.tabs.push_back(cross_tabulate(table, crossing, aggregate, people, progress));
  }
  return pivot;
}

}  // namespace assay::explore
