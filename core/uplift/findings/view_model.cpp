#include "core/uplift/findings/view_model.h"

#include "core/analysis/view.h"
#include "core/analysis/yes_no.h"

namespace assay::uplift {

std::string ViewModel::arm_label(const std::string& value) const {
  const bool bare =
      value.size() < 2 || yes_or_no(value) || value.find_first_not_of("0123456789.-") == std::string::npos;
  return bare ? fmt::format("{} = {}", outcome.treatment, value) : value;
}

std::string ViewModel::treatment_name() const {
  return outcome.arms.size() == 1 && arm_label(arm.name) != arm.name ? "" : in_quotes(arm_label(arm.name));
}

std::string ViewModel::measure() const {
  const bool plain = !outcome.binary() || means_yes(outcome.wanted);
  return in_quotes(plain ? outcome.measure : fmt::format("{} = {}", outcome.measure, outcome.wanted));
}

Axis ViewModel::effect_axis(std::string_view kind) const {
  const std::string what = kind.empty() ? effect_title() : fmt::format("{} {}", kind, effect_word());
  return {fmt::format("{} {} {}", what, outcome.wants_less ? "in" : "on", measure()), effect_style()};
}

Field ViewModel::control(const std::string& key) const { return control(key, view_schema().write(view).at(key), {}); }

Field ViewModel::control(const std::string& key, Value in_force, std::vector<Choice> choices) const {
  return view_control(view_schema().fields(), key, std::move(in_force), std::move(choices));
}

Section ViewModel::section(std::string title) const {
  Section made{.title = std::move(title)};
  if (outcome.arms.size() > 1) made.controls.push_back(control("arm", arm.name, arm_choices()));
  return made;
}

std::vector<Choice> ViewModel::arm_choices() const {
  std::vector<Choice> choices;
  for (const ArmOutcome& one : outcome.arms) choices.push_back({one.name, arm_label(one.name)});
  return choices;
}

std::vector<Choice> ViewModel::model_choices() const {
  std::vector<Choice> choices;
  for (const Ranking& ranking : assessment().rankings) {
    choices.push_back({model_key(outcome, ranking.method), model_label(outcome, ranking.method)});
  }
  return choices;
}

std::string percent_in_words(double percent) {
  return in_words(percent < 1 ? percent : std::round(10 * percent) / 10) + "%";
}

}  // namespace assay::uplift
