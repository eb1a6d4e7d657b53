#include "core/learn/model.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/learn/sampling.h"
#include "core/learn/trees/leaf_finder.h"

namespace assay::learn {
namespace {

/// `block` holds just the rows being scored, and `scores` their scores.
void add_trees(const Ensemble& ensemble, const BinMatrix& block, std::span<double> scores, const Progress& progress) {
  const std::size_t outputs = ensemble.outputs.size();
  for (std::size_t output = 0; output < outputs; ++output) {
    progress.check();
    for (const Tree& tree : ensemble.outputs[output].trees) {
      LeafFinder(tree, block).for_rows(0, block.rows(), [&](std::size_t row, std::uint32_t leaf) {
        scores[row * outputs + output] += tree.values[leaf];
      });
    }
  }
}

void add_linear_parts(const Ensemble& ensemble, const Features& features, Row row, std::span<double> scores) {
  for (std::size_t output = 0; output < scores.size(); ++output) {
    scores[output] += ensemble.outputs[output].baseline;
    for (const LinearTerm& term : ensemble.outputs[output].linear) {
      scores[output] += term.value(features.cell(row, term.input));
    }
  }
}

void add_kernel(const Kernel& kernel, const Features& features, std::span<const Row> rows, std::span<double> scores) {
  const std::size_t outputs = kernel.weights.size();
  const KernelMetric metric(kernel);
  std::vector<float> distances(kernel.landmarks());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    metric.measure(kernel.places_of(features, rows[i]), distances);
    for (std::size_t output = 0; output < outputs; ++output) {
      scores[i * outputs + output] += kernel.value(distances, output);
    }
  }
}

void apply_softmax(std::span<double> scores) {
  const double highest = std::ranges::max(scores);
  double total = 0;
  for (double& score : scores) {
    score = std::exp(score - highest);
    total += score;
  }
  for (double& score : scores) score /= total;
}

}  // namespace

Model make_model(const Features& features, Ensemble ensemble, std::span<const Row> rows) {
  constexpr std::size_t background_rows = 64;
  Model model{.encoding = features.encoding(), .ensemble = std::move(ensemble)};
  if (model.ensemble.kernels.empty()) return model;
  const Rows sample = spread_sample(rows, background_rows);
  model.background.rows = static_cast<std::uint32_t>(sample.size());
  for (std::size_t input = 0; input < model.encoding.inputs.size(); ++input) {
    for (const Row row : sample) {
      const Cell cell = features.cell(row, input);
      model.background.bins.push_back(cell.bin);
      model.background.numbers.push_back(cell.number);
    }
  }
  return model;
}

std::vector<double> Model::predict(const Features& features, std::span<const Row> rows,
                                   const Progress& progress) const {
  return learn::predict(ensemble, features, rows, progress);
}

std::vector<double> raw_scores(const Ensemble& ensemble, const Features& features, std::span<const Row> rows,
                               const Progress& progress) {
  constexpr std::size_t block_rows = 4'096;
  const std::size_t outputs = ensemble.outputs.size();
  const Rows inputs = all_rows(features.bins().width());
  std::vector<double> scores(rows.size() * outputs);
  parallel_blocks(rows.size(), block_rows, [&](std::size_t begin, std::size_t end) {
    const std::span<const Row> block = rows.subspan(begin, end - begin);
    const std::span<double> own = std::span(scores).subspan(begin * outputs, block.size() * outputs);
    add_trees(ensemble, features.bins().take(block, inputs), own, progress);
    for (std::size_t i = 0; i < block.size(); ++i) {
      add_linear_parts(ensemble, features, block[i], own.subspan(i * outputs, outputs));
    }
    for (const Kernel& kernel : ensemble.kernels) add_kernel(kernel, features, block, own);
  });
  return scores;
}

void apply_link(const Ensemble& ensemble, std::span<double> scores) {
  constexpr double largest_logarithm = 709;
  const std::size_t outputs = ensemble.outputs.size();
  if (ensemble.loss == Loss::Logistic) {
    for (double& score : scores) score = sigmoid(score);
  } else if (has_log_link(ensemble.loss)) {
    for (double& score : scores) score = std::exp(std::min(score, largest_logarithm));
  } else if (ensemble.loss == Loss::Softmax) {
    for (std::size_t first = 0; first < scores.size(); first += outputs) apply_softmax(scores.subspan(first, outputs));
  } else if (ensemble.never_negative) {
    for (double& score : scores) score = std::max(score, 0.0);
  }
}

std::vector<double> predict(const Ensemble& ensemble, const Features& features, std::span<const Row> rows,
                            const Progress& progress) {
  std::vector<double> scores = raw_scores(ensemble, features, rows, progress);
  apply_link(ensemble, scores);
  return scores;
}

}  // namespace assay::learn
