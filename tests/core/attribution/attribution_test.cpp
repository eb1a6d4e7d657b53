#include "core/base/parallel.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

const Section& section_called(const Findings& findings, const std::string& title) {
  const auto found = std::ranges::find(findings.sections, title, &Section::title);
  REQUIRE(found != findings.sections.end());
  return *found;
}

/// Every sentence, so that none can hide a number that could not be computed.
Names sentences_of(const Findings& findings) {
  Names all = findings.summary;
  all.push_back(findings.headline);
  for (const Section& section : findings.sections)
    all.insert(all.end(), section.paragraphs.begin(), section.paragraphs.end());
  return all;
}

Table busy_log() {
  Random random(5);
  std::vector<LogRow> rows;
  for (int i = 0; i < 3000; ++i) {
    const std::size_t channel = random.below(5);
    const double converted = random.chance(channel == 1 ? 0.3 : 0.05) ? 1 : 0;
    rows.push_back({fmt::format("u{}", random.below(700)), random.uniform(0, 60),
                    Names{"Direct", "A", "B", "C", ""}[channel], converted, converted * random.uniform(5, 50)});
  }
  return log_table(rows);
}

double total_of(const Table& table, const std::string& column) { return sum_of(table.column(column).numbers()); }

}  // namespace

TEST_CASE("every model reconciles, by channel and by journey") {
  const Table log = busy_log();
  const ResultPointer result = run_analysis(kind(), log, log_roles({{"pair-terms", GENERATE(false, true)}}));
  const Json summary = result->summary();
  const Table journeys = result->exported("journeys", log, {}, {});
  REQUIRE(summary["models"].size() == model_choices().size());
  for (const auto& [key, model] : summary["models"].items()) {
    for (const auto& [measure, source, suffix] :
         {std::tuple("conversions", "converted", ""), {"value", "worth", "_value"}}) {
      INFO(key << ", " << measure);
      double sum =
          summary["unattributed"][measure].get<double>() + model.value("baseline", Json::object()).value(measure, 0.0);
      for (const auto& [name, credit] : model["channels"].items()) {
        sum += credit[measure].get<double>();
        double exported = 0;
        for (std::size_t row = 0; row < journeys.rows(); ++row) {
          if (journeys.column("channel").text(row) == name) exported += journeys.column(key + suffix).numbers()[row];
        }
        CHECK(exported == Approx(credit[measure].get<double>()).epsilon(1e-7).margin(1e-7));
      }
      CHECK(sum == Approx(total_of(log, source)).epsilon(1e-12));
      CHECK(total_of(journeys, key + suffix) == Approx(sum).epsilon(1e-12));
    }
  }
  CHECK(total_of(result->exported("channels", log, {}, {}), "conversions") == Approx(9 * total_of(log, "converted")));
}

TEST_CASE("a result is the same on any number of threads, and after storing") {
  const Table log = busy_log();
  const Values settings = log_roles({{"bootstrap", 20.0}});
  const ResultPointer result = run_analysis(kind(), log, settings);
  limit_threads(1);
  const ResultPointer alone = run_analysis(kind(), log, settings);
  limit_threads(0);
  const auto bytes = Json::to_cbor(result->stored());
  CHECK(Json::to_cbor(alone->stored()) == bytes);

  const ResultPointer loaded = kind().load(Json::from_cbor(bytes), log);
  CHECK(loaded->summary().dump() == result->summary().dump());
  const Values view = {{"off", Names{"A", "B"}}};
  CHECK(section_called(loaded->findings(log, view), "What if").key_figures[0].estimate ==
        section_called(result->findings(log, view), "What if").key_figures[0].estimate);
}

TEST_CASE("a stored result with an index or a length out of place is refused") {
  const Table log = busy_log();
  const Json stored = run_analysis(kind(), log, log_roles())->stored();
  for (const char* place : {"/markov/chain/link_sources", "/markov/chain/link_ends", "/markov/chain/states",
                            "/shapley/design/sets/items", "/shapley/response/effects", "/profile/top_paths/ends"}) {
    INFO(place);
    Json damaged = stored;
    std::ranges::fill(damaged[Json::json_pointer(place)].get_binary(), 0xFF);
    CHECK_THROWS_AS(kind().load(damaged, log), Refusal);
  }
  Json shortened = stored;
  shortened["channels"].erase(0);
  CHECK_THROWS_AS(kind().load(shortened, log), Refusal);
}

