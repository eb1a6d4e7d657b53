#include "core/attribution/findings/findings.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

/// Every sentence, so that none can hide a number that could not be computed.
Names sentences_of(const Findings& findings) {
  Names all = findings.summary;
  all.push_back(findings.headline);
  for (const Section& section : findings.sections) {
    append(all, section.paragraphs);
  }
  return all;
}

}  // namespace

TEST_CASE("the headline leads with Shapley only where paths predict conversion") {
  const auto findings_for = [](const std::vector<double>& effects) {
    const Table table = path_table(simulated_paths(6000, effects, 1));
    return run_analysis(kind(), table, path_roles({{"bootstrap", 20.0}}))->findings(table, {});
  };
  const Findings telling = findings_for({0, 1.5, 0, 0.3});
  CHECK_THAT(telling.headline, mentions("“c1” earns the most: "));
  CHECK_THAT(telling.summary.front(), mentions("baseline"));
  const Findings noise = findings_for({0, 0, 0, 0});
  CHECK_THAT(noise.headline, mentions("depending on the model"));
  CHECK_THAT(noise.summary.front(), mentions("hardly predict"));
}

TEST_CASE("the headline allows for the runner-up's uncertainty too") {
  const auto headline_against = [](double conversions) {
    const Values settings = {{"models", Names{"markov"}}, {"order", "1"s}, {"bootstrap", 500.0}};
    return make_findings(of_paths({{"A", 200, 1800}, {"B", conversions, 2000 - conversions}}, settings), {}).headline;
  };
  // The difference has a standard error of about 19, the root of the two counts' sum.
  CHECK_THAT(headline_against(166), mentions("“A” and “B” tie"));
  CHECK_THAT(headline_against(120), !mentions("tie"));
}

TEST_CASE("Shapley does not lead where its pair terms predict nothing") {
  Outcome outcome = of_paths(simulated_paths(6000, {0, 1.5, 0, 0.3}, 1), {{"pair-terms", true}});
  CHECK_THAT(make_findings(outcome, {}).headline, mentions("earns the most: "));
  outcome.shapley->paired_skill->gain.low = -0.01;
  CHECK_THAT(make_findings(outcome, {}).headline, mentions("depending on the model"));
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
  CHECK(plots == 5);
}

TEST_CASE("plots side by side show the same channels, and say how many they leave out") {
  const Findings findings = make_findings(of_paths(simulated_paths(2000, std::vector<double>(10, 0.2), 2)), {});
  const std::vector<Figure>& figures = section_called(findings, "Credit").figures;
  CHECK(std::get<BarPlot>(figures.at(0).plot).categories == std::get<BarPlot>(figures.at(1).plot).categories);
  for (const Figure& figure : figures) CHECK_THAT(figure.title, mentions("8 of 10 channels"));
  CHECK(findings.headline.find(std::get<BarPlot>(figures[0].plot).categories[0]) == std::string("“").size());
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
      for (const std::string& sentence : sentences_of(result->findings(table, view))) {
        CHECK_THAT(sentence, !mentions("–"));
      }
    }
  }
}

}  // namespace assay::test
