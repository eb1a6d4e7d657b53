#include "core/selection/selection.h"

#include "core/selection/exports.h"
#include "core/selection/findings/findings.h"
#include "core/selection/guess.h"
#include "core/selection/run.h"
#include "core/selection/storage.h"
#include "core/selection/summary.h"

namespace assay::selection {
namespace {

class SelectionResult final : public Result {
 public:
  explicit SelectionResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summarise(outcome_); }

  Findings findings(const Table& /*table*/, const Values& view) const override {
    return make_findings(outcome_, read_view(view));
  }

  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& /*progress*/) const override {
    return export_table(what, outcome_, table, read_view(view));
  }

 private:
  Outcome outcome_;
};

ResultPointer run_result(const Table& table, const Values& settings, const Progress& progress) {
  return std::make_shared<SelectionResult>(run(table, settings_schema().read(settings), progress));
}

ResultPointer load_result(const Json& stored, const Table& /*table*/) {
  return std::make_shared<SelectionResult>(decode_outcome(stored));
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind kind{.key = "select",
                                 .title = "Feature selection",
                                 .question = "Which columns matter?",
                                 .manual_page = "selection.md",
                                 .settings = settings_schema().fields(),
                                 .guess = guess_roles,
                                 .run = run_result,
                                 .load = load_result};
  return kind;
}

}  // namespace assay::selection