TEST_CASE("intervals have the width that the binomial gives") {
  // Each channel converts alone, so its Markov credit is its count: 200 of 4,000, give or take 13.8.
  const double resamples = GENERATE(100, 1000);
  const Outcome outcome = of_paths({{"A", 200, 1800}, {"B", 100, 1900}}, {{"bootstrap", resamples}, {"order", "1"s}});
  const Estimate credit = outcome.find(Model::Markov)->amount(Measure::Conversions, channel_named(outcome, "A"));
  CHECK(credit.high - credit.low == Approx(2 * z_95 * std::sqrt(4000 * 0.05 * 0.95)).epsilon(0.15));
}

TEST_CASE("a log is resampled by user") {
  const auto width = [](int journeys_each) {
    std::vector<LogRow> rows;
    for (int i = 0; i < 1800; ++i) {
      rows.push_back({std::to_string(i / journeys_each), static_cast<double>(i), i < 900 ? "A" : "B", 1});
    }
    const Outcome outcome = run_attribution(log_table(rows), log_roles({{"bootstrap", 400.0}, {"order", "1"s}}), {});
    const Estimate credit = outcome.find(Model::Markov)->amount(Measure::Conversions, 0);
    return credit.high - credit.low;
  };
  CHECK(width(9) / width(1) == Approx(3).epsilon(0.2));
}

TEST_CASE("the headline leads with Shapley only where paths predict conversion") {
  const auto findings_for = [](const std::vector<double>& effects) {
    const Table table = path_table(simulated_paths(6000, effects, 1));
    return run_analysis(kind(), table, path_roles({{"bootstrap", 20.0}}))->findings(table, {});
  };
  const Findings telling = findings_for({0, 1.5, 0, 0.3});
  CHECK_THAT(telling.headline, mentions("“c1” earns the most under Shapley"));
  CHECK_THAT(telling.summary.front(), mentions("shares leave out the baseline"));
  const Findings noise = findings_for({0, 0, 0, 0});
  CHECK_THAT(noise.headline, mentions("depending on the model"));
  CHECK_THAT(noise.summary.front(), mentions("hardly predict"));
}

TEST_CASE("spend becomes cost per conversion, return and a budget") {
  const Table table = path_table({{"A > A > B", 10, 40, 1000}, {"A", 10, 40, 500}, {"C", 5, 5, 100}});
  const ResultPointer result = run_analysis(kind(), table, path_roles({{"merge-repeats", true}}));
  // A: 50 + 150 touches at 2, for merged touches were paid for. B: 15% of the 1,000 that it closes.
  const Values view = {{"spend", Grid{{"A", {50, 2, 0}}, {"B", {0, 0, 15}}}}, {"model", "linear"s}};
  const Findings findings = result->findings(table, view);
  const std::vector<Listing>& listings = section_called(findings, "Money").listings;
  CHECK(std::get<Estimate>(listings.at(0).rows[0][1]).value == Approx(350.0 / 15));
  CHECK(std::get<Estimate>(listings.at(1).rows[1][1]).value == Approx(500.0 / 150));
  CHECK(listings.at(2).rows == std::vector<std::vector<Cell>>{{"A", 350.0, 375.0, 25.0}, {"B", 150.0, 125.0, -25.0}});
}

TEST_CASE("a budget that favours a loss-making channel says so") {
  const Table table = path_table({{"A", 10, 40, 80}, {"B", 10, 40, 10}});
  const Values view = {{"spend", Grid{{"A", {100}}, {"B", {300}}}}, {"model", "last"s}};
  const Findings findings = run_analysis(kind(), table, path_roles())->findings(table, view);
  CHECK_THAT(section_called(findings, "Money").paragraphs.back(),
             mentions("“A” (0.800 per unit spent), which returns less"));
}

