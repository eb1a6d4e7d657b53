#include "core/attribution/guess.h"
#include "core/attribution/input/amounts.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("roles are guessed from names and contents, and the user's choices stand") {
  const Table log({Column::of_texts("cookie", {"a", "a", "b"}), Column::of_times("seen", {1, 2, 3}),
                   Column::of_texts("interaction", {"impression", "conversion", "impression"}),
                   Column::of_numbers("conversion_value", {0, 1, 0}), Column::of_numbers("conversion", {0, 1, 0}),
                   Column::of_texts("utm_source", {"x", "y", "x"})});
  CHECK(guess_roles(log, {}) == Values{{"shape", "log"s},
                                       {"user", "cookie"s},
                                       {"time", "seen"s},
                                       {"channel", "utm_source"s},
                                       {"converted", "conversion"s},
                                       {"value", "conversion_value"s}});
  CHECK(value_of<std::string>(guess_roles(log, {{"value", ""s}}), "value").empty());

  const Table paths({Column::of_numbers("nonConversions", {4}), Column::of_numbers("total_conversions", {2}),
                     Column::of_texts("p", {"a > b"})});
  CHECK(
      guess_roles(paths, {}) ==
      Values{{"shape", "paths"s}, {"path", "p"s}, {"conversions", "total_conversions"s}, {"nulls", "nonConversions"s}});
}

TEST_CASE("a word for yes marks conversions only in a column of answers") {
  CHECK(conversion_levels(Column::of_texts("c", {"no", "Yes", "unknown"})) == Names{"Yes"});
  CHECK(conversion_levels(Column::of_texts("c", {"view", "POS", "purchase"})) == Names{"purchase"});
}

TEST_CASE("a run without any role guesses them, and says so first") {
  const Json summary = run_analysis(kind(), busy_log(), {{"bootstrap", 0.0}})->summary();
  CHECK_THAT(summary["notes"][0].get<std::string>(), mentions("The roles were guessed. User: “user”"));
}

}  // namespace assay::test
