#include "core/prepare/expression.h"

#include "tests/core/prepare/tables.h"

namespace assay::test {
namespace {

Names computed(const std::string& expression) {
  return texts_of(prepare_dataset(orders(), {derive_step("x", expression)}).table, "x");
}

std::string complaint(const std::string& expression) {
  return refusal_of([&] { evaluate_expression(orders().table, expression); }).what();
}

}  // namespace

TEST_CASE("division keeps its fraction, whatever is divided") {
  CHECK(computed("3/4")[0] == "0.75");
  CHECK(computed("amount / items") == Names{"2.5", "", "10", "", "2.5"});
  CHECK(computed("length(customer) / length(status)")[0] == "0.75");
  CHECK(computed("1 + 2 * 3 / 4 / 2")[0] == "1.75");
  CHECK(computed("'a/b' || items /* 1/2 */ -- it's / fine")[0] == "a/b4");
}

TEST_CASE("an expression's type follows its values") {
  const Table table = orders().table;
  CHECK(evaluate_expression(table, "amount > 10").column.type() == ColumnType::Number);
  CHECK(evaluate_expression(table, "date(placed, '+1 day')").column.numbers()[1] == first_of_march + day);
  CHECK(computed("strftime('%m', placed)") == Names{"03", "03", "03", "", "03"});
  CHECK(computed("iif(amount > 10, 'big', amount)") == Names{"10", "5", "big", "", "big"});
}

TEST_CASE("text that first appears far down makes the whole result a category") {
  std::vector<double> numbers(70'000, 1);
  numbers.back() = 2;
  const Column result = evaluate_expression(Table({Column::of_numbers("n", numbers)}), "iif(n = 2, 'two', n)").column;
  CHECK(result.levels() == Names{"1", "two"});
  CHECK(result.text(69'999) == "two");
}

TEST_CASE("codes compare with numbers, and awkward names can be used") {
  const Table table({Column::of_texts("zip code", {"7", "8"}), Column::of_numbers("end", {1, 2}),
                     Column::of_numbers("a\"/b", {3, 4}), Column::of_numbers("unused", {0, 0})});
  const Evaluated result = evaluate_expression(
      table, fmt::format("([ZIP code] = 7) + {} + {}", name_in_expression("end"), name_in_expression("a\"/b")));
  CHECK(std::ranges::equal(result.column.numbers(), std::vector{5.0, 6.0}));
  CHECK(result.inputs == Names{"zip code", "end", "a\"/b"});
}

TEST_CASE("dates are compared only with text that sorts as they do") {
  CHECK(computed("placed BETWEEN '2024-03-02' AND '2024-03-10 09:30'") == Names{"1", "0", "0", "", "1"});
  CHECK(computed("placed >= '2024-03' AND placed != ''")[0] == "1");
  for (const std::string date :
       {"31/01/2024", "2024-3-1", "2024-03-1", "2024/03/01", "2024-03-01T09:30", "1 Mar 2024"}) {
    CHECK_THAT(complaint("placed >= '" + date + "'"), mentions(date) && mentions("Write it like"));
  }
}

TEST_CASE("what would be silently wrong is refused") {
  CHECK_THAT(complaint("amont + 1"), mentions("no column named “amont”"));
  CHECK_THAT(complaint("\"amont\" + 1"), mentions("no column named “amont”"));
  CHECK_THAT(complaint("placed - placed"), mentions("julianday(placed)"));
  CHECK_THAT(complaint("status * 2"), mentions("holds text"));
  CHECK_THAT(complaint("placed > 2024-03-01"), mentions("single quotes"));
  CHECK_THAT(complaint("amount - avg(amount)"), mentions("one row at a time"));
  CHECK_THAT(complaint("row_number() OVER ()"), mentions("one row at a time"));
  CHECK_THAT(complaint("julianday('NOW') - julianday(placed)"), mentions("clock"));
  CHECK_THAT(complaint("strftime('%Y')"), mentions("clock"));
  CHECK_THAT(complaint("random()"), mentions("random"));
  CHECK_THAT(complaint("1), (2"), mentions("brackets"));
  CHECK_THAT(complaint("status = 'Paid"), mentions("never closed"));
  CHECK_THAT(complaint(" "), mentions("empty"));
  CHECK_THAT(complaint("amount +"), mentions("syntax error"));
}

}  // namespace assay::test
