#include "core/explore/tabulate/comparison.h"

#include "core/base/random.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace explore;

TEST_CASE("counts are compared by Pearson's statistic") {
  // The statistic is 4, times 99/100, on one degree of freedom.
  const Comparison found = compare_counts(std::vector<double>{30, 20, 20, 30}, 2);
  CHECK(found.p_value == Approx(std::erfc(std::sqrt(3.96 / 2))));
  CHECK(found.strength == Approx(std::sqrt(3.0 / 99)));
  CHECK_FALSE(compare_counts(std::vector<double>{1, 0, 0, 1}, 2).is_tested());
}

TEST_CASE("one rare pair does not make a link") {
  CHECK_FALSE(compare_counts(std::vector<double>{50, 50, 0, 50, 50, 0, 0, 0, 1}, 3).is_beyond_chance());
}

TEST_CASE("two means are compared as by Welch's test") {
  // Means 0 and 2 with variances 1 and 9: t = 2 on 10.976 degrees of freedom.
  const Comparison found =
      compare_means({{.count = 10, .sum = 0, .squares = 9}, {.count = 10, .sum = 20, .squares = 81}});
  CHECK(found.p_value == Approx(0.07086).margin(1e-4));
}

TEST_CASE("equal means with unequal spreads differ about one time in twenty") {
  Random random(2);
  int alarms = 0;
  for (int trial = 0; trial < 1'000; ++trial) {
    std::vector<Moments> groups;
    for (const auto& [size, spread] : {std::pair(12, 5.0), {40, 1.0}, {60, 1.0}, {20, 3.0}}) {
      Moments& group = groups.emplace_back();
      for (int i = 0; i < size; ++i) group.merge({.count = 1, .sum = random.normal(0, spread)});
    }
    alarms += static_cast<int>(compare_means(groups).is_beyond_chance());
  }
  CHECK(alarms == Approx(50).margin(22));
}

}  // namespace assay::test
