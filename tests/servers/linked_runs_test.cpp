#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/explore/inspect.h"
#include "core/prepare/linked_data.h"
#include "core/project/linked/server_profile.h"
#include "core/project/presentation.h"
#include "core/project/privacy/without_rows.h"
#include "core/project/reporting.h"
#include "core/project/update.h"
#include "tests/servers/support.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

Dataset linked_data(const ServedTable& place, double sample) {
  return prepare_dataset(import_file(place.address, changed(place.options, {{"sample", sample}})));
}

Project project_with(const Dataset& data, const std::string& kind, const Values& settings) {
  Project project;
  Analysis analysis{.kind = kind, .inputs = {{table_role, project.add_table("rows", data)}}, .settings = settings};
  analysis.run = computed_run(project, analysis);
  project.add_analysis(analysis);
  return project;
}

Json summary_for(const Dataset& data, const std::string& kind, const Values& settings) {
  return summary_of(project_with(data, kind, settings).analyses.front().run.value(), {});
}

/// With blanks in every role, conversions that are logged twice, and refunds.
Table untidy_log() {
  Random random(3);
  const Names names{"Search", "O'Mail", "Paid, social", "Direct", ""};
  Names users;
  Names channels;
  Names events;
  std::vector<double> times;
  std::vector<double> values;
  const auto add = [&](const std::string& user, double time, const std::string& event, double value) {
    users.push_back(random.chance(0.01) ? "" : user);
    times.push_back(random.chance(0.01) ? blank : time);
    channels.push_back(names[random.below(names.size())]);
    events.push_back(event);
    values.push_back(value);
  };
  for (int user = 0; user < 120; ++user) {
    const std::string name = fmt::format("u{}", user);
    for (double time = 1.7e9; random.chance(0.85);) {
      time += 1000 + static_cast<double>(random.below(900'000));
      const bool buys = random.chance(0.25);
      add(name, time, buys ? "purchase" : "visit", buys ? 10 + user : blank);
      if (buys && random.chance(0.1)) add(name, time + 2, "purchase", 10 + user);
      if (buys && random.chance(0.05)) add(name, time + 500, "visit", -5);
    }
  }
  return Table({Column::of_texts("who", users), Column::of_times("seen", times), Column::of_texts("via", channels),
                Column::of_texts("did", events), Column::of_numbers("paid", values)});
}

}  // namespace

TEST_CASE("Journeys that a server builds earn the same credit") {
  const Table log = untidy_log();
  const Values roles{{"user", "who"s},    {"time", "seen"s},
                     {"channel", "via"s}, {"converted", "did"s},
                     {"value", "paid"s},  {"order", "2"s},
                     {"bootstrap", 0.0},  {"models", Names{"first", "last", "linear", "position", "markov"}}};
  for (const ServedTable& place : served(log)) {
    const Dataset there = linked_data(place, 100);
    for (const Values& options :
         {Values(), Values{{"gap", 6.0}, {"lookback", 12.0}}, Values{{"drop", "Direct"s}, {"merge-repeats", true}}}) {
      const Json remote = summary_for(there, "attribute", changed(roles, options));
      const Json local = summary_for(prepare_dataset({.table = log}), "attribute", changed(roles, options));
      CHECK_THAT(remote["notes"].dump(),
                 mentions("server built the journeys") && mentions("duplicate conversions were dropped"));
      REQUIRE(local["models"].size() == 5);
      for (const auto& [model, credit] : local["models"].items()) {
        for (const auto& [channel, row] : credit["channels"].items()) {
          INFO(place.address << ": " << model << " of " << channel);
          const Json& other = remote["models"][model]["channels"][channel];
          CHECK(other["conversions"].get<double>() == Approx(row["conversions"].get<double>()));
          CHECK(other["value"].get<double>() == Approx(row["value"].get<double>()));
        }
      }
    }
  }
}

TEST_CASE("Attribution that needs each touch gets every row, and never a sample") {
  const Table log = untidy_log();
  const Values settings{
      {"user", "who"s}, {"time", "seen"s}, {"channel", "via"s}, {"converted", "did"s}, {"models", Names{"decay"}}};
  const Json remote = summary_for(linked_data(served(log).front(), 100), "attribute", settings);
  const Json local = summary_for(prepare_dataset({.table = log}), "attribute", settings);
  CHECK_THAT(remote["notes"].dump(), mentions("built here, because time decay"));
  const Json::json_pointer credit("/models/decay/channels/Search/conversions");
  CHECK(remote[credit].get<double>() == Approx(local[credit].get<double>()));
}

TEST_CASE("A model's sample keeps units whole and rare outcomes weighted") {
  postgresql().execute(
      "CREATE TABLE visits AS SELECT n / 3 AS customer_id, n % 17 AS x, CASE WHEN n % 100 = 0 THEN 'yes' ELSE 'no' END "
      "AS fraud "
      "FROM generate_series(0, 29999) n");
  const Dataset data = linked_data({postgresql().address(), {{"table", "visits"s}}}, 2400);
  Project project = project_with(data, "boost", {{"target", "fraud"s}, {"learners", Names{"stump"}}, {"rounds", 5.0}});
  const Run& run = project.analyses.front().run.value();
  const Table& rows = run.data.table;
  std::map<double, int> visits;
  double frauds = 0;
  double weighted = 0;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    ++visits[rows.column("customer_id").numbers()[row]];
    if (rows.column("fraud").text(row) == "no") continue;
    ++frauds;
    weighted += rows.column("sampling weight").numbers()[row];
  }
  CHECK(std::ranges::all_of(visits, [](const auto& customer) { return customer.second == 3; }));
  CHECK(frauds == 300);
  CHECK(weighted / static_cast<double>(rows.rows()) == Approx(0.01).epsilon(0.15));
  CHECK_THAT(findings_of(run, {}).headline, mentions("sample of") && mentions("30,000"));
  for (const Project& shared : {project, without_rows(project).project}) {
    CHECK_THAT(compose_report(shared, default_design(shared)).chapters.at(0).findings.headline, mentions("sample of"));
  }

  Dataset roomy = data;
  roomy.link.value().sample = 40'000;
  const Run whole = project_with(roomy, "boost", run.settings).analyses.front().run.value();
  CHECK_FALSE(holds_sample(whole.data));
  CHECK_FALSE(whole.data.table.find("sampling weight"));

  CHECK(project.out_of_date().empty());
  project.set_data(project.tables.front().id, with_step(data, filter_step("x > 0")));
  CHECK(project.out_of_date().size() == 1);
}

