#include "core/table/table.h"

#include "core/table/cell_counts.h"
#include "core/table/namesakes.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("levels are counted alike in one part and in several") {
  const Row each = GENERATE(Row{3}, Row{700'001});
  std::vector<Code> codes;
  for (Row row = 0; row < each; ++row) codes.insert(codes.end(), {2, blank_code, 0, 2});
  CHECK(count_codes(codes, 4) == std::vector<Row>{each, 0, 2 * each, 0});
}

TEST_CASE("taking rows keeps only the levels in use") {
  const Column taken = Column::of_texts("c", {"a", "b", "", "c"}).take(Rows{3, 2, no_row, 0});
  CHECK(taken.levels() == Names{"a", "c"});
  CHECK(std::ranges::equal(taken.codes(), std::vector<Code>{1, blank_code, blank_code, 0}));
}

TEST_CASE("numbers become a category in ascending order") {
  const Column category = Column::of_numbers("n", {10, 2.5, blank, 10, HUGE_VAL}).as_category();
  CHECK(category.levels() == Names{"2.5", "10"});
  CHECK(std::ranges::equal(category.codes(), std::vector<Code>{1, 0, blank_code, 1, blank_code}));
}

TEST_CASE("a fingerprint follows the cells and not the name") {
  const auto fingerprint = Column::of_texts("a", {"x", "y"}).fingerprint();
  CHECK(Column::of_texts("b", {"x", "y"}).fingerprint() == fingerprint);
  CHECK(Column::of_texts("a", {"y", "x"}).fingerprint() != fingerprint);
  CHECK(Column::of_numbers("a", {1}).fingerprint() != Column::of_times("a", {1}).fingerprint());
}

TEST_CASE("an unknown column is named beside the known ones") {
  const Table table({Column::of_numbers("Churn", {1})});
  const Refusal refusal = refusal_of([&] { table.column("Chrun", "target"); });
  CHECK_THAT(refusal.what(), mentions("Chrun") && mentions("Churn"));
  CHECK(refusal.setting() == "target");
}

TEST_CASE("a namesake stands in only where there is no doubt") {
  std::vector<Column> columns;
  for (const char* name : {"Order Date", "ID", "Id", "price", "PRICE", "cost $"})
    columns.push_back(Column::of_numbers(name, {}));
  CHECK(namesakes_of({"order_date", "id", "price", "cost %"}, Table(columns)) ==
        Renaming{{"Order Date", "order_date"}});
}

TEST_CASE("columns must agree in length and differ in name") {
  CHECK_THROWS_AS(Table({Column::of_numbers("a", {1}), Column::of_numbers("b", {})}), Refusal);
  CHECK_THROWS_AS(Table({Column::of_numbers("a", {1}), Column::of_numbers("a", {1})}), Refusal);
}

TEST_CASE("times show their own clocks, and as categories are ordered by the instant") {
  const Column times = Column::of_times("t", {3600, 0, blank, 3600, 3600}, {-570, 345, 60, 0, -570});
  CHECK(times.text(0) == "1969-12-31 15:30:00-09:30");
  const Column category = times.as_category();
  CHECK(category.levels() ==
        Names{"1970-01-01 05:45:00+05:45", "1969-12-31 15:30:00-09:30", "1970-01-01 01:00:00+00:00"});
  CHECK(std::ranges::equal(category.codes(), std::vector<Code>{1, 0, blank_code, 2, 1}));
}

}  // namespace assay::test
