#include "tests/core/uplift/fixtures.h"

#include "core/uplift/exports.h"

namespace assay::test {

Table Simulation::table() const {
  Random random(seed);
  std::vector<double> xs;
  std::vector<double> zs;
  std::vector<double> ts;
  std::vector<double> ys;
  for (std::size_t row = 0; row < rows; ++row) {
    const double x = xs.emplace_back(random.uniform());
    const double z = zs.emplace_back(random.uniform());
    const double gain = ts.emplace_back(random.chance(propensity(x))) * effect(x);
    ys.push_back(binary ? random.chance(0.2 + gain) : random.normal(3 * x + z + gain, noise));
  }
  return Table({Column::of_numbers("x", xs), Column::of_numbers("z", zs), Column::of_numbers("t", ts),
                Column::of_numbers("y", ys)});
}

uplift::Settings uplift_roles() {
  uplift::Settings settings;
  settings.treatment = "t";
  settings.control = "0";
  settings.outcome = "y";
  settings.bootstrap = 50;
  return settings;
}

ScoredSample::ScoredSample(std::size_t rows, std::uint64_t seed, double slope)
    : sample{.rows = all_rows(rows), .binary = true} {
  Random random(seed);
  for (std::size_t row = 0; row < rows; ++row) {
    const double score = scores.emplace_back(random.uniform());
    const bool treated = sample.treated.emplace_back(random.chance(0.5));
    sample.outcomes.push_back(random.chance(0.2 + (treated ? slope * score : 0)));
  }
}

uplift::Assessment assess_candidates(const uplift::Sample& sample, const std::vector<uplift::Candidate>& candidates,
                                     int resamples) {
  return uplift::assess(sample, uplift::perfection_of(sample), candidates, uplift::Resamples(sample, resamples, 1));
}

std::vector<double> effects_at(const uplift::Outcome& outcome, const std::vector<double>& xs) {
  const Table rows({Column::of_numbers("x", xs), Column::of_numbers("z", std::vector(xs.size(), 0.5))});
  const Scores scores = uplift::score_rows(outcome, rows, false, {});
  const std::span<const double> effects = scores.columns.column("uplift").numbers();
  return {effects.begin(), effects.end()};
}

Column column_from(const std::string& name, std::size_t rows, const std::function<double(std::size_t row)>& value_at) {
  std::vector<double> values(rows);
  for (std::size_t row = 0; row < rows; ++row) values[row] = value_at(row);
  return Column::of_numbers(name, std::move(values));
}

bool covers(const Estimate& estimate, double truth) { return estimate.low <= truth && truth <= estimate.high; }

}  // namespace assay::test
