#include "core/analysis/pools_groups.h"
#include "core/base/random.h"
#include "core/base/refusal.h"
#include "core/explore/chart/plan.h"
#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

using Numbers = std::vector<double>;

Table simulated_members() {
  constexpr int rows = 600;
  Random random(3);
  return Table(
      {numbers_by_row("height", rows, [&](int) { return random.normal(170, 9); }),
       numbers_by_row("weight", rows, [&](int row) { return row % 50 == 0 ? blank : random.normal(70, 9); }),
       texts_by_row("left", rows, [&](int) { return random.chance(0.3) ? "yes" : "no"; }),
       texts_by_row("club", rows, [&](int) { return Names{"oak", "elm", "ash", ""}[random.below(4)]; }),
       texts_by_row("town", rows, [&](int) { return std::string(1, static_cast<char>('a' + random.below(26))); }),
       numbers_by_row("coach id", rows, [&](int) { return static_cast<double>(random.below(90)); }),
       Column::of_times("joined", [&] {
         Numbers times(rows);
         for (double& time : times)
           time = midnight_of(2021, 1, 1) + 86'400.0 * static_cast<double>(random.below(1'095));
         return times;
       }())});
}

/// The rows that places() puts on each mark of a series.
Numbers rows_by_mark(const RowPlaces& places, const Numbers& marks, std::uint32_t series) {
  Numbers counts(marks.size());
  for (std::size_t i = 0; i < places.rows.size(); ++i) {
    if (places.within.empty() || places.within[i] == series)
      ++counts.at(static_cast<std::size_t>(std::ranges::find(marks, places.across[i]) - marks.begin()));
  }
  return counts;
}

Numbers first_indices(std::size_t count) {
  const Rows indices = all_rows(count);
  return {indices.begin(), indices.end()};
}

}  // namespace

using namespace explore;

TEST_CASE("an amount is added up by month and colour, and a month without rows is zero") {
  const Findings findings =
      chart_of(shop_sales(), {{"x", "sold"}, {"y", "amount"}, {"colour", "shop"}, {"grain", "month"}});
  const auto bars = plot_in<BarPlot>(findings);
  CHECK(bars.layout == BarLayout::Stacked);
  CHECK(bars.categories == Names{"Nov 2023", "Dec 2023", "Jan 2024", "Feb 2024"});
  CHECK(bars.series.at(0).name == "Bath");
  CHECK(bars.series.at(0).values == Numbers{20, 0, 0, 52.5});
  Numbers york = bars.series.at(2).values;
  CHECK(is_blank(york.at(3)));  // its only sale that month has no amount
  york.pop_back();
  CHECK(york == Numbers{10, 70, 0});
  CHECK(findings.headline == "Overall, the sum of amount is highest in Dec 2023, at 70.00, and is 57.50 in Feb 2024.");
  CHECK(contains(findings.notes, "“amount” is blank in 1 row, which is left out."));
}

TEST_CASE("each statistic has its value worked by hand") {
  const auto [statistic, expected] =
      GENERATE(table<std::string, Numbers>({{"sum", {72.5, 5, 80}},
                                            {"mean", {72.5 / 3, 5, 80.0 / 3}},
                                            {"median", {20, 5, 30}},
                                            {"count", {3, 1, 3}},
                                            {"distinct", {3, 1, 3}},
                                            {"smallest", {2.5, 5, 10}},
                                            {"largest", {50, 5, 40}},
                                            {"share", {72.5 / 157.5, 5 / 157.5, 80 / 157.5}}}));
  const Findings findings =
      chart_of(shop_sales(), {{"x", "shop"}, {"y", "amount"}, {"statistic", statistic}, {"sort", "own"}});
  CHECK(plot_in<BarPlot>(findings).series.at(0).values == expected);
}

