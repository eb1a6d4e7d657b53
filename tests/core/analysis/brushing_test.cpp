#include "core/analysis/brushing.h"

#include "core/analysis/row_ids.h"
#include "tests/support/catch.h"

namespace assay {
namespace {

RowMask brushed(const MarkIndex& index, const Brush& brush, std::size_t rows) {
  RowMask mask(rows);
  index.select(brush, mask);
  return mask;
}

TEST_CASE("A bin leads to its rows, and holds its lower edge") {
  const Figure figure{
      .plot = XyPlot{.series = {{.mark = Mark::DashedLine, .x = {0, 6}}, {.mark = Mark::Columns, .x = {1, 3, 5}}}}};
  const MarkIndex index(figure, {.rows = {0, 1, 2, 3, 5}, .across = {0, 2, 3.9, 4, blank}});
  CHECK(brushed(index, {{{3, 1}}}, 6) == RowMask{0, 1, 1, 0, 0, 0});
  const MarkShares shares = index.shares({1, 1, 0, 0, 1, 1});
  CHECK(shares.of({1}) == 1);
  CHECK(shares.of({3}) == 0.5);
  CHECK(shares.of({5}) == 0);
}

TEST_CASE("A cell or a stacked bar leads only to the rows of its own series") {
  const RowPlaces places{.rows = {0, 1, 2, 3}, .across = {0, 1, 1, 7}, .within = {1, 0, 1, 1}};
  const Plot plot =
      GENERATE(Plot(HeatMap{{"yes", "no"}, {"a", "b"}}), Plot(BarPlot{{"a", "b"}, {}, {{"yes"}, {"no"}}}));
  const MarkIndex index({.plot = plot}, places);
  CHECK(brushed(index, {{{1, 1}}}, 4) == RowMask{0, 0, 1, 0});
  CHECK(brushed(index, {{{7, 1}}}, 4) == RowMask{0, 0, 0, 0});
}

TEST_CASE("A drag over a sampled cloud takes the rows that are not drawn too") {
  const Figure figure{.plot = CloudPlot{.xs = {1, 9}, .ys = {1, 9}, .rows = {0, 3}}};
  const Brush drag{{{0}}, PlotRegion{0, 5, 0, 5}};
  CHECK(brushed(MarkIndex(figure, {}), drag, 4) == RowMask{1, 0, 0, 0});
  const MarkIndex whole(figure, {.rows = {0, 1, 2, 3}, .across = {1, 2, 3, 9}, .heights = {1, 6, 4, 9}});
  CHECK(brushed(whole, drag, 4) == RowMask{1, 0, 1, 0});
  CHECK(brushed(whole, {{{1}}}, 4) == RowMask{0, 0, 0, 1});
}

TEST_CASE("A row is called by the column that tells all rows apart") {
  const Column pay = Column::of_numbers("pay", {510, 320, 770});
  const Column town = Column::of_texts("town", {"Ayr", "Ely", "Ayr"});
  const Table table({town, pay, Column::of_texts("ref", {"k7", "k2", "k9"})});
  CHECK(row_in_words(id_column(table), 1) == "ref k2");
  CHECK(row_in_words(id_column(Table({town, pay})), 1) == "Row 2");
}

}  // namespace
}  // namespace assay
