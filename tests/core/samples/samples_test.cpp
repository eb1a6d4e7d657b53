#include "core/samples/samples.h"

#include <set>

#include "core/project/presentation.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

Json summary_of_sample(const std::string& kind) {
  const auto sample = std::ranges::find(samples(), kind, &Sample::analysis_kind);
  const Json summary = summary_of(*sample_project({sample, 1}).analyses.at(0).run);
  CHECK_THAT(summary["notes"][0].get<std::string>(), mentions("simulated"));
  return summary;
}

}  // namespace

TEST_CASE("selection finds the four quantities behind the simulated yield") {
  std::set<std::string> quantities;
  for (const std::string& name : summary_of_sample("select")["selected"].get<Names>()) {
    quantities.insert(name.substr(0, name.find('_')));
  }
  CHECK(quantities == std::set<std::string>{"flow", "humidity", "pressure", "temperature"});
}

TEST_CASE("boosting ranks the simulated causes of churn above the bystanders") {
  const Json importance = summary_of_sample("boost")["importance"];
  for (const char* cause : {"contract", "tenure_months", "support_calls", "usage_gb"}) {
    for (const char* bystander : {"age", "region", "paperless"}) CHECK(importance[cause] > importance[bystander]);
  }
  CHECK_FALSE(importance.contains("customer_id"));
}

TEST_CASE("uplift covers the simulated coupon's effect, and finds that targeting helps") {
  const double truth = 0.16 * std::pow(0.8, 5) + 0.08 / 3 - 0.06 * 0.3;
  const Json arm = summary_of_sample("uplift")["arms"]["coupon"];
  CHECK(arm["effect_low"].get<double>() < truth);
  CHECK(arm["effect_high"].get<double>() > truth);
  CHECK(arm["targeting_helps"].get<bool>());
}

TEST_CASE("Shapley credit sees through the simulated channel that does nothing") {
  const Json models = summary_of_sample("attribute")["models"];
  const auto credit = [&](const char* model, const char* channel) {
    return models[model]["channels"][channel]["conversions"].get<double>();
  };
  CHECK(credit("shapley", "Display") < 0.15 * credit("shapley", "Search"));
  CHECK(credit("last", "Display") > 0.7 * credit("last", "Search"));
}

TEST_CASE("time to an event finds the simulated renewal, and who leaves early and late") {
  const Json summary = summary_of_sample("survive");
  CHECK(summary["bottlenecks"][0]["to"] == 12);
  const Json& drivers = summary["drivers"];
  CHECK(drivers["came_by"]["early"] > drivers["came_by"]["late"]);
  CHECK(drivers["distance_km"]["late"] > drivers["age"]["late"]);
}

TEST_CASE("the forecast uses the simulated promotions, and names the power cut") {
  const Json summary = summary_of_sample("forecast");
  CHECK(summary["known"] == Names{"promotion"});
  CHECK(summary["horizon"] == 28);
  CHECK(summary["relative_miss"].get<double>() < 0.085);
  CHECK(summary["surprises"][0]["time"] == "2024-10-07");
}

}  // namespace assay::test
