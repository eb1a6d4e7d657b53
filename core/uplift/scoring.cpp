#include "core/uplift/scoring.h"

#include <fmt/format.h>

#include "core/analysis/exporting.h"
#include "core/evaluate/explaining.h"
#include "core/uplift/decisions/allocation.h"

namespace assay::uplift {
namespace {

Column best_arm_column(const Outcome& outcome, std::span<const Column> uplifts, const View& view,
                       const Progress& progress) {
  const auto read_effects = [&](std::size_t row, std::span<double> effects) {
    for (std::size_t arm = 0; arm < effects.size(); ++arm) effects[arm] = uplifts[arm].numbers()[row];
  };
  const std::vector<std::uint8_t> choices =
      choose_arms(terms_of(outcome, view), uplifts.front().size(), read_effects, progress);
  Names arms;
  for (const ArmOutcome& arm : outcome.arms) arms.push_back(arm.name);
  arms.push_back(outcome.control);
  return coded_column("best_arm", {choices.begin(), choices.end()}, std::move(arms));
}

}  // namespace

std::string name_for_arm(const std::string& stem, const Outcome& outcome, const ArmOutcome& arm) {
  return outcome.arms.size() > 1 ? fmt::format("{}_{}", stem, arm.name) : stem;
}

std::vector<Column> uplift_columns(const Outcome& outcome, std::vector<std::vector<double>> scores, const View& view,
                                   const Progress& progress) {
  std::vector<Column> columns;
  for (std::size_t arm = 0; arm < scores.size(); ++arm) {
    columns.push_back(Column::of_numbers(name_for_arm("uplift", outcome, outcome.arms[arm]), std::move(scores[arm])));
  }
  if (columns.size() > 1) columns.push_back(best_arm_column(outcome, columns, view, progress));
  return columns;
}

Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress) {
  const learn::Features features(outcome.encoding, rows, progress);
  std::vector<std::vector<double>> scores;
  for (const ArmOutcome& arm : outcome.arms)
    scores.push_back(arm.scorer->predict(features, all_rows(rows.rows()), progress));
  std::vector<Column> columns = uplift_columns(outcome, std::move(scores), {}, progress);
  if (contributions) {
    for (const ArmOutcome& arm : outcome.arms) {
      append(columns,
             evaluate::contribution_columns(
                 *arm.scorer, features, {},
                 {name_for_arm("baseline", outcome, arm), name_for_arm("contribution", outcome, arm)}, progress));
    }
  }
  return {Table(std::move(columns)), features.surprise_notes()};
}

}  // namespace assay::uplift
