#include "core/selection/judging/fold_evaluator.h"

#include <algorithm>
#include <cmath>

#include "core/evaluate/inflation.h"
#include "core/selection/trials/size.h"

namespace assay::selection {

FoldEvaluator::FoldEvaluator(const Source& source, std::span<const study::Split> splits)
    : truth_{.task = source.target->task}, cross_validated_(!source.study.description.tests_forwards()) {
  for (const study::Split& split : splits) append(rows_, split.test);
  for (const Row row : rows_) truth_.actual.push_back(source.target->values[row]);
  truth_.groups = source.study.resampling_groups(rows_);
}

void FoldEvaluator::inflate_errors(const Attempt& on_all_rows, std::span<const Attempt> folds,
                                   std::span<const double> fitted) {
  // Folds that keep other features say less about these. Jaccard's distance adds up to the variance once more.
  const Features chosen = on_all_rows.chosen();
  std::vector<double> distances;
  for (const Attempt& fold : folds) {
    const Features own = fold.chosen();
    const auto shared =
        static_cast<double>(std::ranges::count_if(own, [&](Feature one) { return contains(chosen, one); }));
    const double all = static_cast<double>(own.size() + chosen.size()) - shared;
    distances.push_back(all > 0 ? 1 - shared / all : 0);
  }
  inflation_ = std::sqrt(std::pow(evaluate::standard_error_inflation(pooled(folds), fitted, cross_validated_), 2) +
                         mean(distances));
}

evaluate::Predictions FoldEvaluator::pooled(std::span<const std::vector<double>> by_fold) const {
  evaluate::Predictions predictions = truth_;
  for (const std::vector<double>& fold : by_fold) append(predictions.predicted, fold);
  return predictions;
}

evaluate::Predictions FoldEvaluator::pooled(std::span<const Attempt> folds, std::optional<std::size_t> size) const {
  std::vector<std::vector<double>> by_fold;
  for (const Attempt& fold : folds)
    by_fold.push_back(fold.predicted[std::min(size.value_or(fold.size), fold.search.path.size())]);
  return pooled(by_fold);
}

Selection FoldEvaluator::mark(Attempt on_all_rows, std::span<const Attempt> folds, std::size_t pins,
                              std::optional<std::size_t> given_size) const {
  Selection selection{.search = std::move(on_all_rows.search), .contributions = std::move(on_all_rows.contributions)};
  const evaluate::Predictions own = pooled(folds);
  selection.metrics = measure(own);

  const std::size_t longest = selection.search.path.size();
  std::vector<std::vector<double>> losses;
  for (std::size_t size = 0; size <= longest; ++size) {
    losses.push_back(evaluate::row_losses(pooled(folds, size)));
    selection.curve.push_back(error(losses.back()));
  }
  const std::size_t size =
      given_size
          ? std::min(*given_size, longest)
          : smallest_as_good_as_best(losses, {.least = std::max<std::size_t>(pins, 1), .sampling = truth_.sampling()});

  // On few rows a model can rank well and still be too sure of itself for its log loss to show it.
  const bool ranks = truth_.task == evaluate::Task::Binary && evaluate::ranks_above_chance(selection.metrics);
  selection.beats_baseline = longest > 0 && (ranks || is_clearly_lower(evaluate::row_losses(own), losses[0], 1) ||
                                             is_clearly_lower(losses[size], losses[0], longest));
  selection.recommended = selection.beats_baseline ? size : pins;
  if (selection.beats_baseline) selection.metrics = measure(pooled(folds, size));
  for (const Attempt& fold : folds) {
    selection.fold_choices.push_back(leading(fold.search.path, selection.measured_size().value_or(fold.size)));
  }
  return selection;
}

Estimate FoldEvaluator::excess(const evaluate::Predictions& predictions, const evaluate::Predictions& other) const {
  const std::vector<double> losses = evaluate::row_losses(predictions);
  const std::vector<double> other_losses = evaluate::row_losses(other);
  const Estimate difference = evaluate::paired_difference(losses, other_losses, inflated()).interval();
  // A difference of squares is the difference of their roots times the sum.
  const double sum = error(losses).value + error(other_losses).value;
  if (has_classes(truth_.task) || sum == 0) return difference;
  return {difference.value / sum, difference.low / sum, difference.high / sum};
}

bool FoldEvaluator::is_clearly_lower(std::span<const double> losses, std::span<const double> other,
                                     std::size_t tries) const {
  // Not widened: useless features raise the loss out of fold, which already leans the test against them.
  const evaluate::Average difference = evaluate::paired_difference(losses, other, truth_.sampling());
  // The best of several sizes has had several chances to be lucky.
  const double allowance = evaluate::bonferroni_factor(tries);
  return difference.value + allowance * difference.half_width() < 0 &&
         -difference.value > tiny_contribution * mean(other);
}

}  // namespace assay::selection
