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
  explicit BoostingResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summarise(outcome_); }

  Findings findings(const Table& table, const Values& view) const override {
    return make_findings(outcome_, table, read_view(view));
  }

  Table exported(const std::string& what, const Table& table, const Values& /*view*/,
                 const Progress& progress) const override {
    return export_table(what, outcome_, table, progress);
  }

  Names inputs() const override { return outcome_.model.encoding.names(); }

  std::vector<double> importances() const override { return outcome_.history.gain_shares; }

  Scores score(const Table& rows, bool contributions, const Progress& progress) const override {
    return score_rows(outcome_, rows, contributions, progress);
  }

 private:
  Outcome outcome_;
};

ResultPointer run_result(const Table& table, const Values& settings, const Progress& progress) {
  return std::make_shared<BoostingResult>(run(table, settings_schema().read(settings), progress));
}

ResultPointer load_result(const Json& stored, const Table& table) {
  return std::make_shared<BoostingResult>(decode_outcome(stored, table));
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind kind{.key = "boost",
                                 .title = "Boosting",
                                 .question = "What predicts an outcome?",
                                 .manual_page = "boosting.md",
                                 .settings = settings_schema().fields(),
                                 .guess = guess_roles,
                                 .run = run_result,
                                 .load = load_result};
  return kind;
}

}  // namespace assay::boosting
