#include "core/base/parallel.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

double total_of(const Table& table, const std::string& column) { return sum_of(table.column(column).numbers()); }

}  // namespace

TEST_CASE("every model reconciles, by channel and by journey") {
  const Table log = busy_log();
  const ResultPointer result = run_analysis(kind(), log, log_roles({{"pair-terms", GENERATE(false, true)}}));
  const Json summary = result->summary();
  const Table journeys = result->exported("journeys", log, {}, {});
  REQUIRE(summary["models"].size() == every_model().size());
  for (const auto& [key, model] : summary["models"].items()) {
    for (const auto& [measure, source, suffix] :
         {std::tuple("conversions", "converted", ""), {"value", "worth", "_value"}}) {
      INFO(key << ", " << measure);
      double sum =
          summary["unattributed"][measure].get<double>() + model.value("baseline", Json::object()).value(measure, 0.0);
      for (const auto& [name, credit] : model["channels"].items()) {
        sum += credit[measure].get<double>();
        double exported = 0;
        for (std::size_t row = 0; row < journeys.rows(); ++row) {
          if (journeys.column("channel").text(row) == name) exported += journeys.column(key + suffix).numbers()[row];
        }
        CHECK(exported == Approx(credit[measure].get<double>()).epsilon(1e-7).margin(1e-7));
      }
      CHECK(sum == Approx(total_of(log, source)).epsilon(1e-12));
      CHECK(total_of(journeys, key + suffix) == Approx(sum).epsilon(1e-12));
    }
  }
  CHECK(total_of(result->exported("channels", log, {}, {}), "conversions") == Approx(9 * total_of(log, "converted")));
}

TEST_CASE("a result is the same on any number of threads") {
  const auto bytes_on = [](std::size_t threads) {
    limit_threads(threads);
    return Json::to_cbor(run_analysis(kind(), busy_log(), log_roles({{"bootstrap", 20.0}}))->stored());
  };
  const auto alone = bytes_on(1);
  CHECK(bytes_on(0) == alone);
}

TEST_CASE("a result is the same after storing") {
  const Table log = busy_log();
  const ResultPointer result = run_analysis(kind(), log, log_roles({{"bootstrap", 20.0}}));
  const ResultPointer loaded = kind().load(Json::from_cbor(Json::to_cbor(result->stored())), log);
  CHECK(loaded->summary().dump() == result->summary().dump());
  const Values view = {{"off", Names{"A", "B"}}};
  CHECK(section_called(loaded->findings(log, view), "Tests").key_figures[0].estimate ==
        section_called(result->findings(log, view), "Tests").key_figures[0].estimate);
}

TEST_CASE("a stored result with an index or a length out of place is refused") {
  const Table log = busy_log();
  const Json stored = run_analysis(kind(), log, log_roles())->stored();
  for (const char* place :
       {"/markov/chain/link_sources", "/markov/chain/link_ends", "/markov/chain/states", "/shapley/design/sets/items",
        "/shapley/response/effects", "/profile/top_paths/ends", "/profile/paths/items"}) {
    INFO(place);
    Json damaged = stored;
    std::ranges::fill(damaged[Json::json_pointer(place)].front().get_binary(), 0xFF);
    CHECK_THROWS_AS(kind().load(damaged, log), Refusal);
  }
  Json shortened = stored;
  shortened["channels"].erase(0);
  CHECK_THROWS_AS(kind().load(shortened, log), Refusal);
}

TEST_CASE("a cancelled run stops") {
  std::stop_source stop;
  const auto stop_halfway = [&](double done, std::string_view) {
    if (done > 0.5) stop.request_stop();
  };
  const Progress progress({.advanced = stop_halfway}, stop.get_token());
  CHECK_THROWS_AS(run_analysis(kind(), busy_log(), log_roles({{"bootstrap", 5000.0}}), progress), Cancelled);
}

}  // namespace assay::test
