#include "core/boosting/boosting.h"

#include "core/boosting/exports.h"
#include "core/boosting/findings/findings.h"
#include "core/boosting/guess.h"
#include "core/boosting/run.h"
#include "core/boosting/scoring.h"
#include "core/boosting/storage.h"
#include "core/boosting/summary.h"

namespace assay::boosting {
namespace {

class BoostingResult final : public Result {
 public:
  BoostingResult(Outcome outcome, study::SelectorPointer selector)
      : outcome_(std::move(outcome)), selector_(std::move(selector)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summarise(outcome_); }

  Findings findings(const Table& table, const Values& view) const override {
    return make_findings(outcome_, table, read_view(view));
  }

  Table exported(const std::string& what, const Table& table, const Values& /*view*/,
                 const Progress& progress) const override {
    return export_table(what, outcome_, selector_, table, progress);
  }

  Names inputs() const override { return outcome_.model.encoding.names(); }

  std::vector<double> importances() const override { return outcome_.history.gain_shares; }

  Scores score(const Table& rows, const ScoreRequest& request, const Progress& progress) const override {
    return score_rows(outcome_, rows, request.contributions, progress);
  }

 private:
  Outcome outcome_;
  study::SelectorPointer selector_;
};

std::string subject_of(const Values& settings) {
  const auto target = value_of<std::string>(settings, "target");
  return target.empty() ? "Boosting" : target;
}

}  // namespace

AnalysisKind kind(const study::SelectorFactory& selectors) {
  const auto run_result = [selectors](const Table& table, const Outputs& others, const Values& values,
                                      const Progress& progress) {
    const Settings settings = selectors.read(settings_schema(), others, values);
    Outcome outcome = run(table, settings, progress);
    outcome.selector = settings.selector->settings();
    return std::make_shared<BoostingResult>(std::move(outcome), settings.selector);
  };
  const auto load_result = [make = selectors.make](const Json& stored, const Table& table) {
    Outcome outcome = decode_outcome(stored, table);
    study::SelectorPointer selector = make({}, outcome.selector);
    return std::make_shared<BoostingResult>(std::move(outcome), std::move(selector));
  };
  return selectors.added_to({.key = "boost",
                             .title = "Boosting",
                             .question = "What predicts an outcome?",
                             .manual_page = "boosting.md",
                             .settings = settings_schema().fields(),
                             .view = view_schema().fields(),
                             .has_model = true,
                             .subject = subject_of,
                             .guess = guess_roles,
                             .run = run_result,
                             .load = load_result});
}

}  // namespace assay::boosting
