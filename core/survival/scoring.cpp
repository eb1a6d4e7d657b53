#include "core/survival/scoring.h"

#include <algorithm>

namespace assay::survival {

double horizon_of(const Outcome& outcome, const View& view) { return view.horizon.value_or(outcome.usual_horizon); }

double period_value(const Outcome& outcome, const View& view, const Table& table, Row row) {
  if (outcome.value.empty()) return view.period_value.value_or(blank);
  return table.column(outcome.value).numbers()[row] * value_periods(outcome.reading);
}

Names scoring_inputs(const Outcome& outcome) {
  Names names = outcome.model.features();
  if (!names.empty() && !outcome.value.empty() && !contains(names, outcome.value)) names.push_back(outcome.value);
  return names;
}

std::vector<double> importances_of(const Outcome& outcome) {
  double total = 0;
  for (const Driver& driver : outcome.drivers) total += driver.early.size + driver.late.size;
  if (total == 0) return {};
  std::vector<double> shares;
  for (const std::string& name : scoring_inputs(outcome)) {
    const auto driver = std::ranges::find(outcome.drivers, name, &Driver::feature);
    shares.push_back(driver == outcome.drivers.end() ? 0 : (driver->early.size + driver->late.size) / total);
  }
  return shares;
}

Scores score_rows(const Outcome& outcome, const Table& rows, const View& view, const Progress& progress) {
  const Stages& stages = outcome.stages;
  const double horizon = horizon_of(outcome, view);
  const double longest = stages.ends.back();
  const Curves curves = outcome.model.curves(rows, all_rows(rows.rows()), progress);
  std::vector<double> risks;
  std::vector<double> staying;
  std::vector<double> times;
  std::vector<double> values;
  for (Row row = 0; row < rows.rows(); ++row) {
    risks.push_back(stages.risk(curves[row]));
    staying.push_back(stages.staying(curves[row], horizon));
    times.push_back((1 - risks.back()) * longest);
    values.push_back(times.back() * period_value(outcome, view, rows, row));
  }
  Scores scores{
      Table({Column::of_numbers("risk", std::move(risks)), Column::of_numbers("staying", std::move(staying)),
             Column::of_numbers("expected_time", std::move(times))}),
      {fmt::format(
          "“staying” is the chance of still being there {} after the start. “expected_time” counts the first {}.",
          span_in_words(outcome.reading, horizon), span_in_words(outcome.reading, longest))}};
  if (has_values(outcome, view))
    scores.columns = scores.columns.with(Column::of_numbers("lifetime_value", std::move(values)));
  if (horizon > longest) {
    scores.notes.emplace_back("No row was watched up to the horizon, so the last hazard seen is assumed to go on.");
  }
  return scores;
}

}  // namespace assay::survival