TEST_CASE("means, medians and rates have the textbook intervals") {
  const Table table({texts_by_row("side", 200, [](int row) { return row < 100 ? "a" : "b"; }),
                     numbers_by_row("score", 200, [](int row) { return row * 37 % 100 + 1; }),
                     texts_by_row("won", 200, [](int row) { return row % 4 == 0 ? "Yes" : "No"; })});
  const auto first_bar = [&](const Values& settings) {
    const BarSeries bars = plot_in<BarPlot>(chart_of(table, changed({{"x", "side"}}, settings))).series.at(0);
    return Estimate{bars.values.at(0), bars.low.at(0), bars.high.at(0)};
  };
  CHECK(first_bar({{"y", "score"}}).low == Approx(44.7435));  // 50.5 - 1.98422 * 29.0115 / 10
  const Estimate median = first_bar({{"y", "score"}, {"statistic", "median"}});
  CHECK(median.low == Approx(40));
  CHECK(median.high == Approx(61));
  CHECK(first_bar({{"y", "won"}}) == rate_interval(25, 100));
  CHECK(first_bar({{"intervals", "shown"}}).high == Approx(121.614));  // 100 + 1.92 + 1.96 * sqrt(100.96)
}

TEST_CASE("a box has quartiles, and whiskers that leave a far value out") {
  const Table table({Column::of_numbers("wait", {1, 2, 3, 4, 5, 6, 7, 8, 100})});
  const BarSeries boxes = plot_in<BarPlot>(chart_of(table, {{"x", "wait"}, {"chart", "box"}})).series.at(0);
  CHECK(boxes.values == Numbers{5});
  CHECK(boxes.boxes == std::vector<Box>{{1, 3, 7, 8}});
}

TEST_CASE("a histogram's bar is called by all the values that it covers") {
  const Table table({numbers_by_row("months", 730, [](int row) { return row % 73; })});
  const Series bars = plot_in<XyPlot>(chart_of(table, {{"x", "months"}})).series.at(0);
  CHECK(bars.x_labels.at(2) == "4 to 5");
  CHECK(bars.x.at(2) == 4.5);
  CHECK(bars.y.at(2) == 20);
}

TEST_CASE("on a log scale, bins have equal ratios and zeros are said to be left out") {
  const Table table(
      {numbers_by_row("size", 401, [](int row) { return row == 400 ? 0 : std::pow(10, (row + 0.5) / 100); })});
  const Findings findings = chart_of(table, {{"x", "size"}, {"log-x", true}, {"most", 4.0}});
  CHECK(plot_in<XyPlot>(findings).series.at(0).y == Numbers{100, 100, 100, 100});
  CHECK(findings.summary == Names{"Not drawn: 1 row where size is (under 1)."});
}

TEST_CASE("the columns decide the type") {
  using enum ChartType;
  const Table members = simulated_members();
  const auto type_of = [&](const ChartSettings& settings) { return plan_chart(members, settings).plan.type; };
  CHECK(type_of({.x = "height"}) == Histogram);
  CHECK(type_of({.y = "club"}) == Bar);
  CHECK(type_of({.x = "coach id"}) == Bar);
  CHECK(type_of({.x = "height", .y = "weight"}) == Scatter);
  CHECK(type_of({.x = "height", .y = "left"}) == Line);
  CHECK(type_of({.x = "height", .y = "club"}) == ChartType::Box);
  CHECK(type_of({.x = "weight", .y = "joined"}) == Line);
  CHECK(type_of({.x = "left", .y = "club"}) == Stacked);
  CHECK(type_of({.x = "club", .y = "town"}) == ChartType::HeatMap);
  CHECK(type_of({.x = "club", .type = Scatter}) == Bar);
  CHECK(plan_chart(members, {.x = "club", .y = "coach id"}).plan.aggregate.statistic == Statistic::Distinct);
}

