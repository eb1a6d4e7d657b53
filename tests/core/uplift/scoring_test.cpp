#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("beyond the training range, the uplift stays what it is at the edge") {
  Random random(1);
  const Table base = Simulation{.rows = 6'000}.table();
  const Table table = base.with(column_from("y", base.rows(), [&](std::size_t row) {
    return random.chance(sigmoid(-3 + 3 * base.column("x").numbers()[row] + base.column("t").numbers()[row]));
  }));
  Settings settings = uplift_roles();
  settings.methods = {Method::Logistic};
  const std::vector<double> effects = effects_at(run(table, settings), {1, 100, 0, -100});
  CHECK(effects[0] == Approx(sigmoid(1) - 0.5).margin(0.06));
  CHECK(effects[1] == Approx(effects[0]));
  CHECK(effects[3] == Approx(effects[2]));
}

TEST_CASE("importances are the inputs' shares of what moves the effect") {
  const Table table = Simulation().table();
  const std::vector<double> shares = quick_result(table)->importances();
  REQUIRE(shares.size() == 2);
  CHECK(shares[0] > 0.85);
  CHECK(shares[0] + shares[1] == Approx(1));
  CHECK(quick_result(table, {{"explain", "none"}})->importances().empty());
}

}  // namespace assay::test
