#include "core/study/splits.h"

#include <set>

#include "core/study/groups.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace study;

TEST_CASE("Folds test every row once, and share out each class evenly") {
  std::vector<double> classes(103);
  for (std::size_t row = 0; row < 10; ++row) classes[row] = 1;
  const Rows rows = all_rows(classes.size());
  const std::vector<Split> splits = make_splits(rows, {.strata = classes});
  REQUIRE(splits.size() == 5);
  CHECK(tested_rows(splits) == rows);
  for (const Split& split : splits) {
    CHECK(split.train.size() + split.test.size() == rows.size());
    CHECK(std::ranges::count_if(split.test, [](Row row) { return row < 10; }) == 2);
  }
  CHECK(make_splits(rows, {.strata = classes})[0].test == splits[0].test);
  CHECK(make_splits(rows, {.strata = classes, .seed = 2})[0].test != splits[0].test);
}

TEST_CASE("A hold-out takes its share") {
  CHECK(make_splits(all_rows(1000), {.scheme = Scheme::HoldOut})[0].test.size() == 200);
}

TEST_CASE("A group is never on both sides") {
  Random random(1);
  std::vector<double> people(300);
  for (double& person : people) person = static_cast<double>(random.below(40));
  const Groups groups = groups_by(Column::of_numbers("person", people));
  for (const Scheme scheme : {Scheme::Folds, Scheme::HoldOut}) {
    for (const Split& split : make_splits(all_rows(people.size()), {.scheme = scheme, .groups = groups})) {
      std::set<double> trained;
      for (const Row row : split.train) trained.insert(people[row]);
      CHECK_FALSE(split.test.empty());
      CHECK(std::ranges::none_of(split.test, [&](Row row) { return trained.contains(people[row]); }));
    }
  }
}

TEST_CASE("By time, the past predicts the future at each cut, and an instant stays whole") {
  const Column time = Column::of_times("day", {9, 1, 8, 2, 8, 3, blank, 4, 5, 6, 7});
  const std::vector<Split> splits = make_splits(all_rows(11), {.scheme = Scheme::Time, .time = &time});
  REQUIRE(splits.size() == 3);
  CHECK(splits[0].train == Rows{1, 3, 5, 7, 8, 9});
  CHECK(splits[0].test == Rows{10});
  CHECK(splits[1].train == Rows{1, 3, 5, 7, 8, 9, 10});
  CHECK(splits[1].test == Rows{2, 4});
  CHECK(splits[2].test == Rows{0});
}

TEST_CASE("By time, the tested units are new ones even where every unit is in every month") {
  std::vector<double> months;
  Groups people;
  for (Code row = 0; row < 1200; ++row) {
    months.push_back(row % 10);
    people.push_back(row / 10);
  }
  const Column time = Column::of_numbers("month", months);
  const std::vector<Split> splits =
      make_splits(all_rows(1200), {.scheme = Scheme::Time, .groups = people, .time = &time});
  REQUIRE(splits.size() == 4);
  for (const Split& split : splits) {
    std::set<Code> trained;
    for (const Row row : split.train) trained.insert(people[row]);
    CHECK(std::ranges::none_of(split.test, [&](Row row) { return trained.contains(people[row]); }));
    CHECK(std::ranges::all_of(split.train, [&](Row row) { return months[row] < months[split.test[0]]; }));
  }
  CHECK(tested_rows(splits).size() == 120);
}

TEST_CASE("Splits shrink to the rows there are, and refuse when there is nothing to part") {
  CHECK(make_splits(all_rows(3), {}).size() == 3);
  CHECK(make_splits(all_rows(2), {.scheme = Scheme::HoldOut})[0].test.size() == 1);
  CHECK_THAT(refusal_of([] { make_splits(all_rows(1), {}); }).what(), mentions("One row"));
  const Column same = Column::of_numbers("same", {1, 1, 1});
  CHECK(refusal_of([&] { make_splits(all_rows(3), {.groups = groups_by(same)}); }).setting() == "fold-by");
  CHECK(refusal_of([&] { make_splits(all_rows(3), {.scheme = Scheme::Time, .time = &same}); }).setting() == "time");
}

}  // namespace assay::test
