#include "core/selection/findings/actions.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/selection/exports.h"

namespace assay::selection {
namespace {

/// A model starts with the same idea of what the rows are. The rest it reads from the selection itself.
Action start_model(const ViewModel& view_model, std::string label, std::string help, std::string kind) {
  const Settings& settings = view_model.settings;
  if (view_model.verification) help += " Its tests repeat the selection, so its score is not flattered.";
  return {.label = std::move(label),
          .help = std::move(help),
          .kind = ActionKind::Start,
          .target = std::move(kind),
          .changes = {{"fold-by", settings.fold_by},
                      {"separate-rows", settings.separate_rows},
                      {"keep-extremes", settings.keep_extremes},
                      {"seed", static_cast<double>(settings.seed)}}};
}

/// Selects again with the settings that differ in `wanted`.
Action select_again(const ViewModel& view_model, const Settings& wanted, std::string label, std::string help) {
  const Values before = settings_schema().write(view_model.settings);
  Values changes = settings_schema().write(wanted);
  std::erase_if(changes, [&](const auto& change) { return before.at(change.first) == change.second; });
  return {.label = std::move(label), .help = std::move(help), .kind = ActionKind::Rerun, .changes = std::move(changes)};
}

/// The settings without any choice about one column. Its swap goes too, with the column on its other side.
Settings freed(const ViewModel& view_model, Feature feature) {
  Settings settings = view_model.settings;
  const std::string& name = view_model.outcome.name(feature);
  for (Names* names : {&settings.known, &settings.pin, &settings.ignore, &settings.bar}) std::erase(*names, name);
  for (std::size_t pair = std::min(settings.swap_in.size(), settings.swap_out.size()); pair-- > 0;) {
    if (settings.swap_in[pair] != name && settings.swap_out[pair] != name) continue;
    for (Names* names : {&settings.swap_in, &settings.swap_out})
      names->erase(names->begin() + static_cast<std::ptrdiff_t>(pair));
  }
  return settings;
}

Action swap_of(const ViewModel& view_model, const std::string& out, const std::string& in) {
  Settings settings = view_model.settings;
  // Swapping a column that was swapped in amends that swap, or undoes it.
  if (contains(settings.swap_in, out)) {
    std::ranges::replace(settings.swap_in, out, in);
  } else {
    settings.swap_out.push_back(out);
    settings.swap_in.push_back(in);
  }
  if (std::erase(settings.swap_out, in) > 0) std::erase(settings.swap_in, in);
  return select_again(view_model, settings, fmt::format("Swap {} for {}", in_quotes(out), in_quotes(in)),
                      "Changes only this column, and measures what that costs.");
}

}  // namespace

Action predict_action(const ViewModel& view_model) {
  Action action = start_model(view_model, "Predict with these columns", "Builds a model on the kept columns.", "boost");
  if (!view_model.verification) return action;
  for (const char* key : {"target", "task", "positive", "validation", "time"}) {
    if (const auto given = view_model.outcome.settings.find(key); given != view_model.outcome.settings.end())
      action.changes.insert(*given);
  }
  return action;
}

Action uplift_action(const ViewModel& view_model) {
  Action action =
      start_model(view_model, "Find whom to target",
                  "For an experiment: finds who responds to the treatment, from the kept columns.", "uplift");
  if (view_model.verification && view_model.verification->task != evaluate::Task::Multiclass)
    action.changes["outcome"] = view_model.settings.target;
  return action;
}

Action export_action() {
  return {.label = "Export reduced table",
          .help =
              "Every row with the identifiers, the kept columns and the target. A model tested on that table "
              "cannot know of the selection, and may look too good.",
          .kind = ActionKind::Export,
          .target = std::string(reduced_export)};
}

std::optional<Action> swap_action(const ViewModel& view_model) {
  const auto is_fixed = [&](Feature feature) {
    return view_model.has_verdict(feature, Verdict::Pinned) || view_model.has_verdict(feature, Verdict::Barred);
  };
  const Feature picked = view_model.picked;
  const bool kept = view_model.is_kept(picked);
  const Features& stand_ins = view_model.outcome.likeness.stand_ins[picked].features;
  const auto other = std::ranges::find_if(
      stand_ins, [&](Feature feature) { return view_model.is_kept(feature) != kept && !is_fixed(feature); });
  if (is_fixed(picked) || other == stand_ins.end()) return std::nullopt;
  return swap_of(view_model, view_model.outcome.name(kept ? picked : *other),
                 view_model.outcome.name(kept ? *other : picked));
}

std::vector<Action> column_actions(const ViewModel& view_model) {
  if (view_model.verification && view_model.verification->main().method == Method::Components) return {};
  const std::string& name = view_model.outcome.name(view_model.picked);
  const Settings undecided = freed(view_model, view_model.picked);
  std::vector<Action> actions;
  const auto offer = [&](Names Settings::* list, bool holds, std::string label, std::string help) {
    Settings settings = undecided;
    if (holds) {
      label = "Let the search decide";
      help = fmt::format("Selects again without your choice about {}.", in_quotes(name));
    } else {
      (settings.*list).push_back(name);
      settings.measure_leaving_out |= list == &Settings::ignore;
    }
    actions.push_back(select_again(view_model, settings, std::move(label), std::move(help)));
  };
  offer(&Settings::known, contains(view_model.settings.known, name), "Known to matter",
        fmt::format("Selects again, and lets {} win over its stand-ins.", in_quotes(name)));
  offer(&Settings::pin, view_model.has_verdict(view_model.picked, Verdict::Pinned), "Always keep",
        fmt::format("Selects again, and keeps {} even if it adds nothing.", in_quotes(name)));
  offer(&Settings::ignore, view_model.has_verdict(view_model.picked, Verdict::Barred), "Leave out",
        fmt::format("Selects again without {}.", in_quotes(name)));
  return actions;
}

Action clear_choices_action(const ViewModel& view_model) {
  Settings settings = view_model.settings;
  settings.known = settings.pin = settings.bar = settings.swap_in = settings.swap_out = {};
  // What is left out may be known only after the outcome, so that list is never cleared unseen.
  return select_again(view_model, settings, "Clear my choices",
                      "Selects again with a free hand, but for the columns under “Leave out”.");
}

}  // namespace assay::selection
