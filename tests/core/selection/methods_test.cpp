#include "core/selection/models/methods.h"

#include "core/selection/models/components.h"
#include "core/selection/trials/linear_model.h"
#include "core/selection/trials/size.h"
#include "tests/core/selection/fixtures.h"

namespace assay::test {
namespace {

using namespace selection;

/// Uncorrelated features of variance one, and y = 3p - 2q + e, whose variance is 14.
Table orthogonal_table() {
  Simulation simulation(64, 1);
  const auto wave = [](std::size_t bit) {
    return [bit](std::size_t row) { return (row >> bit) % 2 == 0 ? -1.0 : 1.0; };
  };
  const Numbers p = simulation.add("p", wave(0));
  const Numbers q = simulation.add("q", wave(1));
  simulation.add("r", wave(2));
  simulation.add("y", [&](std::size_t row) { return 3 * p[row] - 2 * q[row] + wave(3)(row); });
  return simulation.table();
}

}  // namespace

TEST_CASE("logistic regression on one yes-or-no feature gives each side its own rate") {
  Simulation simulation(40, 1);
  simulation.add("x", [](std::size_t row) { return row < 20; });
  simulation.add("y", [](std::size_t row) { return row < 15 || row >= 36; });
  const Material material = material_of(simulation.table(), "y");
  const DesignMatrix design(material, {});
  const LinearModel model = fit_linear(design.terms(0), material.response, {}, {});
  Matrix chances = model.scores(design.terms(0), 40);
  link_scores(material.response, chances);
  CHECK(chances[0][0] == Approx(0.75).margin(1e-3));
  CHECK(chances[0][39] == Approx(0.2).margin(1e-3));
  CHECK(model.loss == Approx(-15 * std::log(0.75) - 5 * std::log(0.25) - 4 * std::log(0.2) - 16 * std::log(0.8)));
}

TEST_CASE("on uncorrelated features the lasso is soft thresholding") {
  Context context(material_of(orthogonal_table(), "y", evaluate::Task::Regression), JudgeKind::Linear, {});
  const Search search = search_lasso(context, {.limit = 3});
  REQUIRE(search.path == Features{0, 1});
  const double deviation = std::sqrt(14.0 * 64 / 63);
  for (std::size_t step = 0; step < search.lasso.penalties.size(); step += 5) {
    const double penalty = search.lasso.penalties[step];
    CHECK(search.lasso.coefficients[0][step] == Approx(std::max(3 / deviation - penalty, 0.0)).margin(3e-4));
    CHECK(search.lasso.coefficients[1][step] == Approx(-std::max(2 / deviation - penalty, 0.0)).margin(3e-4));
  }
}

TEST_CASE("stepwise follows the information criterion worked by hand") {
  Context context(material_of(orthogonal_table(), "y", evaluate::Task::Regression), JudgeKind::Linear, {});
  for (const auto& [criterion, charge] : {std::pair(Criterion::Aic, 2.0), std::pair(Criterion::Bic, std::log(64))}) {
    const Search search = search_stepwise(context, {.limit = 3, .criterion = criterion});
    REQUIRE(search.path == Features{0, 1});
    CHECK(search.criteria[0] == Approx(64 * std::log(14) + charge).margin(1e-3));
    CHECK(search.criteria[1] == Approx(64 * std::log(5) + 2 * charge).margin(1e-3));
    CHECK(search.criteria[2] == Approx(3 * charge).margin(1e-3));
  }
}

TEST_CASE("principal components of a pair correlated at 0.8 hold 90% and 10%") {
  const Table table({Column::of_numbers("x", {1, 2, 3, 4, 5}), Column::of_numbers("y", {2, 1, 4, 3, 5})});
  Context context(material_of(table), JudgeKind::Linear, {});
  const Components components = principal_components(context, {0, 1}, 30);
  REQUIRE(components.shares.size() == 2);
  CHECK(components.shares[0] == Approx(0.9));
  CHECK(components.shares[1] == Approx(0.1));
  CHECK(std::abs(components.scores.columns()[0].numbers()[4]) == Approx(2));
}

TEST_CASE("the recommended size is the smallest within a standard error of the best") {
  // The third size is worse than the best by 0.1 with an error of 0.29; the second by 0.5 on every row.
  const std::vector<Numbers> losses = {
      {9, 9, 9, 9}, {1.5, 1.5, 1.5, 1.5}, {1.6, 0.6, 1.6, 0.6}, {1, 1, 1, 1}, {2, 2, 2, 2}};
  CHECK(smallest_as_good_as_best(losses, {}) == 2);
  CHECK(smallest_as_good_as_best(losses, {.least = 4}) == 4);
  CHECK(smallest_as_good_as_best(losses, {.charge = 1}) == 1);
}

TEST_CASE("every method keeps one of each planted signal, and no copy") {
  for (const Method method : {Method::Hierarchy, Method::Mrmr, Method::Lasso, Method::Stepwise, Method::Boruta}) {
    CAPTURE(described(method).key);
    CHECK(initials(kept_names(run(planted_table(), aimed_at("y", method)))) == "abc");
  }
}

TEST_CASE("the search as published drops a subgroup with its useless representative") {
  Simulation simulation(400, 5);
  const Numbers idle = simulation.add_normal("idle");
  Numbers useful(400);
  for (double& value : useful) value = simulation.noise();
  for (int member = 0; member < 3; ++member) {
    simulation.add(fmt::format("echo{}", member),
                   [&](std::size_t row) { return idle[row] + 0.4 * simulation.noise(); });
  }
  simulation.add("buried", [&](std::size_t row) { return idle[row] + useful[row]; });
  const Numbers other = simulation.add_normal("other");
  simulation.add("other2", [&](std::size_t row) { return other[row] + 0.4 * simulation.noise(); });
  simulation.add("y", [&](std::size_t row) { return useful[row] + 0.3 * simulation.noise(); });
  Context context(material_of(simulation.table(), "y"), JudgeKind::Linear, {});
  CHECK(std::ranges::count(search_as_published(context, {.limit = 5}).path, 4) == 0);
  CHECK(search_hierarchy(context, {.limit = 5}).path.front() == 4);
}

TEST_CASE("features that matter only together are found, and boosting judges them") {
  Simulation simulation(600, 6);
  const Numbers p = simulation.add_normal("p");
  const Numbers q = simulation.add_normal("q");
  simulation.add_noise_columns(4);
  simulation.add("y", [&](std::size_t row) { return p[row] * q[row] > 0; });
  const Outcome outcome = run(simulation.table(), aimed_at("y"));
  CHECK(initials(kept_names(outcome)) == "pq");
  CHECK(outcome.verification->judge == JudgeKind::Boosting);
}

TEST_CASE("categories and blanks can predict one of several classes") {
  Simulation simulation(300, 7);
  simulation.add_texts("colour", [](std::size_t row) { return Names{"red", "green", "", "blue"}[row % 4]; });
  const Numbers gaps = simulation.add(
      "gaps", [&](std::size_t /*row*/) { return simulation.noise() > 0.5 ? blank : simulation.noise(); });
  simulation.add_noise_columns(4);
  simulation.add_texts("y", [&](std::size_t row) {
    return is_blank(gaps[row]) ? "none" : row % 2 == 0 ? "even" : "odd";
  });
  for (const Method method : {Method::Hierarchy, Method::Mrmr, Method::Lasso, Method::Stepwise, Method::Boruta}) {
    CAPTURE(described(method).key);
    Settings settings = aimed_at("y", method);
    settings.include = {"gaps"};
    CHECK(initials(kept_names(run(simulation.table(), settings))) == "cg");
  }
}

}  // namespace assay::test
