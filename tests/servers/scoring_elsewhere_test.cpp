#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/import/csv_writer.h"
#include "core/import/reader.h"
#include "core/project/batch_scoring.h"
#include "core/project/sql_export/sql_export.h"
#include "core/sqlite/database.h"
#include "tests/servers/support.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

Table members(std::size_t rows) {
  Random random(rows);
  const Names plans{"O'Basic", "Plus\\", "Pro\"; --", ""};
  std::vector<double> spend;
  std::vector<double> visits;
  std::vector<double> joined_on;
  Names plan;
  Names left;
  Names tier;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t own = random.below(plans.size());
    spend.push_back(random.chance(0.1) ? blank : std::round(random.uniform(0, 500)));
    visits.push_back(static_cast<double>(random.below(9)));
    joined_on.push_back(1'699'920'000 + 86'400.0 * static_cast<double>(random.below(300)));
    plan.push_back(plans[own]);
    const double pull =
        (is_blank(spend.back()) ? 2 : spend.back() / (visits.back() + 1) / 80) - static_cast<double>(own);
    left.emplace_back(random.chance(1 / (1 + std::exp(-pull))) ? "yes" : "no");
    tier.emplace_back(own == 0 ? "it's low" : visits.back() > 4 ? "high" : "middle");
  }
  const Rows ids = all_rows(rows);
  return Table({Column::of_numbers("id", {ids.begin(), ids.end()}), Column::of_numbers("spend \"net\"", spend),
                Column::of_numbers("visits", visits), Column::of_times("joined", joined_on),
                Column::of_texts("plan", plan), Column::of_texts("left", left), Column::of_texts("tier", tier)});
}

