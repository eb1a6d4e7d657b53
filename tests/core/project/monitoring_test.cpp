#include "core/project/monitoring.h"

#include "core/base/wording.h"
#include "core/import/csv_writer.h"
#include "core/import/time_zones.h"
#include "core/project/project_file.h"
#include "core/project/scoring.h"
#include "core/project/update.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace assay::test {
using namespace std::string_literals;

namespace {

/// Rides from `first_day` of 2024 on, which take longer in the evening of `zone`. They start in `hours` of the day.
Table rides_in(const std::string& zone, int first_day, int days, double hours, std::uint64_t seed) {
  const TimeZone clock(zone);
  Random random(seed);
  std::vector<double> instants;
  std::vector<UtcOffset> offsets;
  std::vector<double> minutes;
  for (int row = 0; row < 400; ++row) {
    const double hour = 24 - random.uniform(0.01, hours);
    const double local = std::floor(86'400 * (19'723 + first_day + std::floor(random.uniform(0, days))) + 3600 * hour);
    instants.push_back(local - 60.0 * offsets.emplace_back(clock.offset_showing(local)));
    minutes.push_back(random.normal(hour >= 17 && hour < 20 ? 40 : 20, 2));
  }
  return Table({Column::of_times("start", instants, offsets), Column::of_numbers("minutes", minutes)});
}

Table in_utc(const Table& rides) {
  const std::span<const double> instants = rides.column("start").numbers();
  return rides.with(Column::of_times("start", {instants.begin(), instants.end()}));
}

const Values quick_trees{{"target", "minutes"s}, {"learners", Names{"tree"}}, {"rounds", 30.0},
                         {"learning-rate", 0.3}, {"validation", "holdout"s},  {"explain", "none"s}};

double error_on(const Run& run, const Table& batch, const Values& answers = {}) {
  const Scratch scratch;
  Names times;
  const Column& start = batch.column("start");
  for (const double instant : start.numbers()) times.push_back(iso_time(instant));
  write_csv(start.offsets().empty() ? batch.with(Column::of_texts("start", times)) : batch, scratch.path("new.csv"));
  const ScoringJob job{.input = scratch.path("new.csv"), .import_options = answers, .output = scratch.path("out.csv")};
  return evaluate::estimate_of(score_file(run, job).metrics, evaluate::Metric::Rmse).value;
}

Run trained_on(const Table& rides) {
  return run_on(prepare_dataset({.path = "old.csv", .table = rides}), "boost", quick_trees);
}

}  // namespace

TEST_CASE("times in UTC are put on the clock of training, where its offsets or its hours settle that") {
  const Table summer = rides_in("America/Denver", 540, 30, 24, 2);
  CHECK(error_on(trained_on(rides_in("America/Denver", 0, 360, 24, 1)), summer) < 4);
  const Table same_year = rides_in("America/Denver", 180, 30, 24, 2);
  CHECK(error_on(trained_on(rides_in("America/Denver", 0, 360, 24, 1)), in_utc(same_year)) < 4);
  CHECK(error_on(trained_on(rides_in("Europe/Paris", 0, 50, 9, 1)), in_utc(rides_in("Europe/Paris", 180, 30, 9, 2))) <
        4);
  CHECK(error_on(trained_on(in_utc(rides_in("Asia/Tokyo", 0, 50, 9, 1))), rides_in("Asia/Tokyo", 60, 30, 9, 2)) < 4);
}

TEST_CASE("where a winter's offsets leave the summer's open, scoring asks, with the right answer on offer") {
  const Run run = trained_on(rides_in("Europe/Paris", 0, 50, 24, 1));
  const Table summer = in_utc(rides_in("Europe/Paris", 180, 30, 24, 2));
  const Refusal question = refusal_of([&] { error_on(run, summer); });
  CHECK_THAT(question.what(), mentions("“start” was on local clocks"));
  CHECK_THAT(question.remedies().at(0).label, mentions("UTC+2"));
  CHECK(error_on(run, summer, question.remedies()[0].changes) < 4);
  CHECK(error_on(run, summer, {{"clock", Names{"start=own"}}}) > 6);
}

TEST_CASE("a ranked table of scores leads with its ids, and measures quality in another spelling of the outcome") {
  const auto loans = [](const Names& answers, std::uint64_t seed) {
    Random random(seed);
    TableMaker maker;
    for (int row = 0; row < 200; ++row) {
      const double debt = random.normal();
      maker.add("debt", debt);
      maker.add("ref", fmt::format("L{}-{}", seed, row));
      maker.add("late", answers[random.chance(sigmoid(3 * debt)) ? 1 : 0]);
    }
    return prepare_dataset({.path = "loans.csv", .table = maker.table()});
  };
  const Run run = run_on(loans({"No", "Yes"}, 1), "boost", changed(quick_trees, {{"target", "late"s}}));
  const Scored scored =
      score_table(run, "new", loans({"FALSE", "TRUE"}, 2), {{"ranked", true}, {"reasons", true}}, {{"capacity", 3.0}});
  CHECK(scored.table.names() ==
        Names{"ref", "rank", "chosen", "prediction", "reason_1", "reason_2", "reason_3", "debt", "late"});
  CHECK(scored.table.column("rank").numbers()[2] == 3);
  CHECK(scored.table.column("chosen").text(2) + scored.table.column("chosen").text(3) == "yesno");
  CHECK(evaluate::estimate_of(scored.summary.metrics, evaluate::Metric::Auc).value > 0.8);
}

TEST_CASE("a refresh can be refreshed and saved, and scores raw rows through the old model's steps") {
  const auto parcels = [](double surcharge, std::uint64_t seed) {
    Random random(seed);
    TableMaker maker;
    for (int row = 0; row < 150; ++row) {
      const double grams = random.uniform(100, 5000);
      maker.add("grams", grams);
      maker.add("minutes", grams / 1000 + surcharge + random.normal(0, 0.2));
    }
    return maker.table();
  };
  Project project;
  Analysis model{.name = "Packing", .kind = "boost", .settings = changed(quick_trees, {{"ignore", Names{"grams"}}})};
  model.inputs[table_role] = project.add_table(
      "old", prepare_dataset({.path = "old.csv", .table = parcels(0, 1)}, {derive_step("kilos", "grams / 1000")}));
  model.run = computed_run(project, model);
  project.add_analysis(model);

  const Scratch scratch;
  for (const int month : {1, 2}) {
    write_csv(parcels(month, 1 + month), scratch.path("batch.csv"));
    add_refresh(project, latest_models(project).at(0).id, scratch.path("batch.csv"), {});
  }
  save_project(project, scratch.path("refreshed.assay"));
  const Project opened = open_project(scratch.path("refreshed.assay"));
  CHECK(opened.out_of_date().empty());
  const std::vector<Analysis> latest = latest_models(opened);
  REQUIRE(latest.size() == 1);
  const Scored scored = score_table(*latest[0].run, "new", prepare_dataset({.table = parcels(2, 9)}), {});
  CHECK(evaluate::estimate_of(scored.summary.metrics, evaluate::Metric::Rmse).value < 0.35);
}

}  // namespace assay::test
