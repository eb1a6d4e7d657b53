#include "core/uplift/scoring.h"

#include <fmt/format.h>

#include "core/analysis/exporting.h"
#include "core/evaluate/explaining.h"
#include "core/uplift/decisions/action_list.h"

namespace assay::uplift {
namespace {

/// With several treatments, a column's name says which it is for.
std::string name_for_arm(const std::string& stem, const Outcome& outcome, const ArmOutcome& arm) {
  return outcome.arms.size() > 1 ? fmt::format("{}_{}", stem, arm.name) : stem;
}

Column best_arm_column(const Outcome& outcome, const Effects& effects) {
  Names arms = {outcome.control};
  std::vector<Code> best(effects.front().size());
  std::vector<double> largest(best.size());
  for (std::size_t arm = 0; arm < effects.size(); ++arm) {
    arms.push_back(outcome.arms[arm].name);
    for (std::size_t row = 0; row < best.size(); ++row) {
      if (!(effects[arm][row] > largest[row])) continue;
      largest[row] = effects[arm][row];
      best[row] = static_cast<Code>(arm + 1);
    }
  }
  return coded_column("best_arm", std::move(best), std::move(arms));
}

}  // namespace

std::vector<Column> uplift_columns(const Outcome& outcome, Effects effects) {
  std::vector<Column> columns;
  if (effects.size() > 1) columns.push_back(best_arm_column(outcome, effects));
  for (std::size_t arm = effects.size(); arm-- > 0;) {
    columns.insert(columns.begin(),
                   Column::of_numbers(name_for_arm("uplift", outcome, outcome.arms[arm]), std::move(effects[arm])));
  }
  return columns;
}

Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress) {
  const learn::Features features(outcome.encoding, rows, progress);
  Effects scores;
  for (const ArmOutcome& arm : outcome.arms)
    scores.push_back(arm.scorer->predict(features, all_rows(rows.rows()), progress));
  std::vector<Column> columns = uplift_columns(outcome, std::move(scores));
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

Scores decide_rows(const Outcome& outcome, const Table& scores, const View& view) {
  Effects effects;
  for (const ArmOutcome& arm : outcome.arms) {
    const std::span<const double> own = scores.column(name_for_arm("uplift", outcome, arm)).numbers();
    effects.emplace_back(own.begin(), own.end());
  }
  const Planner planner(outcome, view, static_cast<double>(scores.rows()));
  ActionList list = list_actions(outcome, planner, effects, People::New);
  if (outcome.arms[planner.plan().arm.value_or(0)].population() == Population::Everyone)
    return {std::move(list.columns), std::move(list.notes)};
  return {Table({list.columns.column("rank")}),
          {"No action is given. The effect is known only for some kinds of people, and the scores cannot tell whether "
           "these are among them."}};
}

}  // namespace assay::uplift
