#include <cstdlib>
#include <ctime>

#include "core/prepare/moment.h"
#include "core/prepare/step_kind.h"
#include "tests/core/prepare/tables.h"

namespace assay::test {
namespace {

Column zoned(const std::string& name, const Names& texts) {
  std::vector<double> instants;
  std::vector<UtcOffset> offsets;
  for (const std::string& text : texts) {
    const Moment moment = iso_moment(text).value_or(Moment{blank});
    instants.push_back(moment.instant());
    offsets.push_back(moment.offset.value_or(0));
  }
  return Column::of_times(name, instants, offsets);
}

Names moments_of(const Column& column) {
  Names texts;
  for (std::size_t row = 0; row < column.size(); ++row) {
    texts.push_back(column.is_blank_at(row) ? "" : moment_text(moment_at(column, row)));
  }
  return texts;
}

constexpr auto late_in_seattle = "2024-03-01 23:30:00-08:00";
constexpr auto early_in_tokyo = "2024-03-02 01:00:00+09:00";  // 15.5 hours before it

Source calls() {
  return source_of({Column::of_texts("line", {"a", "a", "b"}), zoned("rang", {late_in_seattle, early_in_tokyo, ""}),
                    zoned("ended", {"2024-03-02 08:30:00+01:00", "2024-03-01 22:00:00+00:00", ""}),
                    zoned("due", {"2024-03-02", "2024-03-02", "2024-03-02"})});
}

Table calls_after(const Step& step) { return prepare_dataset(calls(), {step}).table; }
Names for_calls(const std::string& expression) { return texts_of(calls_after(derive_step("x", expression)), "x"); }
Names times_for_calls(const std::string& expression) {
  return moments_of(calls_after(derive_step("x", expression)).column("x"));
}

}  // namespace

TEST_CASE("an expression reads each time on its own clock") {
  CHECK(for_calls("hour(rang)") == Names{"23", "1", ""});
  CHECK(for_calls("strftime('%a %H%z', rang)") == Names{"Fri 23-0800", "Sat 01+0900", ""});
  CHECK(for_calls("date(rang)") == Names{"2024-03-01", "2024-03-02", ""});
  CHECK(for_calls("rang >= '2024-03-02'") == Names{"0", "1", ""});
  CHECK(for_calls("rang >= due") == Names{"0", "1", ""});
  CHECK(for_calls("rang >= date(rang) AND rang LIKE '%:00' AND right(rang, 5) <> '08:00'") == Names{"1", "1", ""});
  CHECK(for_calls("days(due, rang)") == Names{"1", "0", ""});
  CHECK(times_for_calls("rang") == Names{late_in_seattle, early_in_tokyo, ""});
  CHECK(times_for_calls("rang + 1")[0] == "2024-03-02 23:30:00-08:00");
  CHECK(times_for_calls("datetime(rang, 'start of day')")[1] == "2024-03-02 00:00:00+09:00");
}

TEST_CASE("an expression orders and subtracts times by the instant") {
  CHECK(for_calls("rang = ended") == Names{"1", "0", ""});
  CHECK(for_calls("(ended - rang) * 24") == Names{"0", "6", ""});
  CHECK(for_calls("unixepoch(ended) - unixepoch(rang)") == Names{"0", "21600", ""});
  CHECK(for_calls("rang > '2024-03-02T00:00Z'") == Names{"1", "0", ""});
  CHECK(times_for_calls("min(rang, ended)")[1] == early_in_tokyo);
}

TEST_CASE("no expression depends on the computer's zone") {
  for (const char* zone : {"XXX-9", "YYY5"}) {
    ::setenv("TZ", zone, 1);
    ::tzset();
    CHECK(for_calls("time(rang, 'utc') || time(due, 'utc')")[0] == "07:30:0000:00:00");
    CHECK(for_calls("time(rang, 'local' || 'time')")[0] == "23:30:00");
    CHECK(for_calls("date('n' || 'ow')")[0].empty());
  }
  ::unsetenv("TZ");
  ::tzset();
}

TEST_CASE("a filter goes by each row's clock, unless its value names a zone") {
  const auto kept = [](const std::string& comparison, const std::string& value) {
    const Values settings{{"column", "rang"}, {"comparison", comparison}, {"value", value}};
    return moments_of(calls_after({.kind = "filter", .settings = settings}).column("rang"));
  };
  CHECK(kept("equal", "2024-03-01") == Names{late_in_seattle});
  CHECK(kept("more", "2024-03-01 23:45") == Names{early_in_tokyo});
  CHECK(kept("more", "1 Mar 2024 23:45 UTC") == Names{late_in_seattle});
  CHECK(kept("more", "2024-03-01T23:45Z") == Names{late_in_seattle});
}

TEST_CASE("days between times go by the instant, and to a plain date by the clock") {
  const auto days = [](Values settings) {
    settings.insert({{"from", "rang"}, {"name", "x"}});
    return calls_after({.kind = "days", .settings = settings}).column("x").numbers()[1];
  };
  CHECK(days({{"to", "ended"}}) == 0.25);
  CHECK(days({{"to", "due"}}) == -1 / 24.0);
  CHECK(days({{"until", "date"}, {"date", "2024-03-02"}}) == -1 / 24.0);
  CHECK(days({{"until", "latest"}}) == 15.5 / 24);
}

TEST_CASE("appending, joining and summarising keep each time's clock") {
  const Source more = source_of({zoned("rang", {"2024-04-01 12:00:00"})}, "more.csv");
  CHECK(moments_of(calls_after({.kind = "append", .others = {other_table(more)}}).column("rang")) ==
        Names{late_in_seattle, early_in_tokyo, "", "2024-04-01 12:00:00+00:00"});

  const Source log = source_of({zoned("at", {"2024-03-02 07:30:00Z"}), zoned("seen", {early_in_tokyo})});
  const Step join{.kind = "join", .settings = {{"key", "rang"}, {"other-key", "at"}}, .others = {other_table(log)}};
  CHECK(moments_of(calls_after(join).column("seen")) == Names{early_in_tokyo, "", ""});

  const Names rang{"rang"};
  const Table summary =
      calls_after({.kind = "summarise", .settings = {{"keys", Names{"line"}}, {"max", rang}, {"mean", rang}}});
  CHECK(moments_of(summary.column("max rang")) == Names{late_in_seattle, ""});
  CHECK(moments_of(summary.column("mean rang")) == Names{"2024-03-01 15:45:00-08:00", ""});
}

TEST_CASE("midnight on its own clock joins the plain date") {
  const Step join{
      .kind = "join",
      .settings = {{"key", "due"}, {"other-key", "day"}},
      .others = {other_table(source_of({zoned("day", {"2024-03-02 00:00:00-08:00"}), Column::of_numbers("n", {4})}))}};
  CHECK(texts_of(calls_after(join), "n") == Names{"4", "4", "4"});
}

TEST_CASE("a filled time is on the clock that was typed, or else on that of the nearest time") {
  const auto filled = [](const std::string& value) {
    return moments_of(calls_after({.kind = "fill", .settings = {{"column", "rang"}, {"value", value}}}).column("rang"));
  };
  CHECK(filled("2024-06-01 09:00") == Names{late_in_seattle, early_in_tokyo, "2024-06-01 09:00:00-08:00"});
  CHECK(filled("2024-06-01 09:00+05:30")[2] == "2024-06-01 09:00:00+05:30");
}

TEST_CASE("a step that learned from hours in UTC goes on scoring with them") {
  Step step = prepare_dataset(calls(), {derive_step("x", "strftime('%H', rang) + 0")}).steps.front();
  const Table table = calls().table;
  CHECK(texts_of(apply_step({.table = table, .step = step, .scoring = true}).table, "x")[0] == "23");
  step.learned = {{"type", "number"}};
  CHECK(texts_of(apply_step({.table = table, .step = step, .scoring = true}).table, "x")[0] == "7");
}

}  // namespace assay::test
