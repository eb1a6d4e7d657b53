#include "core/selection/selector.h"

#include <algorithm>
#include <array>

#include "core/base/stored_checks.h"
#include "core/base/wording.h"
#include "core/selection/input/problem.h"
#include "core/selection/models/attempt.h"

namespace assay::selection {
namespace {

/// A setting of the selection, as a setting of the model.
struct SelectorFlag {
  std::string_view setting;
  std::string_view key;
  std::string_view label;
  std::string_view help;
};

constexpr std::array<SelectorFlag, 9> selector_flags{{
    {"target", "selected-for", "Selected for",
     "The target that those features were selected for. The selection is then repeated inside every evaluation split, "
     "so that it cannot flatter the score."},
    {"task", "selected-task", "Selection's task", "How the selection read that target."},
    {"positive", "selected-positive", "Selection's positive class",
     "The value of that target that the selection told from the others."},
    {"method", "selected-by", "Selected by", "The method of that selection."},
    {"judge", "selected-judge", "Selection's judge", "The model that judged features in that selection."},
    {"criterion", "selected-criterion", "Selection's criterion", "What stopped that selection, if it was stepwise."},
    {"max-features", "selected-limit", "Selection's limit", "The most features that the selection could keep."},
    {"pin", "selected-pins", "Always kept in selection", "Features that the selection had to keep."},
    {"bar", "selected-bars", "Left out of selection", "Features that the selection could not keep."},
}};

constexpr std::string_view key_prefix = "selected-";

std::string key_in_selection(const std::string& key) {
  const auto* flag = std::ranges::find(selector_flags, key, &SelectorFlag::key);
  return flag == selector_flags.end() ? key.substr(key_prefix.size()) : std::string(flag->setting);
}

std::string key_in_model(const std::string& setting) {
  const auto* flag = std::ranges::find(selector_flags, setting, &SelectorFlag::setting);
  return flag == selector_flags.end() ? std::string(key_prefix) + setting : std::string(flag->key);
}

class RepeatedSelection final : public study::FeatureSelector {
 public:
  /// `remedies` are offered where none of the selected features can be used.
  RepeatedSelection(Names selected, Settings settings, std::vector<Remedy> remedies = {})
      : selected_(std::move(selected)), settings_(std::move(settings)), remedies_(std::move(remedies)) {}

  void constrain(study::Settings& model) const override {
    const auto add = [](Names& names, const Names& more) {
      for (const std::string& name : more) {
        if (!contains(names, name)) names.push_back(name);
      }
    };
    add(model.ignore, settings_.ignore);
    add(model.include, settings_.include);
  }

  Names final_features(const Names& candidates) const override {
    Names features = candidates;
    std::erase_if(features, [&](const std::string& name) { return !contains(selected_, name); });
    if (features.empty()) {
      throw Refusal(fmt::format("None of the selected features ({}) can be used here.", quoted_list(selected_)),
                    "selected", remedies_);
    }
    return features;
  }

  Names reselect(const Table& table, const Names& candidates, std::span<const Row> training, const study::Study& study,
                 const Progress& progress) const override {
    if (!is_repeated()) return final_features(candidates);
    Names unread_notes;
    const evaluate::Target target = evaluate::read_target(table, settings_, unread_notes, "selected-for");
    Names features = candidates;
    std::erase(features, target.name);
    if (places_of(settings_.bar, features).size() == features.size())
      refuse_setting("selected-bars", "No feature is left for the selection to choose.");

    Rows usable(training.begin(), training.end());
    std::erase_if(usable, [&](Row row) { return is_blank(target.values[row]); });
    const Source source{.table = table, .features = features, .target = &target, .study = study};
    const Problem problem = pose_problem(source, usable, settings_);
    Context context(problem.material({.train = problem.rows}), settings_.judge, progress);
    Features chosen = attempt_selection(context, settings_.method, problem.rules).chosen();
    // A model needs a feature, even where none seems to help.
    if (chosen.empty()) chosen = {context.by_importance(problem.rules).front()};
    std::ranges::sort(chosen);
    return names_of(chosen, features);
  }

