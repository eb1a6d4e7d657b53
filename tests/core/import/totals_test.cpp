#include "core/base/random.h"
#include "tests/core/import/support.h"

namespace assay::test {
namespace {

const std::string regions = "region,sales\nEast,1\nEast,2\nEast total,3\nWest,4\nWest,6\nWest total,10\n";

}  // namespace

TEST_CASE("a total is known by its sums, even of zeros or without a label") {
  CHECK(read_text("page,sales\n/a,0\n/b,0\nTotal,0\n").table.rows() == 2);
  CHECK(read_text("page,views\n/a,1\n/b,2\n/c,4\n,7\n").table.rows() == 3);
  CHECK(read_text("page,views\n/a,1\n/b,2\n/c,4\nNA,7\n").table.rows() == 4);
  CHECK(read_text("page,views\n/a,1\n/b,2\n/c,4\n,8\n").table.rows() == 4);
}

TEST_CASE("subtotals are left out, however they are labelled and nested") {
  const std::string files[] = {
      regions,
      regions + "Grand total,13\n",
      regions + ",13\n",
      "region,sales\nEast,1\nEast,2\nSubtotal,3\n\nWest,4\nWest,6\nSubtotal,10\n\nTotal,13",
      "region,sales\nEast,1\nEast,2\nTotal East,3\nWest,4\nWest,6\nTotal West,10\nTotal,13\n",
      "region,sales\nEast,1\nEast,2\nSub-total:,3\nWest,4\nWest,6\n",
      "region,sales\nEast,1\nA total,1\nEast,2\nB total,2\nEast total,3\nWest,4\nWest,6\nWest total,10\n"};
  for (const std::string& file : files) {
    INFO(file);
    CHECK(table_in(file) == "region: category East|East|West|West; sales: number 1|2|4|6");
  }
  CHECK_THAT(notes_of(read_text(regions)),
             mentions("2 rows of subtotals are left out (the first is “East total” on line 4)"));
  CHECK(read_text(regions, {{"keep-total", true}}).table.rows() == 6);
}

TEST_CASE("labels of subtotals do not change a column's type, wherever the chunks end") {
  const Scratch scratch;
  const auto path =
      scratch.write("data.csv",
                    "day,note,n,mean\r\n2024-01-01,\"a\r\nb\",1,5\r\n2024-01-02,c,2,7\r\nJan total,,3,6\r\n"
                    "2024-02-01,c,4,1\r\n2024-02-02,c,5,3\r\nFeb total,,9,2\r\n");
  for (std::size_t bytes = 1; bytes < 150; ++bytes) {
    const Table table = read_in_chunks(path, {bytes, 0}).source.table;
    REQUIRE(cells_of(table.column("day")) == "datetime 2024-01-01|2024-01-02|2024-02-01|2024-02-02");
  }
}

TEST_CASE("rows labelled like subtotals stay, with a note, unless their sums are beyond chance") {
  const Source by_chance = read_text("film,seen\nUp,1\nJaws,1\nTotal Recall,2\nHeat,5\n");
  CHECK(by_chance.table.rows() == 4);
  CHECK_THAT(notes_of(by_chance), mentions("Line 4 (“Total Recall”) is read as data"));

  const Source above = read_text("sex,n\nx,1\nTotal,9\nMale,4\nFemale,5\nTotal,7\nMale,3\nFemale,4\n");
  CHECK(above.table.rows() == 7);
  CHECK_THAT(notes_of(above), mentions("2 rows labelled like totals are read as data"));

  CHECK(read_text("plan,left\nA,1\nB,0\nTotal care,1\nA,0\nB,1\nTotal care,1\nA,0\n").table.rows() == 7);
}

TEST_CASE("a value named Total costs no rows, even beside counts that are mostly zero") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::string text = "loss,claims\nPartial,1\n";
    for (int row = 0; row < 500; ++row) {
      const char* loss = random.chance(0.3) ? "Total" : "Partial";
      text += fmt::format("{},{}\n", loss, random.chance(0.1) ? 1 + random.below(2) : 0);
    }
    REQUIRE(read_text(text + "Partial,0\n").table.rows() == 502);
  }
}

TEST_CASE("choosing a column's type does not change which rows there are") {
  const Scratch scratch;
  const Values as_text{{"as-category", Names{"sales"}}};
  for (const std::string& file :
       Names{regions, "region,sales\nN,1\nE,2\nS,4\nW,6\nTotal,13\n", "region,sales\nN,1\nE,2\nS,4\nW,6\n,13\n"}) {
    INFO(file);
    CHECK(cells_of(read_text(file, as_text).table.column("sales")) == "category 1|2|4|6");
    CHECK(SourceCells(scratch.write("data.csv", file)).as_typed().rows() == 4);
  }
  CHECK(table_in("a,b\nw,1.5\nx,tbc\ny,2\nz,3\nTotal,6.5\n", {{"as-number", Names{"b"}}}) ==
        "a: category w|x|y|z; b: number 1.5||2|3");
}

}  // namespace assay::test
