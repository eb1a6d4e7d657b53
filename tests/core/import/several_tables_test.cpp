#include "core/import/csv/csv_sheet.h"
#include "core/import/preview.h"
#include "tests/core/import/support.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

/// The table that each answer gives, but for the last, which is that they are all one.
Names tables_offered(const std::string& file) {
  const Refusal question = refusal_to_read(file);
  REQUIRE(question.setting() == "table");
  Names tables;
  for (const Remedy& remedy : question.remedies()) {
    if (remedy.changes.contains("table")) tables.push_back(remedy.label + " = " + table_in(file, remedy.changes));
  }
  return tables;
}

}  // namespace

TEST_CASE("the tables of one file are offered, whatever their widths") {
  CHECK(tables_offered("# Visits, by source\n\nSource,Users,Share\nAds,700,70%\nWeb,300,30%\n,\"1,000\",100%\n\n"
                       "Week,Users\n2024-05-06,400\n2024-05-13,600\n,\"1,000\"\n") ==
        Names{"Source = Source: category Ads|Web; Users: number 700|300; Share: number 0.7|0.3",
              "Week = Week: datetime 2024-05-06|2024-05-13; Users: number 400|600"});
  CHECK(tables_offered("shop;sold\r\nA;1,5\r\nB;2\r\n;\r\nStock;\r\nitem;left;cost\r\nnail;4;0,5\r\n") ==
        Names{"shop = shop: category A|B; sold: number 1.5|2",
              "item = item: category nail; left: number 4; cost: number 0.5"});
  CHECK(tables_offered("Day,Users\n0,5\n1,6\n# from May 6, 2024\nDay,Sales\n0,7\n1,8\n") ==
        Names{"Day, Users = Day: number 0|1; Users: number 5|6", "Day, Sales = Day: number 0|1; Sales: number 7|8"});
  for (const char* between : {"By device\n", "\nBy device\n\n"}) {
    CHECK(tables_offered("k,n\na,1\nb,2\n"s + between + "device,m\npc,3\n") ==
          Names{"k = k: category a|b; n: number 1|2", "device = device: category pc; m: number 3"});
  }
  CHECK(tables_offered("k,n\na,1\nb,2\nc,\n\ndevice,m\npc,3\n").at(0) == "k = k: category a|b|c; n: number 1|2|");
  CHECK(tables_offered("a,b,c\n1,2,3\n4,5,6\n\ncode,meaning\nx,sold\ny,lost\n").size() == 2);
}

TEST_CASE("a table is chosen by name or place, and messages count the file's lines") {
  const std::string file = "a,b\n1,2\n3,4\n\nc,d\n5.5,6\n7.5,8\nsoon,9\n2.5,1\n";
  CHECK(table_in(file, {{"table", "A"s}}) == "a: number 1|3; b: number 2|4");
  CHECK_THAT(refusal_to_read(file, {{"table", "2"s}}).what(), mentions("“soon” on line 8"));
  CHECK_THAT(refusal_to_read(file, {{"table", "e"s}}).what(),
             mentions("none is named “e”") && mentions("“c” on line 5"));
  CHECK(read_text(file, {{"header-line", 5.0}, {"as-number", Names{"c"}}}).table.rows() == 4);
  CHECK(read_text(file, {{"one-table", true}, {"as-category", Names{"a", "b"}}}).table.rows() == 7);

  const Scratch scratch;
  const auto path = scratch.write("two.csv", file);
  CHECK(cells_of(SourceCells(path, {{"table", "c"s}}).as_typed().column("d")) == "category 6|8|9|1");
  const Preview preview = preview_file(path);
  CHECK(preview.tables == Names{"a", "c"});
  CHECK(preview.source.table.names() == Names{"a", "b"});
  CHECK(preview.questions.at(0).setting() == "table");
}

TEST_CASE("a table is found far down a file, in any encoding") {
  std::string file = "caf\xE9,n\n";
  for (int row = 0; row < 50'000; ++row) file += "cr\xE8me,1\n";
  file += "\nth\xE9,m\nvert,2\nnoir,3\n";
  const Values western{{"encoding", "WINDOWS-1252"s}};
  CHECK_THAT(refusal_to_read(file, western).what(), mentions("“thé” on line 50003"));
  CHECK(table_in(file, changed(western, {{"table", "thé"s}})) == "thé: category vert|noir; m: number 2|3");
  CHECK(read_text(file, changed(western, {{"table", "café"s}})).table.rows() == 50'000);
}

TEST_CASE("gaps, details and repeated headers do not make another table") {
  for (const char* file :
       {"k,n\na,1\nb,2\n\nc,2000\nd,4\n", "k,n\na,1\nb,2\n\nk,n\nc,3\nd,4\n", "k,n\n\na,1\n\nb,2\n\nc,3\n\nd,4\n",
        "k,n\na,1\nb,2\n\nc,NA\nd,4\n", "Report,Sales\nYear,2024\nRows,4\n\nk,n,m\na,1,1\nb,2,1\nc,3,1\nd,4,1\n",
        "k,w,v\na,x,p\nb,y,q\n\nc,z,r\nd,u,s\n", "k,n\na,1\nb,2\nc,3\nd,4\n\nTotal,10\nChecked\n"}) {
    INFO(file);
    CHECK(read_text(file).table.rows() == 4);
  }
}

TEST_CASE("a large file is searched for other tables only if something breaks its rows") {
  struct CountingSheet : reading::CsvSheet {
    using CsvSheet::CsvSheet;

    struct Counting : reading::BlockStream {
      std::unique_ptr<BlockStream> inner;
      std::size_t* endings = nullptr;

      bool has_ended() const override { return inner->has_ended(); }
      void split(reading::Block& block) const override { inner->split(block); }
      void read(reading::Block& block) override {
        inner->read(block);
        *endings += block.is_last ? 1 : 0;
      }
    };

    std::unique_ptr<reading::BlockStream> rows(const reading::Region& region, std::size_t columns) const override {
      auto stream = std::make_unique<Counting>();
      stream->inner = CsvSheet::rows(region, columns);
      stream->endings = &passes;
      return stream;
    }

    mutable std::size_t passes = 0;
  };
  const auto passes_over = [](const std::string& ending) {
    std::string text = "id,amount\n";
    for (int row = 0; row < 130'000; ++row) text += fmt::format("{},{}.25\n", row, row % 997);
    text += ending;
    const CountingSheet sheet({"large.csv", text, "UTF-8", true}, ',', 0, {});
    reading::read_sheet(sheet, {}, {});
    return sheet.passes;
  };
  CHECK(passes_over(",\n,\n") == 1);
  CHECK(passes_over("7,pending\n8,1\n") == 1);
  CHECK(passes_over(",\n7,2\n8,1\n") == 2);
}

}  // namespace assay::test
