#include "core/boosting/boosting.h"

#include "core/boosting/guess.h"
#include "core/boosting/result.h"
#include "core/boosting/run.h"
#include "core/boosting/storage.h"

namespace assay::boosting {
namespace {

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
    return std::make_shared<BoostingResult>(std::move(outcome), table, settings.selector);
  };
  const auto load_result = [make = selectors.make](const Json& stored, const Table& table) {
    Outcome outcome = decode_outcome(stored, table);
    study::SelectorPointer selector = make({}, outcome.selector);
    return std::make_shared<BoostingResult>(std::move(outcome), table, std::move(selector));
  };
  return selectors.added_to(
      {.key = "boost",
       .title = "Boosting",
       .verb = "Predict",
       .question = "What predicts an outcome?",
       .manual_page = "boosting.md",
       .settings = settings_schema().fields(),
       .view = view_schema().fields(),
       .decisions = decision_keys(),
       .exports = {{.key = "list", .help = "Write the rows ranked by their out-of-sample predictions, with reasons."}},
       .has_model = true,
       .subject = subject_of,
       .guess = guess_roles,
       .run = run_result,
       .load = load_result});
}

}  // namespace assay::boosting
