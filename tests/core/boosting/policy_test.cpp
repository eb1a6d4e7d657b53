#include "core/boosting/deciding/policy.h"

#include "core/analysis/shareable_model.h"
#include "core/analysis/view_rules.h"
#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace std::string_literals;

namespace {

/// Ten tested rows of a table of a hundred, in which the first, second, fourth and ninth are true cases.
boosting::Outcome ten_tested_rows() {
  const std::vector<double> actual{1, 1, 0, 1, 0, 0, 0, 0, 1, 0};
  const std::vector chances{0.9, 0.7, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05, 0.01};
  return {.task = evaluate::Task::Binary,
          .fitted_rows = 100,
          .model = {.ensemble = {.outputs = {{}}}},
          .evaluation = boosting::Evaluation{.classes = {{.curve = boosting::full_curve(actual, chances)}}}};
}

Names chosen_of(const std::vector<double>& chances, const Values& view) {
  const Table decided = boosting::apply_policy(ten_tested_rows(), Table({Column::of_numbers("prediction", chances)}),
                                               boosting::read_view(view))
                            .columns;
  Names texts;
  for (std::size_t row = 0; row < chances.size(); ++row) {
    texts.push_back(decided.column("rank").text(row) + decided.column("chosen").text(row));
  }
  return texts;
}

}  // namespace

TEST_CASE("the cut-off breaks even, and the profit is worked by hand") {
  const boosting::Outcome outcome = ten_tested_rows();
  boosting::View view = boosting::read_view({{"cost", 10.0}, {"gain", 80.0}, {"success-rate", 50.0}});
  boosting::Decision decision = boosting::decision_of(outcome, view);
  CHECK(decision.policy.threshold == 0.25);
  CHECK(decision.share() == 0.5);
  const Estimate profit = boosting::profit_of(outcome, *decision.policy.stakes, decision.counts);
  CHECK(profit.value == Approx(30 * 40 - 50 * 10));
  CHECK(profit.low == Approx(50 * (40 * rate_interval(3, 5).low - 10)));
  CHECK(boosting::profit_of(outcome, *decision.policy.stakes, decision.counts.with_all_flagged()).value == Approx(600));

  view.capacity = 20;
  decision = boosting::decision_of(outcome, view);
  CHECK(decision.lowest == 0.7);
  CHECK(boosting::profit_of(outcome, *decision.policy.stakes, decision.counts).value == Approx(20 * 30));
  view.cost = 41;
  CHECK(boosting::decision_of(outcome, view).share() == 0);
}

TEST_CASE("new rows are ranked, and chosen under the same decision") {
  const std::vector chances{0.2, 0.8, 0.3, 0.3, 0.6};
  CHECK(chosen_of(chances, {}) == Names{"5no", "1yes", "3no", "4no", "2yes"});
  CHECK(chosen_of(chances, {{"cost", 1.0}, {"gain", 4.0}}) == Names{"5no", "1yes", "3yes", "4yes", "2yes"});
  CHECK(chosen_of(chances, {{"cost", 1.0}, {"gain", 4.0}, {"capacity", 3.0}}) ==
        Names{"5no", "1yes", "3yes", "4no", "2yes"});
  CHECK(chosen_of(chances, {{"capacity", 9.0}}) == Names{"5yes", "1yes", "3yes", "4yes", "2yes"});
  CHECK(chosen_of(chances, {{"top", 20.0}}) == Names{"5no", "1yes", "3no", "4no", "2no"});
  CHECK(chosen_of(chances, {{"cost", 1.0}, {"gain", 0.0}}) == Names{"5no", "1no", "3no", "4no", "2no"});
}

TEST_CASE("the headline follows the money, and the last cut-off given wins") {
  const Table table = simulated_customers(200);
  const ResultPointer result = boost(table, "bought");
  Values view{{"cost", 10.0}, {"gain", 40.0}};
  CHECK_THAT(result->findings(table, view).headline,
             mentions("Act on the likeliest") && mentions("Acting on all would gain"));
  CHECK_THAT(result->findings(table, changed(view, {{"capacity", 30.0}})).headline, mentions("A capacity of"));
  view = with_view_change(result.get(), view, "top", 10.0);
  CHECK_THAT(result->findings(table, view).headline, mentions("the likeliest 20 of 200 rows"));
  view = with_view_change(result.get(), view, "threshold", 0.4);
  CHECK(result->decision_summary(table, view)["decision"]["threshold"] == 0.4);
  view = with_view_change(result.get(), view, "cost", 50.0);
  CHECK_THAT(result->findings(table, view).headline, mentions("Act on none") && mentions("would lose"));
}

TEST_CASE("the list is ranked by unseen predictions, with ids and reasons, and rows are found by their id") {
  Names ids;
  for (int row = 0; row < 150; ++row) ids.push_back(fmt::format("K-{}x", 7 * row));
  const Table table = simulated_customers(150).with(Column::of_texts("key", ids));
  const ResultPointer result = boost(table, "bought");
  const Table list = result->exported("list", table, {{"capacity", 5.0}}, {});
  CHECK(list.names() == Names{"key", "rank", "chosen", "prediction", "reason_1", "reason_2", "reason_3", "bought"});
  CHECK(list.column("chosen").text(4) + list.column("chosen").text(5) == "yesno");
  const std::string top = list.column("key").text(0);
  const auto row = static_cast<std::size_t>(std::ranges::find(ids, top) - ids.begin());
  const double chance = result->exported("scores", table, {}, {}).column("prediction").numbers()[row];
  CHECK(list.column("prediction").numbers()[0] == chance);
  CHECK_THAT(list.column("reason_1").text(0), mentions("a is 0.") && mentions(": +") && mentions(" points"));
  CHECK_THAT(section_titled(result->findings(table, {{"id", top}}), "Why").paragraphs[0],
             mentions(top) && mentions(in_words(chance, NumberStyle::Percent)) && mentions("had not seen it"));
}

TEST_CASE("a model without its rows still scores, with ranges and under its own cut-off") {
  const Table table = simulated_customers(250);
  for (const char* target : {"bought", "amount"}) {
    const Json stored = dynamic_cast<const ShareableModel&>(*boost(table, target)).stored_without_rows(table, 10);
    CHECK(stored["evaluation"].is_null());
    const ResultPointer bare = boosting::kind().load(stored, table.take({}));
    const Table scores = bare->score(table, {.reasons = true}, {}).columns;
    CHECK((target == "amount"s ? scores.find("prediction_low") != nullptr
                               : bare->decide(scores, {}).columns.rows() == 250));
  }
}

}  // namespace assay::test
