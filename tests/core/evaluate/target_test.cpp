#include "core/evaluate/target.h"

#include "tests/support/catch.h"

namespace assay::test {

using namespace evaluate;

namespace {

Target target_from(const Column& column, const TargetSettings& settings = {}, Names* notes = nullptr) {
  Names unread;
  return read_target(Table({column}), {column.name(), settings.task, settings.positive}, notes ? *notes : unread);
}

}  // namespace

TEST_CASE("Rows without a target are set aside and counted") {
  Names notes;
  const Target target = target_from(Column::of_numbers("y", {1.5, blank, 3, blank, 7}), {}, &notes);
  CHECK(target.task == Task::Regression);
  CHECK(target.rows == Rows{0, 2, 4});
  CHECK_THAT(notes.front(), mentions("2 rows without a value"));
}

TEST_CASE("The positive class is the one that means yes, or else the rarer") {
  CHECK(guess_positive(Column::of_texts("y", {"YES", "YES", "no"})) == "YES");
  CHECK(guess_positive(Column::of_numbers("y", {1, 1, 0})) == "1");
  CHECK(guess_positive(Column::of_texts("y", {"B", "M", "B"})) == "M");
  CHECK(guess_positive(Column::of_texts("y", {"paid", "not paid", "paid"})) == "paid");
  CHECK(target_from(Column::of_texts("y", {"yes", "no"}), {.positive = "NO"}).classes == Names{"yes", "no"});
}

TEST_CASE("Spellings of a class are read as one") {
  const Target target = target_from(Column::of_texts("y", {"yes", "No", "TRUE", "Yes", "Yes", "0", "No"}));
  CHECK(target.task == Task::Binary);
  CHECK(target.classes == Names{"No", "Yes"});
  CHECK(target.values == std::vector<double>{1, 0, 1, 1, 1, 0, 0});
}

TEST_CASE("Several classes are sorted, and one can stand against the rest") {
  const Column column = Column::of_texts("y", {"c", "a", "b", "a", "c"});
  Names notes;
  CHECK(target_from(column, {}, &notes).values == std::vector<double>{2, 0, 1, 0, 2});
  CHECK_THAT(notes.front(), mentions("“b” occurs in one row only"));
  CHECK(target_from(column, {.positive = "a"}).values == std::vector<double>{0, 1, 0, 1, 0});
  CHECK(target_from(Column::of_numbers("class", {10, 2, 1})).classes == Names{"1", "2", "10"});
  CHECK(guess_task(Column::of_numbers("quality", {10, 2, 1})) == Task::Regression);
}

TEST_CASE("A target that cannot be predicted is refused with its cause") {
  const auto cause = [](const Column& column, const TargetSettings& settings = {}) {
    return std::string(refusal_of([&] { target_from(column, settings); }).what());
  };
  CHECK_THAT(cause(Column::of_numbers("y", {blank, blank})), mentions("blank in every row"));
  CHECK_THAT(cause(Column::of_numbers("y", {4, 4})), mentions("only one value"));
  CHECK_THAT(cause(Column::of_texts("y", {"Yes", "yes"})), mentions("only one value"));
  CHECK_THAT(cause(Column::of_numbers("y", {1e300, 1, 2})), mentions("as large as"));
  CHECK_THAT(cause(Column::of_numbers("y", {1e-300, 0, 2e-300})), mentions("as small as"));
  CHECK_THAT(cause(Column::of_texts("y", {"a", "b"}), {.task = Task::Regression}), mentions("needs numbers"));
  CHECK_THAT(cause(Column::of_texts("y", {"a", "b"}), {.positive = "c"}), mentions("never has the value"));
  Names distinct;
  for (int i = 0; i < 200; ++i) distinct.push_back(fmt::format("text {}", i));
  CHECK_THAT(cause(Column::of_texts("y", distinct)), mentions("too many"));
}

TEST_CASE("The target is guessed from its name, or else is the last column") {
  const Column id = Column::of_numbers("PassengerId", {1, 2, 3});
  const Column fare = Column::of_numbers("Fare", {7, 9, 30});
  const Column survived = Column::of_numbers("Survived", {0, 1, 1});
  CHECK(guess_target(Table({id, survived, fare})) == "Survived");
  CHECK(guess_target(Table({id, survived, fare}), {"Survived"}) == "Fare");
  CHECK(guess_target(Table({id})).empty());
}

}  // namespace assay::test
