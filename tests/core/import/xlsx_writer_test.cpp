#include "core/import/xlsx_writer.h"

#include "tests/support/scratch.h"
#include "tests/support/zip.h"

namespace assay::test {

TEST_CASE("a workbook has typed numbers and dates, and text that is never a formula") {
  const Scratch scratch;
  constexpr double first_of_march_2024 = 1'709'251'200;
  const Table table({Column::of_texts("=name", {"=1+1", "007"}), Column::of_numbers("share", {0.125, blank}),
                     Column::of_times("day", {first_of_march_2024, -3e9})});
  const Worksheet sheet{"Shares", table, {NumberStyle::Plain, NumberStyle::Percent, NumberStyle::Date}};
  write_xlsx({&sheet, 1}, scratch.path("out.xlsx"));
  const auto files = unzipped(scratch.path("out.xlsx"));
  CHECK_THAT(files.at("xl/worksheets/sheet1.xml"),
             mentions("<t>=1+1</t>") && mentions("<t>007</t>") && mentions("<v>0.125</v>") &&
                 mentions("<v>45352</v>") && mentions("<t>1874-12-07") && !mentions("<f>") && !mentions("\"B3\""));
  CHECK_THAT(files.at("xl/styles.xml"), mentions("0.0%") && mentions("yyyy-mm-dd"));
}

TEST_CASE("sheets get names that Excel accepts") {
  const std::string essay(40, 'x');
  const std::vector<Worksheet> sheets = {{"a/b"}, {"A:B"}, {""}, {"History"}, {essay}, {essay}};
  CHECK(sheet_names(sheets) ==
        Names{"a b", "A B 2", "Sheet", "History 2", essay.substr(0, 31), essay.substr(0, 29) + " 2"});
}

TEST_CASE("a table is written as its name says, and one too long for a sheet is refused") {
  const Scratch scratch;
  const Table table({Column::of_numbers("n", {1})});
  write_table(table, scratch.path("a.csv"));
  write_table(table, scratch.path("a.XLSX"));
  CHECK(content_of(scratch.path("a.csv")) == "n\n1\n");
  CHECK(unzipped(scratch.path("a.XLSX")).contains("xl/workbook.xml"));

  const Table longer({Column::of_numbers("n", std::vector<double>(1'048'576))});
  CHECK_THAT(refusal_of([&] { write_table(longer, scratch.write("old.xlsx", "old")); }).what(), mentions("as CSV"));
  CHECK(content_of(scratch.path("old.xlsx")) == "old");
}

}  // namespace assay::test
