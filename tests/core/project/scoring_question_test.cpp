#include <functional>

#include "core/base/random.h"
#include "core/import/csv_writer.h"
#include "core/project/scoring.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

/// Gives its first input back as the score, which shows what a model would be handed.
class EchoingModel final : public Result {
 public:
  EchoingModel(Names inputs, std::vector<double> importances)
      : inputs_(std::move(inputs)), importances_(std::move(importances)) {}

  Json stored() const override { return {}; }
  Json summary() const override { return {}; }
  Findings findings(const Table&, const Values&) const override { return {}; }
  Table exported(const std::string&, const Table& table, const Values&, const Progress&) const override {
    return table;
  }
  Names inputs() const override { return inputs_; }
  std::vector<double> importances() const override { return importances_; }
  Scores score(const Table& rows, const ScoreRequest&, const Progress&) const override {
    return {Table({rows.column(inputs_.front()).renamed("seen")})};
  }

 private:
  Names inputs_;
  std::vector<double> importances_;
};

struct Trial {
  Table training;
  Table batch;
  std::vector<double> importances;
  std::vector<Step> steps;
  Names inputs = training.names();
  Scratch scratch;

  ScoringSummary score(const Values& answers = {}) const {
    const Run run{.data = prepare_dataset({.path = "old.csv", .table = training}, steps),
                  .result = std::make_shared<EchoingModel>(inputs, importances)};
    write_csv(batch, scratch.path("new.csv"));
    return score_file(run,
                      {.input = scratch.path("new.csv"), .import_options = answers, .output = scratch.path("out.csv")});
  }
  Refusal question() const {
    return refusal_of([&] { score(); });
  }
  double first_seen() const { return import_file(scratch.path("out.csv")).table.column("seen").numbers()[0]; }
};

Column drawn(const std::string& name, std::size_t rows, const std::function<double(Random&, double row)>& cell) {
  Random random(rows);
  std::vector<double> numbers;
  for (std::size_t row = 0; row < rows; ++row) numbers.push_back(cell(random, static_cast<double>(row)));
  return Column::of_numbers(name, std::move(numbers));
}

Column weights(std::size_t rows, double unit, double spread = 0.3) {
  return drawn("weight", rows, [=](Random& random, double) { return unit * std::exp(random.normal(1, spread)); });
}

Column whole(const std::string& name, std::size_t rows, double from, std::size_t count) {
  return drawn(name, rows, [=](Random& random, double) { return from + static_cast<double>(random.below(count)); });
}

Column cycling(const std::string& name, std::size_t rows, const Names& values) {
  Names texts;
  for (std::size_t row = 0; row < rows; ++row) texts.push_back(values[row % values.size()]);
  return Column::of_texts(name, texts);
}

Trial trial_of(const Column& trained, const Column& scored) { return {Table({trained}), Table({scored})}; }

}  // namespace

TEST_CASE("rows outside the range of training are counted, and unmatched values named") {
  const Trial trial{
      Table({Column::of_numbers("depth", {2, 9, 5}), cycling("soil", 3, {"clay", "sand"})}),
      Table({Column::of_numbers("depth", {1, 9, 30, blank}), cycling("soil", 4, {"peat", "clay", "silt"})})};
  const Json summary = summary_of(trial.score());
  CHECK(summary["outside"] == Json{{"depth", 2}});
  CHECK(summary["unmatched"]["soil"] == Json{{"rows", 3}, {"values", Names{"peat", "silt"}}});
  CHECK_THAT(summary["notes"].dump(), mentions("2 rows in “depth” (2 to 9)") && mentions("“peat” and “silt”"));
}

TEST_CASE("grams for kilograms stop the scoring, and either answer lets it go on") {
  const Trial trial = trial_of(weights(500, 1), weights(20, 1000));
  const Refusal question = trial.question();
  CHECK_THAT(question.what(), mentions("“weight” is outside the range") && mentions("20 of 20 rows"));
  CHECK_FALSE(std::filesystem::exists(trial.scratch.path("out.csv")));
  REQUIRE(question.remedies().size() == 2);
  CHECK(question.remedies()[0].label == "Divide “weight” by 1,000");

  const double grams = trial.batch.column("weight").numbers()[0];
  trial.score(question.remedies()[0].changes);
  CHECK(trial.first_seen() == Approx(grams / 1000));
  trial.score(question.remedies()[1].changes);
  CHECK(trial.first_seen() == Approx(grams));
  CHECK(trial_of(weights(500, 1), weights(19, 1000)).score().rows == 19);
}

