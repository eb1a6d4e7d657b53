#include "core/base/random.h"
#include "tests/core/import/support.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

/// A file whose first column, named `name`, has these cells.
std::string file_with(const Names& cells, char separator = ',', std::string_view name = "x") {
  std::string text = fmt::format("{}{}row\n", name, separator);
  for (std::size_t row = 0; row < cells.size(); ++row) text += fmt::format("\"{}\"{}{}\n", cells[row], separator, row);
  return text;
}

std::string first_column_in(const std::string& file, const Values& options = {}) {
  return cells_of(read_text(file, options).table.columns().front());
}

std::string column_of(const Names& cells, const Values& options = {}) {
  return first_column_in(file_with(cells), options);
}

/// The first column, after each remedy in turn.
Names answers_to(const std::string& file) {
  const Refusal question = refusal_to_read(file);
  Names answers;
  for (const Remedy& remedy : question.remedies()) answers.push_back(first_column_in(file, remedy.changes));
  return answers;
}

}  // namespace

TEST_CASE("words for missing are blanks, unless they are values") {
  CHECK(column_of({"1.5", "NA", "#DIV/0!", "-", "null", " ", "inf", "None"}) == "number 1.5|||||||");
  CHECK(column_of({"mail", "NA", "None", "#N/A", "-"}) == "category mail||None||-");
  CHECK(column_of({"ZA", "NA", "BW"}) == "category ZA|NA|BW");
  CHECK(column_of({"EMEA", "NA", "APAC"}) == "category EMEA|NA|APAC");
  CHECK(column_of({"YES", "NA", "NO"}) == "category YES||NO");
  CHECK(column_of({"NA", "NA"}, {{"as-category", Names{"x"}}, {"keep-na", Names{"x"}}}) == "category NA|NA");
  CHECK(column_of({"2", "-999", "Refused"}, {{"missing", Names{"-999", "refused"}}}) == "number 2||");
}

TEST_CASE("codes that would lose digits stay text") {
  CHECK(column_of({"007", "7", "70"}) == "category 007|7|70");
  CHECK(column_of({"9007199254740993", "1"}) == "category 9007199254740993|1");
  CHECK(column_of({"+441632960001"}) == "category +441632960001");
  CHECK(column_of({"9007199254740991", "0"}) == "number 9007199254740991|0");
  CHECK(column_of({"05", "0.5"}) == "number 5|0.5");
}

TEST_CASE("spellings of one value are merged, but not those of identifiers") {
  const Names answers{"Yes", "yes ", "Yes", "NO", "no", "no"};
  const Source merged = read_text(file_with(answers));
  CHECK(cells_of(merged.table.column("x")) == "category Yes|Yes|Yes|no|no|no");
  CHECK_THAT(notes_of(merged), mentions("“Yes” and “yes ” are read as one value"));
  CHECK(column_of(answers, {{"keep-spellings", true}}) == "category Yes|yes |Yes|NO|no|no");
  CHECK(column_of({"été", "e\u0301te\u0301", "ÉTÉ"}) == "category été|été|été");
  CHECK(column_of({"North", "north.", "North", "No...", "No"}) == "category North|North|North|No...|No");
  CHECK(column_of({"paid ads", "paid\u00A0ads"}) == "category paid ads|paid ads");
  CHECK(column_of({"aB3x", "Ab3X", " aB3x"}) == "category aB3x|Ab3X|aB3x");
  CHECK(column_of({"a > B", "A > b", "a > B"}) == "category a > B|A > b|a > B");
  CHECK(first_column_in(file_with({"ab", "AB", "ab"}, ',', "userId")) == "category ab|AB|ab");
}

