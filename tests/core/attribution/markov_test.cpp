#include <fmt/ranges.h>

#include "core/attribution/models/removal.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

/// The chain as its definition gives it, built without any of the code under test, for walking at random.
class Walker {
 public:
  Walker(const std::vector<PathRow>& rows, std::size_t order) {
    for (const PathRow& row : rows) {
      std::string touches;  // a digit for each
      std::ranges::copy_if(row.path, std::back_inserter(touches), [](char c) { return c >= '0' && c <= '9'; });
      std::string state = "start";
      for (std::size_t i = 0; i == 0 || i + order <= touches.size(); ++i) {
        moves_[state].push_back(touches.substr(i, order));
        state = touches.substr(i, order);
      }
      moves_[state].emplace_back(row.won > 0 ? "won" : "lost");
    }
  }

  /// Of the walks that convert, the share that met any of the `removed` channels.
  double removal_effect(const std::string& removed, Random& random) const {
    constexpr int wanted = 4000;
    int blocked = 0;
    for (int won = 0; won < wanted;) {
      bool met = false;
      const std::string start = "start";
      const std::string* state = &start;
      while (*state != "won" && *state != "lost") {
        const Names& next = moves_.at(*state);
        state = &next[random.below(next.size())];
        met = met || state->find_first_of(removed) != std::string::npos;
      }
      won += *state == "won" ? 1 : 0;
      blocked += *state == "won" && met ? 1 : 0;
    }
    return static_cast<double>(blocked) / wanted;
  }

 private:
  std::map<std::string, Names> moves_;
};

std::string repeated(const std::string& steps, std::size_t times) {
  return fmt::format("{}", fmt::join(Names(times, steps), " > "));
}

}  // namespace

TEST_CASE("small chains, worked by hand") {
  const Values first_order = {{"order", "1"s}};
  check_credit(of_paths({{"A", 1, 9}, {"A > B", 1, 1}}, first_order), Model::Markov, {{"A", 4.0 / 3}, {"B", 2.0 / 3}});
  check_credit(of_paths({{"A > B", 1}, {"B > A", 1}, {"C", 1}}, first_order), Model::Markov,
               {{"A", 1.125}, {"B", 1.125}, {"C", 0.75}});
  check_credit(of_paths({{"A > B > C", 1}, {"D > B > E", 0, 1}}, {{"order", "2"s}}), Model::Markov,
               {{"A", 1.0 / 3}, {"B", 1.0 / 3}, {"C", 1.0 / 3}});
  // Without A all 100 of the value is lost, and without B the 90 that converts there.
  const Outcome valued = of_paths({{"A", 1, 0, 10}, {"A > B", 1, 0, 90}}, first_order);
  CHECK(credit_of(valued, Model::Markov, "B", Measure::Value) == Approx(100 * 90.0 / 190));
}

TEST_CASE("one-channel journeys can be kept out of the chain") {
  const Outcome outcome = of_paths({{"A > A", 6}, {"B > C", 2}}, {{"order", "1"s}, {"separate-solo", true}});
  check_credit(outcome, Model::Markov, {{"A", 6}, {"B", 1}, {"C", 1}});
  CHECK(outcome.markov->removal_effects.conversions[channel_named(outcome, "A")] == Approx(0.75));
  check_credit(of_paths({{"A", 6}}, {{"separate-solo", true}}), Model::Markov, {{"A", 6}});
}

