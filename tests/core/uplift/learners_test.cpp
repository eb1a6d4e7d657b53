#include "core/base/parallel.h"
#include "core/uplift/scoring.h"
#include "core/uplift/storage.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

Outcome fitted_with(const Table& table, Method method, const std::string& control = "0") {
  Settings settings = uplift_roles();
  settings.methods = {method};
  settings.control = control;
  settings.validation = study::Validation::None;
  return run(table, settings);
}

Method each_method() {
  return GENERATE(Method::TwoModel, Method::Logistic, Method::S, Method::X, Method::R, Method::Dr, Method::Transformed,
                  Method::Forest);
}

}  // namespace

TEST_CASE("every method finds an effect in the outcome's units, with unequal arms") {
  const Method method = each_method();
  CAPTURE(describe(method).key);
  const Simulation simulation{.rows = 12'000,
                              .effect = [](double x) { return 0.4 * x; },
                              .propensity = [](double) { return 0.8; },
                              .binary = true};
  const std::vector<double> effects = effects_at(fitted_with(simulation.table(), method), {0.2, 0.8});
  CHECK(effects[0] == Approx(0.08).margin(0.07));
  CHECK(effects[1] == Approx(0.32).margin(0.07));
}

TEST_CASE("flipping the treatment flips the effects") {
  const Method method = each_method();
  CAPTURE(describe(method).key);
  const Table table = Simulation{.rows = 3'000, .noise = 0.2}.table();
  const Outcome straight = fitted_with(table, method);
  const Outcome flipped = fitted_with(table, method, "1");
  CHECK(flipped.arms[0].effect.value == Approx(-straight.arms[0].effect.value));
  CHECK(flipped.arms[0].effect.low == Approx(-straight.arms[0].effect.high));
  const std::vector<double> xs = {0.1, 0.3, 0.7, 0.9};
  const std::vector<double> effects = effects_at(straight, xs);
  const std::vector<double> opposites = effects_at(flipped, xs);
  CHECK(effects.back() > 1.5);
  // A booster deals its inner folds in order of its target, so one whose target is the effect meets other rows.
  const bool same_folds = method == Method::TwoModel || method == Method::Logistic || method == Method::Forest;
  for (std::size_t i = 0; i < xs.size(); ++i)
    CHECK(opposites[i] == Approx(-effects[i]).margin(same_folds ? 1e-3 : 0.3));
}

TEST_CASE("a confounded effect is recovered, and its interval covers about 95% of simulated truths") {
  Settings settings = uplift_roles();
  settings.design = Design::Observational;
  settings.methods = {Method::Logistic};
  settings.validation = study::Validation::None;
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Simulation simulation{.rows = 600,
                                .seed = seed,
                                .effect = [](double) { return 1; },
                                .propensity = [](double x) { return 0.2 + 0.6 * x; }};
    const ArmOutcome arm = run(simulation.table(), settings).arms.front();
    covered += covers(arm.effect, 1);
    CHECK(arm.raw.effect.low > 1);
    CHECK(std::abs(arm.balance.front().weighted) < arm.balance.front().difference / 2);
  }
  CHECK(covered >= 35);
}

TEST_CASE("contributions add up to the uplift") {
  const Table table = Simulation{.rows = 600, .effect = [](double x) { return x / 2; }, .binary = true}.table();
  const Method method = GENERATE(Method::Logistic, Method::S, Method::Transformed, Method::Forest);
  const Table scores = score_rows(fitted_with(table, method), table.take(all_rows(3)), true, {}).columns;
  const auto second = [&](const char* name) { return scores.column(name).numbers()[1]; };
  CHECK(second("baseline") + second("contribution_x") + second("contribution_z") ==
        Approx(second("uplift")).margin(1e-6));
}

TEST_CASE("uplift does not depend on the number of threads") {
  const Table table = Simulation{.rows = 800}.table();
  limit_threads(1);
  const Json alone = encode_outcome(run(table, uplift_roles()));
  limit_threads(0);
  CHECK(Json::to_cbor(encode_outcome(run(table, uplift_roles()))) == Json::to_cbor(alone));
}

}  // namespace assay::test
