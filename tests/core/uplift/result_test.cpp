#include "core/uplift/uplift.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("dragging the cut-off moves the people, the profit and the list together") {
  const Values view = {{"cost", 1.0}, {"value", 1.0}, {"cut-off", 25.0}};
  const Findings findings = two_treatment_result().findings(two_treatments(), view);
  CHECK_THAT(findings.headline,
             mentions("treating the top 600 people, each with their best treatment brings a profit"));
  CHECK(findings.key_figures[1].estimate.value == 600);
  CHECK(findings.key_figures[3].estimate.value == Approx(600).margin(150));
  const auto& profit = std::get<XyPlot>(section_called(findings, "Decision").figures.front().plot);
  CHECK(profit.markers.back() == Marker{"Top 25%", 25, "cut-off"});
  CHECK(contains(profit.series.front().y, findings.key_figures[3].estimate.value));
  CHECK(two_treatment_result().exported("targets", two_treatments(), view, {}).rows() == 600);
}

TEST_CASE("bars lead to the rows that they measure") {
  const Table table = Simulation{.rows = 3'000}.table();
  const ResultPointer result = quick_result(table, {{"segment", Names{"x"}}});
  const Findings findings = result->findings(table, {});
  const std::span<const double> x = table.column("x").numbers();
  const auto mean_x_of_first_bar = [&](const std::string& section, const std::string& id) {
    CHECK(item_with(section_called(findings, section).figures, id, &Figure::id).leads_to_rows);
    const RowPlaces places = result->places(id, table, {});
    CHECK(places.rows.size() == table.rows());
    std::vector<double> own;
    for (std::size_t i = 0; i < places.rows.size(); ++i) {
      if (places.across[i] == 0) own.push_back(x[places.rows[i]]);
    }
    return mean(own);
  };
  CHECK(mean_x_of_first_bar("Models", "deciles") == Approx(0.95).margin(0.02));
  CHECK(mean_x_of_first_bar("Segments", "segment:x") == Approx(0.1).margin(0.02));
  CHECK(mean_x_of_first_bar("Segments", "driver-profile") == Approx(0.1).margin(0.02));
  CHECK(mean_x_of_first_bar("Segments", "segments") > 0.5);
}

TEST_CASE("a view that does not fit falls back to the defaults") {
  const Values view = {
      {"arm", std::string("gone")}, {"cut-off", blank}, {"models", Names{"gone"}}, {"top", std::string("x")}};
  CHECK(two_treatment_result().findings(two_treatments(), view).headline ==
        two_treatment_result().findings(two_treatments(), {}).headline);
}

TEST_CASE("an existing score is evaluated without a model") {
  const Table table = Simulation{.rows = 1'000}.table();
  Settings settings = uplift_roles();
  settings.score = "x";
  const ResultPointer result = run_analysis(kind(), table, settings_schema().write(settings));
  CHECK(result->summary()["arms"]["1"]["recommended"] == "x");
  CHECK(result->summary()["arms"]["1"]["targeting_helps"] == true);
  CHECK(result->inputs().empty());
  CHECK(result->exported("targets", table, {{"cut-off", 10.0}}, {}).column("x").numbers().front() ==
        std::ranges::max(table.column("x").numbers()));
}

TEST_CASE("tiny and lopsided experiments read as sentences without gaps") {
  const Simulation simulation =
      GENERATE(Simulation{.rows = 30, .effect = [](double) { return 0; }},
               Simulation{.rows = 400, .effect = [](double) { return -0.2; }, .binary = true},
               Simulation{.rows = 400, .effect = [](double) { return 1; }, .propensity = [](double) { return 0.96; }});
  const Table table = simulation.table();
  const Findings findings = run_analysis(kind(), table, settings_schema().write(uplift_roles()))
                                ->findings(table, {{"cost", 0.1}, {"value", 1.0}});
  CHECK_THAT(findings.headline, !mentions("the top"));
  CHECK_THAT(every_sentence(findings), !mentions("–") && !mentions("nan"));
  for (const auto& row : section_called(findings, "Models").listings.front().rows)
    CHECK(in_words(row.back(), NumberStyle::Plain) != "–");
}

TEST_CASE("a run stops when it is cancelled") {
  std::stop_source stop;
  const Progress progress({.advanced =
                               [&](double fraction, std::string_view) {
                                 if (fraction > 0.2) stop.request_stop();
                               }},
                          stop.get_token());
  CHECK_THROWS_AS(run(Simulation().table(), uplift_roles(), progress), Cancelled);
}

TEST_CASE("the target list keeps within the budget though it also ranks the rows set aside") {
  const ResultPointer result = quick_result(two_treatments(), {{"control", "none"}, {"treated", Names{"call"}}});
  const Values view = {{"cost", 1.0}, {"budget", 200.0}};
  CHECK(result->findings(two_treatments(), view).key_figures[1].estimate.value == 200);
  CHECK(result->exported("targets", two_treatments(), view, {}).rows() == 200);
}

TEST_CASE("a treatment that the view names and the data lack is noted") {
  const Findings findings = two_treatment_result().findings(two_treatments(), {{"arm", std::string("gone")}});
  CHECK(contains(findings.notes, "“gone” is not among the treatments, and so ignored."));
}

TEST_CASE("a driver or a model that the view names and the result lacks is noted") {
  const Values view = {
      {"driver", std::string("gone")}, {"models", Names{"response", "x"}}, {"decile-model", std::string("x")}};
  const Findings findings = two_treatment_result().findings(two_treatments(), view);
  CHECK(contains(findings.notes, "“gone” is not among the drivers, and so ignored."));
  CHECK(contains(findings.notes, "“x” is not among the models, and so ignored."));
}

}  // namespace assay::test
