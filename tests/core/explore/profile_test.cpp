#include "core/explore/profile.h"

#include <set>

#include "core/base/random.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("distinct values are counted exactly, be they few or many") {
  Random random(1);
  for (const auto& [variety, per_one] : {std::pair(1U, 1), {3'000U, 100}, {3'000U, 7}, {150'000U, 7}}) {
    std::vector<double> numbers(150'000);
    for (double& number : numbers) number = (static_cast<double>(random.below(variety)) - 700) / per_one;
    const std::size_t distinct = std::set(numbers.begin(), numbers.end()).size();
    numbers.push_back(blank);
    const ColumnProfile profile = profile_column(Column::of_numbers("x", numbers));
    CHECK(profile.distinct == distinct);
    CHECK(profile.missing == 1);
  }
}

TEST_CASE("a sum does not lose small numbers among large ones") {
  CHECK(profile_column(Column::of_numbers("x", {1, 1e17, 1, -1e17})).sum == 2);
}

}  // namespace assay::test
