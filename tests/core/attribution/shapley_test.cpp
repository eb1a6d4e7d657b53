#include <bit>

#include "core/attribution/input/read_journeys.h"
#include "core/attribution/models/shapley.h"
#include "core/attribution/models/shapley_values.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

/// One set, of every channel and pair.
SetTerms grand_coalition(std::size_t channels, std::vector<ChannelPair> pairs = {}) {
  SetTerms design{.channel_count = channels, .pairs = std::move(pairs)};
  for (std::size_t term = 0; term < design.term_count(); ++term) {
    design.sets.items.push_back(static_cast<Channel>(term));
  }
  design.sets.close();
  return design;
}

/// Shapley's own formula: each player's contribution to every subset of the others.
std::vector<double> brute_force(const SetTerms& design, const Response& response) {
  const std::size_t players = design.channel_count;
  std::vector<double> worth(std::size_t{1} << players);
  for (std::size_t subset = 0; subset < worth.size(); ++subset) {
    double score = response.base;
    for (std::size_t i = 0; i < players; ++i) score += (subset >> i & 1) != 0 ? response.effects[i] : 0;
    for (std::size_t k = 0; k < design.pairs.size(); ++k) {
      const auto [first, second] = design.pairs[k];
      score += (subset >> first & subset >> second & 1) != 0 ? response.effects[players + k] : 0;
    }
    worth[subset] = response.link == Link::Logistic ? 1 / (1 + std::exp(-score)) : 1 - std::exp(-score);
  }
  std::vector<double> weights;
  for (std::size_t size = 0; size < players; ++size) {
    weights.push_back(std::tgamma(size + 1) * std::tgamma(players - size) / std::tgamma(players + 1));
  }
  std::vector<double> values(players);
  for (std::size_t i = 0; i < players; ++i) {
    for (std::size_t subset = 0; subset < worth.size(); ++subset) {
      values[i] +=
          (subset >> i & 1) != 0 ? 0 : weights[std::popcount(subset)] * (worth[subset | 1U << i] - worth[subset]);
    }
  }
  return values;
}

std::vector<double> values_of(const SetTerms& design, const Response& response, Precision precision = Precision::Full) {
  ShapleyGame game(design, response, precision, default_seed);
  const auto values = game.values(0);
  return {values.begin(), values.end()};
}

/// Channel 0 does nothing, and channels 1 and 2 are twins.
Response random_response(Link link, std::size_t terms, double largest, Random& random) {
  Response response{link, link == Link::Logistic ? random.uniform(-9, 1) : random.uniform(1e-9, 0.2), {0}};
  while (response.effects.size() < terms) response.effects.push_back(random.uniform(0, largest));
  response.effects[2] = response.effects[1];
  return response;
}

}  // namespace

TEST_CASE("Shapley values match brute force, and are efficient, symmetric and nothing for a null player") {
  const Link link = GENERATE(Link::Logistic, Link::Exponential);
  const std::size_t players = GENERATE(3, 6, 11, 15);  // the last is past enumeration
  const double largest = GENERATE(0.05, 0.6, 4.0);
  Random random(players, static_cast<std::uint64_t>(100 * largest));
  const SetTerms design = grand_coalition(players);
  const Response response = random_response(link, players, largest, random);
  const std::vector<double> values = values_of(design, response);
  const std::vector<double> rough = values_of(design, response, Precision::Rough);
  const std::vector<double> expected = brute_force(design, response);

  const double whole = response.chance(design.sets[0]) - response.chance({});
  for (std::size_t i = 0; i < players; ++i) {
    CHECK(values[i] == Approx(expected[i]).epsilon(1e-7));
    CHECK(rough[i] == Approx(expected[i]).margin(1e-3 * whole));
  }
  CHECK(sum_of(values) == Approx(whole).epsilon(1e-12));
  CHECK(values[1] == Approx(values[2]).epsilon(1e-9));
  CHECK(values[0] == 0);
}

TEST_CASE("hundreds of equal channels share equally") {
  const SetTerms design = grand_coalition(300);
  for (const Link link : {Link::Logistic, Link::Exponential}) {
    const Response response{link, link == Link::Logistic ? -4 : 0.01, std::vector<double>(300, 0.02)};
    const std::vector<double> values = values_of(design, response);
    CHECK(values.front() == Approx((response.chance(design.sets[0]) - response.chance({})) / 300).epsilon(1e-9));
  }
}

