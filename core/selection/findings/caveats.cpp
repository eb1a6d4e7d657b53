#include <fmt/format.h>

#include "core/selection/findings/sections.h"
#include "core/selection/structure/near_copies.h"

namespace assay::selection {
namespace {

std::string_view method_in_words(Method method) {
  switch (method) {
    case Method::Hierarchy:
      return "The search visits subgroups in the order of their best member's importance to a pilot boosting model. "
             "That member or the subgroup's representative is kept if it lowers the cross-validated error, and ten "
             "failures in a row end the search. Unless the table is small, backward elimination then orders those "
             "found.";
    case Method::Published:
      return "The search as published judges representatives from the top down. One that removes 10% of the error of "
             "guessing speaks for its subgroup; one that removes 0.2% is kept and its subgroup searched; any other is "
             "dropped with its subgroup.";
    case Method::Mrmr:
      return "mRMR adds the feature with the highest ratio of its mutual information with the target to its mean "
             "absolute correlation with those already chosen.";
    case Method::Lasso:
      return "The lasso lets features into a linear or logistic model as its penalty falls. The levels of a category "
             "enter together.";
    case Method::Stepwise:
      return "Forward stepwise adds the feature that lowers a linear or logistic model's information criterion most, "
             "until none does.";
    case Method::Boruta:
      return "Boruta keeps the features that beat shuffled copies in up to 30 random forests more often than chance "
             "allows, in order of importance.";
    case Method::Components:
      return "Principal components are the uncorrelated blends of all features that hold the most variance, taken in "
             "that order.";
  }
  return {};
}

std::string_view judge_in_words(const Verification& verification) {
  if (verification.judge == JudgeKind::Boosting) return "boosted trees";
  return has_classes(verification.task) ? "ridge logistic regression" : "ridge regression";
}

void add_verification_method(const Verification& verification, Names& method) {
  for (const Selection& selection : verification.selections) method.emplace_back(method_in_words(selection.method));
  std::string judge = fmt::format("Sets of features were judged by {}", judge_in_words(verification));
  if (verification.folds_with_that_judge < verification.main().fold_choices.size()) {
    judge += fmt::format(", on all rows and in {}; the other folds preferred the other kind of model",
                         counted(verification.folds_with_that_judge, "fold"));
  }
  method.push_back(judge + ".");
  method.push_back(
      verification.splits +
      " Each fold repeated the whole selection on its training rows: the encoding, the hierarchy and the search. "
      "The reported quality is that of each fold's own first features, as many as are recommended.");
  if (verification.inflation > 1) {
    method.push_back(
        fmt::format("Intervals are 95%. Their standard errors are multiplied by {}, for how much the selection depends "
                    "on its rows.",
                    in_words(verification.inflation)));
  }
  method.emplace_back(
      "The recommended number is the smallest whose error on unseen rows is within one standard error of the "
      "best, compared row by row, or whose log loss or mean squared error is within 0.5% of the best's.");
}

void add_verification_caveats(const ViewModel& view_model, Names& caveats) {
  const Selection& main = view_model.verification->main();
  const std::size_t folds = main.fold_choices.size();
  if (view_model.verification->inflation == 1) {
    caveats.emplace_back(
        "These intervals allow only for the luck of the tested rows, and are too narrow. Run again to widen them.");
  }
  Names unsteady;
  for (const Feature feature : view_model.kept) {
    if (2 * (main.times_chosen(feature) + view_model.times_replaced(feature)) < folds)
      unsteady.push_back(view_model.outcome.name(feature));
  }
  if (!unsteady.empty())
    caveats.push_back(fmt::format(
        "For {}, most repeats chose neither the column nor a close stand-in. On other rows the list could well differ.",
        quoted_list(unsteady)));
  if (view_model.verification->unconstrained) {
    caveats.emplace_back(
        "The tests took your own choices of columns as given. If the results suggested them, the reported quality can "
        "be too good.");
  }
  if (!view_model.is_size_recommended())
    caveats.emplace_back("You chose the number of columns from the curve, so its error can be a little too good.");
  // Pins that fill the limit say nothing of where the error was heading.
  const bool searched_to_limit =
      main.recommended == view_model.verification->limit && main.recommended > view_model.outcome.pins();
  if (searched_to_limit && main.recommended < view_model.outcome.candidates()) {
    caveats.push_back(fmt::format("The error was still falling at the limit of {}. More might do better.",
                                  counted(main.recommended, unit_of(main.method))));
  }
  Names passed_over = view_model.settings.known;
  for (const Feature feature : view_model.kept) std::erase(passed_over, view_model.outcome.name(feature));
  if (!passed_over.empty() && main.method != Method::Components) {
    caveats.push_back(
        fmt::format("You know {} to matter, but these rows show no clear gain beyond the kept columns. “Always keep” "
                    "overrules that.",
                    quoted_list(passed_over)));
  }
  if (main.method == Method::Components) {
    caveats.emplace_back("Components are a yardstick: each blends all the columns, so all must still be collected.");
  } else if (!view_model.kept.empty()) {
    caveats.emplace_back(
        "A kept column helps to predict the target, but need not cause it. One left out may matter just as much, "
        "and only repeat a kept one.");
  }
}

}  // namespace

void add_caveats(const ViewModel& view_model, Findings& findings) {
  findings.notes = view_model.outcome.notes;
  findings.method = {
      fmt::format("Each feature is standardised, with blanks at the mean, and a category's levels {}. Correlations are "
                  "of those numbers.",
                  view_model.verification ? "at their mean of the target"
                                          : "at their rank by frequency, or their mean of a number that they band"),
      "The hierarchy splits the features in two by 2-means, a feature and its negation being the same. The feature "
      "nearest each half's median represents it, and the rest are split again.",
      fmt::format(
          "Groups are by complete linkage at an absolute correlation of {}. Two near copies, which are "
          "correlated at {} or more as they are or by rank, are both chosen only where their difference matters.",
          view_model.settings.group_correlation, near_copy_correlation)};
  if (view_model.verification) {
    add_verification_method(*view_model.verification, findings.method);
    add_verification_caveats(view_model, findings.caveats);
    if (!view_model.settings.known.empty()) {
      findings.method.emplace_back(
          "A column that is known to matter takes the place of its closest stand-in. The lasso favours it by the EYE "
          "penalty instead (Wang and others 2018).");
    }
  } else {
    findings.caveats.emplace_back("The small differences within a group can still matter for some target.");
  }
}

}  // namespace assay::selection
