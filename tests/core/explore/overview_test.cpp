#include "core/explore/overview/overview.h"

#include "core/base/random.h"
#include "core/explore/association.h"
#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

Table simulated_loans(int rows = 400) {
  Random random(8);
  const Column age = numbers_by_row("age", rows, [&](int) { return random.uniform(20, 80); });
  const Column grade = texts_by_row("grade", rows, [&](int) { return Names{"top", "mid", "low"}[random.below(3)]; });
  return Table({numbers_by_row("noise", rows, [&](int) { return random.normal(); }), age, grade,
                texts_by_row("late", rows, [&](int row) {
                  const auto at = static_cast<std::size_t>(row);
                  return random.chance(0.05 + 0.6 * (grade.text(at) == "low") +
                                       0.33 * (std::abs(age.numbers()[at] - 50) > 15))
                             ? "yes"
                             : "no";
                })});
}

Names card_titles(const Findings& findings) {
  Names titles;
  for (const Figure& figure : findings.sections.at(0).figures) titles.push_back(figure.title);
  return titles;
}

}  // namespace

using namespace explore;

TEST_CASE("a clean table has a plot for each column, and nothing to mend") {
  const Findings findings = overview_findings(simulated_loans(), {});
  CHECK(card_titles(findings) == Names{"noise", "age", "grade", "late"});
  CHECK(findings.study.empty());
  CHECK(overview_places(findings.sections[0].figures[1].id, simulated_loans(), {}).rows.size() == 400);
}

TEST_CASE("each problem comes with the step that mends it") {
  const Table table =
      simulated_loans()
          .with(numbers_by_row("serial", 400, [](int row) { return 1'000 + row; }))
          .with(numbers_by_row("fee", 400, [](int row) { return row == 7  ? 99'999
                                                                : row < 3 ? blank
                                                                          : row % 50; }))
          .with(texts_by_row("country", 400, [](int) { return "UK"; }))
          .with(texts_by_row("flag", 400, [](int row) { return row == 1 ? "on" : "off"; }));
  const Findings findings = overview_findings(table, {});
  REQUIRE(findings.study.size() == 5);
  CHECK(findings.study[0].text == "“fee” is blank in 3 rows (0.75%).");
  CHECK(findings.study[0].corrections.at(0).changes == Values{{"column", "fee"}, {"with", "median"}});
  CHECK(findings.study[1].corrections.at(0).changes == Values{{"expression", "isblank(\"fee\") OR \"fee\" <= 49"}});
  for (std::size_t line = 2; const char* column : {"flag", "country", "serial"}) {
    CHECK(findings.study[line++].corrections.at(0).changes == Values{{"columns", Names{column}}});
  }
  CHECK_FALSE(contains(card_titles(findings), "serial"));
}

TEST_CASE("copies are counted, unless rows must agree for want of values") {
  Rows rows = all_rows(400);
  append(rows, Rows{5, 5, 9});
  const Table table = simulated_loans().take(rows);
  CHECK(overview_findings(table, {}).study.at(0).text.starts_with("3 rows (0.74%) repeat an earlier row"));
  CHECK(overview_findings(Table({table.column("grade"), table.column("late")}), {}).study.empty());
}

TEST_CASE("columns are ranked by their link with a chosen one, be it a category's or a curve") {
  const Table table = simulated_loans(2'000);
  const std::vector<RankedColumn> ranked = rank_by_association(table, table.column("late"));
  REQUIRE(ranked.size() == 3);
  CHECK(ranked[0].test.strength == Approx(0.577).margin(0.05));  // 0.6 * sqrt(2/9) / sqrt(0.415 * 0.585)
  CHECK(ranked[1].test.strength == Approx(0.335).margin(0.05));
  const Findings findings = overview_findings(table, {{"rank-by", "late"}});
  CHECK(findings.headline == "late goes most with grade and age.");
  CHECK(card_titles(findings).back() == "noise · no clear link");
}

TEST_CASE("a wide table is shown a page at a time") {
  std::vector<Column> columns;
  for (int i = 0; i < 45; ++i) columns.push_back(Column::of_numbers("c" + std::to_string(i), {1, 2, 2}));
  CHECK(card_titles(overview_findings(Table(columns), {{"page", "40"}})) == Names{"c40", "c41", "c42", "c43", "c44"});
}

}  // namespace assay::test
