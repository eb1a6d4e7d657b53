#include "core/explore/ordering.h"

#include "core/base/random.h"
#include "tests/support/catch.h"

namespace assay::test {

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
