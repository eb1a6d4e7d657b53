#include <fmt/format.h>

#include "core/evaluate/chance.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

/// "12.0% (4.1% to 19.9%) higher than `other`", or that the difference is within chance.
std::string compared(const Estimate& excess, double other_error, std::string_view other) {
  if (excess.value == 0 || other_error <= 0) return fmt::format("the same as {}", other);
  const Estimate share{excess.value / other_error, excess.low / other_error, excess.high / other_error};
  if (share.low > 0) return fmt::format("{} higher than {}", in_words(share, NumberStyle::Percent), other);
  if (share.high < 0) return fmt::format("{} lower than {}", in_words(negated(share), NumberStyle::Percent), other);
  return fmt::format("within chance of that {}: from {} lower to {} higher", other,
                     in_words(-share.low, NumberStyle::Percent), in_words(share.high, NumberStyle::Percent));
}

/// The measure of quality that needs the least explaining: a share, of which more is better.
struct PlainMeasure {
  evaluate::Metric metric;
  std::string label;
  std::string before;  ///< its value, in a sentence after "they"
  std::string after;
  std::string help;
};

PlainMeasure plain_measure(evaluate::Task task) {
  if (task == evaluate::Task::Binary) {
    return {evaluate::Metric::Auc, "Told apart", "tell its two outcomes apart", "of the time",
            "Given one row of each outcome, how often the model knows which is which (AUC). Guessing gives 50%."};
  }
  if (task == evaluate::Task::Multiclass) {
    return {evaluate::Metric::Accuracy, "Predicted right", "get it right", "of the time",
            "The share of rows whose likeliest class was the right one."};
  }
  return {evaluate::Metric::RSquared, "Variation explained", "explain", "of its variation",
          "The share of the target's variation that is predicted (R²). Its average alone gives 0%."};
}

void answer_without_target(const ViewModel& view_model, Findings& findings) {
  const std::size_t all = view_model.outcome.screening.features.size();
  const std::vector<Group>& groups = view_model.outcome.likeness.groups;
  std::size_t grouped = 0;
  for (const Group& group : groups) grouped += group.members.size();
  findings.headline =
      groups.empty() ? fmt::format("No two of the {} say the same thing.", counted(all, "column"))
                     : fmt::format("{} of the {} are enough: {} repeat one another, in {}.", view_model.kept.size(),
                                   counted(all, "column"), grouped, counted(groups.size(), "group"));
  findings.summary = {fmt::format("Kept: {}.", list_in_words(view_model.outcome.names(view_model.kept), 10)),
                      "Choose a target to find which of them matter."};
  const auto count = [](std::string label, std::size_t value, std::string help) {
    return KeyFigure{std::move(label), {static_cast<double>(value)}, NumberStyle::Count, std::move(help)};
  };
  findings.key_figures = {
      count("Columns", all, "The columns that took part."),
      count("Groups", groups.size(), "Sets in which every two columns are highly correlated."),
      count("Columns kept", view_model.kept.size(), "One from each group, and those that are in none.")};
}

std::string headline_for(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  const Selection& main = verification.main();
  const std::string target = in_quotes(view_model.settings.target);
  const std::string all = all_in_words(view_model.outcome);
  const std::string kept = counted(view_model.size, unit_of(main.method));
  if (!view_model.is_size_recommended()) {
    return fmt::format("With {}, as you chose, the error in predicting {} is {}, against {} with {}.", kept, target,
                       in_words(main.curve[view_model.size]),
                       value_in_words(verification.error(verification.everything)), all);
  }
  if (!main.beats_baseline)
    return fmt::format("No selection of columns predicts {} clearly better than guessing.", target);
  const PlainMeasure measure = plain_measure(verification.task);
  const std::string quality =
      fmt::format("{} {} {} {}{}, against {} with {}.", view_model.size == 1 ? "It can" : "They", measure.before,
                  in_words(estimate_of(main.metrics, measure.metric), NumberStyle::Percent), measure.after,
                  view_model.outcome.study.tests_forwards() ? " on later rows" : "",
                  value_in_words(estimate_of(verification.everything, measure.metric), NumberStyle::Percent), all);
  if (main.method == Method::Components)
    return fmt::format("Blend {} into {} to predict {}. {}", all, kept, target, quality);
  if (verification.falls_short()) {
    return fmt::format("Do not drop the other columns: the {} found predict{} {} clearly worse than all of them. {}",
                       view_model.size, view_model.size == 1 ? "s" : "", target, quality);
  }
  return fmt::format("Keep {} to predict {}. {}", kept, target, quality);
}

Names summary_for(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  const Selection& main = verification.main();
  const Estimate with_all = verification.error(verification.everything);
  Names summary;
  if (!view_model.kept.empty())
    summary.push_back(fmt::format("Kept: {}.", list_in_words(view_model.outcome.names(view_model.kept), 10)));
  if (!view_model.is_size_recommended()) {
    summary.push_back(fmt::format("The recommended number is {}.", main.recommended));
  } else if (verification.unconstrained) {
    const Selection& unsteered = *verification.unconstrained;
    summary.push_back(fmt::format(
        "With your choices, the error is {}.",
        compared(negated(unsteered.over_main), verification.error(unsteered.metrics).value, "without them")));
  } else if (main.beats_baseline) {
    summary.push_back(fmt::format("The error is {}.", compared(main.over_everything, with_all.value,
                                                               "with " + all_in_words(view_model.outcome))));
  } else if (with_all.high < verification.error(verification.baseline).low) {
    summary.emplace_back("All the columns together do beat guessing, so another method may find what this one missed.");
  } else {
    summary.emplace_back("The columns may say nothing about the target, or there may be too few rows to show it.");
  }
  return summary;
}

std::vector<KeyFigure> tiles_for(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  const Selection& main = verification.main();
  const KeyFigure size{main.method == Method::Components ? "Components kept" : "Columns kept",
                       {static_cast<double>(view_model.size)},
                       NumberStyle::Count,
                       "The recommended number is the smallest that does as well as the best."};
  const std::string with_all = "With " + all_in_words(view_model.outcome);
  const std::string all_help = "The same measure on the same rows, without any selection.";
  if (!view_model.is_size_recommended()) {
    return {size,
            {view_model.error_title(), main.curve[view_model.size], NumberStyle::Plain,
             "On rows that the selection had not seen. Lower is better."},
            {with_all, verification.error(verification.everything), NumberStyle::Plain, all_help}};
  }
  const PlainMeasure measure = plain_measure(verification.task);
  return {size,
          {measure.label, estimate_of(main.metrics, measure.metric), NumberStyle::Percent, measure.help},
          {with_all, estimate_of(verification.everything, measure.metric), NumberStyle::Percent, all_help}};
}

/// The ways to a set that is as good as all the features.
std::vector<Action> wider_searches(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  std::vector<Action> actions;
  if (!verification.falls_short()) return actions;
  if (verification.main().method != Method::Hierarchy) {
    actions.push_back({.label = "Search the hierarchy",
                       .help = "It also finds curves, and columns that matter only together.",
                       .kind = ActionKind::Rerun,
                       .changes = {{"method", described(Method::Hierarchy).key}}});
  }
  if (const std::size_t all = view_model.outcome.screening.features.size();
      verification.limit < all && 2 * view_model.size > verification.limit) {
    const std::size_t limit = std::min(all, 2 * verification.limit);
    actions.push_back({.label = fmt::format("Allow up to {}", limit),
                       .help = "Searches again with room for more columns.",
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
  findings.key_figures = tiles_for(view_model);
}

}  // namespace assay::selection
