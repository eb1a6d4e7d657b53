#include "core/learn/contributions.h"

#include <bit>
#include <numeric>

#include "core/base/random.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

using namespace learn;

/// Numbers with blanks, a category, and a date, which gives several inputs.
Table table_to_explain(std::size_t rows, std::size_t number_columns) {
  Random random(5);
  std::vector<Column> columns;
  for (std::size_t column = 0; column < number_columns; ++column) {
    std::vector<double> numbers(rows);
    for (double& number : numbers) number = random.chance(0.1) ? blank : random.normal();
    columns.push_back(Column::of_numbers(fmt::format("x{}", column), numbers));
  }
  Names colours(rows);
  for (std::string& colour : colours) colour = Names{"red", "green", "blue", "grey"}[random.below(4)];
  columns.push_back(Column::of_texts("colour", colours));
  std::vector<double> times(rows);
  for (double& time : times) time = std::floor(random.uniform(1.6e9, 1.7e9));
  columns.push_back(Column::of_times("when", times));
  return Table(columns);
}

/// Splits leaves at random, mostly the newest, so that paths are long and use columns more than once.
Tree arbitrary_tree(const Encoding& encoding, std::size_t splits, Random& random) {
  Tree tree{.lefts = {0}, .inputs = {0}, .rules = {0}, .values = {0}, .covers = {1000}};
  while (tree.size() < 2 * splits + 1) {
    const std::size_t node = random.chance(0.7) ? tree.size() - 1 - random.below(std::min<std::size_t>(2, tree.size()))
                                                : random.below(tree.size());
    if (!tree.is_leaf(node)) continue;
    tree.lefts[node] = static_cast<std::uint32_t>(tree.size());
    tree.inputs[node] = static_cast<std::uint32_t>(random.below(encoding.inputs.size()));
    tree.values[node] = 0;
    const Input& input = encoding.inputs[tree.inputs[node]];
    if (input.is_category()) {
      tree.rules[node] = Tree::first_set + static_cast<std::uint32_t>(tree.sets.size() / 4);
      tree.sets.insert(tree.sets.end(), {random(), 0, 0, 0});
    } else {
      tree.rules[node] = static_cast<std::uint32_t>(random.below(input.bins()) + Tree::blanks_left * random.below(2));
    }
    const auto left = static_cast<float>(tree.covers[node] * random.uniform(0.05, 0.95));
    for (const float cover : {left, tree.covers[node] - left}) {
      tree.lefts.push_back(0);
      tree.inputs.push_back(0);
      tree.rules.push_back(0);
      tree.values.push_back(random.normal());
      tree.covers.push_back(cover);
    }
  }
  return tree;
}

/// The tree's mean when only the columns whose bits are set in `known` are known.
double value_knowing(const Tree& tree, const Features& features, Row row, unsigned known, std::size_t node = 0) {
  if (tree.is_leaf(node)) return tree.values[node];
  const auto below = [&](std::size_t child) { return value_knowing(tree, features, row, known, child); };
  if ((known >> features.encoding().inputs[tree.inputs[node]].column) & 1) {
    return below(tree.goes_left(node, features.bins().row(row)[tree.inputs[node]]) ? tree.left(node)
                                                                                   : tree.right(node));
  }
  const double left = tree.covers[tree.left(node)];
  const double right = tree.covers[tree.right(node)];
  return (left * below(tree.left(node)) + right * below(tree.right(node))) / (left + right);
}

/// Straight from the definition, over every coalition.
template <class Worth>
std::vector<double> shapley_by_brute_force(unsigned players, Worth worth) {
  std::vector<double> worths;
  for (unsigned known = 0; known < 1U << players; ++known) worths.push_back(worth(known));
  std::vector<double> values(players);
  for (unsigned known = 0; known + 1 < worths.size(); ++known) {
    const int size = std::popcount(known);
    const double weight =
        std::tgamma(size + 1) * std::tgamma(static_cast<int>(players) - size) / std::tgamma(players + 1);
    for (unsigned player = 0; player < players; ++player) {
      values[player] += weight * (worths[known | 1U << player] - worths[known]);
    }
  }
  return values;
}

Kernel arbitrary_kernel(const Features& features, std::size_t outputs, Random& random) {
  constexpr Row landmarks = 32;
  Kernel kernel;
  for (std::uint32_t input = 0; input < features.encoding().inputs.size(); ++input) {
    KernelAxis axis{.input = input, .category = features.encoding().inputs[input].is_category(), .stretch = 0.3F};
    for (Row row = 0; row < landmarks; ++row) axis.places.push_back(axis.place_of(features.cell(row, input)));
    kernel.axes.push_back(axis);
  }
  kernel.weights.assign(outputs, std::vector<double>(landmarks));
  for (std::vector<double>& weights : kernel.weights) {
    for (double& weight : weights) weight = random.normal();
  }
  return kernel;
}

}  // namespace

