#include "core/selection/selection.h"

#include "core/selection/exports.h"
#include "core/selection/findings/findings.h"
#include "core/selection/guess.h"
#include "core/selection/run.h"
#include "core/selection/selector.h"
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

  Names chosen_columns(const Values& view) const override {
    return outcome_.names(outcome_.kept(read_view(view).size));
  }

  study::SelectorPointer selector(const Values& view, const Names& included) const {
    return make_selector(outcome_, read_view(view), included);
  }

 private:
  Outcome outcome_;
};

ResultPointer run_result(const Table& table, const Outputs& /*others*/, const Values& settings,
                         const Progress& progress) {
  return std::make_shared<SelectionResult>(run(table, settings_schema().read(settings), progress));
}

ResultPointer load_result(const Json& stored, const Table& /*table*/) {
  return std::make_shared<SelectionResult>(decode_outcome(stored));
}

std::string subject_of(const Values& settings) {
  const auto target = value_of<std::string>(settings, "target");
  return target.empty() ? "Groups of columns" : "Columns for " + target;
}

constexpr auto selection_role = "selection";

study::SelectorPointer selector_for(const Outputs& inputs, const Values& settings) {
  const auto linked = inputs.find(selection_role);
  if (linked == inputs.end()) return make_selector(settings);
  return dynamic_cast<const SelectionResult&>(*linked->second.result)
      .selector(linked->second.decisions, value_of<Names>(settings, "include"));
}

}  // namespace

const AnalysisKind& kind() {
  static const AnalysisKind kind{.key = "select",
                                 .title = "Feature selection",
                                 .verb = "Find drivers",
                                 .question = "Which columns matter?",
                                 .manual_page = "selection.md",
                                 .settings = settings_schema().fields(),
                                 .view = view_schema().fields(),
                                 .decisions = {"size"},
                                 .subject = subject_of,
                                 .guess = guess_roles,
                                 .run = run_result,
                                 .load = load_result};
  return kind;
}

study::SelectorFactory selector_factory() {
  InputRole role{.key = selection_role,
                 .label = "Selection",
                 .help =
                     "Limits the model to the columns that a feature selection keeps. The selection is repeated "
                     "inside every test, so that it cannot flatter the score.",
                 .analysis = kind().key,
                 .required = false};
  const std::vector<Field> fields = selector_fields();
  for (const Field& field : fields) role.replaces.push_back(field.key);
  return {{role}, fields, selector_for};
}

}  // namespace assay::selection
