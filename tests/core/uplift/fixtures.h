#pragma once

#include <functional>

#include "core/analysis/analysis.h"
#include "core/base/random.h"
#include "core/uplift/run.h"
#include "tests/support/catch.h"

namespace assay::test {

/// An experiment with two uniform features, x and z, a treatment t and an outcome y.
struct Simulation {
  std::size_t rows = 2'000;
  std::uint64_t seed = 1;
  std::function<double(double x)> effect = [](double x) { return x > 0.5 ? 2 : 0; };
  std::function<double(double x)> propensity = [](double /*x*/) { return 0.5; };
  double noise = 0.5;
  bool binary = false;  ///< then y is a yes with chance 0.2 plus the effect

  Table table() const;
};

uplift::Settings uplift_roles();

/// Those roles with only the logistic method, and then `changes`.
ResultPointer quick_result(const Table& table, const Values& changes = {});

/// A call adds 2 where x is above a half, and a letter adds 2 elsewhere. The control is "none", and there are 2,400
/// rows.
const Table& two_treatments();
const Result& two_treatment_result();

/// The average effect of the treatment 1.
Estimate effect_of(const Result& result);

const Section& section_called(const Findings& findings, const std::string& title);
std::string every_sentence(const Findings& findings);

/// A sample of a yes/no outcome whose effect is `slope` times the score.
struct ScoredSample {
  ScoredSample(std::size_t rows, std::uint64_t seed, double slope);

  uplift::Sample sample;
  std::vector<double> scores;
};

uplift::Assessment assess_candidates(const uplift::Sample& sample, const std::vector<uplift::Candidate>& candidates);

/// The final model's effects at these values of x.
std::vector<double> effects_at(const uplift::Outcome& outcome, const std::vector<double>& xs);

Column column_from(const std::string& name, std::size_t rows, const std::function<double(std::size_t row)>& value_at);

bool covers(const Estimate& estimate, double truth);

}  // namespace assay::test