TEST_CASE("TreeSHAP equals Shapley values by brute force") {
  const Table table = table_to_explain(70, 6);
  const Rows rows = all_rows(table.rows());
  const Features features(table, table.names(), rows);
  Random random(1);
  for (const std::size_t splits : {0, 1, 2, 5, 12, 25, 40}) {
    const Tree tree = arbitrary_tree(features.encoding(), splits, random);
    const Model model = make_model(features, {.outputs = {{.baseline = 2, .trees = {tree}}}}, rows);
    const Contributions found = contributions(model, features, rows);
    CHECK(found.baselines[0] == Approx(2 + value_knowing(tree, features, 0, 0)).margin(1e-12));
    for (const Row row : {0, 17, 63, 64, 69}) {
      const std::vector<double> expected =
          shapley_by_brute_force(8, [&](unsigned known) { return value_knowing(tree, features, row, known); });
      for (std::size_t column = 0; column < expected.size(); ++column) {
        CHECK(std::abs(found.of(row)[column] - expected[column]) < 1e-11);
      }
    }
  }
}

TEST_CASE("a kernel's contributions are near its Shapley values against the background") {
  const Table table = table_to_explain(200, 2);
  const Rows rows = all_rows(table.rows());
  const Features features(table, table.names(), rows);
  Random random(2);
  Kernel kernel = arbitrary_kernel(features, 1, random);
  if (GENERATE(false, true)) {
    const std::size_t axes = kernel.axes.size();
    kernel.cosines.resize(axes * axes);
    for (std::size_t cell = 0; cell < kernel.cosines.size(); ++cell) {
      const bool are_numbers = !kernel.axes[cell / axes].category && !kernel.axes[cell % axes].category;
      if (are_numbers && cell / axes != cell % axes) kernel.cosines[cell] = 0.8F;
    }
  }
  const Model model = make_model(features, {.outputs = {{}}, .kernels = {kernel}}, rows);
  double error = 0;
  double size = 0;
  for (const Row row : {40, 90, 120, 199}) {
    const std::vector<double> expected = shapley_by_brute_force(4, [&](unsigned known) {
      double sum = 0;
      for (std::size_t other = 0; other < model.background.rows; ++other) {
        std::vector<float> distances(kernel.landmarks());
        const auto cell_of = [&](std::size_t input) {
          const bool own = (known >> model.encoding.inputs[input].column) & 1;
          return own ? features.cell(row, input) : model.background.cell(other, input);
        };
        KernelMetric(kernel).measure(kernel.places_of(cell_of), distances);
        sum += kernel.value(distances, 0);
      }
      return sum / model.background.rows;
    });
    const Contributions found = contributions(model, features, Rows{row});
    for (std::size_t column = 0; column < expected.size(); ++column) {
      error += std::abs(found.of(0)[column] - expected[column]);
      size += std::abs(expected[column]);
    }
  }
  CHECK(error < 0.15 * size);
}

TEST_CASE("the contributions of a mix add up for each output, whichever rows are explained together") {
  const Table table = table_to_explain(100, 5);
  const Rows rows = all_rows(table.rows());
  const Features features(table, table.names(), rows);
  Random random(3);
  Ensemble ensemble{.loss = Loss::Softmax, .kernels = {arbitrary_kernel(features, 3, random)}};
  for (std::uint32_t output = 0; output < 3; ++output) {
    ensemble.outputs.push_back(
        {.baseline = random.normal(),
         .trees = {arbitrary_tree(features.encoding(), 30, random), arbitrary_tree(features.encoding(), 3, random)},
         .linear = {{.input = output, .slope = 2, .low = -9, .high = 9}}});
  }
  const Model model = make_model(features, ensemble, rows);
  const std::vector<double> scores = raw_scores(ensemble, features, rows);
  const Contributions all = contributions(model, features, rows);
  for (const Row row : rows) {
    for (std::size_t output = 0; output < 3; ++output) {
      const std::span<const double> parts = all.of(row, output);
      CHECK(std::abs(std::accumulate(parts.begin(), parts.end(), all.baselines[output]) - scores[row * 3 + output]) <
            1e-10);
    }
  }
  CHECK(std::ranges::equal(contributions(model, features, Rows{77}).of(0, 2), all.of(77, 2)));
}

}  // namespace assay::test
