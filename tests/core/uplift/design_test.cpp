#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

Refusal question_about(const Table& table, const Values& changes = {}) {
  return refusal_of([&] { quick_result(table, changes); });
}

Json after(const Table& table, const Remedy& remedy) { return quick_result(table, remedy.changes)->summary(); }

Table yes_no_experiment() {
  return Simulation{.effect = [](double) { return 0.1; }, .binary = true}.table();
}

}  // namespace

TEST_CASE("a feature that differs between the arms is a question with two answers") {
  const Table table = Simulation{.propensity = [](double x) { return 0.3 + 0.4 * x; }}.table();
  const Refusal question = question_about(table);
  CHECK_THAT(question.what(), mentions("“x” differs"));
  REQUIRE(question.remedies().size() == 2);
  CHECK(after(table, question.remedies()[0])["features"] == Json{"z"});
  CHECK(after(table, question.remedies()[1])["design"] == "observational");
}

TEST_CASE("a rare value, a blank or a spread that follows the arm is noticed") {
  const Table table = yes_no_experiment();
  const auto treated = [&](std::size_t row) { return table.column("t").numbers()[row] == 1; };
  const std::vector<std::function<double(std::size_t)>> columns = {
      [&](std::size_t row) { return treated(row) && row % 20 == 0 ? 0 : 1; },
      [&](std::size_t row) { return treated(row) && row % 10 == 0 ? blank : row % 7; },
      [&](std::size_t row) { return (table.column("z").numbers()[row] - 0.5) * (treated(row) ? 2 : 1); }};
  for (const auto& value_at : columns) {
    CHECK_THAT(question_about(table.with(column_from("later", table.rows(), value_at))).what(),
               mentions("“later” differs"));
  }
}

TEST_CASE("a column that is zero wherever the outcome is, is a question though the arms are alike") {
  const Table base = Simulation{.effect = [](double) { return 0; }, .binary = true}.table();
  const Table table = base.with(
      column_from("spend", base.rows(), [&](std::size_t row) { return base.column("y").numbers()[row] * (row % 3); }));
  const Refusal question = question_about(table, {{"design", std::string("randomised")}});
  CHECK_THAT(question.what(), mentions("“spend” is zero or blank wherever “y” is zero"));
  CHECK(after(table, question.remedies()[0])["features"].size() == 2);
  CHECK(after(table, question.remedies()[1])["features"].size() == 3);
}

TEST_CASE("a step on the way to the outcome, or a column named as it is, is a question too") {
  const Table base = Simulation{.effect = [](double) { return 0; }, .binary = true}.table();
  const Table funnel = base.with(column_from(
      "opened", base.rows(), [&](std::size_t row) { return base.column("y").numbers()[row] == 1 || row % 3 == 0; }));
  const Refusal question = question_about(funnel);
  CHECK_THAT(question.what(), mentions("“y” is zero wherever “opened” is zero or blank"));
  CHECK(after(funnel, question.remedies()[0])["features"].size() == 2);

  const Table named({base.column("x").renamed("calls_after"), base.column("z").renamed("calls_before"),
                     base.column("t"), base.column("y").renamed("sales_after")});
  CHECK_THAT(question_about(named, {{"outcome", "sales_after"}}).what(),
             mentions("“calls_after” is named as an outcome") && !mentions("calls_before"));
}

TEST_CASE("randomising whole clusters is not mistaken for imbalance") {
  const Table stores =
      Simulation{.rows = 60}.table().with(column_from("store", 60, [](std::size_t row) { return row; }));
  Rows copies;
  for (Row row = 0; row < 3'000; ++row) copies.push_back(row / 50);
  const Table table = stores.take(copies);
  CHECK(after(table, {})["design"] == "randomised");
  CHECK(after(table, {"", {{"fold-by", std::string("store")}}})["design"] == "randomised");
}

TEST_CASE("blank outcomes are a question") {
  const Table full = yes_no_experiment();
  const Table table = full.with(column_from(
      "y", full.rows(), [&](std::size_t row) { return full.column("y").numbers()[row] == 1 ? 1.0 + row % 2 : blank; }));
  const Refusal question = question_about(table);
  REQUIRE(question.remedies().size() == 2);
  CHECK(after(table, question.remedies()[0])["rows"] == 2'000);
  CHECK(after(table, question.remedies()[1])["rows"] == std::ranges::count(full.column("y").numbers(), 1));
}

TEST_CASE("spellings and blanks do not trip the roles") {
  const Table plain = yes_no_experiment();
  Names arms;
  Names outcomes;
  for (std::size_t row = 0; row < plain.rows(); ++row) {
    arms.emplace_back(plain.column("t").numbers()[row] == 0 ? "" : row % 2 ? "Mail" : "mail ");
    outcomes.emplace_back(plain.column("y").numbers()[row] == 0 ? "" : row % 2 ? "Yes" : "TRUE");
  }
  const Table table = plain.with(Column::of_texts("t", arms)).with(Column::of_texts("y", outcomes));
  const Json summary =
      after(table, {"", {{"control", std::string("(blank)")}, {"blank-outcome", std::string("zero")}}});
  REQUIRE(summary["arms"].size() == 1);
  CHECK(summary["arms"].front()["effect"] == after(plain, {})["arms"]["1"]["effect"]);
}

TEST_CASE("tables that cannot be an experiment are refused by their cause") {
  const Table table = Simulation{.rows = 200}.table();
  const auto with = [&](const std::string& name, const std::function<double(std::size_t)>& value_at) {
    return std::string(question_about(table.with(column_from(name, table.rows(), value_at))).what());
  };
  CHECK_THAT(with("t", [](std::size_t row) { return row == 0; }), mentions("has 1 row"));
  CHECK_THAT(with("t", [](std::size_t) { return 0; }), mentions("no treatment"));
  CHECK_THAT(with("t", [](std::size_t) { return blank; }), mentions("blank in every row"));
  CHECK_THAT(with("y", [](std::size_t) { return 0; }), mentions("only one value"));
  CHECK_THAT(with("y", [](std::size_t) { return blank; }), mentions("blank in every row"));
  CHECK_THAT(with("y", [](std::size_t row) { return 1e300 * row; }), mentions("too large"));
  CHECK_THAT(question_about(table, {{"control", std::string("none")}}).what(), mentions("“0” and “1”"));
  CHECK_THAT(question_about(table, {{"outcome", std::string("t")}}).what(), mentions("both"));
  CHECK_THAT(
      question_about(table.with(table.column("t").renamed("copy")), {{"design", std::string("observational")}}).what(),
      mentions("give away"));
}

}  // namespace assay::test
