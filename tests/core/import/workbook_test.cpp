#include <ranges>

#include "core/base/random.h"
#include "core/import/workbook/cell_text.h"
#include "tests/core/import/packing.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

/// Saved by LibreOffice from one spreadsheet. Those named 1904 count their dates from that year.
const Names saved_workbooks = {"shops.xlsx", "shops-1904.xlsx", "shops.xls", "shops-1904.xls", "shops.ods"};

std::string relationships_xml(const Members& targets) {
  std::string xml = "<Relationships>";
  for (const auto& [type, target] : targets) {
    xml += fmt::format(R"(<Relationship Id="{0}" Type="x/{0}" Target="{1}"/>)", type, target);
  }
  return xml + "</Relationships>";
}

/// Rows of cells between bars. A cell is a number, a formula without its result, or text.
std::string sheet_data(const Names& rows) {
  std::string xml = "<sheetData>";
  for (const std::string& row : rows) {
    xml += "<row>";
    for (const auto piece : std::views::split(row, '|')) {
      const std::string cell(piece.begin(), piece.end());
      if (cell.starts_with('=')) {
        xml += "<c><f>" + cell + "</f><v/></c>";
      } else {
        xml += fmt::format(fmt::runtime(reading::written_number(cell) ? "<c><v>{}</v></c>"
                                                                      : R"(<c t="inlineStr"><is><t>{}</t></is></c>)"),
                           cell);
      }
    }
    xml += "</row>";
  }
  return xml + "</sheetData>";
}

Source read_xlsx(const Names& rows, const Values& options = {}, const std::string& table = "") {
  Members members = {{"_rels/.rels", relationships_xml({{"officeDocument", "/xl/book.xml"}})},
                     {"xl/book.xml", R"(<workbook><sheet name="Data" r:id="worksheet"/></workbook>)"},
                     {"xl/_rels/book.xml.rels", relationships_xml({{"worksheet", "s/one.xml"}})},
                     {"xl/s/one.xml", "<worksheet>" + sheet_data(rows) + "</worksheet>"}};
  if (!table.empty())
    append(members, {{"xl/s/_rels/one.xml.rels", relationships_xml({{"table", "../t.xml"}})}, {"xl/t.xml", table}});
  const Scratch scratch;
  return read_by(reading::workbook_reader(), scratch.write("book.xlsx", packed_as("a.zip", members)), options);
}

}  // namespace

TEST_CASE("every kind of workbook gives the same table") {
  const std::string path = "tests/data/" + GENERATE(from_range(saved_workbooks));
  INFO(path);
  const Refusal question = refusal_of([&] { read_by(reading::workbook_reader(), path); });
  CHECK_THAT(question.what(), mentions("“Sales” and “Notes”"));
  CHECK(cells_of(read_by(reading::workbook_reader(), path, question.remedies().at(0).changes).table) ==
        table_in("Region,Sold,Share,Weight,Units,Each,Label,Open,Postcode\n"
                 "Nörth & co,2024-02-29 09:30,0.125,1.234,4,0.3085,n4,TRUE,01234\n"
                 "Nörth & co,2024-03-01 00:00,0.5,2.5,0,,n0,FALSE,20500\n"
                 "Süd 東,1999-12-31 23:59:59,0.375,-3.125,2,-1.5625,n2,TRUE,00501\n"));
  // So much text runs over several records of an .xls file.
  const Table notes = read_by(reading::workbook_reader(), path, {{"table", "notes"s}}).table;
  REQUIRE(notes.rows() == 120);
  for (std::size_t row = 0; row < notes.rows(); ++row) {
    CHECK(notes.column("text").text(row) ==
          fmt::format("{} line {}", fmt::join(Names(40, row % 2 == 1 ? "é" : "語"), ""), row));
  }
}

TEST_CASE("a number's format says whether it is a date") {
  const auto shown = [](double number, const char* code) {
    return reading::cell_text(number, reading::format_of_code(code));
  };
  CHECK(shown(45351, "[$-409]mmm\\-yy;@") == "2024-02-29");
  CHECK(shown(59, "d/m/yyyy") == "1900-02-28");
  CHECK(shown(61, "d/m/yyyy") == "1900-03-01");
  CHECK(shown(45351.479166666664, "h:mm") == "2024-02-29T11:30:00");
  CHECK(shown(0.75, "h:mm AM/PM") == "18:00:00");
  CHECK(shown(1.5, "[h]:mm") == "36:00:00");
  for (const char* code : {"General", "0 \"days\"", "[Red]#,##0_);(#,##0)", "0.00E+00", "0\\ \\m", "[$DKK] 0", "@"}) {
    CHECK(shown(45351, code) == "45351");
  }
}

