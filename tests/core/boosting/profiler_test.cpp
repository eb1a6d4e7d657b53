#include "core/boosting/deciding/profiler.h"

#include "core/boosting/deciding/reasons.h"
#include "core/boosting/result.h"
#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/shapes.h"

namespace assay::test {
using namespace std::string_literals;

namespace {

/// The yield peaks at a heat of 60. Only the large oven has a fan, which helps.
Table bakes() {
  Random random(5);
  TableMaker maker;
  for (int row = 0; row < 500; ++row) {
    const double heat = std::round(random.uniform(0, 100));
    const bool is_large = random.chance(0.5);
    const bool has_fan = is_large && random.chance(0.5);
    maker.add("heat", heat);
    maker.add("oven", is_large ? "large"s : "small"s);
    maker.add("fan", has_fan ? "on"s : "off"s);
    maker.add("yield", 50 - std::abs(heat - 60) / 2 + (has_fan ? 4 : 0) - (is_large ? 10 : 0) + random.normal());
  }
  return maker.table();
}

}  // namespace

TEST_CASE("the profiler predicts a changed row as scoring would, warns of odd ones, and finds the best") {
  const Table table = bakes();
  const ResultPointer result = boost(table, "yield", {{"learners", Names{"tree"}}, {"rounds", 60.0}});
  const boosting::Outcome& outcome = dynamic_cast<const boosting::ScoringResult&>(*result).outcome();
  const boosting::Profiler profiler(outcome, table, std::vector<std::size_t>{0, 1, 2});
  Row small = 0;
  while (table.column("oven").text(small) != "small") ++small;

  const boosting::Changes cooler = profiler.changes_of({{"heat", 19.6}, {"oven", "no such"s}});
  const Table scores = result->score(with_cell(table, "heat", small, 20), {}, {}).columns;
  const Estimate predicted = profiler.predict(small, {&cooler, 1}, 0).front();
  CHECK(predicted.value == scores.column("prediction").numbers()[small]);
  CHECK(predicted.high == scores.column("prediction_high").numbers()[small]);
  CHECK(profiler.unlikely_together(small, cooler).empty());
  CHECK(profiler.unlikely_together(small, profiler.changes_of({{"fan", "on"s}})) == Names{"fan", "oven"});

  const boosting::Changes best = profiler.search(small, {}, {"heat", "fan"}, true, 0);
  CHECK(std::get<double>(profiler.value_of(profiler.dials()[0], small, best)) == Approx(60).margin(5));
  CHECK(profiler.value_of(profiler.dials()[2], small, best) == Value("off"s));

  const Values view{{"start", std::to_string(small + 1)}, {"if:heat", 20.0}, {"if:fan", "on"s}};
  const Findings findings = result->findings(table, view);
  CHECK_THAT(section_titled(findings, "What if").paragraphs[0], mentions("no real row"));
  CHECK(std::get<XyPlot>(figure_in(findings, "what-if-0").plot).markers[0] == Marker{"20", 20, "if:heat"});
  const Findings from_typical = result->findings(table, {{"if:heat", 20.0}});
  CHECK(figure_in(from_typical, "what-if-0").shows_individuals);
  CHECK(with_view_change(result.get(), view, "start", "3"s) == Values{{"start", "3"s}});
}

TEST_CASE("parts of the log-odds become points that add up to the change in probability") {
  std::vector parts{std::log(9.0), -std::log(3.0)};
  boosting::to_probability_parts(parts, 0);
  CHECK(parts[0] == Approx(0.5));
  CHECK(parts[1] == Approx(-0.25));
  CHECK(boosting::effect_in_words(0.184, true) == "+18 points");
  CHECK(boosting::effect_in_words(-0.0042, true) == "−0.4 points");
}

}  // namespace assay::test
