#include "core/attribution/guess.h"
#include "core/attribution/input/path_text.h"
#include "core/attribution/input/words.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

using Paths = std::map<std::string, std::pair<double, double>>;

/// Conversions and losses by path.
Paths paths_in(const Table& table, const Values& settings) {
  const Journeys journeys = read_journeys(table, settings_schema().read(settings), {});
  Paths paths;
  for (std::size_t i = 0; i < journeys.paths.size(); ++i) {
    paths[path_in_words(journeys.paths[i], journeys.channels)] = {journeys.tallies[i].conversions,
                                                                  journeys.tallies[i].nulls};
  }
  return paths;
}

std::vector<Step> steps_in(const std::string& text) {
  static std::string kept;  // the steps point into it
  kept = text;
  return split_path(kept, guess_separator(Names{text}));
}

Table shuffled_log() {
  return log_table({{"ann", 80, "C", 1, 30},
                    {"bob", 61, "B"},
                    {"ann", 0, "A"},
                    {"ann", 70, "B", 0, 5},
                    {"ann", 85, "A"},
                    {"ann", 86, "", 1, 10},
                    {"ann", 88, "D"},
                    {"cy", 64, "", 1, 7}});
}

}  // namespace

TEST_CASE("paths are read as analytics tools write them") {
  const std::vector<Step> expected = {{"Direct", 3}, {"Paid Search"}};
  for (const char* text :
       {"Direct × 3 > Paid Search", R"("Direct" × 3 > "Paid Search")", R"(["Direct" × 3, "Paid Search"])",
        "[Direct × 3] → [Paid Search]", "[Direct]x3, [Paid Search]", "Direct (x3)->Paid Search",
        "['Direct x 3'; 'Paid Search']", " Direct×3 || Paid Search || "}) {
    INFO(text);
    CHECK(steps_in(text) == expected);
  }
  CHECK(steps_in(R"-("a > b" > "(direct)")-") == std::vector<Step>{{"a > b"}, {"(direct)"}});
  CHECK(steps_in("bmw x3 > Banner 300 × 250 > Macy's") ==
        std::vector<Step>{{"bmw x3"}, {"Banner 300 × 250"}, {"Macy's"}});
  CHECK_THAT(refusal_of([] { steps_in("A × 99999999999999999999999"); }).what(), mentions("10,000"));
}

TEST_CASE("a mark inside names is not taken for the separator") {
  CHECK(guess_separator(Names{"Ads | Brand > Mail", "Ads | Brand", "Ads | Other"}) == ">");
  CHECK(guess_separator(Names{"google/cpc", "google/organic", "bing/cpc", "bing/organic"}).empty());
  CHECK(guess_separator(Names{"a/b", "b/a", "a/b/c", "c/a", "c/b/a", "a", "b/b"}) == "/");
}

TEST_CASE("patterns match whole names in any case") {
  CHECK(matches_pattern("GAds - Search", "gads*"));
  CHECK(matches_pattern("abcabd", "*ab*d"));
  CHECK_FALSE(matches_pattern("Paid Search", "search"));
}

TEST_CASE("a log is cut into journeys at each conversion") {
  CHECK(paths_in(shuffled_log(), log_roles()) ==
        Paths{{"A > B > C", {1, 0}}, {"A", {1, 0}}, {"D", {0, 1}}, {"B", {0, 1}}});
  const Outcome outcome = run_attribution(shuffled_log(), log_roles(), {});
  CHECK(outcome.unattributed.value == 7);
  CHECK(outcome.census.rows_with_stray_value == 1);
  CHECK(outcome.census.open_journeys == 1);
  CHECK(outcome.profile.median_days == 40.5);
}

TEST_CASE("at one instant the conversion comes last, and touches keep the file's order") {
  CHECK(paths_in(log_table({{"u", 1, "", 1}, {"u", 1, "B"}, {"u", 1, "A"}}), log_roles()) == Paths{{"B > A", {1, 0}}});
}

