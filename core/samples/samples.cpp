#include "core/samples/samples.h"

#include "core/catalogue/catalogue.h"
#include "core/samples/simulations.h"

namespace assay {

const std::vector<Sample>& samples() {
  static const std::vector<Sample> all = {
      {.name = "Plant sensors",
       .file_name = "plant-sensors.csv",
       .about = "A wide table in which many columns say the same thing",
       .truth = "Yield depends on temperature, pressure, flow and humidity, each read by four sensors. Vibration and "
                "voltage have four sensors too, but no effect, and the probes are noise.",
       .simulate = simulate_sensors,
       .analysis_name = "Sensors that matter",
       .analysis_kind = "select",
       .settings = {{"target", "yield"}}},
      {.name = "Customer churn",
       .file_name = "customer-churn.csv",
       .about = "Subscribers, and whether they left",
       .truth = "Churn rises with a monthly contract, a short tenure, support calls, late payments, little use, and a "
                "high fee on a monthly contract. Age, region and paperless billing have no effect.",
       .simulate = simulate_churn,
       .analysis_name = "Churn drivers",
       .analysis_kind = "boost",
       .settings = {{"target", "churned"}},
       .view = {{"cost", 20.0}, {"gain", 300.0}, {"success-rate", 0.3}}},
      {.name = "Spring campaign",
       .file_name = "spring-campaign.csv",
       .about = "An experiment in which half the customers got a coupon",
       .truth = "The coupon adds 16 points to the chance of buying for customers away for six months or more, and 8 "
                "points for app users. It takes 6 points from loyalty members.",
       .simulate = simulate_campaign,
       .analysis_name = "Whom to send a coupon",
       .analysis_kind = "uplift",
       .settings = {{"treatment", "group"}, {"control", "control"}, {"outcome", "purchased"}},
       .view = {{"cost", 2.0}, {"value", 30.0}}},
      {.name = "Touch log",
       .file_name = "touch-log.csv",
       .about = "Visits from six channels, and the orders that followed",
       .truth = "Search helps most, then Email, Affiliate, Social and Video. Display is everywhere and has no effect.",
       .simulate = simulate_touches,
       .analysis_name = "Channel credit",
       .analysis_kind = "attribute",
       .settings = {{"user", "visitor"},
                    {"time", "time"},
                    {"channel", "channel"},
                    {"converted", "converted"},
                    {"value", "revenue"}},
       .view = {{"spend", Grid{{"Search", {12'000, 0, 0}},
                               {"Email", {3'000, 0, 0}},
                               {"Social", {7'000, 0, 0}},
                               {"Affiliate", {4'000, 0, 0}},
                               {"Video", {5'000, 0, 0}},
                               {"Display", {9'000, 0, 0}}}}}},
      {.name = "Gym members",
       .file_name = "gym-members.csv",
       .about = "When members joined, and when they cancelled",
       .truth =
           "On the monthly plan, those from a free trial leave in their first three months, and those who live far "
           "away leave after six. On the annual plan, three in ten leave at each renewal. Age has no effect.",
       .simulate = simulate_members,
       .analysis_name = "How long members stay",
       .analysis_kind = "survive",
       .settings = {{"start", "joined"}, {"end", "cancelled"}, {"value", "monthly_fee"}}},
      {.name = "Shop sales",
       .file_name = "shop-sales.csv",
       .about = "Daily sales of three products in three shops",
       .truth =
           "Sales peak on Saturdays, ice cream in summer and soup in winter. Two shops grow. A promotion adds 30%, "
           "and the last four weeks hold only the planned ones. A power cut struck on 7 October 2024.",
       .simulate = simulate_sales,
       .analysis_name = "Next month's sales",
       .analysis_kind = "forecast",
       .settings = {{"time", "date"}, {"value", "units"}, {"series", Names{"shop", "product"}}}}};
  return all;
}

Project sample_project(std::span<const Sample> chosen, const Progress& progress) {
  Project project{.report_title = "Sample project (simulated data)", .currency = "$"};
  const auto count = static_cast<double>(chosen.size());
  double done = 0;
  for (const Sample& sample : chosen) {
    const std::string name = sample.name + " (simulated)";
    const Dataset data = prepare_dataset(
        {.path = name, .table = sample.simulate(), .notes = {"This data is simulated. " + sample.truth}});
    const Values settings = analysis_kind(sample.analysis_kind).guess(data.table, sample.settings);
    project.add_analysis(
        {.name = sample.analysis_name,
         .kind = sample.analysis_kind,
         .inputs = {{table_role, project.add_table(name, data)}},
         .settings = settings,
         .run = run_on(data, sample.analysis_kind, settings, progress.part(done / count, (done + 1) / count)),
         .view = sample.view});
    ++done;
  }
  return project;
}

}  // namespace assay
