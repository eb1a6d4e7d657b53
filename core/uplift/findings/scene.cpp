#include "core/uplift/findings/scene.h"

#include <algorithm>

#include "core/analysis/yes_no.h"

namespace assay::uplift {

std::string Scene::arm_label(const std::string& value) const {
  const bool bare =
      value.size() < 2 || yes_or_no(value) || value.find_first_not_of("0123456789.-") == std::string::npos;
  return bare ? fmt::format("{} = {}", outcome.treatment, value) : value;
}

std::string Scene::treatment_name() const {
  return outcome.arms.size() == 1 && arm_label(arm.name) != arm.name ? "" : in_quotes(arm_label(arm.name));
}

std::string Scene::measure() const {
  const bool plain = !outcome.binary() || yes_or_no(outcome.wanted).value_or(false);
  return in_quotes(plain ? outcome.measure : fmt::format("{} = {}", outcome.measure, outcome.wanted));
}

Field Scene::control(const std::string& key) const {
  Field field = *std::ranges::find(view_schema().fields(), key, &Field::key);
  field.initial = view_schema().write(view).at(key);
  return field;
}

Field Scene::control(const std::string& key, std::vector<Choice> choices, Value chosen) const {
  Field field = control(key);
  field.choices = std::move(choices);
  field.initial = std::move(chosen);
  return field;
}

Section Scene::section(std::string title) const {
  Section made{.title = std::move(title)};
  std::vector<Choice> arms;
  for (const ArmOutcome& one : outcome.arms) arms.push_back({one.name, arm_label(one.name)});
  if (arms.size() > 1) made.controls.push_back(control("arm", std::move(arms), arm.name));
  return made;
}

std::vector<Choice> Scene::model_choices() const {
  std::vector<Choice> choices;
  for (const Ranking& ranking : assessment().rankings) {
    choices.push_back({model_key(outcome, ranking.method), model_label(outcome, ranking.method)});
  }
  return choices;
}

Axis share_axis() { return {.title = "People treated, highest score first (%)", .min = 0, .max = 100}; }

std::string percent_in_words(double percent) {
  return in_words(percent < 1 ? percent : std::round(10 * percent) / 10) + "%";
}

}  // namespace assay::uplift
