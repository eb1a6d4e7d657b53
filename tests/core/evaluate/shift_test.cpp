#include "core/evaluate/shift.h"

#include "core/evaluate/bands.h"
#include "core/evaluate/target.h"
#include "tests/support/catch.h"
#include "tests/support/shapes.h"

namespace assay::test {
namespace {

Table shop_visits(std::size_t rows, std::uint64_t seed, double blank_share = 0.02, double phone_share = 0.3) {
  Random random(seed);
  TableMaker maker;
  for (std::size_t row = 0; row < rows; ++row) {
    maker.add("basket", random.chance(blank_share) ? blank : std::exp(random.normal(3, 1.5)));
    maker.add("returns", random.chance(0.03) ? std::floor(random.uniform(1, 6)) : 0);
    maker.add("device", std::string(random.chance(phone_share) ? "phone" : "desk"));
    maker.add("town", fmt::format("t{}", std::floor(1 / random.uniform(0.001, 1))));
  }
  return maker.table();
}

}  // namespace

TEST_CASE("batches of any size from the same source hardly ever seem shifted") {
  const Table training = shop_visits(1000, 0);
  std::size_t alarms = 0;
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    const Table batch = shop_visits(std::array<std::size_t, 3>{5, 40, 400}[seed % 3], seed);
    alarms += evaluate::moved_columns(evaluate::measure_shifts(batch, training, training.names())).size();
  }
  CHECK(alarms <= 3);
}

TEST_CASE("more blanks and another mix of levels are shifts, the larger first") {
  const Table training = shop_visits(3000, 0);
  const auto shifts = evaluate::measure_shifts(shop_visits(1000, 1, 0.1, 0.7), training, training.names());
  CHECK(evaluate::moved_columns(shifts) == Names{"device", "basket"});
  CHECK(shifts[0].moved_share() == Approx(0.4).margin(0.04));
  CHECK(shifts[0].stability_index == Approx(0.8 * std::log(7.0 / 3)).epsilon(0.2));
  CHECK_THAT(shifts[1].largest_change(), mentions("(blank)"));
}

TEST_CASE("numbers are cut at round values") {
  std::vector<double> numbers;
  for (int i = 1; i <= 1000; ++i) numbers.push_back(i * 0.10013);
  CHECK(evaluate::levels_of(Column::of_numbers("x", numbers), all_rows(1000), 10).names ==
        Names{"up to 20", "over 20 to 40", "over 40 to 60", "over 60 to 80", "over 80"});
}

TEST_CASE("an amount is a likelier target than a last column of descriptions, but not than a last yes or no") {
  const Column size = Column::of_numbers("area", {1, 2, 3, 4});
  const Column price = Column::of_numbers("sale price", {9, 7, 8, 5});
  CHECK(evaluate::guess_target(Table({size, price, Column::of_texts("view", {"sea", "park", "road", "sea"})})) ==
        "sale price");
  CHECK(evaluate::guess_target(Table({size, price, Column::of_texts("let", {"yes", "no", "no", "yes"})})) == "let");
}

}  // namespace assay::test
