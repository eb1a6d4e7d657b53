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
  Json summary() const override { return summarise(outcome_); }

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

ResultPointer run_result(const Table& table, const Outputs& /*others*/, const Values& settings,
                         const Progress& progress) {
  Names guesses;
  Outcome outcome = run(table, settings_schema().read(with_roles(table, settings, guesses)), progress);
  outcome.notes.insert(outcome.notes.begin(), guesses.begin(), guesses.end());
  return std::make_shared<AttributionResult>(std::move(outcome));
}

ResultPointer load_result(const Json& stored, const Table& /*table*/) {
  return std::make_shared<AttributionResult>(decode_outcome(stored));
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind kind{.key = "attribute",
                                 .title = "Attribution",
                                 .question = "Which channels earn the conversions?",
                                 .manual_page = "attribution.md",
                                 .settings = settings_schema().fields(),
                                 .view = view_schema().fields(),
                                 .decisions = {"spend", "commission"},
                                 .subject = [](const Values&) { return std::string("Channel credit"); },
                                 .guess = guess_roles,
                                 .run = run_result,
                                 .load = load_result};
  return kind;
}

}  // namespace assay::attribution