Run trained_for(const std::string& target) {
  const Table prices({Column::of_texts("name", {"O'Basic", "Plus\\"}), Column::of_numbers("price", {5, 9})});
  const Dataset data = prepare_dataset(
      {.table = members(600)},
      {derive_step("a visit", R"("spend ""net""" / (visits + 1))"),
       {"fill", {{"column", "a visit"s}, {"value", "160"s}}},
       {"join", {{"key", "plan"s}, {"other-key", "name"s}}, {other_table(named_source("prices", prices))}}});
  return run_on(data, "boost",
                {{"target", target},
                 {"ignore", Names{"id", target == "left" ? "tier" : "left"}},
                 {"include", Names{"plan"}},
                 {"learners", Names{"tree"}},
                 {"rounds", 30.0}});
}

const Run& leaving_model() {
  static const Run run = trained_for("left");
  return run;
}

/// In order of id.
Column predicted_on(const ServedTable& place, const Run& run) {
  const bool is_trino = place.options.contains("query");
  const SqlExportSettings settings{is_trino ? "new rows" : value_of<std::string>(place.options, "table"),
                                   is_trino ? server::Dialect::Trino : server::Dialect::PostgreSql};
  const std::string start =
      is_trino ? fmt::format("WITH \"new rows\" AS ({}) ", value_of<std::string>(place.options, "query")) : "";
  return import_file(place.address, {{"server-rows", "copy"s},
                                     {"query", start + model_as_sql(run, {}, settings).sql + " ORDER BY id"}})
      .table.column("prediction");
}

}  // namespace

TEST_CASE("A model as SQL gives nearly its scores, and the same in every database") {
  const Table rows = members(150);
  const Run& run = leaving_model();
  const Column full = score_table(run, "new", prepare_dataset({.table = rows}), {}).table.column("prediction");

  const sqlite::Database database(":memory:", sqlite::Access::ReadOnly);
  const server::Sql sql(server::Dialect::Sqlite);
  std::string values;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    values += fmt::format("{}({}, {}, {}, {})", row == 0 ? "" : ", ", sql.cell(rows.columns()[1], row),
                          sql.cell(rows.column("visits"), row), sql.text(rows.column("joined").text(row)),
                          sql.text(rows.column("plan").text(row)));
  }
  const ModelQuery query = model_as_sql(run, {}, {"new \"rows\"", server::Dialect::Sqlite});
  CHECK_THAT(query.sql, mentions("top tenth") && !mentions("does without"));
  sqlite::Statement scored = database.prepare(fmt::format(
      R"(WITH "new ""rows""" ("spend ""net""", visits, joined, "plan") AS (VALUES {}) {})", values, query.sql));
  std::vector<double> compact;
  double gap = 0;
  while (scored.step()) {
    compact.push_back(scored.real(4));
    gap += std::abs(compact.back() - full.numbers()[compact.size() - 1]);
  }
  REQUIRE(compact.size() == rows.rows());
  CHECK(gap / static_cast<double>(rows.rows()) < 0.02);

  for (const ServedTable& place : served(rows)) {
    const Column there = predicted_on(place, run);
    for (std::size_t row = 0; row < rows.rows(); ++row) CHECK(there.numbers()[row] == Approx(compact[row]));
  }
}

TEST_CASE("A model of several classes names one in SQL") {
  const Table rows = members(60);
  const Run run = trained_for("tier");
  for (const ServedTable& place : served(rows)) {
    const Column there = predicted_on(place, run);
    for (std::size_t row = 0; row < rows.rows(); ++row) CHECK(there.text(row) == rows.column("tier").text(row));
  }
}

TEST_CASE("Scoring in batches writes what scoring at once does") {
  const Scratch folder;
  Table rows = members(2500);
  for (std::size_t i = 0; rows.columns().size() * rows.rows() < 1.5 * reading::cells_in_batch; ++i) {
    rows = rows.with(rows.column("visits").renamed(fmt::format("padding {}", i)));
  }
  write_csv(rows, folder.path("new.csv"));
  const auto scored_by = [&](auto score, const std::filesystem::path& input, const Values& options) {
    const ScoringSummary summary =
        score(leaving_model(), {.input = input, .import_options = options, .output = folder.path("out.csv")}, {});
    CHECK(summary.rows == rows.rows());
    CHECK((joined(summary.notes, " ").find("in batches") != std::string::npos) == (score == score_in_batches));
    return content_of(folder.path("out.csv"));
  };
  const std::string at_once = scored_by(score_file, folder.path("new.csv"), {});
  CHECK((scored_by(score_in_batches, folder.path("new.csv"), {}) == at_once));

  Names columns;
  for (const std::string& name : rows.names()) columns.push_back(server::sql_name(name) + " text");
  postgresql().execute(fmt::format("CREATE TABLE to_score ({});\n\\copy to_score FROM '{}' CSV HEADER",
                                   joined(columns, ", "), folder.path("new.csv").string()));
  const Values in_order = {{"query", "SELECT * FROM to_score ORDER BY id::int"s}};
  CHECK((scored_by(score_in_batches, postgresql().address(), in_order) == at_once));
}

TEST_CASE("A model as SQL takes a code for a missing value as training did") {
  std::vector<double> sizes;
  std::vector<double> prices;
  for (int row = 0; row < 300; ++row) {
    sizes.push_back(row % 5 == 0 ? blank : row % 40);
    prices.push_back(row % 5 == 0 ? 100 : row % 40);
  }
  const Table table({Column::of_numbers("size", sizes), Column::of_numbers("price", prices)});
  const Run run = run_on(prepare_dataset({.options = {{"missing", Names{"-999"}}}, .table = table}), "boost",
                         {{"target", "price"s}, {"include", Names{"size"}}, {"learners", Names{"tree"}}});
  const sqlite::Database database(":memory:", sqlite::Access::ReadOnly);
  sqlite::Statement scored = database.prepare("WITH new_rows (size) AS (VALUES (-999)) " +
                                              model_as_sql(run, {}, {"new_rows", server::Dialect::Sqlite}).sql);
  REQUIRE(scored.step());
  CHECK(scored.real(1) == Approx(100).margin(10));
}

}  // namespace assay::test
