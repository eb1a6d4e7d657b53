#include "core/forecast/forecast.h"

#include "core/forecast/exports.h"
#include "core/forecast/findings/findings.h"
#include "core/forecast/run.h"
#include "core/forecast/storage.h"
#include "core/forecast/summary.h"
#include "core/study/shapes.h"

namespace assay::forecast {
namespace {

class ForecastResult final : public Result {
 public:
  explicit ForecastResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summarise(outcome_); }

  Json decision_summary(const Table& /*table*/, const Values& view) const override {
    return summarise_view({outcome_, read_view(view)});
  }

  Findings findings(const Table& /*table*/, const Values& view) const override {
    return make_findings({outcome_, read_view(view)});
  }

  Table exported(const std::string& what, const Table& /*table*/, const Values& view,
                 const Progress& /*progress*/) const override {
    return export_table(what, {outcome_, read_view(view)});
  }

 private:
  Outcome outcome_;
};

std::string subject_of(const Values& settings) {
  const auto value = value_of<std::string>(settings, "value");
  return value.empty() ? "Forecast" : "Forecast of " + value;
}

Values guess_roles(const Table& table, const Values& given) {
  const study::SeriesRoles roles = study::guess_series_roles(
      table,
      {value_of<std::string>(given, "time"), value_of<std::string>(given, "value"), value_of<Names>(given, "series")});
  return changed(given, {{"time", roles.time}, {"value", roles.value}, {"series", roles.series}});
}

ResultPointer run_result(const Table& table, const Outputs& /*others*/, const Values& values,
                         const Progress& progress) {
  return std::make_shared<ForecastResult>(run(table, settings_schema().read(values), progress));
}

ResultPointer load_result(const Json& stored, const Table& /*table*/) {
  return std::make_shared<ForecastResult>(decode_outcome(stored));
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind forecast{.key = "forecast",
                                     .title = "Time series",
                                     .verb = "Forecast",
                                     .question = "How much comes next?",
                                     .manual_page = "forecast.md",
                                     .settings = settings_schema().fields(),
                                     .view = view_schema().fields(),
                                     .decisions = {"periods"},
                                     .exports = export_fields(),
                                     .subject = subject_of,
                                     .guess = guess_roles,
                                     .run = run_result,
                                     .load = load_result};
  return forecast;
}

}  // namespace assay::forecast
