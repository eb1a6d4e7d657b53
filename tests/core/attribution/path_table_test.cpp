#include "core/attribution/guess.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("channels are grouped, dropped and merged, in that order") {
  const Table table = path_table({{"Facebook > Direct > Instagram > Mail", 1}, {"Direct × 2", 2}});
  const Values options = {{"groups", "Social = facebook, Insta*"s}, {"drop", "direct"s}, {"merge-repeats", true}};
  CHECK(paths_in(table, path_roles(options)) == Paths{{"Social > Mail", {1, 0}}, {"Direct", {2, 0}}});
  CHECK(refusal_of([&] { paths_in(table, path_roles({{"drop", "Radio"s}})); }).setting() == "drop");
  CHECK(paths_in(table, path_roles({{"max-channels", 2.0}}))
            .contains("(3 smaller channels) > Direct > (3 smaller channels) × 2"));
}

TEST_CASE("too many channels are refused, with a remedy that works") {
  std::vector<PathRow> rows;
  for (std::size_t i = 0; i <= channel_limit; ++i) rows.push_back({fmt::format("c{} > c0", i), 1});
  const Refusal refusal = refusal_of([&] { of_paths(rows); });
  CHECK(of_paths(rows, refusal.remedies().at(0).changes).channels.size() == 101);
}

TEST_CASE("a step in each column asks which step is the conversion") {
  const Table wide({Column::of_numbers("step 1", {1, 2, 1}), Column::of_numbers("step 2", {2, 9, 8}),
                    Column::of_numbers("step 3", {9, blank, blank})});
  const Values roles = guess_roles(wide, {});
  const Refusal question = refusal_of([&] { paths_in(wide, roles); });
  CHECK(paths_in(wide, changed(roles, question.remedies().at(0).changes)) ==
        Paths{{"1 > 2", {1, 0}}, {"2", {1, 0}}, {"1", {0, 1}}});
}

TEST_CASE("steps named as endings need no question") {
  const Table table({Column::of_texts("path", {"Start > A > Conversion > B > Conversion", "Start > A > Null"})});
  CHECK(paths_in(table, guess_roles(table, {})) == Paths{{"A", {1, 1}}, {"B", {1, 0}}});
}

TEST_CASE("losses may come from a flag or from a total") {
  const Table flagged({Column::of_texts("route", {"A > B", "A > B", "B"}),
                       Column::of_texts("sale", {"YES", "no", "No"}), Column::of_numbers("touch_count", {2, 2, 1})});
  CHECK(paths_in(flagged, guess_roles(flagged, {})) == Paths{{"A > B", {1, 1}}, {"B", {0, 1}}});
  const Table totalled(
      {Column::of_texts("path", {"A > B"}), Column::of_numbers("users", {10}), Column::of_numbers("conversions", {3})});
  CHECK(paths_in(totalled, guess_roles(totalled, {})) == Paths{{"A > B", {3, 7}}});
}

TEST_CASE("what cannot be attributed is refused by its cause") {
  CHECK(refusal_of([] { of_paths({{"A", 1}, {"B", -1}}); }).setting() == "conversions");
  CHECK(refusal_of([] { of_paths({{"A", 1, 1e300}}); }).setting() == "nulls");
  CHECK_THAT(refusal_of([] { of_paths({{"A", 0, 5}}); }).what(), mentions("No journey converted"));
  CHECK_THAT(refusal_of([] { of_paths({{"", 3}}); }).what(), mentions("No conversion has a touch"));
  CHECK_THAT(refusal_of([] { of_paths({{"A", 1}}, {{"lookback", 3.0}}); }).what(), mentions("touch log"));
}

}  // namespace assay::test
