#include "core/learn/anonymise.h"

#include "tests/core/learn/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

Table table_with_a_rare_job() {
  Names jobs;
  for (std::size_t row = 0; row < 600; ++row)
    jobs.emplace_back(row < 9 ? "lighthouse keeper" : row % 2 ? "nurse" : "clerk");
  return uniform_table(jobs.size(), 2).with(Column::of_texts("job", jobs));
}

learn::Model wavy_model(const Table& table, learn::BaseLearner learner) {
  const auto wave = [](double x0, double x1, Random& random) {
    return std::sin(3 * x0) + x1 * x1 + random.normal(0, 0.1);
  };
  return model_of(table, target_of(table, learn::Loss::Squared, wave),
                  {.learners = {learner}, .rounds = 40, .boosters = 1});
}

double mean_change(const learn::Model& before, const learn::Model& after, const Table& table) {
  const std::vector<double> was = predict(before, table);
  double total = 0;
  for (std::size_t row = 0; const double now : predict(after, table)) total += std::abs(now - was[row++]);
  return total / static_cast<double>(was.size());
}

}  // namespace

TEST_CASE("anonymised trees have no rare category, no row's value and no small leaf") {
  const Table table = table_with_a_rare_job();
  const learn::Model model = wavy_model(table, learn::BaseLearner::Tree);
  const learn::Model shared = learn::anonymised(model, table, 10);
  learn::validate(shared);
  CHECK(shared.encoding.columns[2].levels == Names{"nurse", "clerk"});

  const auto numbers = table.column("x0").numbers();
  double last = -2;
  for (const double cut : shared.encoding.inputs[0].cuts) {
    REQUIRE_FALSE(contains(numbers, cut));
    if (cut != last) REQUIRE(std::ranges::count_if(numbers, [&](double x) { return x > last && x < cut; }) >= 10);
    last = cut;
  }
  for (const learn::Tree& tree : shared.ensemble.outputs[0].trees) REQUIRE(std::ranges::min(tree.covers) >= 10);
  CHECK(mean_change(model, shared, table) < 0.05);
}

TEST_CASE("an anonymised kernel has no row among its landmarks or its background, and predicts as before") {
  const Table table = table_with_a_rare_job();
  const learn::Model model = wavy_model(table, learn::BaseLearner::Svr);
  const learn::Model shared = learn::anonymised(model, table, 10);
  learn::validate(shared);
  REQUIRE_FALSE(shared.ensemble.kernels.empty());

  const learn::Features features(shared.encoding, table);
  std::size_t copies = 0;
  for (Row row = 0; row < table.rows(); ++row) {
    for (const learn::Kernel& kernel : shared.ensemble.kernels) {
      std::vector<float> distances(kernel.landmarks());
      const learn::Kernel upright{.axes = kernel.axes};  // whose distances have no rounding to hide a zero
      learn::KernelMetric(upright).measure(kernel.places_of(features, row), distances);
      if (contains(distances, 0.0F)) ++copies;
    }
    if (contains(std::span(shared.background.numbers).first(shared.background.rows), features.cell(row, 0).number))
      ++copies;
  }
  CHECK(copies == 0);
  CHECK(mean_change(model, shared, table) < 0.02);
}

}  // namespace assay::test
