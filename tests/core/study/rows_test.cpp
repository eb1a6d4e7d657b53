#include "core/study/extremes.h"
#include "core/study/study.h"
#include "tests/support/catch.h"
#include "tests/support/shapes.h"

namespace assay::test {

using namespace study;

namespace {

Study study_of(const Table& table, const PredictionSettings& settings = {}) {
  Names notes;
  evaluate::Target target = evaluate::read_target(table, {"y"}, notes);
  return make_prediction_study(table, settings, Validation::Automatic, target, {}, default_seed, notes);
}

/// Of pairs of rows that `truth` puts together, the share that `groups` does too.
double share_kept_together(const Groups& groups, const Groups& truth) {
  std::map<Code, Code> first;
  double kept = 0;
  for (std::size_t row = 0; row < groups.size(); ++row)
    kept += first.try_emplace(truth[row], groups[row]).first->second == groups[row];
  return kept / static_cast<double>(truth.size());
}

Table without(const Table& table, const std::string& name) {
  std::vector<Column> columns = table.columns();
  std::erase_if(columns, [&](const Column& column) { return column.name() == name; });
  return Table(columns);
}

/// Sixty rows for each of 80 kiosks with three fixed traits, and takings that change.
Table kiosk_rows(const std::string& key) {
  Random random(3);
  TableMaker maker;
  for (std::size_t row = 0; row < 4800; ++row) {
    Random own(7, random.below(80));
    if (!key.empty()) maker.add(key, fmt::format("K{}", own()));
    maker.add("frontage", own.normal());
    maker.add("rent", own.normal());
    maker.add("staff", static_cast<double>(own.below(9)));
    maker.add("rain", random.chance(0.3));
    maker.add("y", own.normal(50, 20) + random.normal(0, 2));
  }
  return maker.table();
}

}  // namespace

TEST_CASE("Copies are found, however they came about, and stay with their originals") {
  const Table table = yes_or_no_rows(400, 1, 0);
  const Study twice = study_of(shuffled(repeated(table, 2)));
  CHECK(twice.description.copies == 400);
  CHECK(count_groups(twice.groups) == 400);
  CHECK(twice.description.unit_columns.empty());

  Rows oversampled = all_rows(400);
  for (Row row = 0; row < 400; ++row)
    oversampled.insert(oversampled.end(), table.column("y").numbers()[row] > 0 ? 2 : 0, row);
  CHECK(study_of(table.take(oversampled)).description.copies == oversampled.size() - 400);

  const Rows numbers = all_rows(800);
  CHECK(study_of(repeated(table, 2).with(Column::of_numbers("line", {numbers.begin(), numbers.end()})))
            .description.copies == 400);
  PredictionSettings separate;
  separate.separate_rows = true;
  CHECK(study_of(repeated(table, 2), separate).groups.empty());
}

TEST_CASE("Rows that are alike because their values are few are no copies, even where those fix the target") {
  for (const std::size_t columns : {3U, 7U, 11U}) {
    Random random(columns);
    TableMaker maker;
    for (std::size_t row = 0; row < 3000; ++row) {
      std::size_t sum = 0;
      for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t answer = random.below(3);
        maker.add(fmt::format("q{}", column), fmt::format("a{}", answer));
        maker.add(fmt::format("q{} in words", column), fmt::format("w{}", answer));
        sum += answer;
      }
      maker.add("y", static_cast<double>(sum % 2));
    }
    CHECK(study_of(maker.table()).groups.empty());
  }
}

TEST_CASE("Units are found under any name or none, in any order, and an id is no feature") {
  for (const bool outcome_changes : {false, true}) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      const Table table = shuffled(panel_rows({.key = "wristband", .outcome_changes = outcome_changes}, seed));
      const Groups people = groups_by(table.column("wristband"));
      const Study keyed = study_of(table);
      CHECK(keyed.groups == people);
      CHECK_FALSE(contains(keyed.screening.features, "wristband"));
      CHECK(rows_premise(keyed.description).text ==
            "Each of the 300 values of “wristband” has 4 rows, which are kept together.");

      const Study keyless = study_of(without(table, "wristband"));
      CHECK(share_kept_together(keyless.groups, people) == 1);
      CHECK(count_groups(keyless.groups) > 270);
      CHECK(keyless.screening.features.size() == 6);
    }
  }
}

TEST_CASE("A kiosk that comes back with changing takings stays a feature") {
  CHECK(study_of(kiosk_rows("pitch")).groups.empty());
  CHECK(contains(study_of(kiosk_rows("pitch")).screening.features, "pitch"));
  CHECK(study_of(kiosk_rows("")).groups.empty());
}