TEST_CASE("A server's pivots and charts have the figures of all the rows") {
  const Table log = untidy_log();
  std::vector<std::pair<std::string, Values>> cases{{"pivot", {{"rows", Names{"via"}}, {"columns", Names{"did"}}}},
                                                    {"pivot", {{"rows", Names{"seen", "did"}}, {"grain", "month"s}}},
                                                    {"chart", {{"x", "via"s}, {"y", "did"s}}},
                                                    {"chart", {{"x", "who"s}, {"y", "paid"s}, {"statistic", "sum"s}}}};
  for (const std::string statistic : {"mean", "sum", "largest", "distinct", "count"}) {
    cases.push_back(
        {"pivot", {{"rows", Names{"seen"}}, {"grain", "month"s}, {"values", Names{"paid"}}, {"statistic", statistic}}});
  }
  // Without the ends of intervals, which are widened here where a person has several rows.
  const auto cells = [](const Dataset& data, const std::string& kind, const Values& settings) {
    const Run run = project_with(data, kind, settings).analyses.front().run.value();
    CHECK(!holds_sample(run.data));
    std::vector<Column> columns = run.result->exported("numbers", run.data.table, {}, {}).columns();
    std::erase_if(columns, [](const Column& column) {
      return column.name().ends_with("low") || column.name().ends_with("high");
    });
    return sorted_rows(Table(std::move(columns)));
  };
  for (const ServedTable& place : served(log)) {
    const Dataset there = linked_data(place, 100);
    for (const auto& [kind, settings] : cases)
      CHECK(cells(there, kind, settings) == cells(prepare_dataset({.table = log}), kind, settings));
  }
}

TEST_CASE("A server profiles all the rows") {
  const Table log = untidy_log();
  for (const ServedTable& place : served(log)) {
    Dataset data = linked_data(place, 50);
    CHECK_THAT(joined(linked::profile_data(data).notes, " "), mentions("random sample"));
    data.link.value().sample = 0;
    Json there = inspect_summary(data.table, linked::profile_data(data), 0);
    Json here = inspect_summary(log, 0);
    CHECK(there["columns"][1]["distinct"].get<double>() ==
          Approx(here["columns"][1]["distinct"].get<double>()).epsilon(0.01));
    there["columns"][1]["distinct"] = here["columns"][1]["distinct"];
    CHECK(there == here);
  }
}

}  // namespace assay::test
