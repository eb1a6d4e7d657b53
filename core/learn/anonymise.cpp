#include "core/learn/anonymise.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"
#include "core/learn/numeric/dense.h"
#include "core/learn/sampling.h"

namespace assay::learn {
namespace {

void forget_rare_levels(Encoding& encoding, std::size_t least_rows) {
  for (SourceColumn& column : encoding.columns) {
    std::erase_if(column.counts, [&](std::uint32_t count) { return count < least_rows; });
    column.levels.resize(column.counts.size());
  }
  for (Input& input : encoding.inputs) {
    const auto known = static_cast<std::uint32_t>(encoding.columns[input.column].levels.size());
    input.first_level = std::min(input.first_level, known);
    input.level_count = std::min(input.level_count, known - input.first_level);
  }
}

/// The number with the fewest digits that lies strictly between the two.
double roundest_between(double low, double high) {
  constexpr int most_digits = 15;
  const double middle = std::midpoint(low, high);
  double step = std::pow(10.0, std::ceil(std::log10(high - low)));
  for (int digit = 0; digit < most_digits; ++digit, step /= 10) {
    if (const double rounded = std::round(middle / step) * step; rounded > low && rounded < high) return rounded;
  }
  return middle;
}

/// A cut that goes becomes a copy of the nearest that stays, so that every bin keeps its number.
void coarsen_cuts(Input& input, std::span<const double> sorted, std::size_t least_rows) {
  const auto rows_below = [&](double cut) { return std::ranges::upper_bound(sorted, cut) - sorted.begin(); };
  const auto least = static_cast<std::ptrdiff_t>(least_rows);
  std::vector<std::ptrdiff_t> kept;
  for (const double cut : input.cuts) {
    const std::ptrdiff_t below = rows_below(cut);
    if (below - (kept.empty() ? 0 : kept.back()) >= least && std::ssize(sorted) - below >= least) kept.push_back(below);
  }
  for (double& cut : input.cuts) {
    if (kept.empty()) {
      cut = input.centre;
      continue;
    }
    const std::ptrdiff_t nearest =
        std::ranges::min(kept, {}, [below = rows_below(cut)](std::ptrdiff_t each) { return std::abs(each - below); });
    cut = roundest_between(sorted[nearest - 1], sorted[nearest]);
  }
}

/// A line that ends where the rows do ends instead at the mean of the furthest few.
void coarsen_ends(LinearTerm& term, const Input& input, std::span<const double> sorted, std::size_t least_rows) {
  constexpr float rounding = 1e-3F;
  const auto standardised = [&](std::span<const double> numbers) {
    const double mean = std::accumulate(numbers.begin(), numbers.end(), 0.0) / static_cast<double>(numbers.size());
    return static_cast<float>((mean - input.centre) / input.scale);
  };
  const std::size_t few = std::min(least_rows, sorted.size());
  if (few == 0) return;
  if (term.low >= standardised(sorted.first(1)) - rounding) {
    term.low = std::clamp(standardised(sorted.first(few)), term.low, 0.0F);
  }
  if (term.high <= standardised(sorted.last(1)) + rounding) {
    term.high = std::clamp(standardised(sorted.last(few)), 0.0F, term.high);
  }
}

void coarsen_input(Encoding& encoding, std::size_t index, std::span<Ensemble* const> ensembles, const Table& table,
                   std::size_t least_rows) {
  Input& input = encoding.inputs[index];
  std::vector<double> sorted;
  if (input.reading == Reading::Number) {
    std::ranges::remove_copy_if(table.column(encoding.columns[input.column].name).numbers(), std::back_inserter(sorted),
                                is_blank);
    std::ranges::sort(sorted);
    coarsen_cuts(input, sorted, least_rows);
  }
  for (Ensemble* ensemble : ensembles) {
    for (Output& output : ensemble->outputs) {
      for (LinearTerm& term : output.linear) {
        if (term.input != index) continue;
        term.effects.resize(std::min(term.effects.size(), input.bins()));
        coarsen_ends(term, input, sorted, least_rows);
      }
    }
  }
}

Tree without_small_branches(const Tree& tree, float least_rows) {
  Tree pruned{.sets = tree.sets};
  std::vector<std::size_t> origins = {0};
  for (std::size_t next = 0; next < origins.size(); ++next) {
    std::size_t node = origins[next];
    const auto is_small = [&](std::size_t child) { return tree.covers[child] < least_rows; };
    while (!tree.is_leaf(node) && is_small(tree.left(node)) != is_small(tree.right(node))) {
      node = is_small(tree.left(node)) ? tree.right(node) : tree.left(node);
    }
    const bool splits = !tree.is_leaf(node) && !is_small(tree.left(node));
    double value = 0;
    for (std::vector<std::size_t> under = {node}; !splits && !under.empty();) {
      const std::size_t each = under.back();
      under.pop_back();
      value += tree.values[each] * tree.covers[each] / tree.covers[node];
      if (!tree.is_leaf(each)) under.insert(under.end(), {tree.left(each), tree.right(each)});
    }
    pruned.lefts.push_back(splits ? static_cast<std::uint32_t>(origins.size()) : 0);
    pruned.inputs.push_back(splits ? tree.inputs[node] : 0);
    pruned.rules.push_back(splits ? tree.rules[node] : 0);
    pruned.values.push_back(value);
    pruned.covers.push_back(tree.covers[node]);
    if (splits) origins.insert(origins.end(), {tree.left(node), tree.right(node)});
  }
  for (std::size_t node = pruned.size(); node-- > 0;) {
    if (!pruned.is_leaf(node))
      pruned.covers[node] = pruned.covers[pruned.left(node)] + pruned.covers[pruned.right(node)];
  }
  return pruned;
}

/// By row and landmark.
std::vector<std::vector<float>> squared_distances(const Kernel& kernel, const Features& features) {
  const KernelMetric metric(kernel);
  std::vector distances(features.rows(), std::vector<float>(kernel.landmarks()));
  parallel_for(features.rows(), [&](std::size_t row) {
    metric.measure(kernel.places_of(features, static_cast<Row>(row)), distances[row]);
  });
  return distances;
}

float typical_place(const KernelAxis& axis, const Features& features, std::span<const Row> group) {
  std::vector<float> places;
  for (const Row row : group) places.push_back(axis.place_of(features.cell(row, axis.input)));
  if (axis.category)
    return std::ranges::max(places, {}, [&](float place) { return std::ranges::count(places, place); });
  return std::accumulate(places.begin(), places.end(), 0.0F) / static_cast<float>(places.size());
}

/// Microaggregation (Domingo-Ferrer and Mateo-Sanz 2002): each landmark in turn takes the nearest rows that are left.
std::vector<KernelAxis> pooled_axes(const Kernel& kernel, const Features& features,
                                    const std::vector<std::vector<float>>& distances, std::size_t least_rows) {
  std::vector<KernelAxis> axes = kernel.axes;
  for (KernelAxis& axis : axes) {
    axis.places.clear();
    axis.centre = std::round(axis.centre * 10) / 10;  // it was a median
  }
  Rows left = all_rows(features.rows());
  for (const Row landmark : spread_sample(all_rows(kernel.landmarks()), features.rows() / least_rows)) {
    const auto nearest = left.end() - static_cast<std::ptrdiff_t>(least_rows);
    std::ranges::nth_element(left, nearest, std::greater(),
                             [&](Row row) { return std::pair(distances[row][landmark], row); });
    std::sort(nearest, left.end());
    for (KernelAxis& axis : axes) axis.places.push_back(typical_place(axis, features, {nearest, left.end()}));
    left.erase(nearest, left.end());
  }
  return axes;
}

/// The kernel on pooled landmarks that is closest to this one, by ridge regression on the rows of `features`.
Kernel pooled_kernel(const Kernel& kernel, const Features& before, const Features& features, std::size_t least_rows) {
  constexpr double ridge_per_row = 1e-6;
  const std::size_t rows = features.rows();
  const std::vector<std::vector<float>> distances = squared_distances(kernel, before);
  Kernel pooled{.axes = pooled_axes(kernel, features, distances, least_rows), .cosines = kernel.cosines};

  const std::size_t size = pooled.landmarks();
  std::vector<std::vector<double>> bumps(size, std::vector<double>(rows));
  for (std::size_t row = 0; const std::vector<float>& own : squared_distances(pooled, features)) {
    for (std::size_t landmark = 0; landmark < size; ++landmark) bumps[landmark][row] = std::exp(-own[landmark]);
    ++row;
  }
  SymmetricMatrix matrix(size);
  parallel_for(size, [&](std::size_t i) {
    for (std::size_t j = 0; j <= i; ++j) matrix.row(i)[j] = dot(bumps[i].data(), bumps[j].data(), rows);
    matrix.row(i)[i] += ridge_per_row * static_cast<double>(rows);
  });
  factorise(matrix);
  for (std::size_t output = 0; output < kernel.weights.size(); ++output) {
    std::vector<double> wanted;
    for (const std::vector<float>& own : distances) wanted.push_back(kernel.value(own, output));
    std::vector<double>& weights = pooled.weights.emplace_back();
    for (const std::vector<double>& bump : bumps) weights.push_back(dot(bump.data(), wanted.data(), rows));
    solve_factorised(matrix, weights);
  }
  return pooled;
}

Table rows_for_kernels(const Table& table) {
  constexpr std::size_t most_rows = 8'000;
  return table.take(spread_sample(all_rows(table.rows()), most_rows));
}

/// Each input by itself: the means of equal stretches of its sorted cells, in an order of its own.
Background pooled_background(const Features& features, std::size_t most_rows, std::size_t least_rows) {
  const std::size_t groups = std::min(most_rows, features.rows() / least_rows);
  Background background{.rows = static_cast<std::uint32_t>(groups)};
  for (std::size_t input = 0; input < features.encoding().inputs.size(); ++input) {
    std::vector<Cell> cells;
    for (Row row = 0; row < features.rows(); ++row) cells.push_back(features.cell(row, input));
    std::ranges::sort(cells, {}, [](const Cell& cell) { return std::pair(cell.bin, cell.number); });
    Rows order = all_rows(groups);
    Random(default_seed, input).shuffle(order);
    for (const std::size_t group : order) {
      const std::size_t begin = group * cells.size() / groups;
      const std::size_t end = (group + 1) * cells.size() / groups;
      float sum = 0;
      for (std::size_t i = begin; i < end; ++i) sum += cells[i].number;
      background.bins.push_back(cells[(begin + end) / 2].bin);
      background.numbers.push_back(background.bins.back() == blank_bin ? 0 : sum / static_cast<float>(end - begin));
    }
  }
  return background;
}

}  // namespace

void anonymise(Encoding& encoding, std::span<Ensemble* const> ensembles, const Table& table, std::size_t least_rows) {
  const Encoding original = encoding;
  forget_rare_levels(encoding, least_rows);
  parallel_for(encoding.inputs.size(),
               [&](std::size_t input) { coarsen_input(encoding, input, ensembles, table, least_rows); });
  for (Ensemble* ensemble : ensembles) {
    for (Output& output : ensemble->outputs) {
      for (Tree& tree : output.trees) tree = without_small_branches(tree, static_cast<float>(least_rows));
    }
    if (table.rows() < least_rows) ensemble->kernels.clear();
    if (ensemble->kernels.empty()) continue;
    const Table sample = rows_for_kernels(table);
    const Features before(original, sample);
    const Features features(encoding, sample);
    for (Kernel& kernel : ensemble->kernels) kernel = pooled_kernel(kernel, before, features, least_rows);
  }
}

Model anonymised(Model model, const Table& table, std::size_t least_rows) {
  anonymise(model.encoding, std::array{&model.ensemble}, table, least_rows);
  model.background =
      model.ensemble.kernels.empty()
          ? Background()
          : pooled_background(Features(model.encoding, rows_for_kernels(table)), model.background.rows, least_rows);
  return model;
}

}  // namespace assay::learn
