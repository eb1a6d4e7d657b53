#include "core/learn/features/features.h"

#include "tests/core/learn/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;
namespace {

std::vector<int> bins_of(const Features& features, std::size_t input = 0) {
  return {features.bins().input(input), features.bins().input(input) + features.rows()};
}

}  // namespace

TEST_CASE("close and huge numbers keep their own bins") {
  const double next = std::nextafter(1.0, 2.0);
  const Features features =
      features_of(Table({Column::of_numbers("x", {90'180'132, 90'180'131, blank, 1, next, -1e308})}));
  CHECK(bins_of(features) == std::vector{5, 4, 0, 2, 3, 1});
  for (Row row = 0; row < 6; ++row) CHECK(std::abs(features.cell(row, 0).number) < 3);
}

TEST_CASE("a common value takes one bin and leaves the others to the rest") {
  std::vector<double> numbers(10'000);
  for (std::size_t i = 0; i < 1'000; ++i) numbers[i] = static_cast<double>(i + 1);
  const std::vector<int> bins = bins_of(features_of(Table({Column::of_numbers("x", numbers)})));
  CHECK(std::ranges::count(bins, 1) == 9'000);
  for (int bin = 2; bin < 256; ++bin) CHECK(std::abs(std::ranges::count(bins, bin) - 4) <= 1);
}

TEST_CASE("only the given rows shape the bins and levels") {
  const Table table({Column::of_numbers("x", {1, 3, 100, blank}), Column::of_texts("c", {"b", "a", "z", "a"})});
  const Features features(table, table.names(), Rows{0, 1});
  CHECK(features.encoding().inputs[0].cuts == std::vector{2.0});
  CHECK(features.cell(2, 0).number == 98);
  CHECK(features.encoding().columns[1].levels == Names{"a", "b"});
  CHECK(bins_of(features, 1) == std::vector{3, 2, 1, 2});
}

TEST_CASE("a date gives its month, day, weekday and hour") {
  // Friday 1 March 2024 at 13:00, and Wednesday 31 December 1969 at 23:00.
  const std::vector<double> times = {1'709'298'000, -3'600};
  CHECK(features_of(Table({Column::of_times("t", times)})).encoding().inputs.size() == 5);
  const auto parts = [](double time) {
    return std::vector{read_number(Reading::Month, time), read_number(Reading::MonthDay, time),
                       read_number(Reading::Weekday, time), read_number(Reading::Hour, time)};
  };
  CHECK(parts(times[0]) == std::vector<double>{3, 1, 5, 13});
  CHECK(parts(times[1]) == std::vector<double>{12, 31, 3, 23});
}

TEST_CASE("scoring matches by name and counts what training never saw") {
  const Table training({Column::of_numbers("x", {1, 2, 3}), Column::of_texts("code", {"7", "8", "8"})});
  const Encoding encoding = features_of(training).encoding();

  const Features batch(encoding, Table({Column::of_numbers("code", {8, 9, 7}), Column::of_texts("x", {"", "", ""})}));
  CHECK(bins_of(batch, 1) == std::vector{2, 1, 3});

  REQUIRE(batch.surprise_notes().size() == 2);
  CHECK_THAT(batch.surprise_notes()[0], mentions("“x” is blank in 3 rows"));
  CHECK_THAT(batch.surprise_notes()[1], mentions("“code” has an unseen category in 1 row"));

  const Table lacking({training.column("x")});
  CHECK_THAT(refusal_of([&] { Features(encoding, lacking); }).what(), mentions("code"));
  const Table retyped = training.with(Column::of_texts("x", {"1", "two", "3"}));
  CHECK_THAT(refusal_of([&] { Features(encoding, retyped); }).what(), mentions("x") && mentions("text"));
}

TEST_CASE("a time's hour and weekday go by its own clock, unless the model is older than that") {
  // 23:30 on a Thursday in California, and 09:30 on Friday in Athens, are one instant. So are the next two.
  constexpr double instant = 86'400 + 7.5 * 3'600;
  const Table table(
      {Column::of_times("t", {instant, instant, instant + 90'000, instant + 90'000}, {-480, 120, -480, 120})});
  const auto bins_for = [](const Features& features, Reading reading) {
    const std::vector<Input>& inputs = features.encoding().inputs;
    const auto input = std::ranges::find(inputs, reading, &Input::reading);
    REQUIRE(input != inputs.end());
    return bins_of(features, static_cast<std::size_t>(input - inputs.begin()));
  };
  const Features features = features_of(table);
  CHECK(bins_for(features, Reading::Number) == std::vector{1, 1, 2, 2});
  CHECK(bins_for(features, Reading::Hour) == std::vector{4, 2, 1, 3});
  CHECK(bins_for(features, Reading::Weekday) == std::vector{1, 2, 3, 3});

  Encoding older = features.encoding();
  older.columns[0].reads_own_clocks = SourceColumn().reads_own_clocks;
  CHECK(bins_for(Features(older, table), Reading::Weekday) == std::vector{2, 2, 3, 3});
}

}  // namespace assay::test