TEST_CASE("pair terms of either sign enter the Shapley values") {
  const std::size_t players = GENERATE(5, 15);  // enumerated, and sampled
  Random random(players);
  const SetTerms design = grand_coalition(players, {{0, 3}, {1, 4}});
  Response response = random_response(Link::Logistic, players + 2, 0.5, random);
  response.base = -3;
  response.effects.back() = -0.8;
  const std::vector<double> values = values_of(design, response);
  const std::vector<double> expected = brute_force(design, response);
  for (std::size_t i = 0; i < players; ++i) CHECK(values[i] == Approx(expected[i]).margin(players == 5 ? 1e-12 : 2e-3));
}

TEST_CASE("the fit meets the conditions of a constrained optimum") {
  const std::vector<PathRow> rows = simulated_paths(3000, {1, -0.7, 0.4, 0, 0.2, 0.8}, GENERATE(1, 2, 3));
  const Journeys journeys = read_journeys(path_table(rows), settings_schema().read(path_roles()), {});
  const ChannelSets sets = channel_sets(journeys, {});
  const TotalsList tallies = sets.grouping.pooled(journeys.tallies);
  const Response best = ResponseFitter(sets.design, tallies, {}).best();

  const auto objective = [&](const Response& response) {
    double loss = 0;
    for (std::size_t set = 0; set < tallies.size(); ++set) {
      const double chance = response.chance(sets.design.sets[set]);
      loss -= tallies[set].conversions * std::log(chance) + tallies[set].nulls * std::log(1 - chance);
    }
    for (const double effect : response.effects) loss += effect * effect / 2;
    return loss;
  };
  for (std::size_t term = 0; term <= best.effects.size(); ++term) {
    for (const double nudge : {-1e-5, 1e-5}) {
      Response other = best;
      const bool is_base = term == best.effects.size();
      if (((is_base ? other.base : other.effects[term]) += nudge) < 0 && !is_base) continue;
      CHECK(objective(other) > objective(best));
    }
  }
  CHECK(best.effects[std::ranges::find(journeys.channels, "c1") - journeys.channels.begin()] == 0);
}

TEST_CASE("each link is chosen where it is the truth") {
  // Odds of 1/9, doubled by A and tripled by B; and C, which does nothing.
  const Outcome odds = of_paths({{"C", 1e6, 9e6}, {"A", 2e6, 9e6}, {"B", 3e6, 9e6}, {"A > B", 6e6, 9e6}});
  CHECK(odds.shapley->response.link == Link::Logistic);
  CHECK(odds.find(Model::Shapley)->credit.baseline.conversions == Approx(0.1 * 48e6).epsilon(1e-4));

  // Independent chances of 10%, 20% and 50%, and no baseline.
  const Outcome chances =
      of_paths({{"A", 1e6, 9e6}, {"B", 2e6, 8e6}, {"A > B", 2.8e6, 7.2e6}, {"C", 5e6, 5e6}, {"B > C", 6e6, 4e6}});
  CHECK(chances.shapley->response.link == Link::Exponential);
  CHECK(credit_of(chances, Model::Shapley, "A") == Approx(1e6 + 0.9e6).epsilon(1e-4));
}

TEST_CASE("without losses, Shapley gives equal shares and says so") {
  const Outcome outcome = of_paths({{"A > A > B", 4}, {"B", 1}});
  check_credit(outcome, Model::Shapley, {{"A", 2}, {"B", 3}});
  CHECK_THAT(outcome.notes.back(), mentions("cannot be fitted"));
}

TEST_CASE("a pair that converts better together is found, and pair terms then fit better") {
  const std::vector<PathRow> rows = {{"A", 100, 1900},         {"B", 100, 1900},     {"C", 100, 1900},
                                     {"A > B", 700, 1300},     {"A > C", 120, 1880}, {"B > C", 120, 1880},
                                     {"C > A > D", 120, 1880}, {"A > D", 120, 1880}, {"B > D", 120, 1880}};
  const Outcome outcome = of_paths(rows, {{"pair-terms", true}});
  const Synergy best =
      std::ranges::max(outcome.shapley->synergies, {}, [](const Synergy& each) { return each.excess().value; });
  CHECK(outcome.channels[best.pair.first] + outcome.channels[best.pair.second] == "AB");
  CHECK(best.excess().low > 0);
  CHECK(outcome.shapley->pair_gain.low > 0);
}

}  // namespace assay::test
