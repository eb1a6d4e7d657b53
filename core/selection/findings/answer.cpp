#include <fmt/format.h>

#include "core/evaluate/chance.h"
#include "core/evaluate/reporting.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

Estimate negated(const Estimate& estimate) { return {-estimate.value, -estimate.high, -estimate.low}; }

/// "0.012 (0.004 to 0.020) lower than `other`", or that the difference is within chance.
std::string compared(const Estimate& excess, std::string_view other) {
  if (excess.low > 0) return fmt::format("{} higher than {}", in_words(excess), other);
  if (excess.high < 0) return fmt::format("{} lower than {}", in_words(negated(excess)), other);
  if (excess.value == 0) return fmt::format("the same as {}", other);
  return fmt::format("not clearly different from {}: {}", other, in_words(excess, NumberStyle::Signed));
}

void answer_without_target(const ViewModel& view_model, Findings& findings) {
  const std::size_t all = view_model.outcome.screening.features.size();
  const std::vector<Group>& groups = view_model.outcome.likeness.groups;
  std::size_t grouped = 0;
  for (const Group& group : groups) grouped += group.members.size();
  const double threshold = view_model.settings.group_correlation;
  findings.headline =
      groups.empty()
          ? fmt::format("No two of the {} are correlated at {} or more, so there are no groups.",
                        counted(all, "feature"), threshold)
          : fmt::format("{} of the {} fall into {} correlated at {} or more, which leaves {} to keep.", grouped,
                        counted(all, "feature"), counted(groups.size(), "group"), threshold, view_model.kept.size());
  findings.summary = {
      "Without a target, this shows only which columns say the same thing. Choose a target to find which of them "
      "matter."};
  const auto count = [](std::string label, std::size_t value, std::string help) {
    return KeyFigure{std::move(label), {static_cast<double>(value)}, NumberStyle::Count, std::move(help)};
  };
  findings.key_figures = {
      count("Features", all, "The columns that took part."),
      count("Groups", groups.size(), "Sets in which every two features are highly correlated."),
      count("Features kept", view_model.kept.size(), "One from each group, and those that are in none.")};
}

std::string headline_for(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  const Selection& main = verification.main();
  const std::string target = in_quotes(view_model.settings.target);
  const std::string all = counted(view_model.outcome.screening.features.size(), "feature");
  if (!view_model.is_size_recommended()) {
    return fmt::format("With {}, as you chose, the {} for {} is {}, against {} with all {}.",
                       counted(view_model.size, unit_of(main.method)), view_model.error_name(), target,
                       in_words(main.curve[view_model.size]),
                       in_words(verification.error(verification.everything).value), all);
  }
  if (!main.beats_baseline) {
    return fmt::format(
        "Nothing selected predicts {} clearly better than the baseline of no features: {} {}, against {}.", target,
        view_model.error_name(), in_words(verification.error(main.metrics)),
        in_words(verification.error(verification.baseline).value));
  }
  const auto& [metric, estimate] = main.metrics.front();
  const evaluate::MetricDescription& lead = evaluate::describe(metric);
  const std::string quality =
      fmt::format("{} {}{}, against {} with all of them", lead.label, in_words(estimate, lead.style),
                  view_model.outcome.study.tests_forwards() ? " on later rows" : "",
                  in_words(estimate_of(verification.everything, metric).value, lead.style));
  if (main.method == Method::Components)
    return fmt::format("Blend the {} into {} to predict {}: {}.", all, counted(view_model.size, "component"), target,
                       quality);
  if (verification.falls_short()) {
    return fmt::format("The {} found predict{} {} clearly worse than all {}, so do not drop the rest: {}.",
                       counted(view_model.size, "feature"), view_model.size == 1 ? "s" : "", target, all, quality);
  }
  return fmt::format("Keep {} of the {} to predict {}: {}.", view_model.size, all, target, quality);
}

Names summary_for(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  const Selection& main = verification.main();
  Names summary;
  if (!view_model.kept.empty())
    summary.push_back(
        fmt::format("In order of entry: {}.", list_in_words(view_model.outcome.names(view_model.kept), 10)));
  if (!view_model.is_size_recommended()) {
    summary.push_back(fmt::format("The recommended number is {}.", main.recommended));
  } else if (verification.unconstrained) {
    const Estimate cost = negated(verification.unconstrained->over_main);
    summary.push_back(fmt::format("With your pins and bars, the {} is {}.", view_model.error_name(),
                                  compared(cost, "that of the free selection")));
  } else if (main.beats_baseline) {
    summary.push_back(
        fmt::format("The {} is {}.", view_model.error_name(), compared(main.over_everything, "that of all features")));
  } else if (verification.error(verification.everything).high < verification.error(verification.baseline).low) {
    summary.emplace_back(
        "All the features together do beat the baseline, so another method may find what this one missed.");
  } else {
    summary.emplace_back("The features may say nothing about the target, or there may be too few rows to show it.");
  }
  return summary;
}

/// The ways to a set that is as good as all the features.
std::vector<Action> wider_searches(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  std::vector<Action> actions;
  if (!verification.falls_short()) return actions;
  if (verification.main().method != Method::Hierarchy) {
    actions.push_back({.label = "Search the hierarchy",
                       .help = "It also finds curves, and features that matter only together.",
                       .kind = ActionKind::Rerun,
                       .changes = {{"method", described(Method::Hierarchy).key}}});
  }
  if (const std::size_t all = view_model.outcome.screening.features.size();
      verification.limit < all && 2 * view_model.size > verification.limit) {
    const std::size_t limit = std::min(all, 2 * verification.limit);
    actions.push_back({.label = fmt::format("Allow up to {}", limit),
                       .help = "Searches again with room for more features.",
                       .kind = ActionKind::Rerun,
                       .changes = {{"max-features", static_cast<double>(limit)}}});
  }
  return actions;
}

}  // namespace

void add_answer(const ViewModel& view_model, Findings& findings) {
  if (!view_model.verification) return answer_without_target(view_model, findings);
  const Verification& verification = *view_model.verification;
  const Selection& main = verification.main();
  findings.headline = headline_for(view_model);
  findings.summary = summary_for(view_model);
  findings.actions = wider_searches(view_model);
  if (evaluate::is_nearly_perfect(main.metrics) && !view_model.kept.empty() && main.contributions[0] > 0.7 &&
      view_model.outcome.screening.features.size() > 1 && view_model.outcome.pins() == 0) {
    study::name_suspect(view_model.outcome.name(view_model.kept[0]), view_model.settings.ignore, findings);
  }
  findings.study = study::prediction_premises(view_model.outcome.study, view_model.outcome.screening,
                                              view_model.settings.target, view_model.settings.include);
  findings.key_figures = {{main.method == Method::Components ? "Components kept" : "Features kept",
                           {static_cast<double>(view_model.size)},
                           NumberStyle::Count,
                           "The recommended number is the smallest that does as well as the best."}};
  const std::string error = evaluate::describe(evaluate::loss_metric(verification.task)).label;
  if (view_model.is_size_recommended()) {
    append(findings.key_figures, evaluate::key_figures(main.metrics, 2));
  } else {
    findings.key_figures.push_back(
        {error, main.curve[view_model.size], NumberStyle::Plain, "On unseen rows, with this many features."});
  }
  findings.key_figures.push_back({error + ", all features", verification.error(verification.everything),
                                  NumberStyle::Plain,
                                  "The same kind of model on the same folds, without any selection."});
}

}  // namespace assay::selection
