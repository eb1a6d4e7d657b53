#include "core/uplift/judging/balance.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/base/statistics.h"

namespace assay::uplift {
namespace {

constexpr std::size_t most_imbalances = 20;

/// The sums of one quantity in one arm.
struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;
  double weight = 0;
  double weighted_sum = 0;

  void add(double value, double row_weight) {
    count += 1;
    sum += value;
    squares += value * value;
    weight += row_weight;
    weighted_sum += row_weight * value;
  }
  double mean() const { return sum / count; }
  double variance() const { return std::max(0.0, squares / count - mean() * mean()); }
};

using ArmMoments = std::array<Moments, 2>;

Imbalance imbalance_of(std::string label, const ArmMoments& arms) {
  const auto& [control, treated] = arms;
  const double difference = treated.mean() - control.mean();
  const double within = std::sqrt((control.variance() + treated.variance()) / 2);
  // A column that only restates the arm varies between the arms alone.
  const double deviation = within > 1e-6 * std::abs(difference) ? within : std::abs(difference) / 2;
  if (control.count == 0 || treated.count == 0 || !(deviation > 0)) return {std::move(label)};
  const double weighted = treated.weighted_sum / treated.weight - control.weighted_sum / control.weight;
  return {std::move(label), difference / deviation, weighted / deviation};
}

Imbalance imbalance_of_numbers(const Column& column, const Sample& sample) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const Row row : sample.rows) {
    low = std::min(low, column.numbers()[row] / 2);
    high = std::max(high, column.numbers()[row] / 2);
  }
  ArmMoments arms;
  for (std::size_t place = 0; place < sample.size(); ++place) {
    // Scaled to between 0 and 1, where squares neither overflow nor lose the differences.
    const double scaled = (column.numbers()[sample.rows[place]] / 2 - low) / (high - low);
    if (!is_blank(scaled)) arms[sample.treated[place]].add(scaled, sample.weight(place));
  }
  return imbalance_of(column.name(), arms);
}

Imbalance worst_imbalance(const Column& column, const Sample& sample) {
  std::vector<ArmMoments> indicators(1 + column.levels().size());  // blankness, then each level
  ArmMoments all;
  for (std::size_t place = 0; place < sample.size(); ++place) {
    const Row row = sample.rows[place];
    all[sample.treated[place]].add(0, sample.weight(place));
    if (!column.is_category() && !column.is_blank_at(row)) continue;
    const auto indicator = static_cast<std::size_t>(column.is_category() ? column.codes()[row] - blank_code : 0);
    indicators[indicator][sample.treated[place]].add(1, sample.weight(place));
  }
  Imbalance worst = column.is_category() ? Imbalance{column.name()} : imbalance_of_numbers(column, sample);
  for (std::size_t i = 0; i < indicators.size(); ++i) {
    for (const std::size_t arm : {0, 1}) {
      indicators[i][arm].count = all[arm].count;
      indicators[i][arm].weight = all[arm].weight;
    }
    const Imbalance imbalance = imbalance_of({}, indicators[i]);
    if (std::abs(imbalance.difference) <= std::abs(worst.difference)) continue;
    worst = imbalance;
    worst.label = fmt::format("{}: {}", column.name(), i == 0 ? "blank" : column.levels()[i - 1]);
  }
  return worst;
}

}  // namespace

std::vector<Imbalance> measure_balance(const Table& table, const Names& features, const Sample& sample,
                                       const Progress& progress) {
  std::vector<Imbalance> balance(features.size());
  parallel_for(features.size(), [&](std::size_t i) {
    progress.check();
    balance[i] = worst_imbalance(table.column(features[i]), sample);
  });
  std::ranges::stable_sort(balance, std::greater(), [](const Imbalance& one) { return std::abs(one.difference); });
  balance.resize(std::min(balance.size(), most_imbalances));
  return balance;
}

}  // namespace assay::uplift
