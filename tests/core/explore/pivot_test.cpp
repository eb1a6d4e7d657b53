#include "core/analysis/pools_groups.h"
#include "core/base/random.h"
#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

/// Each line as it reads, with its cells parted by bars.
Names lines_of_pivot(const Findings& findings) {
  const Listing& listing = findings.sections.at(0).listings.at(0);
  Names titles;
  for (const Heading& heading : listing.headings) titles.push_back(heading.title);
  Names lines{joined(titles, "|")};
  for (const std::vector<Cell>& row : listing.rows) {
    Names cells;
    for (const Cell& cell : row) cells.push_back(in_words(cell, listing.headings.at(cells.size()).style));
    lines.push_back(joined(cells, "|"));
  }
  return lines;
}

Names pivot_lines(const Table& table, const Values& settings) { return lines_of_pivot(pivot_of(table, settings)); }

Values shops_against_payment(const Values& more) {
  return changed({{"rows", Names{"shop"}}, {"columns", Names{"paid"}}, {"sort", "own"}}, more);
}

}  // namespace

TEST_CASE("a pivot has totals, and percentages of its rows or its columns") {
  CHECK(pivot_lines(shop_sales(), shops_against_payment({})) ==
        Names{"shop|card|cash|Total", "Bath|1|2|3", "Hull|1|–|1", "York|3|1|4", "Total|5|3|8"});
  const Names of_rows = pivot_lines(shop_sales(), shops_against_payment({{"percent", "row"}}));
  CHECK(of_rows.at(3) == "York|75.0%|25.0%|100%|4");
  CHECK(of_rows.at(4) == "Total|62.5%|37.5%|100%|8");
  const Names of_columns =
      pivot_lines(shop_sales(), shops_against_payment({{"percent", "column"}, {"values", Names{"amount"}}}));
  CHECK(of_columns.at(3) == "York|42.1%|64.0%|50.8%|3");  // 40 of 95, 40 of 62.5 and 80 of 157.5
  CHECK(of_columns.at(4) == "Total|100%|100%|100%|7");
}

TEST_CASE("no total of a pooled pivot gives a small group away") {
  const auto pooled = [](const Values& settings, std::size_t least_rows = 2) {
    const ResultPointer result = run_analysis(pivot_kind(), shop_sales(), settings);
    return dynamic_cast<const PoolsGroups&>(*result).pooled_findings({}, {}, least_rows);
  };
  const Findings by_shop = pooled({{"rows", Names{"shop"}}, {"values", Names{"amount"}}, {"statistic", "sum"}});
  CHECK(lines_of_pivot(by_shop).back() == "Total|–");
  CHECK_THAT(by_shop.headline, mentions("York") && !mentions("157.5"));

  const Findings crossed = pooled(shops_against_payment({}));
  CHECK(lines_of_pivot(crossed) ==
        Names{"shop|card|cash|Total", "Bath|–|2|–", "(small group 1)|–|–|–", "York|3|–|–", "Total|–|–|–"});
  CHECK(crossed.summary.empty());

  const Findings shares = pooled({{"rows", Names{"shop"}}, {"percent", "column"}});
  CHECK_THAT(lines_of_pivot(shares).front(), !mentions("|Rows"));
  CHECK(pooled({{"rows", Names{"shop"}}}, 4).headline == "Rows by shop, without the smallest groups.");
}

TEST_CASE("a total of medians is the median of its rows") {
  const Names lines =
      pivot_lines(shop_sales(), shops_against_payment({{"values", Names{"amount"}}, {"statistic", "median"}}));
  CHECK(lines.at(3) == "York|20|40|30|3");
  CHECK(lines.at(4) == "Total|20|20|20|7");
}

TEST_CASE("rows nest, and several values stand side by side") {
  const Values settings{{"rows", Names{"sold", "paid"}},
                        {"values", Names{"amount", "shop"}},
                        {"grain", "year"},
                        {"statistic", "distinct"}};
  CHECK(pivot_lines(shop_sales(), settings) == Names{"sold|paid|Count of different amount|Count of different shop|Rows",
                                                     "2023|card|2|1|2", "2023|cash|2|2|2", "2024|card|2|3|2",
                                                     "2024|cash|1|1|1", "Total||7|3|7"});
  const Table numbers = run_analysis(explore::pivot_kind(), shop_sales(), settings)->exported("numbers", {}, {}, {});
  CHECK(numbers.column("paid").text(3) == "cash");
  CHECK(numbers.column("Count of different shop").numbers()[2] == 3);
}

TEST_CASE("a link is put in words, and shaded where it lies") {
  const Table table({texts_by_row("plan", 200, [](int row) { return row < 100 ? "basic" : "plus"; }),
                     texts_by_row("kept", 200, [](int row) { return row < 30 || row >= 130 ? "stay" : "go"; })});
  const Findings findings =
      pivot_of(table, {{"rows", Names{"plan"}}, {"columns", Names{"kept"}}, {"shading", "expected"}});
  CHECK(findings.headline == "plan and kept have a moderate link, which is more than chance (p < 0.001).");
  CHECK(findings.summary == Names{"kept is “go” in 70.0% of the rows for “basic”, against 50.0% of all rows."});
  CHECK(findings.sections.at(0).listings.at(0).shades.at(0) == std::vector<float>{0, 1, -1, 0});
}

