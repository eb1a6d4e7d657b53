#include "core/attribution/attribution.h"

#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/findings.h"
#include "core/attribution/guess.h"
#include "core/attribution/run.h"
#include "core/attribution/storage.h"
#include "core/attribution/summary.h"

namespace assay::attribution {
namespace {

class AttributionResult final : public Result {
 public:
  explicit AttributionResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summarise(outcome_, {}); }

  Json decision_summary(const Table& /*table*/, const Values& view) const override {
    return summarise(outcome_, read_view(view));
  }

  Findings findings(const Table& /*table*/, const Values& view) const override {
    return make_findings(outcome_, read_view(view));
  }

  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& progress) const override {
    return export_table(what, outcome_, table, read_view(view), progress);
  }

 private:
  Outcome outcome_;
};

ResultPointer run_result(const Table& table, const Outputs& others, const Values& settings, const Progress& progress) {
  Names guesses;
  Outcome outcome = run(table, settings_schema().read(with_roles(table, settings, guesses)), progress, others);
  outcome.notes.insert(outcome.notes.begin(), guesses.begin(), guesses.end());
  return std::make_shared<AttributionResult>(std::move(outcome));
}

ResultPointer load_result(const Json& stored, const Table& /*table*/) {
  return std::make_shared<AttributionResult>(decode_outcome(stored));
}

std::vector<InputRole> input_roles() {
  return {InputRole(),
          {.key = spend_role,
           .label = "Spend",
           .help = "A table of what each channel cost: in all, by date, per click or as a commission.",
           .required = false},
          {.key = tests_role,
           .label = "Lift tests",
           .help = "A table of experiments, with the columns channel, incremental, low and high.",
           .required = false},
          {.key = experiment_role,
           .label = "Experiment",
           .help = "An uplift analysis of a test in which one channel was held back at random.",
           .analysis = "uplift",
           .required = false}};
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind kind{
      .key = "attribute",
      .title = "Attribution",
      .verb = "Credit",
      .question = "Which channels earn the conversions?",
      .manual_page = "attribution.md",
      .inputs = input_roles(),
      .settings = settings_schema().fields(),
      .view = view_schema().fields(),
      .decisions = {"spend", "commission", "lifts", "model", "budget", "margin", "max-move", "worth", "elasticity",
                    "limits", "plan-for", "data-days", "try", "try-spend"},
      .exports = {{.key = std::string(plan_export), .help = "Write the budget, with a row for each paid channel."},
                  {.key = std::string(parts_export), .help = "Write the credit by period and segment."}},
      .subject = [](const Values&) { return std::string("Channel credit"); },
      .guess = guess_roles,
      .run = run_result,
      .load = load_result};
  return kind;
}

}  // namespace assay::attribution
