#include "core/uplift/scoring.h"

#include <fmt/format.h>

#include "core/uplift/decisions/allocation.h"

namespace assay::uplift {
namespace {

void add_contributions(std::vector<Column>& columns, const Outcome& outcome, const ArmOutcome& arm,
                       const learn::Features& features, const Progress& progress) {
  const learn::Contributions parts = arm.scorer->explain(features, all_rows(features.rows()), progress);
  columns.push_back(Column::of_numbers(name_for_arm("baseline", outcome, arm),
                                       std::vector(features.rows(), parts.baselines.front())));
  for (std::size_t column = 0; column < parts.columns; ++column) {
    std::vector<double> values(features.rows());
    for (std::size_t row = 0; row < values.size(); ++row) values[row] = parts.of(row)[column];
    const std::string name =
        fmt::format("{}_{}", name_for_arm("contribution", outcome, arm), outcome.encoding.columns[column].name);
    columns.push_back(Column::of_numbers(name, std::move(values)));
  }
}

}  // namespace

std::string name_for_arm(const std::string& stem, const Outcome& outcome, const ArmOutcome& arm) {
  return outcome.arms.size() > 1 ? fmt::format("{}_{}", stem, arm.name) : stem;
}

std::vector<Column> uplift_columns(const Outcome& outcome, std::vector<std::vector<double>> scores, const View& view) {
  const ArmChooser chooser(outcome, view);
  std::vector<Code> best(outcome.arms.size() > 1 ? scores.front().size() : 0);
  for (std::size_t row = 0; row < best.size(); ++row) {
    best[row] = static_cast<Code>(chooser.choose([&](std::size_t arm) { return scores[arm][row]; }));
  }
  std::vector<Column> columns;
  Names arms;
  for (const ArmOutcome& arm : outcome.arms) {
    columns.push_back(Column::of_numbers(name_for_arm("uplift", outcome, arm), std::move(scores[arms.size()])));
    arms.push_back(arm.name);
  }
  arms.push_back(outcome.control);
  // Taking every row drops the arms that no one gets.
  if (arms.size() > 2) columns.push_back(Column::of_codes("best_arm", best, arms).take(all_rows(best.size())));
  return columns;
}

Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress) {
  const learn::Features features(outcome.encoding, rows, progress);
  std::vector<std::vector<double>> scores;
  for (const ArmOutcome& arm : outcome.arms)
    scores.push_back(arm.scorer->predict(features, all_rows(rows.rows()), progress));
  std::vector<Column> columns = uplift_columns(outcome, std::move(scores), {});
  if (contributions) {
    for (const ArmOutcome& arm : outcome.arms) add_contributions(columns, outcome, arm, features, progress);
  }
  return {Table(std::move(columns)), features.surprise_notes()};
}

}  // namespace assay::uplift
