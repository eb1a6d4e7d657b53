#include "core/uplift/uplift.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

/// A call works where x is high, and a letter where it is low.
const Table& two_treatments() {
  static const Table table = [] {
    const Table base = Simulation{.rows = 2'400, .effect = [](double) { return 0; }}.table();
    const Names names = {"none", "call", "letter"};
    Names arms;
    for (std::size_t row = 0; row < base.rows(); ++row) arms.push_back(names[row % 3]);
    return base.with(Column::of_texts("t", arms)).with(column_from("y", base.rows(), [&](std::size_t row) {
      return base.column("y").numbers()[row] + (row % 3 == (base.column("x").numbers()[row] > 0.5 ? 1 : 2) ? 2 : 0);
    }));
  }();
  return table;
}

const Result& two_treatment_result() {
  static const ResultPointer result = run_analysis(
      kind(), two_treatments(), changed(settings_schema().write(uplift_roles()), {{"control", std::string("none")}}));
  return *result;
}

const Section& section_called(const Findings& findings, const std::string& title) {
  const auto section = std::ranges::find(findings.sections, title, &Section::title);
  REQUIRE(section != findings.sections.end());
  return *section;
}

std::string every_sentence(const Findings& findings) {
  Names sentences = {findings.headline};
  for (const Names& more : {findings.summary, findings.caveats, findings.method})
    sentences.insert(sentences.end(), more.begin(), more.end());
  for (const Section& section : findings.sections)
    sentences.insert(sentences.end(), section.paragraphs.begin(), section.paragraphs.end());
  return list_in_words(sentences, sentences.size());
}

}  // namespace

TEST_CASE("dragging the cut-off moves the people, the profit and the target list together") {
  const Values view = {{"arm", std::string("call")}, {"cost", 1.0}, {"cut-off", 25.0}};
  const Findings findings = two_treatment_result().findings(two_treatments(), view);
  CHECK_THAT(findings.headline, mentions("Targeting helps. Treating the top 25% with “call” makes a profit of"));
  CHECK(findings.key_figures[1].estimate.value == 600);
  CHECK(findings.key_figures[3].estimate.value == Approx(600).margin(150));
  const auto& profit = std::get<XyPlot>(findings.sections.front().figures.back().plot);
  CHECK(profit.markers.front().x == Approx(50).margin(8));
  CHECK(profit.markers.back() == Marker{"Top 25%", 25, "cut-off"});

  const Table list = two_treatment_result().exported("targets", two_treatments(), view, {});
  CHECK(list.rows() == 600);
  CHECK(std::ranges::is_sorted(list.column("uplift_call").numbers(), std::greater()));
  CHECK(std::ranges::min(list.column("x").numbers()) > 0.45);
}

TEST_CASE("each person gets the treatment that pays best") {
  const Table people({Column::of_numbers("z", {0.5, 0.5}), Column::of_numbers("x", {0.2, 0.8})});
  const Table scores = two_treatment_result().score(people, false, {}).columns;
  CHECK(scores.names() == Names{"uplift_call", "uplift_letter", "best_arm"});
  CHECK(scores.column("best_arm").text(0) == "letter");
  CHECK(scores.column("best_arm").text(1) == "call");

  const auto best_plan = [](const Values& view) {
    return section_called(two_treatment_result().findings(two_treatments(), view), "Best arm")
        .listings.front()
        .rows.front();
  };
  CHECK(covers(std::get<Estimate>(best_plan({})[2]), 2 * 2'400));
  CHECK(std::get<double>(best_plan({{"cost", 1.0}, {"arm-costs", Grid{{"call", {5}}}}})[1]) ==
        Approx(1'200).margin(100));
}

TEST_CASE("a view that does not fit falls back to the defaults") {
  const Values view = {
      {"arm", std::string("gone")}, {"cut-off", blank}, {"models", Names{"gone"}}, {"top", std::string("x")}};
  CHECK(two_treatment_result().findings(two_treatments(), view).headline ==
        two_treatment_result().findings(two_treatments(), {}).headline);
}

TEST_CASE("a stored result gives the same answers, and a damaged one is refused") {
  const Json stored = Json::from_cbor(Json::to_cbor(two_treatment_result().stored()));
  const ResultPointer loaded = kind().load(stored, two_treatments());
  CHECK(loaded->summary() == two_treatment_result().summary());
  CHECK(every_sentence(loaded->findings(two_treatments(), {})) ==
        every_sentence(two_treatment_result().findings(two_treatments(), {})));

  const auto [path, value] =
      GENERATE(table<std::string, Json>({{"/arms", Json::array()},
                                         {"/arms/0/scores", Json::binary({})},
                                         {"/arms/1/scorer", Json()},
                                         {"/arms/0/assessment/recommended", 99},
                                         {"/arms/0/assessment/rankings/1/method", 99},
                                         {"/arms/0/assessment/rankings/1/deciles", Json::array()},
                                         {"/arms/0/segments/1/parent", 1},
                                         {"/arms/0/audit/treated", Json::binary({})}}));
  Json damaged = stored;
  damaged[Json::json_pointer(path)] = value;
  CHECK_THROWS_AS(kind().load(damaged, two_treatments()), Refusal);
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
  const Findings findings =
      run_analysis(kind(), table, settings_schema().write(uplift_roles()))->findings(table, {{"cost", 0.1}});
  CHECK_THAT(findings.headline, mentions("no evidence that targeting beats random choice"));
  CHECK_THAT(every_sentence(findings), !mentions("–") && !mentions("nan"));
  for (const auto& row : section_called(findings, "Deciles").listings.front().rows)
    CHECK(in_words(row.back(), NumberStyle::Plain) != "–");
}

TEST_CASE("a model on selected features reads only those") {
  Settings settings = uplift_roles();
  settings.methods = {Method::Forest};
  settings.selected = {"x"};
  const ResultPointer result = run_analysis(kind(), Simulation{.rows = 600}.table(), settings_schema().write(settings));
  CHECK(result->summary()["features"] == Json{"x"});
  CHECK(result->score(Table({Column::of_numbers("x", {0.9})}), false, {}).columns.column("uplift").numbers()[0] > 1);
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

}  // namespace assay::test
