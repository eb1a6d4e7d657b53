#include "core/survival/survival.h"

#include "core/analysis/shareable_model.h"
#include "core/study/shapes.h"
#include "core/survival/exports.h"
#include "core/survival/findings/findings.h"
#include "core/survival/run.h"
#include "core/survival/scoring.h"
#include "core/survival/storage.h"
#include "core/survival/summary.h"

namespace assay::survival {
namespace {

class SurvivalResult final : public Result, public ShareableModel {
 public:
  explicit SurvivalResult(Outcome outcome) : outcome_(std::move(outcome)) {}

  Json stored() const override { return encode_outcome(outcome_); }

  Json stored_without_rows(const Table& table, std::size_t least_rows) const override {
    return encode_outcome(without_rows(outcome_, table, least_rows));
  }

  Json summary() const override { return summarise(outcome_); }

  Json decision_summary(const Table& table, const Values& view) const override {
    return summarise_view({outcome_, table, read_view(view)});
  }

  Findings findings(const Table& table, const Values& view) const override {
    return make_findings({outcome_, table, read_view(view)});
  }

  RowPlaces places(const std::string& /*figure_id*/, const Table& table, const Values& view) const override {
    return stage_places({outcome_, table, read_view(view)});
  }

  Table exported(const std::string& what, const Table& table, const Values& view,
                 const Progress& progress) const override {
    return export_table(what, outcome_, table, read_view(view), progress);
  }

  Names inputs() const override { return scoring_inputs(outcome_); }
  std::vector<double> importances() const override { return importances_of(outcome_); }

  Scores score(const Table& rows, const ScoreRequest& request, const Progress& progress) const override {
    Scores scores = score_rows(outcome_, rows, read_view(request.view), progress);
    if (request.contributions || request.reasons) {
      scores.notes.emplace_back("A time to an event has no contributions or reasons for single rows. See its drivers.");
    }
    return scores;
  }

 private:
  Outcome outcome_;
};

std::string subject_of(const Values& settings) {
  const auto event = value_of<std::string>(settings, "event");
  const auto name = event.empty() ? value_of<std::string>(settings, "end") : event;
  return "Time to " + (name.empty() ? "an event" : name);
}

Values guess_roles(const Table& table, const Values& given) {
  const auto role = [&](const char* key) { return value_of<std::string>(given, key); };
  const study::DurationRoles roles =
      study::guess_duration_roles(table, {role("duration"), role("event"), role("start"), role("end")});
  return changed(given,
                 {{"duration", roles.duration}, {"event", roles.event}, {"start", roles.start}, {"end", roles.end}});
}

ResultPointer run_result(const Table& table, const Outputs& /*others*/, const Values& values,
                         const Progress& progress) {
  return std::make_shared<SurvivalResult>(run(table, settings_schema().read(values), progress));
}

ResultPointer load_result(const Json& stored, const Table& table) {
  return std::make_shared<SurvivalResult>(decode_outcome(stored, table));
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind survive{.key = "survive",
                                    .title = "Time to event",
                                    .verb = "How long",
                                    .question = "When will it happen?",
                                    .manual_page = "time-to-event.md",
                                    .settings = settings_schema().fields(),
                                    .view = view_schema().fields(),
                                    .decisions = {"horizon", "period-value"},
                                    .exports = export_fields(),
                                    .has_model = true,
                                    .subject = subject_of,
                                    .guess = guess_roles,
                                    .run = run_result,
                                    .load = load_result};
  return survive;
}

}  // namespace assay::survival
