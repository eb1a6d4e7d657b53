#pragma once

#include <map>

#include "core/attribution/attribution.h"
#include "core/attribution/outcome.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace attribution;
using namespace std::string_literals;

struct PathRow {
  std::string path;
  double won = 0;
  double lost = 0;
  double worth = 0;
};

inline Table path_table(const std::vector<PathRow>& rows) {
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

inline Values path_roles(const Values& more = {}) {
  return changed(
      {{"path", "path"s}, {"conversions", "won"s}, {"nulls", "lost"s}, {"value", "worth"s}, {"bootstrap", 0.0}}, more);
}

inline Outcome of_paths(const std::vector<PathRow>& rows, const Values& more = {}) {
  return run_attribution(path_table(rows), path_roles(more), {});
}

struct LogRow {
  std::string user;
  double day = 0;  ///< from 1 January 1970
  std::string channel;
  double converted = 0;
  double worth = 0;
};

inline Table log_table(const std::vector<LogRow>& rows) {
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

inline Values log_roles(const Values& more = {}) {
  return changed({{"user", "user"s},
                  {"time", "time"s},
                  {"channel", "channel"s},
                  {"converted", "converted"s},
                  {"value", "worth"s},
                  {"bootstrap", 0.0}},
                 more);
}

inline std::size_t channel_named(const Outcome& outcome, const std::string& name) {
  const auto found = std::ranges::find(outcome.channels, name);
  REQUIRE(found != outcome.channels.end());
  return static_cast<std::size_t>(found - outcome.channels.begin());
}

inline double credit_of(const Outcome& outcome, Model model, const std::string& name,
                        Measure measure = Measure::Conversions) {
  REQUIRE(outcome.find(model) != nullptr);
  return outcome.find(model)->credit.channels[measure][channel_named(outcome, name)];
}

/// Channels that are not listed must get nothing.
inline void check_credit(const Outcome& outcome, Model model, std::map<std::string, double> expected) {
  for (const auto& [name, amount] : expected) channel_named(outcome, name);
  for (const std::string& name : outcome.channels) {
    INFO(model_name(model) << ", " << name);
    CHECK(credit_of(outcome, model, name) == Approx(expected[name]).epsilon(1e-8).margin(1e-10));
  }
}

/// Simulated single journeys over channels “c0”, “c1”, ..., each of which adds its effect to the log odds.
inline std::vector<PathRow> simulated_paths(std::size_t count, const std::vector<double>& effects, std::uint64_t seed) {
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

}  // namespace assay::test
