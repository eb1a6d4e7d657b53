#include "core/boosting/exports.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/base/stored_checks.h"
#include "core/boosting/models/learner.h"
#include "core/boosting/scoring.h"

namespace assay::boosting {
namespace {

/// The rows that took part but were not tested, in folds, so that each can be predicted by a model blind to it.
void split_untested_rows(Problem& problem, const Rows& tested) {
  constexpr std::size_t many_rows = 100'000;
  study::SplitPlan plan = problem.study.split_plan(study::Scheme::Folds, problem.target.strata());
  plan.groups = problem.study.inner_groups();
  if (problem.target.rows.size() > many_rows) plan.folds = 3;
  problem.splits = study::make_splits(problem.target.rows, plan);
  for (study::Split& split : problem.splits) {
    std::erase_if(split.test, [&](Row row) { return std::ranges::binary_search(tested, row); });
  }
  std::erase_if(problem.splits, [](const study::Split& split) { return split.test.empty(); });
}

/// Predictions for every row of the training table, filled in by parts.
class TrainingScores {
 public:
  TrainingScores(const Outcome& outcome, study::SelectorPointer selector, const Table& table)
      : outcome_(outcome),
        selector_(std::move(selector)),
        table_(table),
        predicted_(table.rows() * outcome.outputs()),
        sources_(table.rows(), SetAside) {}

  Table table(const Progress& progress) && {
    const Rows tested = outcome_.evaluation ? outcome_.evaluation->rows : Rows();
    if (outcome_.evaluation) place(tested, outcome_.evaluation->predictions.predicted, OutOfSample);
    if (tested.size() < outcome_.fitted_rows) cross_fit(tested, progress);
    Rows others = all_rows(table_.rows());
    std::erase_if(others, [&](Row row) { return sources_[row] == OutOfSample; });
    if (!others.empty()) {
      const learn::Features features(outcome_.model.encoding, table_, progress.silent());
      place(others, outcome_.model.predict(features, others, progress), SetAside);
    }
    std::vector<Column> added = prediction_columns(outcome_, predicted_);
    added.push_back(coded_column("prediction_is", std::move(sources_), {"out of sample", "for a row set aside"}));
    return with_added(table_, added);
  }

 private:
  enum Source : Code { OutOfSample, SetAside };

  void place(const Rows& rows, const std::vector<double>& values, Source source) {
    const std::size_t width = outcome_.outputs();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::copy_n(&values[i * width], width, &predicted_[rows[i] * width]);
      sources_[rows[i]] = source;
    }
  }

  void cross_fit(const Rows& tested, const Progress& progress) {
    Settings settings = settings_schema().read(outcome_.settings);
    settings.selector = selector_;
    Problem problem = pose_problem(table_, settings, progress.silent());
    stored::require(problem.target.task == outcome_.task && problem.target.classes == outcome_.classes,
                    "settings of a model");
    problem.study.screening.features =
        selector_->is_repeated() ? outcome_.screening.features : outcome_.model.encoding.names();
    split_untested_rows(problem, tested);
    const auto models = study::cross_fit(learner_of(problem, {variants_of(settings).front()}), problem.splits,
                                         {schedule_for(problem, "Scoring out of sample, part")}, progress);
    for (std::size_t i = 0; i < problem.splits.size(); ++i)
      place(problem.splits[i].test, models[0].tested[i], OutOfSample);
  }

  const Outcome& outcome_;
  study::SelectorPointer selector_;
  const Table& table_;
  std::vector<double> predicted_;
  std::vector<Code> sources_;
};

Table importance_table(const Outcome& outcome) {
  std::vector<Column> columns{Column::of_texts("feature", outcome.model.encoding.names())};
  if (outcome.explanation) {
    for (const auto& [name, member] :
         {std::pair{"importance", &Estimate::value}, {"low", &Estimate::low}, {"high", &Estimate::high}}) {
      std::vector<double> numbers;
      for (const Estimate& estimate : outcome.explanation->importance) numbers.push_back(estimate.*member);
      columns.push_back(Column::of_numbers(name, std::move(numbers)));
    }
  }
  columns.push_back(Column::of_numbers("gain_share", outcome.history.gain_shares));
  return Table(std::move(columns));
}

}  // namespace

Table export_table(const std::string& what, const Outcome& outcome, const study::SelectorPointer& selector,
                   const Table& table, const Progress& progress) {
  if (what == scores_export) return TrainingScores(outcome, selector, table).table(progress);
  if (what == importance_export) return importance_table(outcome);
  refuse_unknown_export(what);
}

}  // namespace assay::boosting
