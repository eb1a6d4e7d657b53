#pragma once

#include "core/base/random.h"
#include "core/project/project.h"

namespace assay::test {

/// 200 simulated patients, of whom 3 are on the ward "Isolation", and 6 each on "North annex" and "South annex".
inline Table patients_table() {
  Random random(3);
  Names ids;
  Names wards;
  std::vector<double> bills;
  for (std::size_t row = 0; row < 200; ++row) {
    ids.push_back(fmt::format("PT-{:04}", 7 * row + 1'000));
    wards.emplace_back(row < 3 ? "Isolation" : row < 9 ? "North annex" : row < 15 ? "South annex" : "General");
    bills.push_back(std::round(random.uniform(1e5, 9e5)) / 100 + 0.001);
  }
  return Table({Column::of_texts("patient", ids), Column::of_texts("ward", wards), Column::of_numbers("bill", bills)});
}

/// An analysis that gives away all that it can, and marks only one of its tables as doing so.
class CarelessResult final : public Result {
 public:
  explicit CarelessResult(Table table) : table_(std::move(table)) {}

  Json stored() const override { return table_.column("patient").levels(); }

  Json summary() const override {
    return {{"mean", 5'000.25},
            {"highest", bills()[0]},
            {"worst", {{{"id", "PT-1007"}}}},
            {"wards", {{"Isolation", 3}, {"General", 185}}}};
  }

  Findings findings(const Table& table, const Values& view) const override {
    const std::vector<double> first(bills().begin(), bills().begin() + 20);
    const BarPlot by_ward{.categories = {"General", "Isolation"},
                          .value = {"Patients", NumberStyle::Count},
                          .series = {{.values = {185, 3}}}};
    const Listing wards{.title = "Wards",
                        .headings = {{"Ward"}, {"Patients", NumberStyle::Count}, {"Mean bill"}},
                        .rows = {{"General", 185.0, 5e3},
                                 {"North annex", 6.0, 6e3},
                                 {"South annex", 6.0, 7e3},
                                 {"Isolation", 3.0, 8e3}},
                        .size_column = 1};
    const Section section{
        .title = "Bills",
        .figures = {{.id = "wards", .title = "By ward" + value_of<std::string>(view, "picked"), .plot = by_ward},
                    {.id = "dots", .title = "Each bill", .plot = CloudPlot{.xs = first, .ys = first}},
                    {.id = "points",
                     .title = "First bills",
                     .plot = XyPlot{.series = {{.mark = Mark::Points, .x = first, .y = first}}}}},
        .listings = {wards,
                     {.title = "Unmarked", .headings = {{"Patient"}}, .rows = {{"PT-1014"}, {"PT-1021"}}},
                     {.title = "Marked", .headings = {{"Note"}}, .rows = {{"limps"}}, .shows_individuals = true}}};
    return {.headline = fmt::format("{} patients were billed. In row 17, the bill is 99,999.", table.rows()),
            .sections = {section},
            .caveats = {"PT-1028 paid twice.", "Bills are before tax."},
            .notes = {"The ward “Isolation” is rare."}};
  }

  Table exported(const std::string& /*what*/, const Table& table, const Values& /*view*/,
                 const Progress& /*progress*/) const override {
    return table;
  }

  Names inputs() const override { return {"bill"}; }

 private:
  std::span<const double> bills() const { return table_.column("bill").numbers(); }

  Table table_;
};

/// The patients, without one whom a step names, and that analysis of them.
inline Project patients_project() {
  const Dataset data = prepare_dataset(
      {.path = "/home/someone/patients.csv", .table = patients_table(), .notes = {"“n/k” was read as blank."}},
      {filter_step("patient <> 'PT-2393'")});
  Project project;
  project.add_analysis({.name = "Bills",
                        .kind = "boost",
                        .inputs = {{table_role, project.add_table("patients", data)}},
                        .run = Run{.data = data, .result = std::make_shared<CarelessResult>(data.table)},
                        .view = {{"row", "PT-1035"}}});
  return project;
}

}  // namespace assay::test
