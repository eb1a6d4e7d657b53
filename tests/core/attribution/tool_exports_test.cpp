#include <functional>

#include "core/attribution/guess.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

/// A row of a simulated export: 150 people make four visits each, and every fifth buys at the last.
struct Visit {
  std::size_t person = 0;
  std::size_t step = 0;

  bool buys() const { return step == 3 && person % 5 == 0; }
  double first_time() const { return 1.71e9 + 5003.0 * static_cast<double>(person); }
  double time() const { return first_time() + 611.0 * static_cast<double>(step); }
  double day() const { return std::floor(time() / 86'400) * 86'400; }
  std::string id(const std::string& prefix) const { return prefix + std::to_string(person); }
  std::string one_of(const Names& names) const { return names[(person + step) % names.size()]; }
  double revenue() const { return buys() ? 20 : blank; }
};

template <class Cell>
std::vector<Cell> cells_of(const std::function<Cell(Visit)>& cell) {
  std::vector<Cell> cells;
  for (std::size_t row = 0; row < 600; ++row) cells.push_back(cell({row / 4, row % 4}));
  return cells;
}

Column words(std::string name, const std::function<std::string(Visit)>& cell) {
  return Column::of_texts(std::move(name), cells_of(cell));
}

Column figures(std::string name, const std::function<double(Visit)>& cell) {
  return Column::of_numbers(std::move(name), cells_of(cell));
}

Column dates(std::string name, const std::function<double(Visit)>& cell) {
  return Column::of_times(std::move(name), cells_of(cell));
}

/// `roles` are the user, time, channel, conversion and value, whichever way round the columns are.
Outcome check_roles(std::vector<Column> columns, const Names& roles) {
  Values guessed;
  for (int turn = 0; turn < 2; ++turn) {
    std::ranges::reverse(columns);
    guessed = guess_roles(Table(columns), {});
    Names found;
    for (const char* role : {"user", "time", "channel", "converted", "value"}) {
      found.push_back(value_of<std::string>(guessed, role));
    }
    CHECK(found == roles);
  }
  Outcome outcome = outcome_of(Table(columns), changed(guessed, {{"bootstrap", 0.0}}));
  CHECK(outcome.profile.total.conversions == 30);
  CHECK(outcome.census.users == 150);
  return outcome;
}

}  // namespace

TEST_CASE("GA4's events from BigQuery get their roles") {
  check_roles({dates("event_date", &Visit::day), figures("event_timestamp", [](Visit v) { return 1e6 * v.time(); }),
               words("event_name", [](Visit v) { return v.buys() ? "purchase" : v.one_of({"page_view", "scroll"}); }),
               figures("event_previous_timestamp", [](Visit v) { return 1e6 * (v.time() - 9); }),
               figures("engagement_time_msec", [](Visit v) { return v.time() - 1.71e9; }),
               words("user_id", [](Visit v) { return v.person % 3 == 0 ? v.id("m") : ""; }),
               words("user_pseudo_id", [](Visit v) { return v.id("4410.17"); }),
               figures("user_first_touch_timestamp", [](Visit v) { return 1e6 * v.first_time(); }),
               figures("user_ltv.revenue", [](Visit v) { return v.person % 5 == 0 ? 20 : 0; }),
               words("is_active_user", [](Visit v) { return v.one_of({"true", "false"}); }),
               words("traffic_source.source", [](Visit v) { return v.person % 2 == 0 ? "google" : "(direct)"; }),
               words("collected_traffic_source.manual_source", [](Visit v) { return v.one_of({"bing", "news", ""}); }),
               words("ecommerce.transaction_id", [](Visit v) { return v.buys() ? v.id("T") : "(not set)"; }),
               figures("ecommerce.refund_value", [](Visit) { return blank; }),
               figures("ecommerce.purchase_revenue", &Visit::revenue)},
              {"user_pseudo_id", "event_timestamp", "collected_traffic_source.manual_source", "event_name",
               "ecommerce.purchase_revenue"});
}

TEST_CASE("Campaign Manager's data transfer gets its roles") {
  check_roles({figures("Event Time", [](Visit v) { return 1e6 * v.time(); }),
               words("User ID", [](Visit v) { return v.id("CAESE"); }),
               figures("Advertiser ID", [](Visit) { return 81; }), figures("Campaign ID", [](Visit) { return 2204; }),
               figures("Site ID (CM360)", [](Visit v) { return static_cast<double>(500 + v.step % 3); }),
               words("Impression ID", [](Visit v) { return v.id("i") + "-" + std::to_string(v.step); }),
               words("Event Type", [](Visit v) { return v.buys() ? "CONVERSION" : v.one_of({"VIEW", "CLICK"}); }),
               figures("ORD Value", [](Visit v) { return v.buys() ? v.time() : blank; }),
               figures("Total Revenue", &Visit::revenue)},
              {"User ID", "Event Time", "Site ID (CM360)", "Event Type", "Total Revenue"});
}

