#include "core/study/leaks.h"

#include "core/study/identifiers.h"
#include "tests/support/catch.h"
#include "tests/support/shapes.h"

namespace assay::test {

using namespace study;

namespace {

/// `draw` adds one row's `y` and `x`.
template <class Draw>
bool x_leaks(Draw draw, std::uint64_t seed = 1) {
  Random random(seed);
  TableMaker maker;
  for (int row = 0; row < 900; ++row) draw(maker, random);
  const Table table = maker.table();
  Names notes;
  const evaluate::Target target = evaluate::read_target(table, {"y"}, notes);
  return LeakTest(target).is_leak(table.column("x"));
}

template <class Formula>
bool formula_leaks(Formula formula) {
  return x_leaks([&](TableMaker& maker, Random& random) {
    const double y = std::exp(random.normal(5, 1));
    maker.add("y", std::round(y));
    maker.add("x", formula(y, random));
  });
}

template <class Formula>
bool cell_leaks(Formula formula) {
  return x_leaks([&](TableMaker& maker, Random& random) {
    const std::size_t grade = random.below(4);
    maker.add("y", fmt::format("grade {}", grade));
    maker.add("x", formula(grade, random));
  });
}

Column numbers_of(std::size_t count, const std::function<double(double row)>& cell) {
  std::vector<double> cells;
  for (std::size_t row = 0; row < count; ++row) cells.push_back(cell(static_cast<double>(row)));
  return Column::of_numbers("x", cells);
}

}  // namespace

TEST_CASE("A formula of a number is a leak, up to rounding, and a close predictor is not") {
  CHECK(formula_leaks([](double y, Random&) { return std::round(19 * y) / 100; }));
  CHECK(formula_leaks([](double y, Random&) { return -std::log(y); }));
  CHECK(formula_leaks([](double y, Random&) { return std::floor(std::round(y) / 25); }));
  CHECK(formula_leaks([](double y, Random& random) { return random.chance(0.2) ? blank : 2 * y; }));
  CHECK(formula_leaks([](double y, Random&) {
    return std::string(y < 99.5 ? "small" : y < 299.5 ? "middling" : "large");
  }));
  CHECK_FALSE(formula_leaks([](double y, Random& random) { return y * random.normal(1, 0.03); }));
  CHECK_FALSE(formula_leaks([](double, Random& random) { return 1.0 * random.chance(0.01); }));
}

TEST_CASE("One of two things that add up to the target is no leak, though it rises with it nearly everywhere") {
  CHECK_FALSE(x_leaks([](TableMaker& maker, Random& random) {
    const double minutes = random.uniform(0, 60);
    maker.add("x", minutes);
    maker.add("y", minutes + 100 * random.chance(0.3));
  }));
}

TEST_CASE("A cause so strong that its effects never overlap is no leak") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    for (const double effect : {7.0, 30.0}) {
      const auto draw = [&](TableMaker& maker, Random& random) {
        const bool is_on = random.chance(0.5);
        maker.add("x", is_on);
        maker.add("y", effect * is_on + random.normal());
      };
      CHECK_FALSE(x_leaks(draw, seed));
    }
  }
}

TEST_CASE("Of several classes, a column that is filled in one or follows from them is a leak") {
  CHECK(cell_leaks(
      [](std::size_t grade, Random& random) { return grade == 2 && random.chance(0.4) ? random.normal() : blank; }));
  CHECK(cell_leaks([](std::size_t grade, Random&) { return std::string(grade < 2 ? "fail" : "pass"); }));
  CHECK(cell_leaks(
      [](std::size_t grade, Random& random) { return grade == 0 && random.chance(0.9) ? random.uniform() : 0; }));
  CHECK_FALSE(
      cell_leaks([](std::size_t grade, Random& random) { return random.chance(grade == 2 ? 0.9 : 0.1) ? 1 : blank; }));
  CHECK_FALSE(
      cell_leaks([](std::size_t grade, Random& random) { return static_cast<double>(grade) + random.normal(0, 0.1); }));
}

TEST_CASE("A column that is zero just where a mostly-zero amount is, is a leak") {
  CHECK(x_leaks([](TableMaker& maker, Random& random) {
    const bool bought = random.chance(0.2);
    maker.add("y", bought * random.uniform(5, 90));
    maker.add("x", static_cast<double>(bought * (1 + random.below(4))));
  }));
}

TEST_CASE("Counters are found with gaps, backwards and shuffled, and measurements are not") {
  Random random(1);
  const Column gappy =
      numbers_of(900, [&](double row) { return 5000 + 3 * row + static_cast<double>(random.below(3)); });
  CHECK(is_counter(gappy));
  CHECK(is_counter(shuffled(Table({gappy})).columns()[0]));
  CHECK(is_counter(
      numbers_of(900, [&](double row) { return 1e9 - 977 * row - static_cast<double>(random.below(900)); })));
  CHECK_FALSE(is_counter(numbers_of(40, [](double row) { return 1980 + row; })));
  CHECK_FALSE(is_counter(numbers_of(300, [&](double) { return std::round(random.uniform(1e5, 1e8)); })));
  const auto sorted_price = [](double row) { return std::round(1e6 * std::pow((row + 1) / (301 - row), 0.3)); };
  CHECK_FALSE(is_counter(numbers_of(300, sorted_price)));
}

}  // namespace assay::test