TEST_CASE("A rounded number that predicts well is no unit") {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Random random(seed);
    TableMaker maker;
    for (std::size_t row = 0; row < 1500; ++row) {
      const double width = std::round(random.normal(300, 60));
      maker.add("width", width);
      maker.add("girth", 3 * width + random.normal());
      maker.add("area", width * width + random.normal());
      maker.add("y", width + random.normal(0, 3) > 320);
    }
    CHECK(study_of(maker.table()).groups.empty());
  }
}

TEST_CASE("Options, and a price that nearly follows from them, tell no people apart") {
  Random random(1);
  TableMaker maker;
  for (std::size_t row = 0; row < 6000; ++row) {
    double price = 0.05 * std::round(random.normal(0, 4));
    const bool is_basic = random.chance(0.3);
    for (int option = 1; option <= 7; ++option) {
      const bool has_it = !is_basic && random.chance(0.4);
      maker.add(fmt::format("option {}", option), std::string(is_basic ? "not offered" : has_it ? "yes" : "no"));
      price += 3 * option * has_it;
    }
    maker.add("price", price);
    maker.add("years", random.uniform());
    maker.add("y", random.chance(sigmoid(price / 20 - 2)));
  }
  CHECK(study_of(maker.table()).groups.empty());
}

TEST_CASE("Ordinary tables have no structure") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Study study = study_of(panel_rows({.people = 100 * seed, .visits = 1}, seed));
    CHECK(study.groups.empty());
    CHECK(study.screening.left_out.empty());
  }
}

TEST_CASE("The test is on later rows where those are harder, and only there") {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Study waves = study_of(dated_rows(0, 200, 10, 3, seed, seed));
    CHECK(waves.description.time_test == TimeTest::Drifting);
    CHECK(count_groups(waves.inner_groups()) == 10);
    CHECK(study_of(dated_rows(0, 200, 20, 0, seed, seed)).description.time_test == TimeTest::NoWorse);
  }
  CHECK(study_of(dated_rows(0, 20, 3, 0, 1, 1)).description.time_test == TimeTest::TooFew);
}

TEST_CASE("A date that says nothing is seldom taken for drift, however well the rest predicts") {
  int alarms = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Random random(seed);
    std::vector<double> days(1500);
    for (double& day : days) day = 86'400.0 * static_cast<double>(random.below(300));
    const auto product = [](const auto& x, Random& own) { return x[0] * x[1] + x[0] + own.normal(0, 0.3); };
    for (const Table& table : {independent_rows(1500, seed, product), panel_rows({.visits = 5, .key = "tag"}, seed)}) {
      alarms += study_of(table.with(Column::of_times("seen", days))).description.time_test == TimeTest::Drifting;
    }
  }
  CHECK(alarms <= 2);
}

TEST_CASE("Dates of birth put no rows in order") {
  Random random(1);
  std::vector<double> times(500);
  for (double& time : times) time = random.uniform(-1e9, 1e9);
  CHECK_FALSE(study_of(yes_or_no_rows(500, 1).with(Column::of_times("when", times))).time);
}

TEST_CASE("Folds go by the rarer class and by the units, and not by the table's length") {
  const auto scheme_of = [](const Table& table) {
    Names notes;
    return default_scheme(study_of(table), evaluate::read_target(table, {"y"}, notes));
  };
  CHECK(scheme_of(yes_or_no_rows(4999, 1)) == Scheme::Folds);
  CHECK(scheme_of(yes_or_no_rows(5000, 1)) == Scheme::HoldOut);
  CHECK(scheme_of(yes_or_no_rows(8000, 1, 1, -5)) == Scheme::Folds);
  CHECK(scheme_of(panel_rows({.people = 1500, .key = "tag"}, 1)) == Scheme::Folds);
}

TEST_CASE("A value that dwarfs the rest is extreme, and the tail of a skewed amount is not") {
  const Rows rows = all_rows(2000);
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    Random random(seed);
    std::vector<double> amounts(rows.size());
    for (double& amount : amounts) amount = random.chance(0.3) * std::exp(random.normal(3, 1.3));
    CHECK(find_extremes(amounts, rows).empty());
    amounts[70] = amounts[5] = 999'999;
    amounts[900] = -4e7;
    CHECK(find_extremes(amounts, rows) == Rows{900, 5, 70});
  }
  std::vector<double> rare(rows.size());
  rare[3] = 500;
  CHECK(find_extremes(rare, rows).empty());
}

TEST_CASE("Groups that share a row are joined") {
  CHECK(joined_groups({0, 0, 1, 2, 3}, {0, 1, 1, 2, 3}) == Groups{0, 0, 0, 1, 2});
}

}  // namespace assay::test
