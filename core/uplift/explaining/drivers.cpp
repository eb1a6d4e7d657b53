#include "core/uplift/explaining/drivers.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/evaluate/explaining.h"
#include "core/learn/sampling.h"

namespace assay::uplift {
std::vector<Driver> find_drivers(const Scorer& scorer, const learn::Features& features, const Table& table,
                                 const Sample& sample, std::span<const float> scores, const Progress& progress) {
  constexpr std::size_t most_drivers = 12;
  constexpr double seconds_to_spend = 0.2;
  const double affordable = std::clamp(seconds_to_spend / scorer.explanation_cost(features), 200.0, 1'000.0);
  const Rows rows = learn::spread_sample(sample.rows, static_cast<std::size_t>(affordable));
  std::vector<Driver> drivers;
  for (const Estimate& importance : evaluate::importances_of(scorer.explain(features, rows, progress))) {
    drivers.push_back({features.encoding().columns[drivers.size()].name, importance.value});
  }
  std::ranges::stable_sort(drivers, std::greater(), &Driver::importance);
  drivers.resize(std::min(drivers.size(), most_drivers));
  parallel_for(drivers.size(), [&](std::size_t i) {
    progress.check();
    const Column& column = table.column(drivers[i].feature);
    drivers[i].banding = banding_of(column, sample);
    drivers[i].bands = bands_across(column, drivers[i].banding, sample, scores);
  });
  return drivers;
}

}  // namespace assay::uplift
