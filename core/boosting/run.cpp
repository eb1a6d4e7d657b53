#include "core/boosting/run.h"

#include "core/analysis/row_ids.h"
#include "core/boosting/judging/evaluation.h"
#include "core/boosting/judging/segments.h"
#include "core/boosting/judging/weak_spots.h"
#include "core/boosting/models/coefficients.h"
#include "core/boosting/models/explanation.h"
#include "core/boosting/models/learner.h"
#include "core/boosting/models/ranges.h"
#include "core/boosting/models/training.h"

namespace assay::boosting {
namespace {

/// Returns its predictions of the tested rows.
std::vector<double> fit_final_model(const Problem& problem, const Variant& variant, const Names& names,
                                    Outcome& outcome, const Progress& progress) {
  const Rows& rows = problem.target.rows;
  const learn::Features features(problem.table, names, rows, progress.silent());
  auto [fit, trials] = train(problem, variant, features, rows, progress);
  outcome.model = learn::make_model(features, std::move(fit.ensemble), rows);
  outcome.history = {.training_curve = std::move(fit.training_curve),
                     .held_out_curve = std::move(fit.held_out_curve),
                     .winners = std::move(fit.winners),
                     .rounds = static_cast<std::uint32_t>(fit.rounds),
                     .gain_shares = std::move(fit.importance),
                     .trials = std::move(trials)};
  return outcome.model.predict(features, study::tested_rows(problem.splits), progress.silent());
}

TestModels keep_test_models(std::vector<learn::Model> models, const Problem& problem, const Rows& tested) {
  constexpr std::size_t most_numbers = 1'500'000;
  std::size_t numbers = 0;
  for (const learn::Model& model : models) {
    for (const learn::Input& input : model.encoding.inputs) numbers += input.bins();
    for (const learn::SourceColumn& column : model.encoding.columns) numbers += column.levels.size();
    for (const learn::Output& output : model.ensemble.outputs) {
      for (const learn::Tree& tree : output.trees) numbers += tree.size();
    }
  }
  if (numbers > most_numbers) return {};
  TestModels kept{std::move(models), std::vector<std::uint8_t>(tested.size())};
  for (std::size_t split = 0; split < problem.splits.size(); ++split) {
    auto place = tested.begin();
    for (const Row row : problem.splits[split].test) {
      place = std::find(place, tested.end(), row);
      kept.of_row[static_cast<std::size_t>(place - tested.begin())] = static_cast<std::uint8_t>(split);
    }
  }
  return kept;
}

/// What the misses on the tested rows tell about the model.
void study_misses(const Problem& problem, Outcome& outcome, const Progress& progress) {
  const int seed = problem.settings.seed;
  outcome.weak_spots = find_weak_spots(outcome, problem.table, seed, progress);
  outcome.worst_rows = find_worst_rows(*outcome.evaluation);
  if (outcome.task == evaluate::Task::Regression) outcome.ranges = fit_ranges(outcome, problem.table, seed, progress);
  if (outcome.predicts_one_mean() && outcome.evaluation->beats_guessing) {
    outcome.segments = find_segments(outcome, problem, progress);
  }
}

void add_coefficients(const Problem& problem, Outcome& outcome, const Progress& progress) {
  const Settings& settings = problem.settings;
  const bool is_linear = settings.learners == std::vector{learn::BaseLearner::Linear};
  if (!outcome.predicts_one_mean() || !(is_linear || settings.compare)) return;
  Names features;
  for (const std::size_t feature : outcome.features_by_gain()) features.push_back(outcome.feature(feature));
  outcome.coefficients = fit_coefficients(problem, features, progress);
}

void describe_method(const Problem& problem, Outcome& outcome) {
  const Settings& settings = problem.settings;
  Names learners;
  for (const learn::BaseLearner learner : settings.learners) learners.push_back(learner_choice(learner).label);
  outcome.method = {fmt::format(
      "The model is {} of gradient boosting with the {} loss, on {} and {}. Its learners: {}.",
      counted(outcome.history.rounds, "round"), loss_name(outcome.loss()), counted(outcome.fitted_rows, "row"),
      counted(outcome.features(), "feature"), list_in_words(learners))};
  append(outcome.method, problem.method);
  if (outcome.evaluation) {
    outcome.method.push_back(fmt::format(
        "Every measure of quality comes from those predictions; the tested rows had no part in choosing learners, "
        "rounds or settings. Intervals are 95%, and show the luck of which {} were tested. Standard errors are "
        "multiplied by {}, for how much the model depends on its rows.",
        problem.queries                                  ? "lists"
        : outcome.study.tests_forwards()                 ? "periods"
        : outcome.evaluation->predictions.groups.empty() ? "rows"
                                                         : "groups of related rows",
        in_words(outcome.evaluation->inflation)));
  }
  if (settings.tune) {
    outcome.method.push_back(fmt::format("The model was tuned over {} on inner folds of its training rows{}.",
                                         counted(static_cast<std::size_t>(*settings.tune), "trial"),
                                         outcome.evaluation ? ", and afresh for each test" : ""));
  }
  if (!settings.weight.empty()) {
    outcome.method.push_back(
        fmt::format("Rows are weighted by {} in the fit{}.", in_quotes(settings.weight),
                    problem.queries ? "; in NDCG every list counts equally" : " and in every measure"));
  }
  if (outcome.ranges) {
    outcome.method.emplace_back(
        "A prediction's range holds nine actual values in ten. It comes from the misses on the tested rows, scaled by "
        "a second model of how large they tend to be.");
  }
  if (outcome.explanation) {
    outcome.method.push_back(fmt::format(
        "Contributions are the final model's Shapley values on {}: exact for trees and linear parts, and a seeded "
        "estimate for SVR.",
        counted(outcome.explanation->rows.size(), "row")));
  }
}

}  // namespace

Outcome run(const Table& table, const Settings& settings, const Progress& progress) {
  progress.report(0, "Checking the columns");
  Problem problem = pose_problem(table, settings, progress);
  const std::vector<Variant> variants = variants_of(settings);
  const Names final_features = settings.selector->final_features(problem.study.screening.features);
  if (std::string note = settings.selector->note(); !note.empty()) {
    problem.notes.push_back(std::move(note));
  }
  Outcome outcome{.settings = settings_schema().write(settings),
                  .target = problem.target.name,
                  .task = problem.target.task,
                  .classes = problem.target.classes,
                  .quantile = settings.quantile,
                  .group = problem.queries ? problem.queries->name() : "",
                  .weight = settings.weight,
                  .fitted_rows = static_cast<std::uint32_t>(problem.target.rows.size()),
                  .screening = problem.study.screening,
                  .study = problem.study.description,
                  .included = settings.include,
                  .notes = problem.notes};

  // How far the progress bar has come after each stage.
  constexpr double fitted_at = 0.92;
  constexpr double measured_at = 0.94;

  std::vector<double> fitted;
  study::Schedule schedule = schedule_for(problem, "Fitting model");
  schedule.beside = [&](const Progress& own) {
    fitted = fit_final_model(problem, variants.front(), final_features, outcome, own);
  };
  auto tests = study::cross_fit(learner_of(problem, variants), problem.splits,
                                {.schedule = schedule, .keeps_models = true}, progress.part(0, fitted_at));
  if (const Column* ids = id_column(table);
      ids && !contains(final_features, ids->name()) && ids->name() != outcome.target)
    outcome.id = ids->name();
  if (outcome.task == evaluate::Task::Regression) outcome.cap = find_cap(problem.target.values, problem.target.rows);
  if (!problem.splits.empty()) {
    progress.report(fitted_at, "Measuring");
    std::vector<SplitPredictions> predicted;
    for (auto& variant : tests) predicted.push_back(std::move(variant.tested));
    outcome.evaluation = evaluate_variants(problem, variants, predicted, fitted, progress);
    outcome.test_models = keep_test_models(std::move(tests.front().models), problem, outcome.evaluation->rows);
    if (outcome.task != evaluate::Task::Ranking) study_misses(problem, outcome, progress.silent());
  }
  add_coefficients(problem, outcome, progress.silent());
  if (settings.explain != Explain::None) {
    progress.report(measured_at, "Explaining");
    outcome.explanation =
        explain_sample(outcome.model, table, problem.target.rows, problem.goal.weights, settings.seed, progress);
  }
  describe_method(problem, outcome);
  return outcome;
}

}  // namespace assay::boosting
