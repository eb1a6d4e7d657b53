#include "core/uplift/exports.h"

#include <algorithm>

#include "core/base/random.h"
#include "core/base/refusal.h"
#include "core/uplift/decisions/policy.h"

namespace assay::uplift {
namespace {

/// With several treatments, a column's name says which it is for.
std::string name_for_arm(const std::string& stem, const Outcome& outcome, const ArmOutcome& arm) {
  return outcome.arms.size() > 1 ? fmt::format("{}_{}", stem, arm.name) : stem;
}

/// Under a name that the table does not use yet, so that no column of the user's is lost.
Table with_added(const Table& table, Column column) {
  while (table.find(column.name())) column = column.renamed(column.name() + "_new");
  return table.with(std::move(column));
}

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

/// A column for each treatment, and with several the best of them.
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

Table target_list(const Outcome& outcome, const Table& table, const View& view, const Progress& progress) {
  const ArmOutcome& arm = shown_arm(outcome, view);
  if (!arm.assessment) refuse("Without validation there is no cut-off, and so no target list.");
  const double percent =
      view.cut_off.value_or(Decision(*arm.assessment, economics_of(outcome, arm, view)).best_percent());
  const std::vector<double> scores = scores_of_table(outcome, arm, table, progress);

  // Shuffled first, so that a cut through tied scores favours no part of the table.
  Rows rows = all_rows(table.rows());
  std::erase_if(rows, [&](Row row) { return is_blank(scores[row]); });
  Random(default_seed).shuffle(rows);
  std::vector<double> shuffled;
  for (const Row row : rows) shuffled.push_back(scores[row]);
  Places top = order_by(shuffled, progress).places;
  top.resize(static_cast<std::size_t>(static_cast<double>(rows.size()) * percent / 100 + 1e-6));

  Rows listed;
  std::vector<double> ranks;
  std::vector<double> uplifts;
  for (const std::uint32_t place : top) {
    listed.push_back(rows[place]);
    ranks.push_back(static_cast<double>(listed.size()));
    uplifts.push_back(shuffled[place]);
  }
  const Table list = with_added(table.take(listed), Column::of_numbers("rank", std::move(ranks)));
  return arm.scorer ? with_added(list, Column::of_numbers(name_for_arm("uplift", outcome, arm), std::move(uplifts)))
                    : list;
}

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

Table export_table(std::string_view what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress) {
  if (what == target_list_export) return target_list(outcome, table, view, progress);
  if (what != scores_export || !outcome.has_model())
    refuse("This result has nothing called {} to export.", in_quotes(what));
  std::vector<std::vector<double>> scores;
  for (const ArmOutcome& arm : outcome.arms) scores.push_back(scores_of_table(outcome, arm, table, progress));
  Table scored = table;
  for (const Column& column : uplift_columns(outcome, std::move(scores), view)) scored = with_added(scored, column);
  return scored;
}

Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress) {
  const learn::Features features(outcome.encoding, rows, progress);
  std::vector<std::vector<double>> scores;
  for (const ArmOutcome& arm : outcome.arms)
    scores.push_back(arm.scorer->predict(features, all_rows(rows.rows()), progress));
  std::vector<Column> columns = uplift_columns(outcome, std::move(scores), {});
  for (const ArmOutcome& arm : outcome.arms) {
    if (contributions) add_contributions(columns, outcome, arm, features, progress);
  }
  return {Table(std::move(columns)), features.surprise_notes()};
}

}  // namespace assay::uplift
