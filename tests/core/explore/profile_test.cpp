#include "core/explore/profile.h"

#include <set>

#include "core/base/random.h"
#include "core/explore/inspect.h"
#include "core/explore/ordering.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("distinct values are counted exactly, be they few or many") {
  Random random(1);
  for (const auto& [variety, per_one] : {std::pair(1U, 1), {3'000U, 100}, {3'000U, 7}, {150'000U, 7}}) {
    std::vector<double> numbers(150'000);
    for (double& number : numbers) number = (static_cast<double>(random.below(variety)) - 700) / per_one;
    const std::size_t distinct = std::set(numbers.begin(), numbers.end()).size();
    numbers.push_back(blank);
    const ColumnProfile profile = profile_column(Column::of_numbers("x", numbers));
    CHECK(profile.distinct == distinct);
    CHECK(profile.missing == 1);
  }
}

TEST_CASE("a sum does not lose small numbers among large ones") {
  CHECK(profile_column(Column::of_numbers("x", {1, 1e17, 1, -1e17})).sum == 2);
}

TEST_CASE("the summary gives each type its own keys") {
  const Table table({Column::of_numbers("n", {2, blank, -0.5}), Column::of_texts("c", {"a", "", "a"}),
                     Column::of_times("t", {86'400, blank, 0})});
  CHECK(inspect_summary(table, 2) == Json::parse(R"({
    "rows": 3,
    "columns": [
      {"name": "n", "type": "number", "missing": 1, "distinct": 2, "sum": 1.5, "min": -0.5, "max": 2},
      {"name": "c", "type": "category", "missing": 1, "distinct": 1},
      {"name": "t", "type": "datetime", "missing": 1, "distinct": 2,
       "min": "1970-01-01T00:00:00Z", "max": "1970-01-02T00:00:00Z"}],
    "head": [[2, "a", "1970-01-02T00:00:00Z"], [null, null, null]]})"));
  CHECK(overview(table).headline == "3 rows and 3 columns");
}

TEST_CASE("the radix sort agrees with a stable sort") {
  Random random(2);
  std::vector<double> numbers(3'000);
  for (double& number : numbers) number = random.chance(0.5) ? std::round(random.normal(0, 3)) : random.normal(0, 1e6);
  const Column column = Column::of_numbers("x", numbers);
  Rows expected = all_rows(numbers.size());
  std::ranges::stable_sort(expected, std::less(), [&](Row row) { return numbers[row]; });
  CHECK(sorted_rows(column, all_rows(numbers.size()), Direction::Ascending) == expected);
  std::ranges::stable_sort(expected, std::greater(), [&](Row row) { return numbers[row]; });
  CHECK(sorted_rows(column, all_rows(numbers.size()), Direction::Descending) == expected);
}

TEST_CASE("text sorts as a person would, with blanks last") {
  const Column column = Column::of_texts("x", {"item 10", "", "Item 2", "apple", "item 003"});
  CHECK(sorted_rows(column, all_rows(5), Direction::Ascending) == Rows{3, 2, 4, 0, 1});
  CHECK(sorted_rows(column, all_rows(5), Direction::Descending) == Rows{0, 4, 2, 3, 1});
}

TEST_CASE("a search finds text in any case, and parts of numbers and dates") {
  const Table table({Column::of_texts("c", {"ÉCOLE", "b12", ""}), Column::of_numbers("n", {5, blank, 3120.5}),
                     Column::of_times("t", {0, 40 * 86'400, blank})});
  CHECK(search_rows(table, "éco") == Rows{0});
  CHECK(search_rows(table, "12") == Rows{1, 2});
  CHECK(search_rows(table, "1970-02") == Rows{1});
  CHECK(search_rows(table, "5.00") == Rows{0});
  CHECK(search_rows(table, "nan").empty());
}

}  // namespace assay::test
