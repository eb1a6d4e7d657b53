#include "tests/core/uplift/fixtures.h"

#include "core/selection/selection.h"
#include "core/uplift/scoring.h"
#include "core/uplift/uplift.h"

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

ResultPointer quick_result(const Table& table, const Values& changes) {
  uplift::Settings settings = uplift_roles();
  settings.methods = {uplift::Method::Logistic};
  return run_analysis(uplift::kind(selection::selector_factory()), table,
                      changed(uplift::settings_schema().write(settings), changes));
}

const Table& two_treatments() {
  static const Table table = [] {
    const Table base = Simulation{.rows = 2'400, .effect = [](double) { return 0; }}.table();
    const Names names = {"none", "call", "letter"};
    Names arms;
    for (std::size_t row = 0; row < base.rows(); ++row) arms.push_back(names[row % 3]);
    return base.with(Column::of_texts("t", arms)).with(column_from("y", base.rows(), [&](std::size_t row) {
      return base.column("y").numbers()[row] + (row % 3 == (base.column("x").numbers()[row] > 0.5 ? 1 : 2) ? 2 : 0);
    }));
  }();
  return table;
}

const Result& two_treatment_result() {
  static const ResultPointer result =
      run_analysis(uplift::kind(), two_treatments(),
                   changed(uplift::settings_schema().write(uplift_roles()), {{"control", std::string("none")}}));
  return *result;
}

Estimate effect_of(const Result& result) {
  const Json arm = result.summary()["arms"]["1"];
  return {arm["effect"].get<double>(), arm["effect_low"].get<double>(), arm["effect_high"].get<double>()};
}

const Section& section_called(const Findings& findings, const std::string& title) {
  const auto section = std::ranges::find(findings.sections, title, &Section::title);
  REQUIRE(section != findings.sections.end());
  return *section;
}

std::string every_sentence(const Findings& findings) {
  Names sentences = {findings.headline};
  for (const Names& more : {findings.summary, findings.caveats, findings.method}) append(sentences, more);
  for (const Premise& premise : findings.study) sentences.push_back(premise.text);
  for (const Section& section : findings.sections) append(sentences, section.paragraphs);
  return joined(sentences, " ");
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

uplift::Assessment assess_candidates(const uplift::Sample& sample, const std::vector<uplift::Candidate>& candidates) {
  return uplift::assess(sample, uplift::perfect_areas_of(sample), candidates, uplift::Resamples(sample, 60, 1), 1);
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
