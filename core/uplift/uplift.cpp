#include "core/uplift/uplift.h"

#include "core/analysis/measured_lift.h"
#include "core/analysis/shareable_model.h"
#include "core/uplift/exports.h"
#include "core/uplift/findings/findings.h"
#include "core/uplift/findings/places.h"
#include "core/uplift/findings/premises.h"
#include "core/uplift/guess.h"
#include "core/uplift/run.h"
#include "core/uplift/scoring.h"
#include "core/uplift/storage.h"
#include "core/uplift/summary.h"
#include "core/uplift/without_rows.h"

namespace assay::uplift {
namespace {

class UpliftResult final : public Result, public MeasuresLift, public ShareableModel {
 public:
  explicit UpliftResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summarise(outcome_); }

  Json stored_without_rows(const Table& table, std::size_t least_rows) const override {
    return encode_outcome(without_rows(outcome_, table, least_rows));
  }

  Json decision_summary(const Table& /*table*/, const Values& view) const override {
    return summarise_plan(outcome_, read_view(view));
  }

  Findings findings(const Table& /*table*/, const Values& view) const override {
    return make_findings(outcome_, read_view(view));
  }

  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& progress) const override {
    return export_table(what, outcome_, table, read_view(view), progress);
  }

  RowPlaces places(const std::string& figure_id, const Table& table, const Values& view) const override {
    return places_in(figure_id, outcome_, table, read_view(view));
  }

  Names inputs() const override { return outcome_.encoding.names(); }
  std::vector<double> importances() const override { return importances_of(outcome_); }

  Scores score(const Table& rows, const ScoreRequest& request, const Progress& progress) const override {
    return outcome_.has_model() ? score_rows(outcome_, rows, request.contributions, progress)
                                : Result::score(rows, request, progress);
  }

  Scores decide(const Table& scores, const Values& view) const override {
    return decide_rows(outcome_, scores, read_view(view));
  }

  std::vector<MeasuredLift> lifts() const override {
    std::vector<MeasuredLift> found;
    if (outcome_.observational || outcome_.wants_less || !doubts_about(outcome_).empty()) return found;
    for (const ArmOutcome& arm : outcome_.arms) {
      const auto& [effect, low, high] = arm.effect;
      const double level = arm.raw.treated_mean;
      if (level > 0) found.push_back({outcome_.treatment, arm.name, {effect / level, low / level, high / level}});
    }
    return found;
  }

 private:
  Outcome outcome_;
};

std::string subject_of(const Values& settings) {
  const auto outcome = value_of<std::string>(settings, "outcome");
  return outcome.empty() ? "Uplift" : "Uplift of " + outcome;
}

ResultPointer load_result(const Json& stored, const Table& table) {
  return std::make_shared<UpliftResult>(decode_outcome(stored, table));
}

}  // namespace

AnalysisKind kind(const study::SelectorFactory& selectors) {
  const auto run_result = [selectors](const Table& table, const Outputs& others, const Values& values,
                                      const Progress& progress) {
    return std::make_shared<UpliftResult>(run(table, selectors.read(settings_schema(), others, values), progress));
  };
  return selectors.added_to(
      {.key = "uplift",
       .title = "Uplift",
       .verb = "Target",
       .question = "Did it work, and whom should I target?",
       .manual_page = "uplift.md",
       .settings = settings_schema().fields(),
       .view = view_schema().fields(),
       .decisions = {"cost", "value", "budget", "cut-off", "hold-out", "arm-costs"},
       .exports = {{.key = std::string(target_list_export),
                    .label = "The list",
                    .help = "Writes the people whom the plan treats, with their action and expected gain."}},
       .has_model = true,
       .subject = subject_of,
       .guess = guess_roles,
       .run = run_result,
       .load = load_result});
}

}  // namespace assay::uplift