TEST_CASE("a change of unit is caught where zeros or one absurd value keep it inside the range") {
  const auto claims = [](std::size_t rows, double unit) {
    return drawn("claim", rows, [=](Random& random, double row) {
      return row == 7 ? 1e7 : random.chance(0.7) ? 0 : unit * std::exp(random.normal(5, 1));
    });
  };
  CHECK(trial_of(claims(3000, 1), claims(400, 100)).question().remedies()[0].label == "Divide “claim” by 100");
  CHECK(trial_of(claims(3000, 1), claims(400, 0.01)).question().remedies()[0].label == "Multiply “claim” by 100");
  CHECK(trial_of(claims(3000, 1), claims(400, 1.3)).score().rows == 400);
}

TEST_CASE("a rescaling mends what the steps make of the column") {
  const Trial trial{.training = Table({weights(500, 1)}),
                    .batch = Table({weights(50, 100)}),
                    .steps = {derive_step("area", "weight * weight")},
                    .inputs = {"area"}};
  trial.score(trial.question().remedies().at(0).changes);
  CHECK(trial.first_seen() == Approx(std::pow(trial.batch.column("weight").numbers()[0] / 100, 2)));
  CHECK(refusal_of([&] { trial.score({{"rescale", Names{"weight"}}}); }).setting() == "rescale");
  CHECK(refusal_of([&] { trial.score({{"rescale", Names{"height/2"}}}); }).setting() == "rescale");
}

TEST_CASE("only a column that matters stops the scoring") {
  Trial trial{Table({weights(300, 1), whole("floor", 300, 1, 9)}), Table({weights(40, 1), whole("floor", 40, 25, 9)})};
  CHECK(trial.question().remedies().size() == 1);
  trial.importances = {0.98, 0.02};
  CHECK(summary_of(trial.score())["outside"]["floor"] == 40);
}

TEST_CASE("a column that is mostly unmatched or blank stops the scoring") {
  const Column plans = cycling("tier", 90, {"gold", "tin"});
  CHECK_THAT(trial_of(plans, cycling("tier", 30, {"G", "T", "tin"})).question().what(), mentions("“G” and “T”"));
  CHECK_THAT(trial_of(weights(90, 1), cycling("weight", 30, {"light", "heavy"})).question().what(),
             mentions("blank or unreadable in 30 of 30"));
  CHECK(trial_of(whole("ref", 90, 0, 100'000).as_category(), whole("ref", 30, 0, 100'000)).score().rows == 30);
}

TEST_CASE("what only counts upwards with time is noted, and stops nothing") {
  const auto is_noted = [](const Trial& trial) {
    CHECK_THAT(trial.score().notes.back(), mentions("as is to be expected"));
  };
  const auto days = [](std::size_t rows, double from) {
    const Column seconds = drawn("", rows, [=](Random&, double row) { return (from + row) * 86'400; });
    return Column::of_times("opened", {seconds.numbers().begin(), seconds.numbers().end()});
  };
  const auto counter = [](std::size_t rows, double from, double step) {
    return drawn("n", rows, [=](Random&, double row) { return from + step * row; });
  };
  is_noted(trial_of(days(200, 19'000), days(30, 19'300)));
  is_noted(trial_of(whole("jahr", 200, 2018, 5), whole("jahr", 30, 2024, 1)));
  is_noted(trial_of(whole("p", 200, 202301, 12), whole("p", 30, 202401, 3)));
  is_noted(trial_of(whole("week_no", 200, 1, 30), whole("week_no", 30, 31, 4)));
  is_noted(trial_of(counter(200, 1, 3), counter(30, 700, 3)));
  is_noted({.training = Table({days(200, 19'000), counter(200, 0.5, 0.25)}),
            .batch = Table({days(30, 19'300), counter(30, 75.5, 0.25)})});
  CHECK(trial_of(cycling("q", 90, {"2023-Q3", "2023-Q4"}), cycling("q", 30, {"2024-Q1"})).score().rows == 30);

  CHECK_THAT(trial_of(days(200, 19'000), days(30, 9000)).question().what(), mentions("“opened”"));
  CHECK_THAT(trial_of(whole("age", 200, 18, 40), whole("age", 30, 60, 30)).question().what(), mentions("“age”"));
  CHECK_THAT(trial_of(whole("months", 200, 1, 60), whole("months", 30, 30, 1800)).question().what(),
             mentions("“months”"));
}

TEST_CASE("fresh rows like those of training raise no question, however skewed") {
  const double spread = GENERATE(0.1, 1.0, 2.5);
  for (const std::size_t rows : {20U, 21U, 22U, 23U, 200U}) {
    CHECK(trial_of(weights(60, 1, spread), weights(rows, 1, spread)).score().rows == rows);
  }
}

}  // namespace assay::test