TEST_CASE("a stored number is never read by a decimal mark, nor settles that of text") {
  CHECK(cells_of(read_xlsx({"a|b", "1.234|2,5", "3,75|1,125"}).table) == "a: number 1.234|3.75; b: number 2.5|1.125");
  CHECK(refusal_of([] { read_xlsx({"a|b", "1.5|1,250", "2.25|3,500"}); }).setting() == "decimal-mark");
  CHECK(cells_of(
            read_xlsx({"a|b", "0.30000000000000004|x", "1e-7|y"}, {{"as-category", Names{"a"}}}).table.column("a")) ==
        "category 0.3|1e-07");
}

TEST_CASE("a sheet's named table is read without what lies round it, and with rows typed below it") {
  const Names rows = {"See|also|our|notes", "shop|sold|cost", "a|1|2", "b|3|4", "c|5|6", "and|", "|so|on"};
  const std::string table = R"(<table displayName="Shops" ref="A2:C4"/>)";
  CHECK(cells_of(read_xlsx(rows, {}, table).table.column("sold")) == "number 1|3|5");
  CHECK(cells_of(read_xlsx(rows, {{"table", "Shops"s}}, table).table.column("sold")) == "number 1|3");
}

TEST_CASE("a sheet of remarks is passed over") {
  const std::string cell = R"(<table-cell value-type="string"><p>a<s/>b</p></table-cell>)";
  const std::string content = fmt::format(
      R"(<a><table name="Cover"><table-row>{0}</table-row></table><table name="Data"><table-row>{0}</table-row>
         <table-row number-rows-repeated="2"><table-cell value-type="percentage" value="0.5"/></table-row></table></a>)",
      cell);
  const Scratch scratch;
  const Source source =
      read_by(reading::workbook_reader(),
              scratch.write("a.ods", packed_as("a.zip", {{"mimetype", "spreadsheet"}, {"content.xml", content}})));
  CHECK(cells_of(source.table) == "a b: number 0.5|0.5");
  CHECK_THAT(notes_of(source), mentions("“Cover”"));
}

TEST_CASE("several tables on one sheet are named under it") {
  const Names rows = {"shop|sold", "a|1", "b|3", "c|4", "", "month|visits|calls", "May|7|8", "June|9|10"};
  const Values answer = refusal_of([&] { read_xlsx(rows); }).remedies().at(1).changes;
  CHECK(answer == Values{{"table", "Data/month"s}});
  CHECK(read_xlsx(rows, answer).table.names() == Names{"month", "visits", "calls"});
}

TEST_CASE("a formula that was never calculated is refused, unless it is a total") {
  CHECK_THAT(refusal_of([] { read_xlsx({"a|b", "1|=A2*2", "2|=A3*2"}); }).what(),
             mentions("line 2") && mentions("never calculated"));
  CHECK(read_xlsx({"a|b", "x|1", "y|2", "Total|=SUM(B2:B3)"}).table.rows() == 2);
}

TEST_CASE("an encrypted workbook is refused as such") {
  const Scratch scratch;
  std::string locked = bytes_of("tests/data/shops.xls");
  locked.replace(locked.find("W\0o\0r\0k\0b\0"s), 30, "E\0n\0c\0r\0y\0p\0t\0i\0o\0n\0I\0n\0f\0o\0\0\0"s);
  const std::string ods = packed_as(
      "a.zip",
      {{"mimetype", "spreadsheet"}, {"content.xml", "?"}, {"META-INF/manifest.xml", "<m><m:encryption-data/></m>"}});
  for (const std::string& bytes : {locked, ods}) {
    CHECK_THAT(refusal_of([&] { read_by(reading::workbook_reader(), scratch.write("b", bytes)); }).what(),
               mentions("encrypted"));
  }
}

TEST_CASE("a sheet whose repeats would fill the memory is refused before they are made") {
  const Scratch scratch;
  const std::string ods = packed_as(
      "a.zip",
      {{"mimetype", "spreadsheet"}, {"content.xml", R"(<table name="A"><table-row number-rows-repeated="100000000">
      <table-cell value-type="float" value="1" number-columns-repeated="16000"/></table-row></table>)"}});
  CHECK_THAT(refusal_of([&] { read_by(reading::workbook_reader(), scratch.write("a.ods", ods)); }).what(),
             mentions("memory"));
}

TEST_CASE("a damaged workbook is read or refused, and nothing worse") {
  const Scratch scratch;
  const std::string whole = bytes_of("tests/data/"s + GENERATE("shops.xls", "shops.xlsx"));
  const auto read = [&](const std::string& bytes) {
    reading::read_with(reading::workbook_reader(), {scratch.write("b", bytes), {{"table", "Sales"s}}});
  };
  CHECK_THAT(refusal_of([&] { read(whole.substr(0, whole.size() / 2)); }).what(), mentions("cut off"));
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 100; ++trial) {
    std::string bytes = whole;
    for (int flip = 0; flip < 20; ++flip) bytes[8 + random.below(bytes.size() - 8)] = static_cast<char>(random());
    try {
      read(bytes);
    } catch (const Refusal&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

}  // namespace assay::test
