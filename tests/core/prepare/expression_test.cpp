#include "core/prepare/expression.h"

#include <random>

#include "core/base/wording.h"
#include "core/prepare/expressions/hints.h"
#include "core/sqlite/database.h"
#include "tests/core/prepare/tables.h"

namespace assay::test {
namespace {

Names computed(const std::string& expression) {
  return texts_of(prepare_dataset(orders(), {derive_step("x", expression)}).table, "x");
}

std::string complaint(const std::string& expression) {
  return refusal_of([&] { evaluate_expression(orders().table, expression); }).what();
}

/// Each expression with its value in the table's first row.
void check_values(const Table& table, const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [expression, value] : cases) {
    CAPTURE(expression);
    CHECK(evaluate_expression(table, expression).column.text(0) == value);
  }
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

TEST_CASE("operators group as they do in SQLite") {
  check_values(Table({Column::of_numbers("n", {7}), Column::of_texts("s", {"ab"})}),
               {{"2 + 3 * 4 - -1", "15"},
                {"10 - 4 - 3", "3"},
                {"n - (4 - 3)", "6"},
                {"NOT n = 8 AND n > 1 OR 0", "1"},
                {"n BETWEEN 1 + 1 AND 9 AND s = 'x'", "0"},
                {"n NOT BETWEEN 1 AND 3", "1"},
                {"n NOT IN (1, 2) = 1", "1"},
                {"n IN ()", "0"},
                {"= (n = NULL) || (n <> NULL)", "01"},
                {"n NOT NULL AND n NOTNULL AND NOT n ISNULL", "1"},
                {"n IS NOT DISTINCT FROM 7 AND n IS DISTINCT FROM NULL", "1"},
                {"CASE n WHEN 1 THEN 'a' WHEN 7 THEN 'b' END", "b"},
                {"n || s || 1.50", "7ab1.5"},
                {"1e-1 + .5 + 0x10 + n % 4 + (1 << 3)", "27.6"},
                {"CAST(n / 2 AS INTEGER) || CAST(n AS VARCHAR(5))", "37"},
                {"'a%' LIKE 'a!%' ESCAPE '!' AND s GLOB 'a?'", "1"},
                {"(n, s) = (7, 'ab')", "1"},
                {"'{\"k\": 4}' ->> '$.k' = 4", "1"},
                {"printf('%03d', n) || hex(x'41') || instr(s, 'b')", "007412"}});
}

TEST_CASE("a sum of many columns, or a long list, is no obstacle") {
  std::string sum = "items";
  std::string list = "0";
  for (int more = 1; more < 500; ++more) sum += " + items";
  for (int more = 1; more < 5000; ++more) list += fmt::format(", {}", 2 * more);
  CHECK(computed(sum)[0] == "2000");
  CHECK(computed("items IN (" + list + ")") == Names{"1", "1", "0", "0", "1"});
  CHECK_THAT(complaint(std::string(5000, '(') + "1" + std::string(5000, ')')), mentions("nested too deeply"));
}

TEST_CASE("a column of yes and no is true or false wherever that is wanted") {
  for (const auto& [yes, no] : {std::pair{"TRUE", "FALSE"}, {"true", "false"}, {"Yes", "No"}, {"WAHR", "FALSCH"}}) {
    const Table table({Column::of_texts("member", {yes, no, ""}), Column::of_numbers("fee", {5, 7, 9})});
    const auto values = [&](const std::string& expression) {
      return texts_of(Table({evaluate_expression(table, expression).column.renamed("x")}), "x");
    };
    CAPTURE(yes);
    for (const std::string same : {"member = TRUE", "TRUE = member", "member = 1", "member = 'true'", "member <> FALSE",
                                   "NOT NOT member", "member AND fee > 0", "CAST(member AS INTEGER)", "(member) + 0",
                                   "member IN (TRUE)", "member = (fee < 6) AND member", "and(member, 1)"}) {
      CAPTURE(same);
      CHECK(values(same) == Names{"1", "0", ""});
    }
    for (const std::string same : {"iif(member, 1, 0)", "CASE WHEN member THEN 1 ELSE 0 END", "member IS TRUE",
                                   "coalesce(member, FALSE)", "CASE member WHEN TRUE THEN 1 ELSE 0 END"}) {
      CAPTURE(same);
      CHECK(values(same) == Names{"1", "0", "0"});
    }
    CHECK(values("member * fee") == Names{"5", "0", ""});
    CHECK(values("member") == Names{yes, no, ""});
    CHECK(values(fmt::format("member = '{}'", no)) == Names{"0", "1", ""});
    CHECK(prepare_dataset({.table = table}, {filter_step("member")}).table.rows() == 1);
  }
  CHECK_THAT(complaint("NOT status"), mentions("“Paid” is neither true nor false"));
}

TEST_CASE("text is compared with a number as a number, and a code as it was typed") {
  check_values(Table({Column::of_texts("zip", {"02134"}), Column::of_numbers("n", {1200})}),
               {{"zip = 02134", "1"},
                {"zip = 2134", "0"},
                {"zip > 900", "1"},
                {"substr(zip, 1, 2) = 2", "1"},
                {"n + 0 = '1200'", "1"},
                {"n >= '1,200'", "1"},
                {"n <> ''", "1"},
                {"n = 'none'", "0"},
                {"'x' || n > 5", ""}});
}

TEST_CASE("dates are compared as dates, however they are written") {
  CHECK(computed("placed BETWEEN '2024-03-02' AND '2024-03-10 09:30'") == Names{"1", "0", "0", "", "1"});
  CHECK(computed("placed >= '2024-03' AND placed != '' AND placed > '2024' AND placed LIKE '2024-03%'")[0] == "1");
  CHECK(computed("placed IN ('2024-03-01 00:00', '10 Mar 2024 12:00')") == Names{"0", "1", "1", "", "0"});
  for (const std::string date : {"2024-03-03", "2024-3-3", "2024/03/03", "2024-03-03T00:00", "3 Mar 2024",
                                 "2024-03-03 00:00:00", "2024-03-03 01:00+01:00"}) {
    CAPTURE(date);
    CHECK(computed("placed = '" + date + "'") == Names{"1", "0", "0", "", "0"});
    CHECK(computed("'" + date + "' <= placed") == Names{"1", "0", "1", "", "0"});
  }
  CHECK(computed("date(placed) < '31/01/2024'")[0] == "0");
  CHECK(computed("strftime('%Y', placed) >= 2025")[0] == "0");
  CHECK(computed("strftime('%m', placed) IN (3, 4)")[0] == "1");
  CHECK(computed("time(placed) > '9:30'") == Names{"0", "0", "1", "", "0"});
  CHECK(computed("placed - '2024-03-01'") == Names{"2", "0", "9.5", "", "1"});
  CHECK(computed("date(placed) - date('2024-02-28')") == Names{"4", "2", "11", "", "3"});
  CHECK(computed("placed + items - 1")[0] == "2024-03-06");
  CHECK(computed("coalesce(placed, '1 Jan 2020') < '2021-01-01'") == Names{"0", "0", "0", "1", "0"});
}

TEST_CASE("dates have the parts and moves of a spreadsheet's") {
  // A Wednesday.
  check_values(Table({Column::of_times("d", {first_of_march - 30 * day + 13 * 3600 + 5 * 60 + 9.25})}),
               {{"year(d) || quarter(d) || month(d) || day(d)", "20241131"},
                {"hour(d) || ':' || minute(d) || ':' || second(d)", "13:5:9"},
                {"weekday(d) || weekday(d, 2) || isoweeknum(d)", "435"},
                {"isoweeknum('2021-01-03')", "53"},
                {"days('2024-03-01', d)", "30"},
                {"edate(d, 1)", "2024-02-29"},
                {"edate(d, -13)", "2022-12-31"},
                {"eomonth(d, 13)", "2025-02-28"},
                {"datedif('2000-02-01', d, 'Y') || '/' || datedif('2023-10-31', d, 'm')", "23/3"},
                {"date(2023, 14, 0)", "2024-01-31"},
                {"date(d, 'start of month', '+1 month', '-1 day')", "2024-01-31"},
                {"date(d, 'weekday 0')", "2024-02-04"},
                {"date(1709251200, 'unixepoch')", "2024-03-01"},
                {"date(julianday(d) + 1)", "2024-02-01"},
                {"julianday('2024-03-01')", "2460370.5"},
                {"unixepoch('2024-03-01')", "1709251200"},
                {"CAST(d AS DATE)", "2024-01-31"},
                {"strftime('%a %A %-m %b %B %y', d)", "Wed Wednesday 1 Jan January 24"},
                {"strftime('%I:%M %p %f %j %W %w %%', d)", "01:05 PM 09.250 031 05 3 %"},
                {"strftime('%H', '09:30') || 'h'", "09h"}});
}

TEST_CASE("SQLite's date functions answer as SQLite's own do") {
  const sqlite::Database plain(":memory:", sqlite::Access::ReadOnly);
  std::mt19937 random(15);
  std::vector<double> times(200);
  for (double& time : times) time = std::uniform_int_distribution<long>(-2'000'000'000, 4'000'000'000)(random);
  const Table table({Column::of_times("t", times)});
  for (const std::string call : {"date(t, '+1 month')", "datetime(t, '-36 hours', 'weekday 3')", "time(t, '+01:30')",
                                 "strftime('%d %f %H %j %m %M %s %S %w %W %Y', t, 'start of day', '+90 minutes')",
                                 "julianday(t)", "unixepoch(t, '+1 year')"}) {
    const Column ours = evaluate_expression(table, "'=' || " + call).column;
    sqlite::Statement theirs = plain.prepare("SELECT '=' || " + call + " FROM (SELECT ? AS t)");
    for (std::size_t row = 0; row < times.size(); ++row) {
      const std::string time = table.columns()[0].text(row);
      theirs.bind(0, std::string_view(time));
      theirs.step();
      CAPTURE(call, time);
      REQUIRE(ours.text(row) == theirs.text(0));
      theirs.reset();
    }
  }
}

TEST_CASE("letter case is that of every alphabet") {
  check_values(Table({Column::of_texts("s", {"Évry straße"})}),
               {{"upper(s)", "ÉVRY STRASSE"},
                {"lower('ÅSA ΟΔΟΣ')", "åsa οδος"},
                {"proper('éVA-ЯНА o')", "Éva-Яна O"},
                {"s LIKE 'év_y STRA_E'", "1"},
                {"s NOT LIKE 'ev%'", "1"},
                {"s = 'éVRY straße'", "0"},
                {"s = 'éVRY straße' COLLATE NOCASE", "1"},
                {"contains(s, 'STRASSE') + startswith(s, 'év') + endswith(s, 'év')", "2"},
                {"left(s, 2) || right(s, 2) || mid(s, 2, 2) || left(s) || right('a', 9)", "ÉvßevrÉa"},
                {"len(s) || '/' || find('ß', s) || '/' || find('z', s)", "11/10/0"},
                {"textafter(s, ' ') || textbefore(s, ' ')", "straßeÉvry"},
                {"concat('n', NULL, 6 / 2, '-', 0.1 + 0.2)", "n3-0.3"},
                {"substitute(s, 'ß', 'ss')", "Évry strasse"},
                {"value('$1,200.50') + value('40%')", "1200.9"}});
}

TEST_CASE("numbers are rounded as they were typed, and logarithms are exact at whole powers") {
  check_values(Table({Column::of_numbers("none", {blank})}),
               {{"round(1234.5, -2)", "1200"},
                {"round(-1250, -2)", "-1300"},
                {"round(2.675, 2)", "2.68"},
                {"round(1.005, 2)", "1.01"},
                {"round(-2.5)", "-3"},
                {"round(0.4999999999)", "0"},
                {"round(1e300, 20) = 1e300 AND round(5, -400) = 0", "1"},
                {"roundup(0.07, 2) + roundup(-1.01)", "-1.93"},
                {"rounddown(4.35, 2)", "4.35"},
                {"int(-1.5)", "-2"},
                {"log(5, 125) + log2(8) + log10(1e15)", "21"},
                {"log(0)", ""},
                {"sum(1, none, 2) || average(1, none, 2)", "31.5"},
                {"if(isblank(none), 'gap') || coalesce(if(0, 1), '!')", "gap!"},
                {"or(0, 0) + or(0, 5)", "1"}});
  for (int power = 0; power <= 22; ++power)
    CHECK(computed(fmt::format("floor(log(1e{}))", power))[0] == std::to_string(power));
}

TEST_CASE("every function that the editor offers can be called") {
  using expressions::Parameter;
  const std::map<Parameter, std::string> examples{{Parameter::Text, "'%d'"},
                                                  {Parameter::Time, "placed"},
                                                  {Parameter::Date, "placed"},
                                                  {Parameter::Modifier, "'+1 day'"}};
  for (const expressions::Topic& topic : expressions::topics()) {
    for (const expressions::Function& function : topic.functions) {
      Names arguments;
      for (std::size_t i = 0; i < std::max(function.required, function.parameters.size()); ++i) {
        const auto example = examples.find(function.parameters[std::min(i, function.parameters.size() - 1)]);
        arguments.push_back(example == examples.end() ? std::to_string(i + 1) : example->second);
      }
      if (function.name() == "datedif") arguments.back() = "'D'";
      CAPTURE(function.usage);
      CHECK_NOTHROW(computed(fmt::format("{}({})", function.name(), joined(arguments, ", "))));
    }
  }
}

TEST_CASE("the editor is told what fits the name being typed, and which function is open") {
  const Names columns{"month", "monthly fee", "Évry"};
  const auto offered = [&](std::string_view before) {
    Names texts;
    for (const auto& offer : expressions::completions(before, columns).offers) texts.push_back(offer.text);
    return texts;
  };
  CHECK(offered("1 + MON") == Names{"month", "\"monthly fee\"", "month("});
  CHECK(offered("\"monthly f") == Names{"\"monthly fee\""});
  CHECK(offered("fee") == Names{"\"monthly fee\""});
  CHECK(offered("év") == Names{"\"Évry\""});
  for (const auto* finished : {"", "month", "mon ", "'mon", "a and", "12"}) CHECK(offered(finished).empty());
  CHECK(expressions::function_being_typed("iif(left(a, 2) = ')' AND (b")->name() == "if");
  for (const auto* text : {"round(x", "a +", "a = 'b", "a AND "}) CHECK(expressions::is_unfinished(text));
  CHECK_FALSE(expressions::is_unfinished("a || '('"));
  CHECK(expressions::function_being_typed("round(x) + ") == nullptr);
}

TEST_CASE("what would be silently wrong is refused") {
  CHECK_THAT(complaint("amont + 1"), mentions("no column named “amont”"));
  CHECK_THAT(complaint("\"amont\" + 1"), mentions("no column named “amont”"));
  CHECK_THAT(complaint("placed * 2"), mentions("year(placed)"));
  CHECK_THAT(complaint("placed + placed"), mentions("holds dates"));
  CHECK_THAT(complaint("placed > '03/04/2024'"), mentions("03/04/2024") && mentions("Write it like"));
  CHECK_THAT(complaint("placed > 20240301"), mentions("Write it like"));
  CHECK_THAT(complaint("placed > 'yesterday'"), mentions("Write it like"));
  CHECK_THAT(complaint("placed > amount"), mentions("not a date"));
  CHECK_THAT(complaint("year(amount)"), mentions("not dates"));
  CHECK_THAT(complaint("date(placed, '+1 week')"), mentions("'+7 days'"));
  CHECK_THAT(complaint("datetime(placed, 'localtime')"), mentions("this computer's"));
  CHECK_THAT(complaint("strftime('%Q', placed)"), mentions("%Q"));
  CHECK_THAT(complaint("strftime('yyyy', placed)"), mentions("'%Y-%m-%d'"));
  CHECK_THAT(complaint("customer & ' ' & status"), mentions("||"));
  CHECK_THAT(complaint("1 < items < 5"), mentions("BETWEEN"));
  CHECK_THAT(complaint("items ^ 2"), mentions("power"));
  CHECK_THAT(complaint("left()"), mentions("left(text, [count])"));
  CHECK_THAT(complaint("(SELECT 1)"), mentions("SELECT"));
  CHECK_THAT(complaint("today()"), mentions("clock"));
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
  CHECK_THAT(complaint("amount +"), mentions("not finished"));
}

}  // namespace assay::test
