#include "core/planning/planning.h"

#include "core/analysis/exporting.h"
#include "core/analysis/summary.h"
#include "core/analysis/view.h"
#include "core/planning/assignment.h"
#include "core/planning/findings.h"
#include "core/planning/stored_schema.h"

namespace assay::planning {
namespace {

class PlanningResult final : public Result {
 public:
  explicit PlanningResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return stored::encode(outcome_); }
  Json summary() const override { return {{"design_effect", outcome_.design.design_effect()}, {"notes", Names()}}; }

  Json decision_summary(const Table& /*table*/, const Values& view) const override {
    const Size size = size_of(outcome_, read_usable(view_schema(), view));
    return {{"people", size.people},   {"per_arm", size.per_treatment},
            {"control", size.control}, {"detectable_lift", number_or_null(size.detectable)},
            {"power", size.power},     {"days", number_or_null(size.days)}};
  }

  Findings findings(const Table& table, const Values& view) const override {
    return make_findings(outcome_, read_usable(view_schema(), view), table.rows());
  }

  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& /*progress*/) const override {
    if (what != assignment_export) refuse_unknown_export(what);
    return draw_assignment(table, outcome_, size_of(outcome_, read_usable(view_schema(), view)).people);
  }

 private:
  Outcome outcome_;
};

ResultPointer run_result(const Table& table, const Outputs& /*others*/, const Values& settings,
                         const Progress& /*progress*/) {
  return std::make_shared<PlanningResult>(run(table, settings_schema().read(settings)));
}

/// The stored figures must pass as settings do.
ResultPointer load_result(const Json& json, const Table& /*table*/) {
  Outcome outcome = stored::decode<Outcome>(json);
  const TestDesign& design = outcome.design;
  Values figures = {{design.deviation ? "mean" : "rate", design.level},
                    {"lift", outcome.lift},
                    {"power", outcome.power},
                    {"treatments", design.treatments},
                    {"control-share", design.control_share},
                    {"cluster-size", design.cluster_size},
                    {"correlation", design.correlation}};
  if (design.deviation) figures["deviation"] = *design.deviation;
  if (outcome.per_day) figures["per-day"] = *outcome.per_day;
  run({}, settings_schema().read(figures));
  return std::make_shared<PlanningResult>(std::move(outcome));
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind made = {
      .key = "sample-size",
      .title = "Test planning",
      .question = "How large should the next test be?",
      .manual_page = "planning.md",
      .inputs = {{.help = "The people to assign at random. The size needs no table.", .required = false}},
      .settings = settings_schema().fields(),
      .view = view_schema().fields(),
      .decisions = {"people"},
      .exports = {{.key = std::string(assignment_export),
                   .label = "The arms",
                   .help = "Writes the people drawn from the table, each with their arm."}},
      .is_live = true,
      .subject = [](const Values&) { return std::string("Next test"); },
      .guess = [](const Table&, const Values& given) { return given; },
      .run = run_result,
      .load = load_result};
  return made;
}

}  // namespace assay::planning