TEST_CASE("measurements with stray words are a question, and codes with them a category") {
  const std::string file = file_with({"1.5", "2.25", "about 3", "4"});
  CHECK_THAT(refusal_to_read(file).what(), mentions("data.csv") && mentions("“about 3” on line 4"));
  CHECK(answers_to(file) == Names{"number 1.5|2.25||4", "number 1.5|2.25||4", "category 1.5|2.25|about 3|4"});
  CHECK(answers_to(file_with({"2024-03-01", "soon", "2024-03-02"})).front() == "datetime 2024-03-01||2024-03-02");
  CHECK(answers_to(file_with({"$1.50", "€2"})) == Names{"number 1.5|2", "category $1.50|€2"});

  CHECK(column_of({"17463", "PC 175", "349909", "A/5 2", "237736", "PP 9", "11378"}).starts_with("category"));
  CHECK(first_column_in(file_with({"1", "2", "3", "4", "guest"}, ',', "user_id")) == "category 1|2|3|4|guest");

  const Source codes = read_text(file_with({"1", "2", "1", "7B"}));
  CHECK(cells_of(codes.table.column("x")) == "category 1|2|1|7B");
  CHECK_THAT(notes_of(codes), mentions("“7B” on line 5"));
}

TEST_CASE("the decimal mark comes from the column, then the file, then the user") {
  CHECK(first_column_in(file_with({"1.234", "5,5"}, ';')) == "number 1234|5.5");
  CHECK(table_in("a;b\n1.234;0,5\n") == "a: number 1234; b: number 0.5");
  CHECK(table_in("a;b\n1.234;0.5\n") == "a: number 1.234; b: number 0.5");
  CHECK(column_of({"1.234", "12"}) == "number 1.234|12");
  CHECK(column_of({"1,234", "12"}) == "number 1234|12");
  CHECK(answers_to(file_with({"1.234", "12"}, ';')) == Names{"number 1.234|12", "number 1234|12", "category 1.234|12"});
  CHECK(answers_to(file_with({"1.5", "2,5"}, ';')) == Names{"number 1.5|", "number |2.5", "category 1.5|2,5"});
}

TEST_CASE("the order of dates comes from the column, then the file, then the user") {
  CHECK(column_of({"03/04/2024", "13/04/2024"}) == "datetime 2024-04-03|2024-04-13");
  CHECK(column_of({"3/4/24", "4/13/24"}) == "datetime 2024-03-04|2024-04-13");
  CHECK(table_in("a,b\n03/04/2024,04/13/2024\n") == "a: datetime 2024-03-04; b: datetime 2024-04-13");
  CHECK(answers_to(file_with({"03/04/2024"})) ==
        Names{"datetime 2024-04-03", "datetime 2024-03-04", "category 03/04/2024"});
  CHECK(answers_to(file_with({"24-01-31"})) ==
        Names{"datetime 2031-01-24", "datetime 2024-01-31", "category 24-01-31"});
  CHECK(answers_to(file_with({"13/04/2024", "04/13/2024"})).front() == "datetime 2024-04-13|");
  CHECK(first_column_in(file_with({"20240301"}, ',', "event_date")) == "datetime 2024-03-01");
  CHECK(first_column_in(file_with({"45352"}, ',', "sold on")) == "datetime 2024-03-01");
  CHECK(column_of({"20240301"}) == "number 20240301");
  CHECK(column_of({"45352.5"}, {{"as-date", Names{"x"}}}) == "datetime 2024-03-01 12:00:00");
}

TEST_CASE("numbers that may be a spreadsheet's dates are noted, whatever their name") {
  Names days(10, "45352");
  CHECK_THAT(notes_of(read_text(file_with(days))), mentions("may be a spreadsheet's dates"));
  days.back() = "52000";
  CHECK(read_text(file_with(days)).notes.empty());
}

TEST_CASE("what was decided reads the file the same way again, and other files alike") {
  const std::string file = "Report\ncode;cost;day;empty\n007;1,5;13/04/2024;\n";
  const Source first = read_text(file);
  CHECK(table_in(file, first.decided) == cells_of(first.table));
  CHECK(table_in("Report\ncode;cost;day\n7;1,500;03/04/2024\n", first.decided) ==
        "code: category 7; cost: number 1.5; day: datetime 2024-04-03");
}

TEST_CASE("numbers of every length are read as the C library reads them") {
  Random random(5);
  Names cells;
  std::vector<double> numbers;
  for (int row = 0; row < 5'000; ++row) {
    const double scale = std::pow(10, random.below(8));
    cells.push_back(fmt::format("{:.{}f}", random.uniform(-scale, scale), random.below(8)));
    numbers.push_back(std::strtod(cells.back().c_str(), nullptr));
  }
  CHECK(std::ranges::equal(read_text(file_with(cells)).table.column("x").numbers(), numbers));
}

