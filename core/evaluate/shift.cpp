#include "core/evaluate/shift.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/wording.h"
#include "core/evaluate/bands.h"
#include "core/learn/sampling.h"

namespace assay::evaluate {
namespace {

std::vector<double> band_counts(const Bands& bands, const Column& column, const Rows& rows) {
  std::vector<double> counts(bands.size());
  for (const std::uint8_t band : bands.of_rows(column, rows)) ++counts[band];
  return counts;
}

/// `level` is the chance of a false alarm that is allowed.
Shift shift_of(const Column& column, const Rows& rows, const Column& trained, const Rows& training, double level) {
  constexpr double least_index = 0.05;  // as when a bell curve moves by a quarter of its deviation
  constexpr double fewest_expected = 5;
  const Bands bands = bands_of(trained, training, 12, 10);
  const std::vector<double> before = band_counts(bands, trained, training);
  const std::vector<double> now = band_counts(bands, column, rows);
  const auto old_rows = static_cast<double>(training.size());
  const auto new_rows = static_cast<double>(rows.size());
  const double noise = 1 / old_rows + 1 / new_rows;

  Shift shift{.column = column.name()};
  double chi_squared = 0;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    if (before[band] + now[band] == 0) continue;
    shift.bands.push_back(bands.name(band));
    const double was = shift.before.emplace_back(before[band] / old_rows);
    const double is = shift.now.emplace_back(now[band] / new_rows);
    // Pearson's statistic is far too large in a band that expects hardly a row.
    const double pooled = std::max((before[band] + now[band]) / (old_rows + new_rows), fewest_expected * noise);
    chi_squared += (is - was) * (is - was) / (pooled * noise);
    shift.stability_index += (is - was) * std::log((is + noise / 2) / (was + noise / 2));
  }
  const auto freedom = static_cast<double>(shift.bands.size() - 1);
  shift.stability_index = std::max(0.0, shift.stability_index - freedom * noise);
  shift.has_moved = shift.stability_index >= least_index && chi_squared_tail(chi_squared, freedom) < level;
  return shift;
}

}  // namespace

double Shift::moved_share() const {
  double sum = 0;
  for (std::size_t band = 0; band < bands.size(); ++band) sum += std::abs(now[band] - before[band]) / 2;
  return sum;
}

std::string Shift::largest_change() const {
  std::size_t largest = 0;
  for (std::size_t band = 1; band < bands.size(); ++band) {
    if (now[band] - before[band] > now[largest] - before[largest]) largest = band;
  }
  return fmt::format("{} went from {} of the rows to {}", in_quotes(bands[largest]),
                     in_words(before[largest], NumberStyle::Percent), in_words(now[largest], NumberStyle::Percent));
}

std::vector<Shift> measure_shifts(const Table& rows, const Table& training, const Names& inputs,
                                  const Progress& progress) {
  constexpr std::size_t most_rows = 50'000;
  constexpr double false_alarms = 0.01;
  if (rows.rows() == 0 || training.rows() == 0) return {};
  const Rows new_sample = learn::spread_sample(all_rows(rows.rows()), most_rows);
  const Rows old_sample = learn::spread_sample(all_rows(training.rows()), most_rows);
  std::vector<Shift> shifts(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t i) {
    progress.check();
    const Column& column = rows.column(inputs[i]);
    const Column& trained = training.column(inputs[i]);
    if (trained.type() == ColumnType::DateTime || column.type() != trained.type()) return;
    shifts[i] = shift_of(column, new_sample, trained, old_sample, false_alarms / static_cast<double>(inputs.size()));
  });
  std::erase_if(shifts, [](const Shift& shift) { return shift.bands.empty(); });
  std::ranges::stable_sort(shifts, std::greater(),
                           [](const Shift& shift) { return std::pair(shift.has_moved, shift.moved_share()); });
  return shifts;
}

Names moved_columns(const std::vector<Shift>& shifts) {
  Names moved;
  for (const Shift& shift : shifts) {
    if (shift.has_moved) moved.push_back(shift.column);
  }
  return moved;
}

}  // namespace assay::evaluate
