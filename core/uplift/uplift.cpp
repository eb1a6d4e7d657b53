#include "core/uplift/uplift.h"

#include "core/uplift/exports.h"
#include "core/uplift/findings/findings.h"
#include "core/uplift/guess.h"
#include "core/uplift/run.h"
#include "core/uplift/scoring.h"
#include "core/uplift/storage.h"
#include "core/uplift/summary.h"

namespace assay::uplift {
namespace {

class UpliftResult final : public Result {
 public:
  explicit UpliftResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summarise(outcome_); }

  Findings findings(const Table& /*table*/, const Values& view) const override {
    return make_findings(outcome_, read_view(view));
  }

  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& progress) const override {
    return export_table(what, outcome_, table, read_view(view), progress);
  }

  Names inputs() const override { return outcome_.encoding.names(); }
  std::vector<double> importances() const override { return importances_of(outcome_); }

  Scores score(const Table& rows, const ScoreRequest& request, const Progress& progress) const override {
    return outcome_.has_model() ? score_rows(outcome_, rows, request.contributions, progress)
                                : Result::score(rows, request, progress);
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
  return selectors.added_to({.key = "uplift",
                             .title = "Uplift",
                             .question = "Whom should I target?",
                             .manual_page = "uplift.md",
                             .settings = settings_schema().fields(),
                             .view = view_schema().fields(),
                             .decisions = {"arm", "cost", "value", "budget", "audience", "cut-off", "arm-costs"},
                             .has_model = true,
                             .subject = subject_of,
                             .guess = guess_roles,
                             .run = run_result,
                             .load = load_result});
}

}  // namespace assay::uplift