TEST_CASE("Adobe's exports get their roles") {
  const Outcome outcome =
      check_roles({dates("Date", &Visit::day), figures("hit_time_gmt", &Visit::time),
                   figures("first_hit_time_gmt", &Visit::first_time), figures("userid", [](Visit) { return 300'112; }),
                   words("user_agent", [](Visit v) { return v.id("Mozilla "); }),
                   words("post_visid_high", [](Visit v) { return v.id("30178832114490021"); }),
                   words("First Touch Channel", [](Visit v) { return v.person % 2 == 0 ? "Email" : "Display"; }),
                   words("Last Touch Channel", [](Visit v) { return v.one_of({"Email", "Typed/Bookmarked"}); }),
                   words("post_purchaseid", [](Visit v) { return v.buys() ? v.id("P") : ""; }),
                   figures("Revenue", &Visit::revenue)},
                  {"post_visid_high", "hit_time_gmt", "Last Touch Channel", "post_purchaseid", "Revenue"});
  check_credit(outcome, Model::LastNonDirect, {{"Email", 30}});
}

TEST_CASE("Matomo's visits log gets its roles") {
  const Outcome outcome = check_roles(
      {figures("idSite", [](Visit) { return 1; }), figures("idVisit", [](Visit v) { return v.time() - 1.7e9; }),
       words("visitorId", [](Visit v) { return v.id("9fe0"); }), dates("serverDate", &Visit::day),
       figures("serverTimestamp", &Visit::time), words("siteName", [](Visit) { return "Shop"; }),
       words("userId", [](Visit v) { return v.buys() ? v.id("c") : ""; }),
       words("visitorType", [](Visit v) { return v.step == 0 ? "new" : "returning"; }),
       figures("visitConverted", [](Visit v) { return v.buys() ? 1 : 0; }),
       figures("totalAbandonedCartsRevenue", [](Visit v) { return v.step == 1 ? 9 : 0; }),
       words("referrerTypeName", [](Visit v) { return v.one_of({"Campaigns", "Direct Entry"}); }),
       words("referrerUrl", [](Visit v) { return v.one_of({"a.example", "b.example", "c.example"}); }),
       words("campaignSource", [](Visit v) { return v.step == 0 ? v.one_of({"news", "bing"}) : ""; })},
      {"visitorId", "serverTimestamp", "referrerTypeName", "visitConverted", ""});
  check_credit(outcome, Model::LastNonDirect, {{"Campaigns", 30}});
}

TEST_CASE("AppsFlyer's raw data gets its roles") {
  const Outcome outcome = check_roles(
      {dates("Attributed Touch Time", [](Visit v) { return v.first_time() - 50; }),
       dates("Install Time", &Visit::first_time), dates("Event Time", &Visit::time),
       words("Event Name", [](Visit v) { return v.buys() ? "af_purchase" : v.one_of({"install", "af_login"}); }),
       figures("Event Revenue", [](Visit v) { return 150 * v.revenue(); }),
       figures("Event Revenue USD", &Visit::revenue),
       words("Event Source", [](Visit v) { return v.one_of({"SDK", "S2S"}); }),
       words("Media Source", [](Visit v) { return v.one_of({"tiktok_int", "organic"}); }),
       words("Channel", [](Visit v) { return v.one_of({"Feed", "", "Stories", ""}); }),
       words("WIFI", [](Visit v) { return v.one_of({"true", "false"}); }),
       words("AppsFlyer ID", [](Visit v) { return v.id("171-"); }),
       words("Customer User ID", [](Visit v) { return v.step > 1 ? v.id("c") : ""; })},
      {"AppsFlyer ID", "Event Time", "Media Source", "Event Name", "Event Revenue USD"});
  check_credit(outcome, Model::LastNonDirect, {{"tiktok_int", 30}});
}

TEST_CASE("GA4's paths lose the share after each step, but a channel keeps a percentage in its name") {
  const Table report(
      {Column::of_texts("Default channel group", {"Referral × 2 (33,3 %) > Direct (66,7 %)", "Email (100%)"}),
       Column::of_numbers("Touchpoints to key event", {3, 1}), Column::of_numbers("Key events", {4, 9}),
       Column::of_numbers("Days to key event", {2, 0})});
  CHECK(paths_in(report, guess_roles(report, {})) == Paths{{"Referral × 2 > Direct", {4, 0}}, {"Email", {9, 0}}});
  CHECK(paths_in(path_table({{"Sale (20%) > Shop", 1}, {"Shop", 1}}), path_roles()).contains("Sale (20%) > Shop"));
}

TEST_CASE("counts of converting paths and of all paths are told from their rate") {
  const Table report({Column::of_texts("Route", {"a > b", "b"}), Column::of_numbers("Conversion rate", {0.1, 0.5}),
                      Column::of_numbers("Converted paths", {2, 3}), Column::of_numbers("Paths", {20, 6})});
  CHECK(paths_in(report, guess_roles(report, {})) == Paths{{"a > b", {2, 18}}, {"b", {3, 3}}});
}

}  // namespace assay::test
