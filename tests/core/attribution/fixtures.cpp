#include "tests/core/attribution/fixtures.h"

#include "core/attribution/input/read_journeys.h"
#include "core/attribution/run.h"

namespace assay::test {

Table path_table(const std::vector<PathRow>& rows) {
  Names paths;
  std::vector<double> won, lost, worth;
  for (const PathRow& row : rows) {
    paths.push_back(row.path);
    won.push_back(row.won);
    lost.push_back(row.lost);
    worth.push_back(row.worth);
  }
  return Table({Column::of_texts("path", paths), Column::of_numbers("won", won), Column::of_numbers("lost", lost),
                Column::of_numbers("worth", worth)});
}

Values path_roles(const Values& more) {
  return changed(
      {{"path", "path"s}, {"conversions", "won"s}, {"nulls", "lost"s}, {"value", "worth"s}, {"bootstrap", 0.0}}, more);
}

Outcome outcome_of(const Table& table, const Values& settings) {
  return run(table, settings_schema().read(settings), {});
}

Outcome of_paths(const std::vector<PathRow>& rows, const Values& more) {
  return outcome_of(path_table(rows), path_roles(more));
}

Table log_table(const std::vector<LogRow>& rows) {
  Names users, channels;
  std::vector<double> times, converted, worth;
  for (const LogRow& row : rows) {
    users.push_back(row.user);
    times.push_back(row.day * 86'400);
    channels.push_back(row.channel);
    converted.push_back(row.converted);
    worth.push_back(row.worth);
  }
  return Table({Column::of_texts("user", users), Column::of_times("time", times), Column::of_texts("channel", channels),
                Column::of_numbers("converted", converted), Column::of_numbers("worth", worth)});
}

Values log_roles(const Values& more) {
  return changed({{"user", "user"s},
                  {"time", "time"s},
                  {"channel", "channel"s},
                  {"converted", "converted"s},
                  {"value", "worth"s},
                  {"bootstrap", 0.0}},
                 more);
}

std::size_t channel_named(const Outcome& outcome, const std::string& name) {
  const auto found = std::ranges::find(outcome.channels, name);
  REQUIRE(found != outcome.channels.end());
  return static_cast<std::size_t>(found - outcome.channels.begin());
}

double credit_of(const Outcome& outcome, Model model, const std::string& name, Measure measure) {
  REQUIRE(outcome.find(model) != nullptr);
  return outcome.find(model)->credit.channels[measure][channel_named(outcome, name)];
}

void check_credit(const Outcome& outcome, Model model, std::map<std::string, double> expected) {
  for (const auto& [name, amount] : expected) channel_named(outcome, name);
  for (const std::string& name : outcome.channels) {
    INFO(model_name(model) << ", " << name);
    CHECK(credit_of(outcome, model, name) == Approx(expected[name]).epsilon(1e-8).margin(1e-10));
  }
}

std::vector<PathRow> simulated_paths(std::size_t count, const std::vector<double>& effects, std::uint64_t seed) {
  Random random(seed);
  std::vector<PathRow> rows(count);
  for (PathRow& row : rows) {
    std::vector<bool> met(effects.size());
    double score = -2;
    do {
      const std::size_t channel = random.below(effects.size());
      row.path += fmt::format("{}c{}", row.path.empty() ? "" : " > ", channel);
      if (!met[channel]) score += effects[channel];
      met[channel] = true;
    } while (random.chance(0.6));
    row.won = random.chance(sigmoid(score)) ? 1 : 0;
    row.lost = 1 - row.won;
    row.worth = row.won * random.uniform(10, 90);
  }
  return rows;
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

Paths paths_in(const Table& table, const Values& settings) {
  const Journeys journeys = read_journeys(table, settings_schema().read(settings), {});
  Paths paths;
  for (std::size_t i = 0; i < journeys.paths.size(); ++i) {
    paths[path_in_words(journeys.paths[i], journeys.channels)] = {journeys.tallies[i].conversions,
                                                                  journeys.tallies[i].nulls};
  }
  return paths;
}

Json answer_for(const Table& table, const Values& settings, const Values& view,
                const std::map<std::string, Table>& tables) {
  Outputs others;
  for (const auto& [role, other] : tables) others[role].table = other;
  const ResultPointer result = kind().load(run_analysis(kind(), table, settings, {}, others)->stored(), table);
  Json answer = result->decision_summary(table, view);
  answer["headline"] = result->findings(table, view).headline;
  return answer;
}

const Section& section_called(const Findings& findings, const std::string& title) {
  const auto found = std::ranges::find(findings.sections, title, &Section::title);
  REQUIRE(found != findings.sections.end());
  return *found;
}

}  // namespace assay::test