TEST_CASE("two categories with a colour are bars of a share, and many colours are cut to a few") {
  const auto bars = plot_in<BarPlot>(chart_of(simulated_members(), {{"x", "club"}, {"y", "left"}, {"colour", "town"}}));
  CHECK(bars.value.title == "Share where left is yes");
  CHECK(bars.series.size() == 8);
  CHECK(bars.series.back().name == "(19 others)");
  CHECK(bars.series.back().ink == neutral_ink);
}

TEST_CASE("means are never stacked") {
  const ChartSettings settings{
      .x = "club", .y = "height", .colour = "left", .type = ChartType::Stacked, .statistic = Statistic::Mean};
  CHECK(plan_chart(simulated_members(), settings).plan.aggregate.statistic == Statistic::Sum);
}

TEST_CASE("bars go from the largest, unless the values have an order") {
  const std::vector<Code> codes{0, 1, 1, 1, 2, 2};
  const auto shown = [&](const Names& levels, LevelOrder order, const std::string& sort = "automatic") {
    return plot_in<BarPlot>(
               chart_of(Table({Column::of_codes("v", codes, levels, order)}), {{"x", "v"}, {"sort", sort}}))
        .categories;
  };
  CHECK(shown({"low", "mid", "high"}, LevelOrder::Incidental) == Names{"mid", "high", "low"});
  CHECK(shown({"low", "mid", "high"}, LevelOrder::Incidental, "own") == Names{"high", "low", "mid"});
  CHECK(shown({"low", "mid", "high"}, LevelOrder::Meaningful) == Names{"low", "mid", "high"});
  CHECK(shown({"low", "mid", "high"}, LevelOrder::Meaningful, "smallest") == Names{"low", "high", "mid"});
  CHECK(shown({"Feb", "Dec", "Jan"}, LevelOrder::Incidental) == Names{"Jan", "Feb", "Dec"});
}

TEST_CASE("the values that are kept are those with the largest sums") {
  const Table table({Column::of_texts("item", {"pin", "pin", "pin", "tag", "tag", "car", "van"}),
                     Column::of_numbers("sales", {1, 1, 1, 2, 2, 900, 800})});
  const auto bars = plot_in<BarPlot>(chart_of(table, {{"x", "item"}, {"y", "sales"}, {"most", 2.0}}));
  CHECK(bars.categories == Names{"car", "van", "(2 others)"});
  CHECK(bars.series.at(0).values == Numbers{900, 800, 7});
}

TEST_CASE("a highest mean is said to be among the values that are shown") {
  const Table table({Column::of_texts("item", {"pin", "pin", "tag", "tag", "car", "van"}),
                     Column::of_numbers("mass", {1, 2, 3, 4, 900, 800})});
  CHECK(chart_of(table, {{"x", "item"}, {"y", "mass"}, {"most", 2.0}})
            .headline.starts_with("Among the 2 commonest values of item, the mean mass is highest for “tag”"));
}

