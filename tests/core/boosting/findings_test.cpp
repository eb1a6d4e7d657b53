#include <numeric>
#include <set>

#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace std::string_literals;

namespace {

void check_readable(const Findings& findings) {
  CHECK_THAT(findings.headline, !mentions("–") && !mentions("nan"));
  CHECK(findings.sections.size() <= 6);
  std::set<std::string> ids;
  for (const Figure& figure : figures_of(findings)) {
    CHECK(ids.insert(figure.id).second);
    CHECK((figure.width == FigureWidth::Quarter || !figure.how_to_read.empty()));
  }
  for (const Section& section : findings.sections) {
    for (const std::string& paragraph : section.paragraphs) CHECK_THAT(paragraph, !mentions("–") && !mentions("nan"));
    for (const Listing& listing : section.listings) {
      for (const std::vector<Cell>& row : listing.rows) CHECK(row.size() == listing.headings.size());
    }
  }
}

}  // namespace

TEST_CASE("every task has readable findings, which survive saving and a view that no longer fits") {
  const Table table = simulated_customers(120);
  const Values stale{{"class", "gone"s}, {"feature", 3.0},       {"row", "9999"s},     {"threshold", -4.0},
                     {"top", 1e9},       {"errors-by", "gone"s}, {"start", "nobody"s}, {"adjust", Names{"gone"}},
                     {"if:a", "text"s},  {"if:colour", 1.0}};
  for (const auto& [target, settings] : every_task()) {
    const ResultPointer result = boost(table, target, settings);
    const Findings findings = result->findings(table, {});
    check_readable(findings);
    check_readable(result->findings(table, stale));
    CHECK_THAT(findings.summary.front(), mentions("relies most on “a”"));
    const ResultPointer loaded = boosting::kind().load(Json::from_cbor(Json::to_cbor(result->stored())), table);
    CHECK(loaded->summary().dump() == result->summary().dump());
    CHECK(loaded->findings(table, {}).headline == findings.headline);
  }
}

TEST_CASE("the threshold's counts and the rates by level agree with the exported scores") {
  const Table table = simulated_customers(200);
  const ResultPointer result = boost(table, "bought");
  const Table scores = result->exported("scores", table, {}, {});
  std::vector<float> counts(4);
  double red_negatives = 0;
  double red_alarms = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const bool flagged = scores.column("prediction").numbers()[row] >= 0.3;
    const bool bought = table.column("bought").text(row) == "Yes";
    ++counts[(bought ? 0 : 2) + (flagged ? 0 : 1)];
    if (bought || table.column("colour").text(row) != "red") continue;
    ++red_negatives;
    red_alarms += flagged ? 1 : 0;
  }
  const Findings findings = result->findings(table, {{"threshold", 0.30004}, {"errors-by", "colour"s}});
  CHECK(std::get<HeatMap>(figure_in(findings, "flags").plot).values == counts);
  CHECK(findings.key_figures[1].estimate.value == Approx(counts[0] / (counts[0] + counts[2])));
  CHECK(findings.key_figures[2].estimate.value == Approx((counts[0] + counts[3]) / 200));
  const RowPlaces places = result->places("flags", table, {{"threshold", 0.3}});
  std::vector<float> placed(4);
  for (std::size_t i = 0; i < places.rows.size(); ++i)
    ++placed[2 * places.within[i] + static_cast<std::size_t>(places.across[i])];
  CHECK(placed == counts);
  const auto& levels = section_titled(findings, "Weak spots").listings.back().rows;
  const auto red = std::ranges::find(levels, Cell("red"s), [](const std::vector<Cell>& row) { return row[0]; });
  CHECK(std::get<Estimate>((*red)[2]).value == Approx(red_alarms / red_negatives));
}

TEST_CASE(
    "a clicked row's waterfall ends at the prediction of the model that was tested on it, or else the final one") {
  const Table table = with_cell(simulated_customers(100), "amount", 4, blank);
  const ResultPointer result = boost(table, "amount");
  const Table scores = result->exported("scores", table, {}, {});
  for (const std::size_t row : {4, 5}) {
    const Findings findings = result->findings(table, {{"row", std::to_string(row + 1)}});
    const auto& plot = std::get<BarPlot>(figure_in(findings, "waterfall").plot);
    const std::vector<double>& steps = plot.series[0].values;
    CHECK(std::accumulate(steps.begin(), steps.end(), plot.start) ==
          Approx(scores.column("prediction").numbers()[row]));
  }
}

TEST_CASE("a dot of the beeswarm carries its row's own value") {
  const Table table = simulated_customers(100);
  const Findings findings = boost(table, "amount")->findings(table, {});
  const auto& plot = std::get<CloudPlot>(figure_in(findings, "beeswarm").plot);
  REQUIRE(plot.y_names.front() == "a");
  REQUIRE(plot.shade_values.size() == plot.xs.size());
  CHECK(plot.shade_values[7] == table.column("a").numbers()[plot.rows[7]]);
}

TEST_CASE("a feature that the view names and the model lacks is noted") {
  const Table table = simulated_customers(100);
  const Findings findings = boost(table, "amount")->findings(table, {{"feature", "a"s}, {"adjust", Names{"gone"}}});
  CHECK(findings.notes.back() == "“gone” is not among the features, and so ignored.");
}

TEST_CASE("ranking is measured against the file's own order") {
  const Table table({Column::of_numbers("qid", {1, 1, 2, 2, 3, 3, 4, 4}),
                     Column::of_numbers("y", {0, 1, 0, 1, 0, 1, 1, 0}),
                     Column::of_numbers("x", {1, 5, 2, 6, 1, 7, 8, 2})});
  CHECK(boost(table, "y", {{"group", "qid"s}})->summary()["metrics"]["ndcg_file_order"] ==
        Approx((3 / std::log2(3) + 1) / 4));
}

TEST_CASE("degenerate tables give readable findings") {
  const Column x = Column::of_numbers("x", {1e300, 2, 2, -1e300, 5, blank});
  for (const Column& y :
       {Column::of_texts("y", {"a", "a", "a", "a", "a", "b"}), Column::of_texts("y", {"a", "b", "a", "b", "c", ""}),
        Column::of_numbers("y", {1e99, 0, 3, 0, -1e99, 1}), Column::of_texts("y", {"", "a", "", "", "b", ""})}) {
    const Table table({x, y});
    for (const char* validation : {"auto", "holdout", "none"}) {
      CAPTURE(y.text(4), validation);
      const ResultPointer result = boost(table, "y", {{"validation", std::string(validation)}});
      check_readable(boosting::kind().load(result->stored(), table)->findings(table, {}));
    }
  }
}

TEST_CASE("the method of a ranking says that its intervals count lists, whatever keeps them together") {
  Table table = simulated_customers(160);
  std::vector<double> shops;
  for (const double list : table.column("list").numbers()) shops.push_back(std::floor(list / 2));
  table = table.with(Column::of_numbers("shop", shops));
  const Names method = boost(table, "grade", {{"group", "list"s}, {"fold-by", "shop"s}})->findings(table, {}).method;
  CHECK_THAT(joined(method, " "), mentions("the luck of which lists were tested"));
}

}  // namespace assay::test