TEST_CASE("the headline warns of a sum of totals that a join has repeated, and not of a sum of prices") {
  const Table lines({numbers_by_row("order no", 60, [](int row) { return row / 3; }),
                     numbers_by_row("item id", 60, [](int row) { return row % 7; }),
                     numbers_by_row("order total", 60, [](int row) { return 10 + row / 3 * 4; }),
                     numbers_by_row("price", 60, [](int row) { return 2 + row % 7; }),
                     numbers_by_row("quantity", 60, [](int) { return 1; })});
  const auto headline = [&](const std::string& column) {
    return pivot_of(lines, {{"values", Names{column}}, {"statistic", "sum"}}).headline;
  };
  CHECK(headline("order total").ends_with("several times: order total is repeated on every row of each order no."));
  CHECK(headline("price").starts_with("Sum of price is"));
  CHECK(headline("quantity") == "Sum of quantity is 60 over all rows.");
}

TEST_CASE("a cell of the pivot's heat map leads to its rows") {
  const Table sales = shop_sales();
  const ResultPointer result =
      run_analysis(explore::pivot_kind(), sales, shops_against_payment({{"sort", "smallest"}}));
  const auto map = std::get<HeatMap>(result->findings(sales, {}).sections.at(1).figures.at(0).plot);
  const RowPlaces places = result->places("cells", sales, {});
  REQUIRE(places.rows == all_rows(8));
  for (const Row row : places.rows) {
    CHECK(map.row_names.at(places.within[row]) == sales.column("shop").text(row));
    CHECK(map.column_names.at(static_cast<std::size_t>(places.across[row])) == sales.column("paid").text(row));
  }
}

TEST_CASE("a person's many rows do not make a chance link look real") {
  int links = 0;
  int differences = 0;
  constexpr int trials = 100;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    const auto trait = [&](int row, std::uint64_t which) {
      return Random(seed, 4 * static_cast<std::uint64_t>(row / 8) + which);
    };
    Random noise(seed, 9'999);
    const Table visits(
        {numbers_by_row("patient_id", 640, [](int row) { return row / 8; }),
         texts_by_row("ward", 640, [&](int row) { return Names{"a", "b", "c"}[trait(row, 0).below(3)]; }),
         texts_by_row("meal", 640,
                      [&](int row) {
                        return Names{"p", "q", "r"}[noise.chance(0.8) ? trait(row, 1).below(3) : noise.below(3)];
                      }),
         numbers_by_row("pulse", 640, [&](int row) { return trait(row, 2).normal() + noise.normal(); })});
    const auto tests_of = [&](const Values& more) {
      return run_analysis(explore::pivot_kind(), visits, changed({{"rows", Names{"ward"}}}, more))
          ->summary()["values"][0];
    };
    links += static_cast<int>(tests_of({{"columns", Names{"meal"}}})["association"]["p_value"] < 0.05);
    differences += static_cast<int>(tests_of({{"values", Names{"pulse"}}})["differences"]["ward"]["p_value"] < 0.05);
  }
  CHECK(links <= 11);
  CHECK(differences <= 11);
  CHECK(links + differences >= 2);
}

TEST_CASE("a sum of nothing but blanks is blank, and has no percentages") {
  const Table table({Column::of_texts("item", {"a", "a", "b"}), Column::of_texts("paid", {"card", "cash", "card"}),
                     Column::of_numbers("sales", {blank, blank, 5})});
  const Values settings{{"rows", Names{"item"}}, {"values", Names{"sales"}}, {"sort", "own"}};
  CHECK(pivot_of(table, settings).headline == "Sum of sales is 5 over all rows.");
  CHECK(pivot_lines(table, changed(settings, {{"columns", Names{"paid"}}, {"percent", "row"}})).at(1) == "a|–|–|–|–");
}

TEST_CASE("a level that no row has is not swapped for another") {
  const std::string note = "No row has “cheque” in “paid”.";
  const Findings chart = chart_of(shop_sales(), {{"x", "shop"}, {"y", "paid"}, {"level", "cheque"}});
  CHECK(chart.headline == "Share where paid is cheque is 0% for each shop.");
  CHECK(contains(chart.notes, note));
  CHECK(contains(pivot_of(shop_sales(), {{"values", Names{"paid"}}, {"level", "cheque"}}).notes, note));
  CHECK(pivot_of(shop_sales(), {{"values", Names{"paid", "shop"}}, {"level", "York"}}).notes.empty());
}

TEST_CASE("a pivot notes the blanks of every value") {
  CHECK(contains(pivot_of(shop_sales(), {{"values", Names{"paid", "amount"}}}).notes,
                 "“amount” is blank in 1 row, which is left out."));
}

}  // namespace assay::test