TEST_CASE("periods follow the calendar, and one that the data only starts is not called a fall") {
  Numbers days;
  for (double day = midnight_of(2024, 1, 1); day <= midnight_of(2024, 7, 5); day += 86'400) days.push_back(day);
  const Table table({Column::of_times("at", days)});
  const auto counts = [&](const std::string& grain) {
    return plot_in<XyPlot>(chart_of(table, {{"x", "at"}, {"grain", grain}})).series.at(0);
  };
  CHECK(counts("month").y == Numbers{31, 29, 31, 30, 31, 30, 5});
  CHECK(counts("quarter").x_labels == Names{"Q1 2024", "Q2 2024", "Q3 2024"});
  CHECK(counts("automatic").x_labels.at(1) == "Week of 2024-01-08");
  const Findings months = chart_of(table, {{"x", "at"}, {"grain", "month"}});
  CHECK(months.headline.ends_with("and is 30 in Jun 2024."));
  CHECK(months.summary == Names{"The data covers only part of Jul 2024."});
  CHECK_THROWS_AS(counts("hour"), Refusal);
}

TEST_CASE("monthly figures are shown by the month, and whole") {
  Numbers firsts;
  for (unsigned month = 1; month <= 12; ++month) firsts.push_back(midnight_of(1969, month, 1));
  const Findings findings = chart_of(Table({Column::of_times("at", firsts)}), {{"x", "at"}});
  CHECK(plot_in<XyPlot>(findings).series.at(0).y == Numbers(12, 1));
  CHECK(findings.summary.empty());
}

TEST_CASE("a scatter's smoother follows a curve, which the headline does not call no link") {
  Random random(5);
  const Column dose = numbers_by_row("dose", 3'000, [&](int) { return random.uniform(-3, 3); });
  const Column reply = numbers_by_row("reply", 3'000, [&](int row) {
    return std::pow(dose.numbers()[static_cast<std::size_t>(row)], 2) + random.normal();
  });
  const Findings findings = chart_of(Table({dose, reply}), {{"x", "dose"}, {"y", "reply"}});
  const Series curve = plot_in<CloudPlot>(findings).lines.at(0);
  for (std::size_t i = 0; i < curve.x.size(); ++i) CHECK(curve.y[i] == Approx(curve.x[i] * curve.x[i]).margin(0.5));
  CHECK(findings.headline == "reply has a strong link with dose, but not along a straight line.");
}

TEST_CASE("a leader that may lead by chance is said to in the headline") {
  CHECK(chart_of(simulated_members(), {{"x", "club"}, {"y", "height"}}).headline.find("could be chance") !=
        std::string::npos);
}

TEST_CASE("every mark leads to just the rows that it counts, in panels with one axis") {
  const Table members = simulated_members();
  const std::string x = GENERATE("town", "weight", "joined");
  const std::string type = GENERATE("bar", "stacked", "line", "area", "heat-map");
  CAPTURE(x, type);
  const ResultPointer result =
      run_analysis(chart_kind(), members, {{"x", x}, {"colour", "club"}, {"panels", "left"}, {"chart", type}});
  const std::vector<Figure> figures = result->findings(members, {}).sections.at(0).figures;
  REQUIRE(figures.size() == 2);
  const RowPlaces places = result->places(figures[1].id, members, {});
  CHECK(std::ranges::all_of(places.rows, [&](Row row) { return members.column("left").text(row) == "yes"; }));
  if (const auto* bars = std::get_if<BarPlot>(&figures[1].plot)) {
    CHECK(rows_by_mark(places, first_indices(bars->categories.size()), 1) == bars->series.at(1).values);
    CHECK(bars->value == std::get<BarPlot>(figures[0].plot).value);
  } else if (const auto* curves = std::get_if<XyPlot>(&figures[1].plot)) {
    CHECK(rows_by_mark(places, curves->series.at(1).x, 1) == curves->series.at(1).y);
  } else {
    const auto& map = std::get<HeatMap>(figures[1].plot);
    const std::size_t width = map.column_names.size();
    Numbers second_line;
    for (const float cell : std::span(map.values).subspan(width, width))
      second_line.push_back(is_blank(cell) ? 0 : cell);
    CHECK(rows_by_mark(places, first_indices(width), 1) == second_line);
  }
}

TEST_CASE("a pooled chart neither names nor shows a small group") {
  const ResultPointer result =
      run_analysis(chart_kind(), shop_sales(), {{"x", "shop"}, {"y", "amount"}, {"statistic", "mean"}});
  const Findings pooled = dynamic_cast<const PoolsGroups&>(*result).pooled_findings({}, {}, 3);
  CHECK(plot_in<BarPlot>(pooled).categories == Names{"York", "Bath", "(small group 1)"});
  CHECK(is_blank(plot_in<BarPlot>(pooled).series.at(0).values.at(2)));
  CHECK(pooled.headline.find("Hull") == std::string::npos);
}

TEST_CASE("a pooled chart has no extreme and no whisker") {
  const auto pooled = [](const Values& settings) {
    const ResultPointer result = run_analysis(chart_kind(), shop_sales(), settings);
    return dynamic_cast<const PoolsGroups&>(*result).pooled_findings({}, {}, 3);
  };
  CHECK(pooled({{"x", "shop"}, {"y", "amount"}, {"statistic", "largest"}}).sections.empty());
  const Findings boxes = pooled({{"x", "shop"}, {"y", "amount"}, {"chart", "box"}});
  const auto box = plot_in<BarPlot>(boxes).series.at(0).boxes.at(0);
  CHECK(box.low_whisker == box.low_quartile);
  CHECK(box.high_whisker == box.high_quartile);
}

TEST_CASE("a damaged chart is refused") {
  Json stored = run_analysis(chart_kind(), shop_sales(), {{"x", "shop"}})->stored();
  stored["tab"]["across"]["labels"]["names"].push_back("one more");
  CHECK_THROWS_AS(chart_kind().load(stored, shop_sales()), Refusal);
}

TEST_CASE("any columns on any zones give a chart and a pivot in words, however degenerate") {
  const int rows = GENERATE(1, 40);
  const Column spread = numbers_by_row("spread", rows, [](int row) { return row == 3 ? blank : row * 1e5; });
  const Table table({spread,
                     texts_by_row("words", rows, [](int row) { return row == 5 ? "" : fmt::format("word {}", row); }),
                     texts_by_row("silent", rows, [](int) { return ""; }),
                     texts_by_row("two", rows, [](int row) { return row % 3 == 0 ? "p" : "q"; }),
                     Column::of_times("time", {spread.numbers().begin(), spread.numbers().end()}),
                     Column::of_times("never", Numbers(spread.size(), blank)),
                     numbers_by_row("constant", rows, [](int) { return 4; }),
                     numbers_by_row("empty", rows, [](int) { return blank; }),
                     numbers_by_row("tiny", rows, [](int row) { return row * 1e-305; }),
                     numbers_by_row("huge", rows, [](int row) { return (row - 20) * 8.5e306; })});
  Random random(11);
  const auto any_of = [&](Names names, double chance_of_none = 0) {
    return random.chance(chance_of_none) ? "" : names[random.below(names.size())];
  };
  for (int trial = 0; trial < 250; ++trial) {
    const Names on{any_of(table.names(), 0.1), any_of(table.names(), 0.3), any_of(table.names(), 0.5),
                   any_of(table.names(), 0.8)};
    const std::string type = any_of(keys_of(chart_type_choices()));
    const std::string statistic = any_of(keys_of(statistic_choices()));
    CAPTURE(rows, on, type, statistic);
    const auto listed = [](Names names) {
      std::erase(names, "");
      return names;
    };
    const Values chart{{"x", on[0]},
                       {"y", on[1]},
                       {"colour", on[2]},
                       {"panels", on[3]},
                       {"chart", type},
                       {"statistic", statistic},
                       {"log-x", random.chance(0.3)}};
    const Values pivot{{"rows", listed({on[0], on[3]})},
                       {"columns", listed({on[2]})},
                       {"values", listed({on[1]})},
                       {"percent", any_of({"none", "row"})}};
    for (const auto& [kind, settings] : {std::pair(&chart_kind(), chart), std::pair(&pivot_kind(), pivot)}) {
      const ResultPointer result = kind->load(run_analysis(*kind, table, settings)->stored(), table);
      const Findings findings = result->findings(table, {});
      const std::string said = findings.headline + joined(findings.summary, " ");
      CAPTURE(said);
      CHECK((said.ends_with('.') && said.find("–") == std::string::npos && said.find("nan") == std::string::npos));
      CHECK(result->places("chart", table, {}).rows.size() <= table.rows());
      CHECK(result->exported("numbers", table, {}, {}).rows() > 0);
    }
  }
}

}  // namespace assay::test