TEST_CASE("the last row of a long file has its say") {
  std::string text = "code,n,sparse,cost\n";
  for (int row = 0; row < 30'000; ++row) text += fmt::format("{},{},,{}\n", row % 7, row, row % 50);
  const Table table = read_text(text + "7B,007,2024-03-01,\"2,5\"\n").table;
  CHECK(cells_of(table.take(Rows{1, 30'000})) ==
        "code: category 1|7B; n: category 1|007; sparse: datetime |2024-03-01; cost: number 1|2.5");
  CHECK_THAT(refusal_to_read(text + "\n1,ask Bo,,1\n").what(), mentions("“ask Bo” on line 30003"));
}

TEST_CASE("ids with more digits than a double holds stay text, and quotients stay numbers") {
  CHECK(column_of({"987654321.1698765432", "5.1698765432"}) == "category 987654321.1698765432|5.1698765432");
  CHECK(column_of({"0.10000000000000000001", "0.10000000000000000002"}).starts_with("category"));
  CHECK(first_column_in(file_with({"7.12345678901234567891"}, ',', "trace_id")).starts_with("category"));
  CHECK(column_of({"9007199254740993", "0.5", "1", "2", "3", "4"}).starts_with("category"));

  CHECK(column_of({"33.3333333333333333", "2.5000000000000000"}) == "number 33.333333333333336|2.5");
  CHECK(column_of({"0.10000000000000001", "1234567.8899999999", "1.234567889999999898e+06"}) ==
        "number 0.1|1234567.89|1234567.89");
  CHECK(column_of({"987654321.1698765432"}, {{"as-number", Names{"x"}}}).starts_with("number"));
}

TEST_CASE("a dash is zero in a column of money, and otherwise missing") {
  CHECK(column_of({"£4.50", "£-", " £ -   ", "-", ""}) == "number 4.5|0|0|0|");
  CHECK(first_column_in(file_with({"4,50 €", "- €", "– €"}, ';')) == "number 4.5|0|0");
  CHECK(column_of({"$4.50", "-", "n/a"}) == "number 4.5|0|");
  CHECK(column_of({"1,200.00", "(30.00)", "–"}) == "number 1200|-30|0");
  CHECK(column_of({" 4.50 ", " -   "}) == "number 4.5|0");
  CHECK(first_column_in(file_with({"4.5", "-"}, ',', "Fees (EUR)")) == "number 4.5|0");
  CHECK_THAT(notes_of(read_text(file_with({"$4.50", "-"}))), mentions("accountant's zero"));

  CHECK(column_of({"4.5", "-"}) == "number 4.5|");
  CHECK(column_of({"4.5 kg", "-"}) == "number 4.5|");
  CHECK(column_of({"$4.50", "$0.00", "-"}) == "number 4.5|0|");
  CHECK(column_of({"$4.50", "-"}, {{"missing", Names{"-"}}}) == "number 4.5|");
}

TEST_CASE("long ids and accountants' zeros are seen in the last rows of a long file") {
  std::string text = "visitor_id,fee\n";
  for (int row = 0; row < 30'000; ++row) text += "1.5,$2\n";
  CHECK(cells_of(read_text(text + "987654321.1698765432,-\n").table.take(Rows{0, 30'000})) ==
        "visitor_id: category 1.5|987654321.1698765432; fee: number 2|0");
}

TEST_CASE("the errors of any spreadsheet are blanks") {
  CHECK(column_of({"1.5", "Err:502", "Err:511", "#NOM?", "#FIELD!"}) == "number 1.5||||");
  CHECK(column_of({"mail", "Err:504", "Err:5"}) == "category mail||Err:5");
}

TEST_CASE("an unusual space makes no other name or value, even where letter case does") {
  CHECK(table_in("store\u00A0id,n\nSan\u00A0Jose,1\nSan Jose,2\nSan\u202FJo\u00ADse,3\nsan jose,4\n\u2060,5\n") ==
        "store id: category San Jose|San Jose|San Jose|san jose|; n: number 1|2|3|4|5");
  CHECK(column_of({"a\u00A0b", "a b"}, {{"keep-spellings", true}}) == "category a\u00A0b|a b");
}

}  // namespace assay::test
