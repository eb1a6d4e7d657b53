#include "core/uplift/exports.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/uplift/decisions/action_list.h"
#include "core/uplift/scoring.h"

namespace assay::uplift {
namespace {

/// Out of sample wherever possible, so that the rows are ranked as they were for the curves.
std::vector<double> scores_of_table(const Outcome& outcome, const ArmOutcome& arm, const Table& table,
                                    const Progress& progress) {
  if (!arm.scorer) {
    if (outcome.score.empty()) return std::vector<double>(table.rows());
    const std::span<const double> given = table.column(outcome.score).numbers();
    return {given.begin(), given.end()};
  }
  std::vector<double> scores(arm.scores.begin(), arm.scores.end());
  scores.resize(table.rows(), blank);
  Rows untested = all_rows(table.rows());
  std::erase_if(untested, [&](Row row) { return !is_blank(scores[row]); });
  if (untested.empty()) return scores;
  const std::vector<double> predicted =
      arm.scorer->predict(learn::Features(outcome.encoding, table, progress), untested, progress);
  for (std::size_t i = 0; i < untested.size(); ++i) scores[untested[i]] = predicted[i];
  return scores;
}

Effects effects_among(const Effects& effects, std::span<const Row> rows) {
  Effects chosen(effects.size());
  for (std::size_t arm = 0; arm < effects.size(); ++arm) {
    for (const Row row : rows) chosen[arm].push_back(effects[arm][row]);
  }
  return chosen;
}

}  // namespace

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress) {
  if (what != target_list_export && what != scores_export) refuse_unknown_export(what);
  Effects effects;
  for (const ArmOutcome& arm : outcome.arms) effects.push_back(scores_of_table(outcome, arm, table, progress));
  View of_table = view;
  of_table.audience.reset();
  const Planner planner(outcome, of_table);
  const Rows covered = rows_covered(outcome, planner.plan().arm.value_or(0));
  const ActionList list =
      list_actions(outcome, planner, effects_among(effects, covered), People::OfTheExperiment, progress);

  Rows people(table.rows(), no_row);
  for (Row person = 0; person < covered.size(); ++person) people[covered[person]] = person;
  std::vector<Column> added;
  if (outcome.has_model()) added = uplift_columns(outcome, std::move(effects));
  append(added, list.columns.take(people).columns());
  Table whole = with_added(table, added);
  if (what == scores_export) return whole;
  Rows listed;
  for (const std::uint32_t person : list.listed) listed.push_back(covered[person]);
  return whole.take(listed);
}

}  // namespace assay::uplift
