// The selection is repeated inside each fold (Ambroise and McLachlan 2002).

#include "core/selection/judging/verification.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/evaluate/chance.h"
#include "core/selection/judging/fold_evaluator.h"
#include "core/study/cross_fit.h"

namespace assay::selection {
namespace {

enum class Purpose { Shown, Unconstrained, BeforeSwaps };

/// One selection to be made on every set of training rows.
struct Entry {
  Method method;
  Rules rules;
  Purpose purpose = Purpose::Shown;
  Attempt on_all_rows;
  std::vector<Attempt> folds;
};

/// The main selection, those that it is compared with, the unconstrained one, and last the main one before
/// its swaps.
std::vector<Entry> plan_entries(const Settings& settings, const Rules& rules, std::size_t folds) {
  std::vector<Entry> entries = {{settings.method, rules}};
  for (const Method method : enumerators_of<Method>(method_choices())) {
    if (settings.compare && method != settings.method) entries.push_back({method, rules});
  }
  if (rules.are_steered()) {
    entries.push_back({.method = settings.method,
                       .rules = {.limit = rules.limit, .criterion = rules.criterion},
                       .purpose = Purpose::Unconstrained});
  }
  if (!rules.swapped_in.empty()) {
    entries.push_back({settings.method, rules, Purpose::BeforeSwaps});
    entries.back().rules.swapped_in.clear();
  }
  for (Entry& entry : entries) {
    entry.folds.resize(folds);
    if (entry.method == Method::Components) entry.rules.pins.clear();
  }
  return entries;
}

/// Progress through steps that finish in any order, on any thread.
class StepCounter {
 public:
  StepCounter(const Progress& progress, std::size_t steps) : progress_(progress), steps_(static_cast<double>(steps)) {}

  void advance() {
    const std::scoped_lock lock(mutex_);
    progress_.report(++done_ / steps_);
  }

 private:
  Progress progress_;
  double steps_;
  double done_ = 0;
  std::mutex mutex_;
};

/// The entries on every set of training rows. Each set writes only its own slots, so they can run side by side.
class NestedSelection {
 public:
  NestedSelection(const Problem& problem, std::size_t folds, const Progress& progress)
      : problem_(problem),
        progress_(progress),
        entries_(plan_entries(problem.settings, problem.rules, folds)),
        steps_(progress, (folds + 1) * (entries_.size() + 1)),
        fold_judges_(folds),
        everything_(folds) {}

  void select_on_all_rows(const Describer& describe) {
    Context context(problem_.material({.train = problem_.rows}), problem_.settings.judge, progress_);
    judge_ = context.judge_kind();
    for (Entry& entry : entries_) {
      entry.on_all_rows = attempt_selection(context, entry.method, entry.rules);
      steps_.advance();
    }
    describe(context, entries_.front().on_all_rows);
    steps_.advance();
  }

  void select_in_fold(std::size_t fold, const study::Split& split) {
    Context context(problem_.material(split), problem_.settings.judge, progress_);
    fold_judges_[fold] = context.judge_kind();
    everything_[fold] =
        context.judge().of_everything(fold_judges_[fold], problem_.rules.allowed(context.material().width())).predicted;
    problem_.thinning.restore(everything_[fold]);
    steps_.advance();
    for (Entry& entry : entries_) {
      entry.folds[fold] = attempt_selection(context, entry.method, entry.rules);
      for (std::vector<double>& predicted : entry.folds[fold].predicted) problem_.thinning.restore(predicted);
      steps_.advance();
    }
  }

  /// All but the description of the splits.
  Verification mark(FoldEvaluator evaluator) && {
    evaluator.inflate_errors(entries_.front().on_all_rows, entries_.front().folds,
                             fitted_predictions(evaluator.rows()));
    evaluate::Predictions main;
    const evaluate::Predictions everything = evaluator.pooled(everything_);
    Verification verification{
        .task = everything.task,
        .judge = judge_,
        .folds_with_that_judge = static_cast<std::size_t>(std::ranges::count(fold_judges_, judge_)),
        .limit = problem_.rules.limit,
        .baseline = evaluator.measure(evaluator.pooled(entries_.front().folds, 0)),
        .everything = evaluator.measure(everything),
        .inflation = evaluator.inflation()};
    evaluate::level_with_chance(verification.baseline);
    // A swap changes one feature, and so not their number.
    std::optional<std::size_t> main_size;
    if (Entry& last = entries_.back(); last.purpose == Purpose::BeforeSwaps) {
      main_size = evaluator.mark(std::move(last.on_all_rows), last.folds, last.rules.pins.size()).measured_size();
      entries_.pop_back();
    }
    for (Entry& entry : entries_) {
      Selection selection = evaluator.mark(std::move(entry.on_all_rows), entry.folds, entry.rules.pins.size(),
                                           std::exchange(main_size, {}));
      const evaluate::Predictions own = evaluator.pooled(entry.folds, selection.measured_size());
      if (verification.selections.empty()) main = own;
      selection.method = entry.method;
      selection.search.rulings.clear();  // the outcome has those that are shown
      selection.over_everything = evaluator.excess(own, everything);
      selection.over_main = evaluator.excess(own, main);
      if (entry.purpose == Purpose::Unconstrained) {
        verification.unconstrained = std::move(selection);
      } else {
        verification.selections.push_back(std::move(selection));
      }
    }
    return verification;
  }

 private:
  /// What a model of the main selection's features says of rows that it learned from.
  std::vector<double> fitted_predictions(const Rows& rows) const {
    const Source& source = problem_.source;
    const Entry& main = entries_.front();
    // Components blend all the features, and a choice of none was made among them all.
    const Features chosen = main.on_all_rows.chosen();
    const bool uses_all = main.method == Method::Components || chosen.empty();
    const Names names = names_of(uses_all ? main.rules.allowed(source.features.size()) : chosen, source.features);
    const Material material = cut_material({source.table, names, source.target, source.study},
                                           {problem_.thinning.thinned(problem_.rows), rows});
    Judge judge(material, progress_.silent());
    const Features all = all_features(names.size());
    std::vector<double> predicted = (uses_all ? judge.of_everything(judge_, all) : judge.trial(judge_, all)).predicted;
    problem_.thinning.restore(predicted);
    return predicted;
  }

  const Problem& problem_;
  Progress progress_;
  std::vector<Entry> entries_;
  StepCounter steps_;
  JudgeKind judge_ = JudgeKind::Linear;
  std::vector<JudgeKind> fold_judges_;
  std::vector<std::vector<double>> everything_;  ///< each fold's predictions from all the features
};

}  // namespace

Verification select_and_verify(const Problem& problem, const Describer& describe, const Progress& progress) {
  const Source& source = problem.source;
  const study::SplitPlan plan = source.study.split_plan(
      source.study.description.tests_forwards() ? study::Scheme::Time : study::Scheme::Folds, source.target->strata());
  const std::vector<study::Split> splits = study::make_splits(problem.rows, plan);
  NestedSelection nested(problem, splits.size(), progress);
  // A selection makes its own predictions, at every size, and the contest counts its own steps.
  study::for_each_split(
      splits.size(), [&](std::size_t fold, const Progress&) { nested.select_in_fold(fold, splits[fold]); },
      {.beside = [&](const Progress&) { nested.select_on_all_rows(describe); }}, progress.silent());
  Verification verification = std::move(nested).mark(FoldEvaluator(source, splits));
  verification.splits = study::describe_splits(plan, splits);
  return verification;
}

}  // namespace assay::selection