TEST_CASE("switching off every channel leaves Shapley's baseline, and nothing under the others") {
  const Table log = busy_log();
  const ResultPointer result = run_analysis(kind(), log, log_roles());
  const Json summary = result->summary();
  const double attributed = summary["conversions"].get<double>() - summary["unattributed"]["conversions"].get<double>();
  const Findings findings = result->findings(log, {{"off", Names{"Direct", "A", "B", "C", "gone"}}});
  const std::vector<KeyFigure>& lost = section_called(findings, "What if").key_figures;
  CHECK(lost.at(0).estimate.value ==
        Approx(attributed - summary["models"]["shapley"]["baseline"]["conversions"].get<double>()));
  CHECK(lost.at(1).estimate.value == Approx(attributed));
  CHECK(lost.at(2).estimate.value == Approx(attributed));
}

TEST_CASE("a what-if is as uncertain as the conversions that it loses") {
  // Without A, the 400 that it converts alone are lost, give or take 20.
  const Table table = path_table({{"A", 400, 9600}, {"B", 200, 9800}, {"A > B", 59, 941}, {"C", 0, 10'000}});
  const Findings findings =
      run_analysis(kind(), table, path_roles({{"bootstrap", 200.0}}))->findings(table, {{"off", Names{"A"}}});
  const Estimate lost = section_called(findings, "What if").key_figures.at(0).estimate;
  CHECK(lost.high - lost.low == Approx(2 * z_95 * 21).epsilon(0.25));
}

TEST_CASE("a highlighted channel shows in every plot of channels, however small it is") {
  std::vector<PathRow> rows = simulated_paths(2000, std::vector<double>(40, 0.2), 2);
  rows.push_back({"tiny > c1", 1, 1, 1});
  const Table table = path_table(rows);
  const Findings findings = run_analysis(kind(), table, path_roles())->findings(table, {{"channel", "tiny"s}});
  int plots = 0;
  for (const Section& section : findings.sections) {
    for (const Figure& figure : section.figures) {
      const auto* bars = std::get_if<BarPlot>(&figure.plot);
      if (!bars || bars->category_title != "Channel") continue;
      CHECK(figure.highlight == "tiny");
      CHECK(std::ranges::count(bars->categories, "tiny") == 1);
      ++plots;
    }
  }
  CHECK(plots == 4);
}

TEST_CASE("degenerate tables give findings in whole words, under any view") {
  const std::vector<std::vector<PathRow>> tables = {{{"A", 1}},
                                                    {{"A", 1, 1, 5}},
                                                    {{"A", 5, 0}, {"B", 0, 5}},
                                                    {{"A > B", 1e-4, 1e-3}, {"B", 0, 0}},
                                                    {{"A", 1e15, 1}, {"A > B", 1, 1e15, 1e15}},
                                                    {{"A", 100, 900}, {"A > B", 50, 950}, {"", 3, 3}}};
  const std::vector<Values> views = {{},
                                     {{"model", "shapley"s},
                                      {"measure", "value"s},
                                      {"scale", "amounts"s},
                                      {"off", Names{"A"}},
                                      {"spend", Grid{{"A", {9}}}}},
                                     {{"model", "nonsense"s}, {"compared", 4.0}, {"channel", "Z"s}}};
  for (const std::vector<PathRow>& rows : tables) {
    const Table table = path_table(rows);
    const ResultPointer result = run_analysis(kind(), table, path_roles({{"bootstrap", 20.0}}));
    INFO(result->summary().dump());
    CHECK_THAT(result->summary()["models"].dump(), !mentions("null"));
    CHECK_NOTHROW(kind().load(result->stored(), table)->exported("journeys", table, {}, {}));
    for (const Values& view : views) {
      for (const std::string& sentence : sentences_of(result->findings(table, view)))
        CHECK_THAT(sentence, !mentions("–"));
    }
  }
}

TEST_CASE("a cancelled run stops") {
  std::stop_source stop;
  const auto stop_halfway = [&](double done, std::string_view) {
    if (done > 0.5) stop.request_stop();
  };
  const Progress progress({.advanced = stop_halfway}, stop.get_token());
  CHECK_THROWS_AS(run_analysis(kind(), busy_log(), log_roles({{"bootstrap", 5000.0}}), progress), Cancelled);
}

}  // namespace assay::test
