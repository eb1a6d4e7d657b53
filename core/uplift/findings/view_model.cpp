#include "core/uplift/findings/view_model.h"

#include <algorithm>

#include "core/analysis/view.h"
#include "core/analysis/yes_no.h"

namespace assay::uplift {

std::string ViewModel::arm_label(const std::string& value) const {
  const bool bare =
      value.size() < 2 || yes_or_no(value) || value.find_first_not_of("0123456789.-") == std::string::npos;
  return bare ? fmt::format("{} = {}", outcome.treatment, value) : value;
}

std::string ViewModel::arm_label(ArmIndex index) const {
  return arm_label(index == control_arm ? outcome.control : outcome.arms[index - 1U].name);
}

std::string ViewModel::treatment_name(std::size_t index) const {
  const std::string& name = outcome.arms[index].name;
  return outcome.arms.size() == 1 && arm_label(name) != name ? "the treatment" : in_quotes(arm_label(name));
}

std::string ViewModel::measure() const { return in_quotes(metric_label(outcome.scorecard.front())); }

Ink ViewModel::model_ink(const Ranking& ranking) const {
  if (&ranking == &assessment().best()) return arm_ink(arm);
  return static_cast<Ink>(std::ssize(outcome.arms) + 1 + (&ranking - assessment().rankings.data()));
}

std::string ViewModel::extra_title() const {
  if (outcome.binary()) return fmt::format("{} people with {}", outcome.wants_less ? "Fewer" : "More", measure());
  return fmt::format("Total {} in {}", outcome.wants_less ? "saving" : "gain", measure());
}

std::string ViewModel::extra_in_words(const Estimate& extra) const {
  const bool falls = outcome.wants_less != (extra.value < 0);
  const std::string size = value_in_words(extra.value < 0 ? negated(extra) : extra, extra_style());
  if (outcome.binary()) return fmt::format("{} {} people with {}", size, falls ? "fewer" : "more", measure());
  return fmt::format("{} {} {} in total", size, falls ? "less" : "more", measure());
}

std::string ViewModel::unit_in_words() const {
  if (outcome.binary()) return fmt::format("one {} {}", outcome.wants_less ? "avoided" : "more", measure());
  return fmt::format("one unit of {}", measure());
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

const ArmOutcome& shown_arm(const Outcome& outcome, const View& view, const Planner& planner) {
  const auto named = std::ranges::find(outcome.arms, view.arm, &ArmOutcome::name);
  if (named != outcome.arms.end()) return *named;
  const std::vector<double>& shares = planner.best().shares;
  return outcome.arms[planner.best().arm.value_or(std::ranges::max_element(shares) - shares.begin())];
}

const Driver& shown_driver(const ArmOutcome& arm, const View& view) {
  const auto named = std::ranges::find(arm.drivers, view.driver, &Driver::feature);
  return named == arm.drivers.end() ? arm.drivers.front() : *named;
}

std::string metric_label(const MetricResult& metric) {
  return metric.event.empty() || means_yes(metric.event) ? metric.name
                                                         : fmt::format("{} = {}", metric.name, metric.event);
}

NumberStyle change_style(const MetricResult& metric) {
  return metric.event.empty() ? NumberStyle::Signed : NumberStyle::Points;
}

std::string percent_in_words(double percent) {
  return in_words(percent < 1 ? percent : std::round(10 * percent) / 10) + "%";
}

}  // namespace assay::uplift
