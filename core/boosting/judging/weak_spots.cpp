#include "core/boosting/judging/weak_spots.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "core/boosting/judging/tested_part.h"

namespace assay::boosting {
namespace {

std::vector<double> misses_of(const evaluate::Predictions& predictions, Weakness weakness) {
  std::vector<double> misses(predictions.rows());
  for (std::size_t place = 0; place < misses.size(); ++place) {
    misses[place] = weakness == Weakness::Leans ? predictions.actual[place] - predictions.predicted[place]
                                                : miss_size(predictions, place);
  }
  return misses;
}

/// A segment's misses beside those of all other rows.
struct Contrast {
  evaluate::Average inside;
  evaluate::Average outside;
  double share = 0;

  double gap() const { return inside.value - outside.value; }
};

Contrast contrast_of(const Rule& rule, const Table& table, const TestedPart& part, const std::vector<double>& misses) {
  const std::vector<bool> holds = rule.holds_for(table, part.rows);
  return {part.average_where(misses, holds), part.average_where(misses, holds, false),
          static_cast<double>(std::ranges::count(holds, true)) / static_cast<double>(holds.size())};
}

void add_weak_spots(std::vector<WeakSpot>& spots, Weakness weakness, const Names& features, const Table& table,
                    const std::array<TestedPart, 2>& halves, const Progress& progress) {
  constexpr double least_excess = 0.25;  // of the misses elsewhere, or for a lean of all misses
  const auto& [sought, tested] = halves;
  const double typical = mean(misses_of(sought.predictions, Weakness::Misses));
  const auto matters = [&](const Contrast& found) {
    return weakness == Weakness::Misses
               ? found.gap() > least_excess * found.outside.value
               : std::abs(found.inside.value) > least_excess * typical && found.inside.value * found.gap() > 0;
  };
  const ValuedRows valued{sought.rows, misses_of(sought.predictions, weakness), sought.predictions.weights};
  std::vector<Rule> rules = grow_rules(table, features, valued, progress);
  std::erase_if(rules, [&](const Rule& rule) { return !matters(contrast_of(rule, table, sought, valued.values)); });

  const std::vector<double> misses = misses_of(tested.predictions, weakness);
  for (const Rule& rule : rules) {
    const Contrast found = contrast_of(rule, table, tested, misses);
    const double luck = z_95_among(2 * rules.size()) / z_95;
    if (!matters(found) ||
        !(std::abs(found.gap()) > luck * std::hypot(found.inside.half_width(), found.outside.half_width())))
      continue;
    if (weakness == Weakness::Leans && !(std::abs(found.inside.value) > luck * found.inside.half_width())) continue;
    spots.push_back({rule, weakness, found.share,
                     weakness == Weakness::Leans ? found.inside.interval() : found.inside.positive_interval(),
                     found.outside.value});
  }
}

}  // namespace

double miss_size(const evaluate::Predictions& predictions, std::size_t place) {
  if (predictions.task != evaluate::Task::Multiclass) {
    return std::abs(predictions.actual[place] - predictions.predicted[place]);
  }
  return 1 - predictions.of(place)[static_cast<std::size_t>(predictions.actual[place])];
}

std::vector<WeakSpot> find_weak_spots(const Outcome& outcome, const Table& table, int seed, const Progress& progress) {
  const std::array<TestedPart, 2> halves = tested_halves(*outcome.evaluation, seed);
  if (halves[0].rows.empty() || halves[1].rows.empty()) return {};
  const Names features = outcome.model.encoding.names();
  std::vector<WeakSpot> spots;
  add_weak_spots(spots, Weakness::Misses, features, table, halves, progress);
  if (outcome.predicts_one_mean()) add_weak_spots(spots, Weakness::Leans, features, table, halves, progress);
  std::ranges::stable_sort(spots, std::greater(), [](const WeakSpot& spot) { return std::abs(spot.miss.value); });
  return spots;
}

Rows find_worst_rows(const Evaluation& evaluation) {
  constexpr std::size_t most_rows = 20;
  std::multimap<double, Row, std::greater<>> worst;
  for (std::size_t place = 0; place < evaluation.rows.size(); ++place) {
    const double miss = miss_size(evaluation.predictions, place);
    if (worst.size() == most_rows && miss <= worst.rbegin()->first) continue;
    worst.emplace(miss, evaluation.rows[place]);
    if (worst.size() > most_rows) worst.erase(std::prev(worst.end()));
  }
  Rows rows;
  for (const auto& [miss, row] : worst) rows.push_back(row);
  return rows;
}

std::optional<Cap> find_cap(std::span<const double> values, std::span<const Row> rows) {
  constexpr std::size_t values_compared = 12;
  std::map<double, double> highest;  // with the rows of each
  for (const Row row : rows) {
    if (highest.size() == values_compared && values[row] < highest.begin()->first) continue;
    ++highest[values[row]];
    if (highest.size() > values_compared) highest.erase(highest.begin());
  }
  if (highest.size() < values_compared) return std::nullopt;
  const auto [value, count] = *highest.rbegin();
  highest.erase(value);
  const double next = std::ranges::max(std::views::values(highest));
  const double share = count / static_cast<double>(rows.size());
  if (count < 10 || share < 0.005 || count < 4 * next) return std::nullopt;
  return Cap{value, share};
}

}  // namespace assay::boosting
