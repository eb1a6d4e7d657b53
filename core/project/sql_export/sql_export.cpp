#include "core/project/sql_export/sql_export.h"

#include <cmath>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/project/sql_export/compact_model.h"
#include "core/project/sql_export/exported_steps.h"
#include "core/project/sql_export/sql_features.h"

namespace assay {
namespace {

using namespace sql_export;

constexpr std::size_t most_real_rows = 50'000;
constexpr std::size_t fewest_rows_to_copy = 20'000;

/// Rows for the full model to score. The first are real, and kept for measuring the copy.
struct Lessons {
  Table rows;
  std::size_t tested = 0;
};

/// A short table is eked out with mixtures of its rows, so that the copy sees more of the model.
Lessons lessons_from(const Table& table, const Names& inputs) {
  Random random(default_seed);
  Rows real = all_rows(table.rows());
  random.shuffle(real);
  real.resize(std::min(real.size(), most_real_rows));
  const std::size_t tested = (real.size() + 4) / 5;
  const auto any_row = [&] { return real[tested + random.below(real.size() - tested)]; };
  Rows bases = real;
  while (bases.size() < fewest_rows_to_copy) bases.push_back(any_row());
  std::vector<Column> columns;
  for (const std::string& name : inputs) {
    Rows rows = bases;
    for (Row& row : std::span(rows).subspan(real.size())) row = random.chance(0.2) ? any_row() : row;
    columns.push_back(table.column(name).take(rows));
  }
  return {Table(std::move(columns)), tested};
}

/// The chance of each class where there are several, and otherwise the first score.
std::vector<Column> scores_to_copy(const Table& scores) {
  std::vector<Column> chances;
  std::ranges::copy_if(scores.columns(), std::back_inserter(chances),
                       [](const Column& column) { return column.name().starts_with("probability_"); });
  if (!chances.empty()) return chances;
  const auto first = std::ranges::find(scores.columns(), ColumnType::Number, &Column::type);
  if (first == scores.columns().end() || std::ranges::any_of(first->numbers(), is_blank))
    refuse("This model's scores cannot be written as SQL.");
  return {*first};
}

std::string class_name(const Column& chances) { return chances.name().substr(std::string_view("probability_").size()); }

Rows top_tenth(std::span<const double> scores) {
  Rows order = all_rows(scores.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row row) { return scores[row]; });
  order.resize((order.size() + 9) / 10);
  std::ranges::sort(order);
  return order;
}

std::string score_loss(std::span<const double> full, std::span<const double> compact) {
  std::vector<double> gaps;
  double unexplained = 0;
  double spread = 0;
  const double centre = mean(full);
  for (std::size_t row = 0; row < full.size(); ++row) {
    gaps.push_back(std::abs(full[row] - compact[row]));
    unexplained += gaps.back() * gaps.back();
    spread += (full[row] - centre) * (full[row] - centre);
  }
  std::ranges::sort(gaps);
  Rows shared;
  const Rows top = top_tenth(full);
  std::ranges::set_intersection(top, top_tenth(compact), std::back_inserter(shared));
  return fmt::format(
      "it picks {} of the full model's top tenth, and captures {} of the variation in its scores. Its score differs by "
      "{} on "
      "average, and by at most {} in 19 rows of 20",
      in_words(static_cast<double>(shared.size()) / static_cast<double>(top.size()), NumberStyle::Percent),
      in_words(spread > 0 ? std::max(0.0, 1 - unexplained / spread) : 1, NumberStyle::Percent), in_words(mean(gaps)),
      in_words(gaps[gaps.size() * 19 / 20]));
}

std::string class_loss(const std::vector<Column>& full, const std::vector<CompactModel>& compact, std::size_t tested) {
  double same = 0;
  for (std::size_t row = 0; row < tested; ++row) {
    const auto one = std::ranges::max_element(full, {}, [&](const Column& chances) { return chances.numbers()[row]; });
    const auto other =
        std::ranges::max_element(compact, {}, [&](const CompactModel& model) { return model.scores[row]; });
    same += one - full.begin() == other - compact.begin() ? 1 : 0;
  }
  return fmt::format("it names the same class as the full model in {}",
                     in_words(same / static_cast<double>(tested), NumberStyle::Percent));
}

/// In a subquery, so that each feature is written once and the table gains only the prediction.
std::string prediction_sql(const std::vector<Column>& scores, const std::vector<CompactModel>& models,
                           const SqlFeatures& features, const server::Sql& sql) {
  Names inputs;
  for (std::size_t i = 0; i < features.sql.size(); ++i) {
    const std::string& name = features.columns[i].name();
    const auto uses_it = [&](const CompactModel& model) { return contains(model.used, name); };
    if (std::ranges::any_of(models, uses_it)) inputs.push_back(features.sql[i] + " AS " + name);
  }
  // OFFSET keeps PostgreSQL from working a feature out again at every split.
  const std::string fence = sql.dialect() == server::Dialect::PostgreSql ? " OFFSET 0"
                            : sql.dialect() == server::Dialect::Sqlite   ? " LIMIT 1"
                                                                         : "";
  const std::string from =
      fmt::format("\nFROM (SELECT\n  {}{}) f", inputs.empty() ? "0 AS f" : joined(inputs, ",\n  "), fence);
  if (models.size() == 1) return fmt::format("(SELECT\n  {}{})", models.front().sql, from);
  Names chances;
  Names names;
  std::string choices;
  for (std::size_t i = 0; i < models.size(); ++i) {
    names.push_back(fmt::format("p{}", i));
    chances.push_back(models[i].sql + " AS " + names.back());
    choices += fmt::format(" WHEN {} THEN {}", names.back(), sql.text(class_name(scores[i])));
  }
  return fmt::format("(SELECT CASE {}({}){} END FROM (SELECT\n  {}{}{}) p)",
                     sql.dialect() == server::Dialect::Sqlite ? "max" : "greatest", joined(names, ", "), choices,
                     joined(chances, ",\n  "), from, fence);
}

std::string as_comments(const Names& notes) {
  std::string text;
  for (std::string note : notes) {
    std::ranges::replace_if(note, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    text += "-- " + note + "\n";
  }
  return text;
}

}  // namespace

const Schema<SqlExportSettings>& sql_export_schema() {
  using server::Dialect;
  static const Schema<SqlExportSettings> schema =
      Schema<SqlExportSettings>()
          .add(&SqlExportSettings::table, {.key = "table",
                                           .label = "Table to score",
                                           .help = "Its name in the database, such as customers or sales.customers.",
                                           .required = true})
          .add(&SqlExportSettings::dialect, {.key = "dialect",
                                             .label = "Database",
                                             .help = "The database that is to run the query.",
                                             .kind = FieldKind::Choice,
                                             .choices = {{"postgresql", "PostgreSQL", Dialect::PostgreSql},
                                                         {"sqlite", "SQLite", Dialect::Sqlite},
                                                         {"trino", "Trino", Dialect::Trino}}})
          .add(&SqlExportSettings::trees, {.key = "trees",
                                           .label = "Trees",
                                           .help = "More trees copy the full model more closely, in a longer query.",
                                           .kind = FieldKind::Integer,
                                           .min = 10,
                                           .max = 1000});
  return schema;
}

ModelQuery model_as_sql(const Run& run, const Values& view, const SqlExportSettings& settings,
                        const Progress& progress) {
  constexpr std::size_t fewest_rows = 10;
  if (trimmed(settings.table).empty()) refuse_setting("table", "Name the table that the query is to score.");
  if (run.data.table.rows() < fewest_rows)
    refuse("The query is fitted on the rows of training, and this project holds too few of them.");
  const server::Sql sql(settings.dialect);
  progress.report(0, "Scoring with the full model");
  const Lessons lessons = lessons_from(run.data.table, run.result->inputs());
  const std::vector<Column> scores =
      scores_to_copy(run.result->score(lessons.rows, {.view = view}, progress.part(0, 0.4)).columns);
  Rows learned = all_rows(lessons.rows.rows());
  learned.erase(learned.begin(), learned.begin() + static_cast<std::ptrdiff_t>(lessons.tested));

  const ExportedSteps steps = export_steps(run.data, sql, server::dotted_sql_name(settings.table));
  SqlFeatures features;
  Names lost;
  for (const Column& column : lessons.rows.columns()) {
    const auto value = std::ranges::find(steps.columns, column.name(), &NamedValue::name);
    if (value == steps.columns.end()) {
      lost.push_back(column.name());
    } else {
      add_features(features, sql, *value, column, scores.front().numbers(), learned);
    }
  }
  if (features.columns.empty())
    refuse("SQL cannot make any of the columns that the model uses: {}.", quoted_list(lost));
  std::vector<CompactModel> models;
  for (const Column& score : scores) {
    progress.report(0.4 + 0.6 * static_cast<double>(models.size()) / static_cast<double>(scores.size()),
                    "Fitting the compact model");
    models.push_back(
        fit_compact_model(Table(features.columns), score.numbers(), learned, settings.trees, sql, progress));
  }

  ModelQuery query;
  query.notes.push_back(fmt::format("This is a compact copy of the model. On {} that the copy did not learn from, {}.",
                                    counted(lessons.tested, "row"),
                                    models.size() > 1
                                        ? class_loss(scores, models, lessons.tested)
                                        : score_loss(scores.front().numbers().first(lessons.tested),
                                                     std::span(models.front().scores).first(lessons.tested))));
  if (!lost.empty())
    query.notes.push_back(fmt::format("It does without {}, which SQL cannot make exactly. That loss is counted above.",
                                      quoted_list(lost)));
  if (models.size() == 1 && scores.front().name() != "prediction")
    query.notes.push_back(fmt::format("Its prediction is the model's {}.", in_quotes(scores.front().name())));
  append(query.notes, steps.notes);
  query.notes.emplace_back(
      "The table needs the columns of training, with plain numbers, and dates such as 2024-03-01.");
  query.sql = fmt::format("{}SELECT t.*, {} AS \"prediction\"\nFROM {} t\n", as_comments(query.notes),
                          prediction_sql(scores, models, features, sql), steps.from);
  return query;
}

}  // namespace assay
