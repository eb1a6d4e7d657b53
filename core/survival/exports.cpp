#include "core/survival/exports.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/base/round_step.h"
#include "core/survival/scoring.h"

namespace assay::survival {
namespace {

Table remaining_table(const Outcome& outcome, const Table& table, const View& view, const Progress& progress) {
  const Spells spells = outcome.spells.still_there();
  const Curves curves = outcome.model.curves(table, spells.rows, progress);
  const double horizon = horizon_of(outcome, view);
  std::vector<double> staying;
  std::vector<double> times;
  std::vector<double> values;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    staying.push_back(outcome.stages.staying_on(curves[i], spells.durations[i], horizon));
    times.push_back(outcome.stages.time_remaining(curves[i], spells.durations[i]));
    values.push_back(times.back() * period_value(outcome, view, table, spells.rows[i]));
  }
  Rows order = all_rows(spells.size());
  std::ranges::stable_sort(order, {}, [&](Row index) { return staying[index]; });
  std::vector<double> ranks(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) ranks[order[place]] = static_cast<double>(place + 1);
  std::vector<Column> added = {
      Column::of_numbers("rank", std::move(ranks)), Column::of_numbers("stayed", spells.durations),
      Column::of_numbers("staying_on", std::move(staying)), Column::of_numbers("remaining_time", std::move(times))};
  if (has_values(outcome, view)) added.push_back(Column::of_numbers("remaining_value", std::move(values)));
  return with_added(table.take(spells.rows), added).take(order);
}

Table curves_table(const Outcome& outcome, const Table& table, const View& view, const Progress& progress) {
  const Scores scores = score_rows(outcome, table, view, progress.part(0, 0.5));
  const Curves curves = outcome.model.curves(table, all_rows(table.rows()), progress.part(0.5, 1));
  std::vector<Column> added = scores.columns.columns();
  const double step = round_step(outcome.stages.ends.back() / 15);
  for (double count = 1; count * step <= outcome.stages.ends.back(); ++count) {
    std::vector<double> staying;
    for (Row row = 0; row < table.rows(); ++row) staying.push_back(outcome.stages.staying(curves[row], count * step));
    added.push_back(Column::of_numbers(fmt::format("staying_{:g}", count * step), std::move(staying)));
  }
  return with_added(table, added);
}

}  // namespace

std::vector<Field> export_fields() {
  return {{.key = remaining_export,
           .label = "Ranked list",
           .help = "The rows that are still there, the likeliest to go first, given how long they have stayed."},
          {.key = curves_export,
           .label = "Every row's curve",
           .help = "Each row with its chance of staying over time, its expected time and its lifetime value."}};
}

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress) {
  if (what == remaining_export) return remaining_table(outcome, table, view, progress);
  if (what == curves_export) return curves_table(outcome, table, view, progress);
  refuse_unknown_export(what);
}

}  // namespace assay::survival
