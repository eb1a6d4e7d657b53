#include "core/study/arm_shares.h"

#include "core/base/random.h"
#include "core/study/stretches.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace study;

TEST_CASE("mixing runs from none, where each level is in one arm, to more than chance in pairs") {
  const std::vector<ArmCode> arms = {0, 0, 1, 1};
  const auto mixing = [&](const std::vector<Code>& levels) {
    return ArmTable(levels, all_rows(4), {arms, 2}).mixing();
  };
  CHECK(mixing({0, 0, 1, 1}) == 0);
  CHECK(mixing({0, 1, 0, 1}) == Approx(2));
}

TEST_CASE("the test of many small levels keeps its size, also with a rare arm, and sees what no one level shows") {
  const auto rejections = [](double share, double spread) {
    int count = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      Random random(seed);
      std::vector<Code> levels;
      std::vector<ArmCode> arms;
      for (Code row = 0; row < 1'500; ++row) {
        levels.push_back(row / 5);
        arms.push_back(random.chance(share + (row / 5 % 2 ? spread : -spread)));
      }
      const Rows rows = all_rows(arms.size());
      count += overdispersion_p(levels, rows, {arms, 2}, 1, {}, {{}, rows, {arms, 2}, 1}) < 0.05;
    }
    return count;
  };
  CHECK(rejections(0.5, 0) == Approx(10).margin(8));
  CHECK(rejections(0.03, 0) == Approx(10).margin(8));
  CHECK(rejections(0.5, 0.2) > 195);
}

TEST_CASE("splits that people plan are usual, and near misses of large ones are not") {
  CHECK(is_usual_split(50'210, 49'790, 1));
  CHECK(is_usual_split(16'687, 33'396, 1));
  CHECK(is_usual_split(10'040, 45'110, 2));
  CHECK(is_usual_split(5'000, 63'211, 1));
  CHECK(is_usual_split(104, 96, 1));
  CHECK_FALSE(is_usual_split(52'010, 47'990, 1));
  CHECK_FALSE(is_usual_split(50'000, 48'100, 1));
  CHECK_FALSE(is_usual_split(821'588, 815'482, 1));
}

TEST_CASE("stretches begin where the share changes") {
  std::vector<double> order;
  std::vector<ArmCode> arms;
  for (int row = 0; row < 900; ++row) {
    order.push_back(row == 5 ? blank : row);
    arms.push_back(row >= 300 && row % (row < 600 ? 5 : 2) == 0);
  }
  const Groups stretches = stretches_along(Column::of_numbers("n", order), all_rows(900), {arms, 2});
  CHECK(Groups{stretches[0], stretches[295], stretches[305], stretches[590], stretches[610], stretches[899],
               stretches[5]} == Groups{0, 0, 1, 1, 2, 2, 3});
}

}  // namespace assay::test
