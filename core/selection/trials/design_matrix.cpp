#include "core/selection/trials/design_matrix.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/selection/structure/levels.h"

namespace assay::selection {
namespace {

/// A level with fewer rows gets no term of its own.
constexpr double fewest_level_rows = 3;

/// Adds what `numbers` say beyond the block's terms, if anything.
void add_term(Matrix& block, std::span<const double> numbers, std::size_t training) {
  std::vector<float> term = standardised(numbers, training);
  const std::span<const float> seen = std::span(term).first(training);
  // A straight line is not to be trusted beyond the training rows.
  const auto [least, most] = std::ranges::minmax(seen);
  for (float& value : term) value = std::clamp(value, least, most);

  const auto rows = static_cast<float>(training);
  for (std::size_t earlier = 0; earlier < block.columns(); ++earlier) {
    add_scaled(term, block[earlier], -dot(seen, block[earlier]) / rows);
  }
  const float left = dot(seen, seen) / rows;
  if (left < 1e-4F) return;
  for (float& value : term) value /= std::sqrt(left);
  block.append(term);
}

Matrix block_of(const Column& column, std::size_t training, std::size_t most_levels) {
  Matrix block(column.size(), 0);
  if (!column.is_category()) {
    add_term(block, column.numbers(), training);
    add_term(block, blank_marks(column.numbers()), training);
    return block;
  }
  const Levels levels = exact_levels(column, training);
  std::vector<double> marks(column.size());
  for (const std::size_t level : ranked(levels.counts)) {
    if (block.columns() == most_levels || levels.counts[level] < fewest_level_rows) break;
    const Code code = level + 1 == levels.counts.size() ? blank_code : static_cast<Code>(level);
    std::ranges::transform(column.codes(), marks.begin(), [&](Code own) { return own == code; });
    add_term(block, marks, training);
  }
  return block;
}

}  // namespace

DesignMatrix::DesignMatrix(const Material& material, const Progress& progress) : blocks_(material.width()) {
  // Fewer levels for each category of a wide table, so that the terms fit in memory.
  const std::size_t most_levels = std::clamp<std::size_t>(4000 / material.width(), 4, 40);
  parallel_for(blocks_.size(), [&](std::size_t feature) {
    progress.check();
    blocks_[feature] = block_of(material.features.columns()[feature], material.training, most_levels);
  });
}

Terms DesignMatrix::terms(Feature feature) const { return terms(std::span(&feature, 1)); }

Terms DesignMatrix::terms(std::span<const Feature> features) const {
  Terms all;
  for (const Feature feature : features) {
    for (std::size_t term = 0; term < blocks_[feature].columns(); ++term) all.push_back(blocks_[feature][term]);
  }
  return all;
}

}  // namespace assay::selection
