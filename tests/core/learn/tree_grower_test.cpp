#include "core/learn/trees/tree_grower.h"

#include <array>
#include <map>

#include "tests/core/learn/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;
namespace {

Tree regression_tree(const Features& features, const std::vector<double>& values, const TreeLimits& limits) {
  std::vector<float> gradients(values.size());
  std::ranges::transform(values, gradients.begin(), std::negate());
  Random random(1);
  return TreeGrower(features.bins())
      .grow(gradients, std::vector<float>(values.size(), 1), all_rows(values.size()), limits, random);
}

std::size_t leaf_of(const Tree& tree, const Features& features, std::size_t row) {
  std::size_t node = 0;
  while (!tree.is_leaf(node)) {
    node = tree.goes_left(node, features.bins().row(row)[tree.inputs[node]]) ? tree.left(node) : tree.right(node);
  }
  return node;
}

std::vector<double> values_at(const Tree& tree, const Features& features) {
  std::vector<double> values;
  for (std::size_t row = 0; row < features.rows(); ++row) {
    values.push_back(std::round(tree.values[leaf_of(tree, features, row)] * 1e4) / 1e4);
  }
  return values;
}

constexpr TreeLimits free_stump{.leaves = 2, .min_leaf_rows = 1, .l2 = 0};

}  // namespace

TEST_CASE("a leaf's value is its penalised Newton step") {
  const Features features = features_of(Table({Column::of_numbers("x", {1, 2, 3, 4, 5})}));
  const Tree tree = regression_tree(features, {-2, -4, 4, 4, 4}, {.leaves = 2, .min_leaf_rows = 1, .l2 = 1});
  CHECK(values_at(tree, features) == std::vector<double>{-2, -2, 3, 3, 3});
  CHECK(tree.covers == std::vector<float>{5, 2, 3});
}

TEST_CASE("blanks go to the side that they resemble, or to one of their own") {
  const Features features = features_of(Table({Column::of_numbers("x", {1, 2, 3, 4, blank, blank})}));
  const auto values = GENERATE(std::vector<double>{0, 0, 9, 9, 0, 0}, std::vector<double>{0, 0, 9, 9, 9, 9},
                               std::vector<double>{0, 0, 0, 0, 9, 9});
  CHECK(values_at(regression_tree(features, values, free_stump), features) == values);
}

TEST_CASE("one split can take any set of levels, and what it never saw follows the majority") {
  Names levels;
  std::vector<double> values;
  std::vector<double> numbers;
  for (int i = 0; i < 50; ++i) {
    levels.emplace_back(1, "abcde"[i % 5]);
    values.push_back(i % 5 % 2 == 1 ? 3 : -2);
    numbers.push_back(i % 5 % 2);
  }
  const Features by_level = features_of(Table({Column::of_texts("c", levels)}));
  const Tree tree = regression_tree(by_level, values, free_stump);
  CHECK(values_at(tree, by_level) == values);
  CHECK(values_at(tree, Features(by_level.encoding(), Table({Column::of_texts("c", {"new", ""})}))) ==
        std::vector{-2.0, -2.0});

  const Features by_number = features_of(Table({Column::of_numbers("x", numbers)}));
  const Features blanked(by_number.encoding(), Table({Column::of_numbers("x", {blank})}));
  CHECK(values_at(regression_tree(by_number, values, free_stump), blanked) == std::vector{-2.0});
}

TEST_CASE("a stump finds the split that brute force finds") {
  const Table table = uniform_table(60, 3, GENERATE(1, 2, 3));
  const Features features = features_of(table);
  const std::vector<double> values = target_of(table, Loss::Squared, [](double a, double b, Random& random) {
                                       return a * b + random.normal();
                                     }).values;
  const auto error_of = [&](const auto& is_left) {
    std::array<std::vector<double>, 2> sides;
    for (std::size_t row = 0; row < 60; ++row) sides[is_left(row) ? 0 : 1].push_back(values[row]);
    return variance(sides[0]) * static_cast<double>(std::ssize(sides[0]) - 1) +
           variance(sides[1]) * static_cast<double>(std::ssize(sides[1]) - 1);
  };
  double least = HUGE_VAL;
  for (const Column& column : table.columns()) {
    for (const double cut : column.numbers()) {
      least = std::min(least, error_of([&](std::size_t row) { return column.numbers()[row] <= cut; }));
    }
  }
  const Tree tree = regression_tree(features, values, free_stump);
  CHECK(error_of([&](std::size_t row) { return leaf_of(tree, features, row) == 1; }) == Approx(least));
}

TEST_CASE("a large tree keeps its limits, and each leaf holds the mean of the rows that reach it") {
  const Table table = uniform_table(70'000, 3);  // several chunks
  const Features features = features_of(table);
  const std::vector<double> values =
      target_of(table, Loss::Squared, [](double a, double b, Random&) { return a * b; }).values;
  const Tree tree = regression_tree(
      features, values, {.leaves = 20, .min_leaf_rows = 500, .l2 = 0, .random_thresholds = GENERATE(false, true)});
  REQUIRE(tree.size() == 39);
  const std::vector<std::uint32_t> leaves = leaves_of(tree, features.bins(), all_rows(table.rows()));
  std::map<std::size_t, std::vector<double>> reached;
  for (std::size_t row = 0; row < leaves.size(); ++row) reached[leaves[row]].push_back(values[row]);
  for (const auto& [leaf, own] : reached) {
    CHECK(own.size() >= 500);
    CHECK(tree.covers[leaf] == static_cast<float>(own.size()));
    CHECK(tree.values[leaf] == Approx(mean(own)).margin(1e-4));
  }
  CHECK(regression_tree(features, values, {.leaves = 100, .depth = 2}).size() == 7);
}

TEST_CASE("rows that go down a tree together end where each would alone") {
  Random random(3);
  Names levels;
  std::vector<double> numbers;
  std::vector<double> values;
  for (int row = 0; row < 9'000; ++row) {
    const std::size_t level = random.below(40);
    levels.push_back(level == 0 ? "" : "level " + std::to_string(level));
    numbers.push_back(random.chance(0.1) ? blank : random.uniform());
    values.push_back(random.normal(level * 7 % 5 < 2 ? 1 : 0));
  }
  const Features features = features_of(Table({Column::of_texts("c", levels), Column::of_numbers("x", numbers)}));
  const Tree tree = regression_tree(features, values, {.leaves = GENERATE(2, 30, 128, 200), .min_leaf_rows = 1});
  std::vector<std::uint32_t> alone(values.size());
  for (std::size_t row = 0; row < alone.size(); ++row) {
    alone[row] = static_cast<std::uint32_t>(leaf_of(tree, features, row));
  }
  CHECK(leaves_of(tree, features.bins(), all_rows(values.size())) == alone);
}

}  // namespace assay::test
