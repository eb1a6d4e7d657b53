#include "core/uplift/uplift.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

/// The event befalls 40% of the control and 20% of the treated.
Table with_event(const std::string& name, const std::string& event, const std::string& otherwise) {
  constexpr std::size_t rows = 200;
  Names outcomes;
  for (std::size_t row = 0; row < rows; ++row) outcomes.push_back(row % 10 < 3 ? event : otherwise);
  return Table({Simulation{.rows = rows}.table().column("x"),
                column_from("t", rows, [](std::size_t row) { return row % 2; }), Column::of_texts(name, outcomes)});
}

double effect_in(const Result& result) { return result.summary()["arms"]["1"]["effect"].get<double>(); }

}  // namespace

TEST_CASE("less of a loss is wanted, however it is spelt") {
  const Names words =
      GENERATE(Names{"Churn", "Yes", "No"}, Names{"has_churned", "1", "0"}, Names{"attrition", "Left", "Stayed"},
               Names{"status", "cancelled", "active"}, Names{"churn", "Churned", "Not churned"});
  CAPTURE(words);
  const ResultPointer result = quick_result(with_event(words[0], words[1], words[2]), {{"outcome", words[0]}});
  CHECK(effect_in(*result) == Approx(0.2));
  CHECK_THAT(result->summary()["notes"].dump(), mentions(in_quotes(words[2]) + " was taken as the wanted value"));
}

TEST_CASE("what only sounds like a loss is left as it is") {
  const Names words = GENERATE(Names{"churn_prevented", "Yes", "No"}, Names{"not_churned", "1", "0"},
                               Names{"churn", "Active", "Churned"});
  CAPTURE(words);
  CHECK(effect_in(*quick_result(with_event(words[0], words[1], words[2]), {{"outcome", words[0]}})) == Approx(-0.2));
}

TEST_CASE("guessed roles and typed roles give the same answer for a loss") {
  const Table texts = with_event("churn", "1", "0");
  const Table table = texts.with(
      column_from("churn", texts.rows(), [&](std::size_t row) { return texts.column("churn").text(row) == "1"; }));
  const Json typed = quick_result(table, {{"outcome", "churn"}})->summary();
  CHECK(typed == quick_result(table, kind().guess(table, {}))->summary());
  CHECK(typed["arms"] == quick_result(table, {{"outcome", "churn"}, {"positive", "0"}})->summary()["arms"]);
}

TEST_CASE("a loss that is asked for is measured, with a caveat") {
  const Table table = with_event("churn", "Yes", "No");
  const ResultPointer result = quick_result(table, {{"outcome", "churn"}, {"positive", "Yes"}});
  CHECK(effect_in(*result) == Approx(-0.2));
  CHECK_THAT(result->findings(table, {}).caveats.front(), mentions("If you want less of it"));
}

}  // namespace assay::test
