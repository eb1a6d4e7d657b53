#include "core/attribution/attribution.h"

#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/sections.h"
#include "core/attribution/guess.h"
#include "core/attribution/storage.h"
#include "core/base/refusal.h"

namespace assay::attribution {
namespace {

class AttributionResult : public Result {
 public:
  explicit AttributionResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }
  Json summary() const override { return summary_of(outcome_); }

  Findings findings(const Table& /*table*/, const Values& view) const override {
    return findings_of(Scene(outcome_, read_view(view)));
  }

  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& progress) const override {
    if (what == "channels") return credit_by_channel(outcome_, read_view(view));
    if (what == "journeys") return credit_by_journey(outcome_, table, progress);
    refuse("Attribution has no export called {}. It has “channels” and “journeys”.", in_quotes(what));
  }

 private:
  Outcome outcome_;
};

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind attribution = {
      .key = "attribute",
      .title = "Attribution",
      .question = "Which channels earn the conversions?",
      .manual_page = "attribution.md",
      .settings = settings_schema().fields(),
      .guess = guess_roles,
      .run = [](const Table& table, const Values& settings, const Progress& progress) -> ResultPointer {
        return std::make_shared<AttributionResult>(run_attribution(table, settings, progress));
      },
      .load = [](const Json& stored, const Table& /*table*/) -> ResultPointer {
        return std::make_shared<AttributionResult>(decode_outcome(stored));
      }};
  return attribution;
}

}  // namespace assay::attribution
