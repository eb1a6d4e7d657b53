#include <set>

#include "core/selection/structure/encoding.h"
#include "tests/core/selection/fixtures.h"

namespace assay::test {
namespace {

using namespace selection;

Matrix points_of(const Table& table) { return encode(table, table.rows(), {}, {}); }

/// Themes of several members each, more or less alike.
Table themed_table(std::uint64_t seed) {
  Simulation simulation(120, seed);
  for (int theme = 0; theme < 6; ++theme) {
    const Numbers centre = simulation.add_normal(fmt::format("t{}", theme));
    for (int member = 1; member <= theme; ++member) {
      simulation.add(fmt::format("t{}_{}", theme, member),
                     [&](std::size_t row) { return centre[row] + 0.2 * member * simulation.noise(); });
    }
  }
  simulation.add_noise_columns(10);
  return simulation.table();
}

/// Complete linkage as the textbook gives it: merge the closest two clusters until none are close enough.
std::set<Features> textbook_groups(const Matrix& points, double threshold) {
  std::set<Features> clusters;
  for (const Feature feature : all_features(points.columns())) clusters.insert({feature});
  while (true) {
    std::tuple<float, Features, Features> best;
    for (const Features& one : clusters) {
      for (const Features& other : clusters) {
        float weakest = one < other ? 1 : 0;
        for (std::size_t pair = 0; pair < one.size() * other.size() && weakest > 0; ++pair) {
          weakest =
              std::min(weakest, std::abs(correlation(points, one[pair / other.size()], other[pair % other.size()])));
        }
        if (weakest > std::get<0>(best)) best = {weakest, one, other};
      }
    }
    const auto& [weakest, one, other] = best;
    if (weakest < threshold) break;
    Features merged;
    std::ranges::merge(one, other, std::back_inserter(merged));
    clusters.erase(one);
    clusters.erase(other);
    clusters.insert(merged);
  }
  std::erase_if(clusters, [](const Features& cluster) { return cluster.size() == 1; });
  return clusters;
}

}  // namespace

TEST_CASE("the product of two encoded features is their correlation") {
  const Matrix points =
      points_of(Table({Column::of_numbers("x", {1, 2, 3, 4, 5}), Column::of_numbers("y", {2, 1, 4, 3, 5}),
                       Column::of_numbers("huge", {-1e300, -2e300, -3e300, -4e300, -5e300}),
                       Column::of_numbers("gap", {1, 2, blank, 4, 5}), Column::of_numbers("same", {7, 7, 7, 7, 7})}));
  CHECK(correlation(points, 0, 1) == Approx(0.8));
  CHECK(correlation(points, 0, 2) == Approx(-1));
  CHECK(correlation(points, 0, 3) == Approx(1));
  CHECK(correlation(points, 0, 4) == 0);
}

TEST_CASE("the encoding looks only at the training rows") {
  const Matrix points = encode(Table({Column::of_numbers("x", {1, 3, 1000})}), 2, {}, {});
  REQUIRE(points.rows() == 2);
  CHECK(points[0][0] == Approx(-std::sqrt(0.5)));
  CHECK(points[0][1] == Approx(std::sqrt(0.5)));
}

TEST_CASE("the hierarchy is unchanged by rescaling, shifting or negating features") {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const Table table = themed_table(seed);
    Random random(seed);
    std::vector<Column> columns;
    for (const Column& column : table.columns()) {
      const double scale = (random.chance(0.5) ? -1 : 1) * std::pow(10, random.uniform(-8, 8));
      Numbers numbers;
      for (const double number : column.numbers()) numbers.push_back(scale * (number + 3));
      columns.push_back(Column::of_numbers(column.name(), numbers));
    }
    CHECK(build_hierarchy(points_of(Table(columns)), {}) == build_hierarchy(points_of(table), {}));
  }
}

TEST_CASE("each of two themes is represented by its central feature") {
  Simulation simulation(300, 2);
  for (const std::string& theme : Names{"p", "q"}) {
    const Numbers centre = simulation.add_normal(theme);
    for (int member = 0; member < 4; ++member) {
      simulation.add(fmt::format("{}{}", theme, member), [&](std::size_t row) {
        return (member % 2 == 0 ? 1 : -1) * (centre[row] + 0.5 * simulation.noise());
      });
    }
  }
  const Hierarchy hierarchy = build_hierarchy(points_of(simulation.table()), {});
  REQUIRE(hierarchy.order.size() == 10);
  for (Feature feature = 0; feature < 10; ++feature) {
    Feature top = feature;
    while (hierarchy.parents[top] != no_feature) top = hierarchy.parents[top];
    CHECK(top == (feature < 5 ? 0 : 5));
  }
}

TEST_CASE("groups are those of textbook complete linkage") {
  for (const double threshold : {0.3, 0.6, 0.8, 0.95}) {
    const Matrix points = points_of(themed_table(3));
    std::set<Features> found;
    for (Group group : find_likeness(points, threshold, {}).groups) {
      CHECK(group.weakest >= threshold);
      std::ranges::sort(group.members);
      found.insert(group.members);
    }
    CHECK(found == textbook_groups(points, threshold));
  }
}

TEST_CASE("near copies are found however they are written") {
  Simulation simulation(400, 4);
  const Numbers x = simulation.add_normal("x");
  simulation.add("curved", [&](std::size_t row) { return std::exp(2 * x[row]); });
  simulation.add("patchy", [&](std::size_t row) { return row % 3 == 0 ? blank : -x[row]; });
  simulation.add("cousin", [&](std::size_t row) { return x[row] + simulation.noise(); });
  simulation.add_texts("region", [](std::size_t row) { return fmt::format("r{}", row % 7); });
  simulation.add("region code", [](std::size_t row) { return static_cast<double>(row * 3 % 7); });
  simulation.add_texts("town", [](std::size_t row) { return fmt::format("t{}", row % 14); });
  for (const std::string& name : Names{"visits", "spend"}) {
    simulation.add(name, [&](std::size_t row) { return row % 10 == 0 ? std::exp(simulation.noise()) : 0; });
  }
  for (const std::string& name : Names{"wild", "also wild"}) {
    simulation.add(name, [&](std::size_t row) { return row == 5 ? 9999 : simulation.noise(); });
  }
  Context context(material_of(simulation.table()), JudgeKind::Linear, {});
  CHECK(context.copies().of(0) == Features{1, 2});
  CHECK(context.copies().of(4) == Features{5});
  for (const Feature alone : {3, 6, 7, 9}) CHECK(context.copies().of(alone).empty());
}

TEST_CASE("mutual information is corrected for chance") {
  const Levels halves = exact_levels(Column::of_numbers("x", {0, 0, 1, 1}), 4);
  const Levels alternate = exact_levels(Column::of_texts("y", {"a", "", "a", ""}), 4);
  CHECK(mutual_information(halves, halves) == Approx(std::log(2) - 1.0 / 8));
  CHECK(mutual_information(halves, alternate) == Approx(-1.0 / 8));
  CHECK(banded_levels(Column::of_numbers("z", {6, 1, 5, blank, 2, 4, 3}), 7, 3).of_row ==
        std::vector<std::uint32_t>{2, 0, 2, 3, 0, 1, 1});
}

}  // namespace assay::test