  bool is_repeated() const override { return !settings_.target.empty(); }

  std::string note() const override {
    const std::string features = counted(selected_.size(), "selected feature");
    if (!is_repeated()) {
      return fmt::format(
          "The model is limited to {}, taken as given. If these rows' outcomes guided that choice, the "
          "reported quality is too good.",
          features);
    }
    const bool steered = !settings_.pin.empty() || !settings_.bar.empty() || settings_.measure_leaving_out ||
                         !settings_.known.empty() || !settings_.swap_in.empty();
    return fmt::format(
        "The final model is limited to {}. The selection for {} was repeated inside every evaluation "
        "split, so it does not flatter the reported quality.{}",
        features, in_quotes(settings_.target),
        steered ? " Your own choices of columns are taken as given: if the results suggested them, they can flatter it."
                : "");
  }

  Values settings() const override {
    Values values = {{"selected", selected_}};
    for (const auto& [key, value] : settings_schema().write(settings_)) values[key_in_model(key)] = value;
    return values;
  }

 private:
  Names selected_;
  Settings settings_;
  std::vector<Remedy> remedies_;
};

}  // namespace

study::SelectorPointer make_selector(const Outcome& outcome, const View& view, const Names& included) {
  Names kept = outcome.names(outcome.kept(view.size));
  if (kept.empty()) refuse("The selection that this model is built on keeps no feature. Choose another, or none.");
  Settings settings = settings_schema().read(outcome.settings);
  for (const std::string& name : included) {
    if (contains(outcome.screening.features, name)) continue;
    kept.push_back(name);
    settings.pin.push_back(name);
  }
  for (const Names& names : {settings.pin, settings.known, settings.swap_in}) append(settings.include, names);
  if (outcome.verification) {
    settings.task = outcome.verification->task;
    settings.max_features = static_cast<int>(kept.size());
  }
  return std::make_shared<RepeatedSelection>(std::move(kept), std::move(settings));
}

study::SelectorPointer make_selector(const Values& values) {
  auto selected = value_of<Names>(values, "selected");
  if (selected.empty()) return study::every_feature();
  Values own;
  for (const auto& [key, value] : values) {
    if (key.starts_with(key_prefix)) own[key_in_selection(key)] = value;
  }
  stored::require_known(settings_schema().fields(), own);
  const Remedy use_all{"Use all features", {{"selected", Names()}}};
  return std::make_shared<RepeatedSelection>(std::move(selected), settings_schema().read(own), std::vector{use_all});
}

std::vector<Field> selector_fields() {
  std::vector<Field> fields = {{.key = "selected",
                                .label = "Selected features",
                                .help = "The only features of the final model.",
                                .kind = FieldKind::Columns,
                                .unset = "all",
                                .advanced = true,
                                .initial = Names()}};
  const auto own_field = [](std::string_view key) {
    return *std::ranges::find(settings_schema().fields(), key, &Field::key);
  };
  // They are in sight only where a script has set them.
  const Condition once_run{"selected-task", keys_of(own_field("task").choices)};
  const std::map<std::string_view, Condition> conditions = {{"positive", {"selected-task", {"binary"}}},
                                                            {"criterion", {"selected-by", {"stepwise"}}}};
  const std::string components = described(Method::Components).key;
  for (const SelectorFlag& flag : selector_flags) {
    Field& field = fields.emplace_back(own_field(flag.setting));
    field.key = flag.key;
    field.label = flag.label;
    field.help = flag.help;
    field.advanced = true;
    if (!field.level_of.empty()) field.level_of = key_in_model(field.level_of);
    field.shown_when = conditions.contains(flag.setting) ? conditions.at(flag.setting) : once_run;
    std::erase_if(field.choices, [&](const Choice& choice) { return choice.key == components; });
  }
  return fields;
}

}  // namespace assay::selection