TEST_CASE("removal effects agree with simulated walks") {
  const std::size_t order = GENERATE(1, 2, 3, 5);
  const std::vector<PathRow> rows = simulated_paths(300, {2, 1, 0, 3, 1, 2, 0, 1, 2, 3}, order);
  const Outcome outcome = of_paths(rows, {{"order", std::to_string(order)}});
  const Walker walker(rows, order);
  Random random(order);
  constexpr double four_errors = 0.032;  // of a share of 4,000 walks
  for (const std::string removed : {"0", "9", "38"}) {
    std::vector<bool> off(outcome.channels.size());
    for (const char digit : removed) off[channel_named(outcome, "c"s + digit)] = true;
    const double exact = loss_without(outcome.markov->chain, off).conversions / outcome.profile.total.conversions;
    CHECK(exact == Approx(walker.removal_effect(removed, random)).margin(four_errors));
    if (removed.size() > 1) continue;
    CHECK(outcome.markov->removal_effects.conversions[channel_named(outcome, "c" + removed)] ==
          Approx(exact).epsilon(1e-9));
  }
}

TEST_CASE("very long loops are solved exactly, and in few sweeps") {
  // Every walk from X goes round its own loop for thousands of steps, and then converts.
  std::vector<PathRow> rows = {{"Y", 4}};
  for (std::size_t loop = 1; loop <= 6; ++loop) {
    rows.push_back({"X > " + repeated(fmt::format("a{0} > b{0} > c{0}", loop), 3 * loop * loop * loop * loop), 1});
  }
  const Outcome outcome = of_paths(rows, {{"order", "1"s}, {"models", Names{"markov"}}});
  CHECK(outcome.markov->removal_effects.conversions[channel_named(outcome, "X")] == Approx(0.6).epsilon(1e-8));
  CHECK(outcome.markov->removal_effects.conversions[channel_named(outcome, "b6")] == Approx(0.1).epsilon(1e-8));
  CHECK(markov_credit(outcome.markov->chain, Precision::Full, {}).sweeps < 2000);
}

TEST_CASE("the order is the lowest that predicts held-out journeys") {
  const auto order_for = [](const std::vector<PathRow>& rows) { return of_paths(rows).markov->chain.order; };
  CHECK(order_for({{"A > C", 100, 400}, {"B > C", 100, 400}, {"C > A", 300, 200}}) == 1);
  CHECK(order_for({{"A > C", 500, 0}, {"B > C", 0, 500}}) == 2);
  CHECK(order_for({{"X > A > C", 500, 0}, {"Y > A > C", 500, 0}, {"X > B > C", 0, 500}}) == 2);
  CHECK(order_for({{"A > C > D", 300, 200}, {"B > C > D", 100, 400}}) == 3);
  // Where every journey converted, the paths themselves decide.
  CHECK(order_for({{"A > C > D", 200}, {"A > C > E", 200}, {"B > C > D", 200}, {"B > C > E", 200}}) == 1);
  CHECK(order_for({{"A > C > D", 400}, {"B > C > E", 400}}) == 2);
}

TEST_CASE("order 5 predicts a step from five touches back") {
  // Only the first touch tells the last. Order 4 must toss a coin for both, and order 5 only for the first.
  const Outcome outcome =
      of_paths({{"A > C > D > E > F > G", 40'000}, {"B > C > D > E > F > H", 40'000}}, {{"order", "5"s}});
  CHECK(outcome.order_skills.at(3).loss == Approx(2 * std::log(2)).epsilon(0.01));
  CHECK(outcome.order_skills.at(4).loss == Approx(std::log(2)).epsilon(0.01));
}

TEST_CASE("the automatic order gives way where its chain would be huge, and says so") {
  // The touch before last decides, and the other steps make some 20,000 states of order 2.
  Random random(1);
  std::vector<PathRow> rows;
  for (int i = 0; i < 1000; ++i) {
    std::string path;
    for (int step = 0; step < 20; ++step) path += fmt::format("c{} > ", random.below(500));
    rows.push_back({path + (i % 2 == 0 ? "A > Z" : "B > Z"), i % 2 == 0 ? 1.0 : 0.0, i % 2 == 0 ? 0.0 : 1.0});
  }
  const Outcome outcome = of_paths(rows, {{"models", Names{"markov"}}});
  CHECK(outcome.markov->chain.order == 1);
  CHECK_THAT(outcome.notes.back(), mentions("order 2 predicts"));
}

}  // namespace assay::test
