#include "core/selection/input/problem.h"

#include <algorithm>
#include <cmath>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::selection {
namespace {

void check_size(const Source& source, std::size_t rows) {
  constexpr std::size_t most_features = 25'000;
  if (source.features.size() > most_features) {
    refuse("Feature selection takes up to {}, and this table has {}.", counted(most_features, "feature"),
           counted(source.features.size(), "feature"));
  }
  if (const std::size_t fewest = source.target ? 10 : 3; rows < fewest) {
    refuse("Feature selection needs at least {}{}, and has only {}.", counted(fewest, "row"),
           source.target ? " with a target" : "", rows);
  }
}

void check_magnitude(const evaluate::Target& target, std::span<const Row> rows) {
  constexpr double largest_target = 1e60;
  double size = 0;
  for (const Row row : rows) size = std::max(size, std::abs(target.values[row]));
  if (size > largest_target || (size > 0 && size < 1 / largest_target)) {
    refuse_setting("target",
                   "The values of {} are too {} for their errors to be measured. Derive a column in other units.",
                   in_quotes(target.name), size > 1 ? "large" : "small");
  }
}

/// As many rows as keep the search quick and a rare class in sight.
std::size_t sample_size(const Source& source, std::span<const Row> rows) {
  constexpr std::size_t usual_sample = 20'000;
  constexpr std::size_t smallest_sample = 1'000;
  constexpr std::size_t largest_sample = 200'000;
  constexpr std::size_t sample_cells = 16'000'000;
  constexpr std::size_t rows_outside_commonest_class = 1'000;
  std::size_t size = usual_sample;
  if (source.target && has_classes(source.target->task)) {
    const std::size_t commonest = std::ranges::max(source.target->class_counts(rows));
    const std::size_t others = std::max<std::size_t>(rows.size() - commonest, 1);
    size = std::clamp(rows_outside_commonest_class * rows.size() / others, usual_sample, largest_sample);
  }
  return std::clamp(sample_cells / source.features.size(), smallest_sample, size);
}

Rows sample_of(std::span<const Row> rows, std::size_t most, int seed) {
  const std::size_t size = std::min(rows.size(), most);
  Random random(static_cast<std::uint64_t>(seed));
  Rows sample;
  for (std::size_t i = 0; sample.size() < size; ++i) {
    if (random.below(rows.size() - i) < size - sample.size()) sample.push_back(rows[i]);
  }
  return sample;
}

}  // namespace

Problem pose_problem(const Source& source, std::span<const Row> usable, const Settings& settings) {
  check_size(source, usable.size());
  if (source.target && !has_classes(source.target->task)) check_magnitude(*source.target, usable);
  const std::size_t size =
      settings.sample_rows ? static_cast<std::size_t>(*settings.sample_rows) : sample_size(source, usable);
  Problem problem{.source = source, .settings = settings, .rows = sample_of(usable, size, source.study.seed)};
  if (source.target && !settings.sample_rows)
    problem.thinning = Thinning(*source.target, problem.rows, source.study.seed);
  problem.rules = make_rules(settings, source.features, problem.rows.size());
  return problem;
}

}  // namespace assay::selection