TEST_CASE("the journey options of a log") {
  const auto with = [](const Values& options) { return paths_in(shuffled_log(), log_roles(options)); };
  CHECK(with({{"lookback", 10.0}}).contains("B > C"));
  CHECK(with({{"lookback", 9.9}}).contains("C"));
  CHECK(with({{"gap", 30.0}}) == Paths{{"A", {1, 1}}, {"B > C", {1, 0}}, {"D", {0, 1}}, {"B", {0, 1}}});
  CHECK_FALSE(with({{"exclude-open", true}}).contains("D"));
  // Day 80 is 22 March.
  CHECK(with({{"from", "1970-03-22"s}, {"until", "1970-03-22"s}}) == Paths{{"A > B > C", {1, 0}}});
  CHECK(refusal_of([&] { with({{"from", "March"s}}); }).setting() == "from");
}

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

TEST_CASE("a conversion may be one value of an event column") {
  const Table log = log_table({{"u", 1, "A"}, {"u", 2, "B"}, {"u", 3, "Purchase"}});
  CHECK(paths_in(log, log_roles({{"converted", "channel"s}})) == Paths{{"A > B", {1, 0}}});

  const Table unclear = log.with(Column::of_texts("converted", {"view", "signup", "view"}));
  const Refusal question = refusal_of([&] { paths_in(unclear, log_roles()); });
  CHECK(paths_in(unclear, log_roles(question.remedies().at(1).changes)) ==
        Paths{{"A > B", {1, 0}}, {"Purchase", {0, 1}}});
}

TEST_CASE("numbers other than 0 and 1 are counts, revenue or codes") {
  const Table log = log_table({{"u", 1, "A"}, {"u", 2, "B", 2, 59.9}});
  CHECK(paths_in(log, log_roles()) == Paths{{"A > B", {2, 0}}});
  CHECK(paths_in(log, log_roles({{"converted", "worth"s}})) == Paths{{"A > B", {1, 0}}});
  const Table coded = log.with(Column::of_numbers("converted", {1, 2}));
  const Refusal question = refusal_of([&] { paths_in(coded, log_roles()); });
  CHECK(paths_in(coded, log_roles(question.remedies().at(1).changes)) == Paths{{"A > B", {1, 0}}});
}

TEST_CASE("numeric users and times are understood") {
  const auto decayed = [](std::vector<double> times) {
    const Table log = log_table({{"", 0, "A"}, {"", 0, "B", 1}})
                          .with(Column::of_numbers("user", {7, 7}))
                          .with(Column::of_numbers("time", std::move(times)));
    return credit_of(run_attribution(log, log_roles(), {}), Model::Decay, "A");
  };
  CHECK(decayed({3, 10}) == Approx(1.0 / 3));
  CHECK(decayed({20240226, 20240304}) == Approx(1.0 / 3));
  CHECK(decayed({1.7e12, 1.7e12 + 7 * 86'400e3}) == Approx(1.0 / 3));
}

TEST_CASE("a conversion without a user or a time is unattributed, not lost") {
  const Outcome outcome =
      run_attribution(log_table({{"u", 1, "A", 1}, {"", 1, "A", 1}, {"v", blank, "A", 1}}), log_roles(), {});
  CHECK(outcome.unattributed.conversions == 2);
  CHECK(outcome.census.rows_without_user + outcome.census.rows_without_time == 2);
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

TEST_CASE("what cannot be attributed is refused by its cause") {
  CHECK(refusal_of([] { of_paths({{"A", 1}, {"B", -1}}); }).setting() == "conversions");
  CHECK(refusal_of([] { of_paths({{"A", 1, 1e300}}); }).setting() == "nulls");
  CHECK_THAT(refusal_of([] { of_paths({{"A", 0, 5}}); }).what(), mentions("No journey converted"));
  CHECK_THAT(refusal_of([] { of_paths({{"", 3}}); }).what(), mentions("No conversion has a touch"));
  CHECK_THAT(refusal_of([] { of_paths({{"A", 1}}, {{"lookback", 3.0}}); }).what(), mentions("touch log"));
  CHECK(refusal_of([] { run_attribution(shuffled_log(), {{"user", "user"s}}, {}); }).setting() == "time");
}

}  // namespace assay::test
