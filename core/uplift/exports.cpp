#include "core/uplift/exports.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/base/random.h"
#include "core/base/refusal.h"
#include "core/uplift/decisions/targeting.h"
#include "core/uplift/scoring.h"

namespace assay::uplift {
namespace {

/// Out of sample wherever possible, so that the rows are ranked as they were for the curves.
std::vector<double> scores_of_table(const Outcome& outcome, const ArmOutcome& arm, const Table& table,
                                    const Progress& progress) {
  if (!arm.scorer) {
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

/// An export also scores the rows that the run set aside, so by default the budget must stretch over them too.
View for_people(View view, std::size_t people) {
  if (!view.audience) view.audience = static_cast<double>(people);
  return view;
}

Table target_list(const Outcome& outcome, const Table& table, const View& view, const Progress& progress) {
  const ArmOutcome& arm = shown_arm(outcome, view);
  if (!arm.assessment) refuse("Without validation there is no cut-off, and so no target list.");
  const std::vector<double> scores = scores_of_table(outcome, arm, table, progress);

  // Shuffled first, so that a cut through tied scores favours no part of the table.
  Rows rows = arm.population() == Population::Everyone ? all_rows(table.rows()) : arm.overlap->comparable;
  std::erase_if(rows, [&](Row row) { return is_blank(scores[row]); });
  Random(default_seed).shuffle(rows);
  std::vector<double> shuffled;
  for (const Row row : rows) shuffled.push_back(scores[row]);
  Places top = order_by(shuffled, progress).places;
  const double percent = targeting_of(outcome, arm, for_people(view, rows.size())).plan.percent;
  constexpr double rounding_slack = 1e-6;
  top.resize(static_cast<std::size_t>(static_cast<double>(rows.size()) * percent / 100 + rounding_slack));

  Rows listed;
  std::vector<double> ranks;
  std::vector<double> uplifts;
  for (const std::uint32_t place : top) {
    listed.push_back(rows[place]);
    ranks.push_back(static_cast<double>(listed.size()));
    uplifts.push_back(shuffled[place]);
  }
  std::vector<Column> added = {Column::of_numbers("rank", std::move(ranks))};
  if (arm.scorer) added.push_back(Column::of_numbers(name_for_arm("uplift", outcome, arm), std::move(uplifts)));
  return with_added(table.take(listed), added);
}

Table scored_table(const Outcome& outcome, const Table& table, const View& view, const Progress& progress) {
  std::vector<std::vector<double>> scores;
  for (const ArmOutcome& arm : outcome.arms) scores.push_back(scores_of_table(outcome, arm, table, progress));
  return with_added(table, uplift_columns(outcome, std::move(scores), for_people(view, table.rows()), progress));
}

}  // namespace

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress) {
  if (what == target_list_export) return target_list(outcome, table, view, progress);
  if (what == scores_export && outcome.has_model()) return scored_table(outcome, table, view, progress);
  refuse_unknown_export(what);
}

}  // namespace assay::uplift
