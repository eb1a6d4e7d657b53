#include "core/boosting/exports.h"

#include <algorithm>
#include <numeric>

#include "core/analysis/exporting.h"
#include "core/base/stored_checks.h"
#include "core/boosting/deciding/policy.h"
#include "core/boosting/deciding/reasons.h"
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

/// Predictions for every row of the training table, each from a model that had not seen it wherever there is one.
class TrainingScores {
 public:
  TrainingScores(const Outcome& outcome, study::SelectorPointer selector, const Table& table, const Progress& progress)
      : outcome_(outcome),
        selector_(std::move(selector)),
        table_(table),
        predicted_(table.rows() * outcome.outputs()),
        sources_(table.rows(), SetAside) {
    const Rows tested = outcome.evaluation ? outcome.evaluation->rows : Rows();
    if (outcome.evaluation) place(tested, outcome.evaluation->predictions.predicted, OutOfSample);
    models_ = outcome.test_models.models;
    rows_of_model_.resize(models_.size());
    for (std::size_t i = 0; i < outcome.test_models.of_row.size(); ++i) {
      rows_of_model_[outcome.test_models.of_row[i]].push_back(tested[i]);
    }
    if (tested.size() < outcome.fitted_rows) cross_fit(tested, progress);

    Rows others = all_rows(table.rows());
    std::erase_if(others, [&](Row row) { return sources_[row] == OutOfSample; });
    if (!others.empty()) {
      const learn::Features features(outcome.model.encoding, table, progress.silent());
      place(others, outcome.model.predict(features, others, progress.silent()), SetAside);
    }
    if (outcome.test_models.models.empty()) append(others, tested);
    models_.push_back(outcome.model);
    rows_of_model_.push_back(std::move(others));
  }

  Table beside_the_rows() const {
    std::vector<Column> added = prediction_columns(outcome_, predicted_);
    added.push_back(coded_column("prediction_is", sources_, {"out of sample", "for a row set aside"}));
    return with_added(table_, added);
  }

  Table ranked_list(const View& view, const Progress& progress) const {
    const std::size_t output = chosen_output(outcome_, view);
    const Table scores(prediction_columns(outcome_, predicted_));
    std::vector<Column> added = apply_policy(outcome_, scores, view).columns.columns();
    append(added, scores.columns());
    append(added, range_columns(outcome_, table_, predicted_, progress.silent()));
    append(added, reason_columns(reasons(output, progress)));
    added.push_back(table_.column(outcome_.target));

    std::vector<double> numbers(table_.rows());
    std::iota(numbers.begin(), numbers.end(), 1.0);
    const Column ids = outcome_.id.empty() ? Column::of_numbers("row", std::move(numbers)) : table_.column(outcome_.id);
    return with_added(Table({ids}), added).take(ranked_rows(scores.column(score_name(outcome_, output)).numbers()));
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
    auto fits = study::cross_fit(
        learner_of(problem, {variants_of(settings).front()}), problem.splits,
        {.schedule = schedule_for(problem, "Scoring out of sample, part"), .keeps_models = true}, progress);
    for (std::size_t i = 0; i < problem.splits.size(); ++i) {
      place(problem.splits[i].test, fits[0].tested[i], OutOfSample);
      models_.push_back(std::move(fits[0].models[i]));
      rows_of_model_.push_back(problem.splits[i].test);
    }
  }

  Reasons reasons(std::size_t output, const Progress& progress) const {
    Reasons all;
    all.fill(Names(table_.rows()));
    const auto share = [&](std::size_t done) {
      return static_cast<double>(done) / static_cast<double>(models_.size());
    };
    for (std::size_t model = 0; model < models_.size(); ++model) {
      const Rows& rows = rows_of_model_[model];
      Reasons own =
          reasons_of(models_[model], table_, table_.take(rows), output, progress.part(share(model), share(model + 1)));
      for (std::size_t reason = 0; reason < all.size(); ++reason) {
        for (std::size_t i = 0; i < rows.size(); ++i) all[reason][rows[i]] = std::move(own[reason][i]);
      }
    }
    return all;
  }

  const Outcome& outcome_;
  study::SelectorPointer selector_;
  const Table& table_;
  std::vector<double> predicted_;
  std::vector<Code> sources_;
  std::vector<learn::Model> models_;
  std::vector<Rows> rows_of_model_;  ///< the rows that each explains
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
                   const Table& table, const View& view, const Progress& progress) {
  if (what == scores_export) return TrainingScores(outcome, selector, table, progress).beside_the_rows();
  if (what == list_export) {
    return TrainingScores(outcome, selector, table, progress.part(0, 0.5)).ranked_list(view, progress.part(0.5, 1));
  }
  if (what == importance_export) return importance_table(outcome);
  refuse_unknown_export(what);
}

}  // namespace assay::boosting
