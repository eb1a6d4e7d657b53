#include <map>

#include "core/uplift/decisions/arm_choice.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

constexpr std::size_t people_cell = 1;
constexpr std::size_t extra_cell = 2;
constexpr std::size_t cost_cell = 3;

Section best_arm_tab(const Values& view) {
  const Findings findings = two_treatment_result().findings(two_treatments(), view);
  return section_called(findings, "Best arm");
}

std::vector<std::vector<Cell>> plans_for(const Values& view) { return best_arm_tab(view).listings.front().rows; }

}  // namespace

TEST_CASE("each person gets the treatment that pays best") {
  const Table people({Column::of_numbers("z", {0.5, 0.5}), Column::of_numbers("x", {0.2, 0.8})});
  const Table scores = two_treatment_result().score(people, {}, {}).columns;
  CHECK(scores.names() == Names{"uplift_call", "uplift_letter", "best_arm"});
  CHECK(scores.column("best_arm").text(0) == "letter");
  CHECK(scores.column("best_arm").text(1) == "call");
}

TEST_CASE("the choice for each person is measured, and follows the costs") {
  CHECK(covers(std::get<Estimate>(plans_for({}).front()[extra_cell]), 2 * 2'400));
  CHECK(std::get<double>(plans_for({{"cost", 1.0}, {"arm-costs", Grid{{"call", {5}}}}}).front()[people_cell]) ==
        Approx(1'200).margin(100));
}

TEST_CASE("a budget is taken from those who lose least by it") {
  // For each unit saved, the first loses 0.2 by the cheap arm and then 0.5 by none; the second 0.3 and the last 0.4.
  const std::vector<std::vector<double>> effects = {{0.5, 0.9}, {0.3, 0.2}, {0.05, 0.1}, {0, 1.2}};
  const auto within = [&](double budget) {
    const auto choices = choose_arms(
        {.value = 10, .costs = {1, 3}, .budget_per_person = budget / 4}, 4,
        [&](std::size_t person, std::span<double> own) { std::ranges::copy(effects[person], own.begin()); });
    return std::vector<int>(choices.begin(), choices.end());
  };
  CHECK(within(7) == std::vector{1, 0, 2, 1});
  CHECK(within(5) == std::vector{0, 0, 2, 1});
  CHECK(within(4) == std::vector{0, 2, 2, 1});
  CHECK(within(1) == std::vector{0, 2, 2, 2});
  CHECK(within(0) == std::vector{2, 2, 2, 2});
}

TEST_CASE("a budget is shared at random among people who tie") {
  const auto choices = choose_arms({.costs = {0.1, 0.1}, .budget_per_person = 0.04}, 1'000,
                                   [](std::size_t, std::span<double> effects) { std::ranges::fill(effects, 1); });
  CHECK(std::ranges::count(choices, 0) == 400);
  CHECK(std::ranges::count(std::span(choices).first(500), 0) == Approx(200).margin(30));
}

TEST_CASE("any budget is spent to within the cost of one person") {
  Random random(1);
  constexpr std::size_t people = 300;
  for (int trial = 0; trial < 50; ++trial) {
    const Terms terms{.value = 100, .costs = {1, 1.5, 2.5}, .budget_per_person = random.uniform()};
    const auto read_effects = [&](std::size_t person, std::span<double> effects) {
      Random own(trial, person);
      for (double& effect : effects) effect = own.uniform(0.1, 1);
    };
    double left = terms.budget_per_person * people;
    for (const std::size_t arm : choose_arms(terms, people, read_effects)) left -= arm < 3 ? terms.costs[arm] : 0;
    CHECK(left >= 0);
    CHECK(left < 2.5);
  }
}

TEST_CASE("the best-arm plan, its rivals and its export keep within the budget") {
  // Letters gain as much as calls for a third of the cost, so the budget buys 600 of them.
  const Values view = {{"arm-costs", Grid{{"call", {1.5}}, {"letter", {0.5}}}}, {"budget", 300.0}};
  const auto plans = plans_for(view);
  CHECK(std::get<double>(plans.front()[people_cell]) == 600);
  CHECK(std::get<Estimate>(plans.front()[extra_cell]).value == Approx(1'200).margin(150));
  CHECK(std::get<std::string>(plans[2].front()) == "A random 25% with “letter”");
  for (const auto& plan : plans) CHECK(std::get<double>(plan[cost_cell]) <= Approx(300));
  CHECK_THAT(best_arm_tab(view).paragraphs.front(), mentions("does clearly better"));

  const Table scored = two_treatment_result().exported("scores", two_treatments(), view, {});
  std::map<std::string, int> given;
  for (std::size_t row = 0; row < scored.rows(); ++row) ++given[scored.column("best_arm").text(row)];
  CHECK(given == std::map<std::string, int>{{"letter", 600}, {"none", 1'800}});
}

TEST_CASE("a group too small to measure is not passed off as gaining nothing") {
  CHECK_THAT(best_arm_tab({{"cost", 1.0}, {"budget", 1.0}}).paragraphs.back(), mentions("only the cost is counted"));
}

}  // namespace assay::test
