#include <algorithm>

#include "core/base/text.h"
#include "core/boosting/findings/leaderboard.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/settings.h"
#include "core/evaluate/chance.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

using evaluate::Metric;
using evaluate::Task;

/// Most rows of such an amount are zero, so the size of a miss says little about a model's use.
bool leads_with_top_tenth(const Outcome& outcome) {
  return outcome.loss() == learn::Loss::Tweedie && !is_blank(outcome.evaluation->residuals.top_tenth_share.value);
}

std::string quality_in_words(const Outcome& outcome) {
  const Evaluation& evaluation = *outcome.evaluation;
  const auto own = [&](Metric metric) {
    return in_words(evaluate::estimate_of(evaluation.metrics, metric), evaluate::describe(metric).style);
  };
  const auto baseline = [&](Metric metric) {
    return value_in_words(evaluate::estimate_of(evaluation.baseline, metric), evaluate::describe(metric).style);
  };
  if (outcome.task == Task::Binary) return fmt::format("an AUC of {}, where guessing gives 0.5", own(Metric::Auc));
  if (outcome.task == Task::Multiclass) {
    return fmt::format("an accuracy of {}, where guessing the commonest class gives {}", own(Metric::Accuracy),
                       baseline(Metric::Accuracy));
  }
  if (outcome.task == Task::Ranking) {
    return fmt::format("an NDCG at {} of {}, where the file's own order gives {}", evaluation.ranking.model.size(),
                       own(Metric::Ndcg), in_words(evaluation.ranking.file_order.back()));
  }
  if (outcome.loss() == learn::Loss::Quantile) {
    return fmt::format("{} of actual values at or below the prediction, for a goal of {}",
                       in_words(evaluation.residuals.share_below, NumberStyle::Percent),
                       in_words(outcome.quantile, NumberStyle::Percent));
  }
  if (leads_with_top_tenth(outcome)) {
    return fmt::format("{} of all {} in the tenth of rows that it puts highest, where guessing finds 10%",
                       in_words(evaluation.residuals.top_tenth_share, NumberStyle::Percent), in_quotes(outcome.target));
  }
  // A model of the mean of a skewed number can be useful, and still miss by more than the median does.
  if (evaluation.judging_metric == Metric::Rmse && evaluate::estimate_of(evaluation.metrics, Metric::Mae).value >=
                                                       evaluate::estimate_of(evaluation.baseline, Metric::Mae).value) {
    return fmt::format("a root mean squared error of {}, where guessing the average gives {}", own(Metric::Rmse),
                       baseline(Metric::Rmse));
  }
  return fmt::format("an average miss of {}, where guessing misses by {}", own(Metric::Mae), baseline(Metric::Mae));
}

std::string headline_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  std::string what = in_quotes(outcome.target);
  if (outcome.task == Task::Binary) what = fmt::format("whether {} is {}", what, in_quotes(outcome.classes[1]));
  if (!outcome.evaluation) {
    return fmt::format("A model of {} was fitted on {}. It was not tested, so its quality is unknown.", what,
                       counted(outcome.fitted_rows, "row"));
  }
  if (outcome.task == Task::Binary && is_blank(outcome.evaluation->classes[0].auc.value)) {
    return fmt::format(
        "The tested rows all have one value of {}, so they cannot show how well the model tells the two apart.",
        in_quotes(outcome.target));
  }
  const std::string_view opening = outcome.study.tests_forwards() ? "On later rows, the" : "The";
  if (outcome.task == Task::Regression && outcome.evaluation->gain.high < 0) {
    return fmt::format("{} model is worse than guessing {}: it has {}.", opening, what, quality_in_words(outcome));
  }
  if (!outcome.evaluation->beats_guessing) {
    return fmt::format("{} model is not clearly better than guessing {}: it has {}.", opening, what,
                       quality_in_words(outcome));
  }
  if (outcome.task == Task::Binary) {
    std::string decision = decision_in_words(view_model);
    if (!outcome.study.tests_forwards()) return decision;
    return "On later rows, " + ascii_lower(decision.substr(0, 1)) + decision.substr(1);
  }
  if (leads_with_top_tenth(outcome)) return fmt::format("{} model finds {}.", opening, quality_in_words(outcome));
  return fmt::format("{} model {} {} with {}.", opening, outcome.task == Task::Ranking ? "orders rows by" : "predicts",
                     what, quality_in_words(outcome));
}

std::string reliance_in_words(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const std::vector<std::size_t> order = view_model.features_by_importance();
  Names leaders;
  for (const std::size_t feature : order) {
    if (leaders.size() < 3 && view_model.importance(feature) > view_model.importance(order[0]) / 10) {
      leaders.push_back(outcome.feature(feature));
    }
  }
  if (leaders.empty()) return "It found no use for any feature.";
  return fmt::format("It relies most on {}.", quoted_list(leaders));
}

std::string tested_in_words(const Outcome& outcome) {
  const Evaluation& evaluation = *outcome.evaluation;
  if (outcome.task == Task::Ranking) {
    return counted(study::count_groups(evaluation.predictions.groups), "list") + " that it had not seen";
  }
  return study::tested_rows_in_words(outcome.study, evaluation.rows.size());
}

Names summary_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  if (!outcome.evaluation) return {reliance_in_words(view_model)};
  const Evaluation& evaluation = view_model.evaluation();
  Names summary{fmt::format("That is measured on {}. {}", tested_in_words(outcome),
                            evaluation.beats_guessing
                                ? reliance_in_words(view_model)
                                : "Luck alone can give such a result, so what the model relies on may mean nothing.")};
  if (!evaluation.leaderboard.empty()) summary.push_back(variants_leaderboard(outcome).verdict());
  return summary;
}

/// A column that is recorded after the outcome need not make a model perfect, but it does tend to lead by far.
std::optional<Premise> dominance_premise(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  if (!outcome.evaluation || !outcome.evaluation->beats_guessing || outcome.features() < 2) return std::nullopt;
  const std::vector<std::size_t> order = view_model.features_by_importance();
  double total = 0;
  for (const std::size_t feature : order) total += view_model.importance(feature);
  const double first = view_model.importance(order[0]);
  const std::string& name = outcome.feature(order[0]);
  if (first <= total / 3 || first <= 2 * view_model.importance(order[1]) || contains(outcome.included, name)) {
    return std::nullopt;
  }
  auto ignored = value_of<Names>(outcome.settings, "ignore");
  ignored.push_back(name);
  const Action leave_out{.label = "Leave out " + in_quotes(name),
                         .help = "Right if it is recorded after the outcome, or worked out from it.",
                         .kind = ActionKind::Rerun,
                         .changes = {{"ignore", ignored}}};
  return Premise{fmt::format("{} counts for far more than any other column. Is it known beforehand?", in_quotes(name)),
                 {leave_out}};
}

std::vector<KeyFigure> key_figures_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  if (!outcome.evaluation) {
    return {{"Rows",
             {static_cast<double>(outcome.fitted_rows)},
             NumberStyle::Count,
             "The rows that the model learned from."},
            {"Features", {static_cast<double>(outcome.features())}, NumberStyle::Count, "The columns that it may use."},
            {"Rounds",
             {static_cast<double>(outcome.history.rounds)},
             NumberStyle::Count,
             "The steps of boosting that it keeps."}};
  }
  const Evaluation& evaluation = *outcome.evaluation;
  std::vector<KeyFigure> figures = evaluate::key_figures(evaluation.metrics);
  for (std::size_t i = 0; i < figures.size(); ++i) figures[i] = plain_figure(evaluation.metrics[i]);
  if (outcome.task == Task::Binary) {
    figures.resize(1);
    const std::vector<KeyFigure> of_decision = decision_figures(view_model);
    figures.insert(figures.begin(), of_decision.begin(), of_decision.end());
  }
  if (leads_with_top_tenth(outcome)) {
    figures.front() = {"Found in the top 10%", evaluation.residuals.top_tenth_share, NumberStyle::Percent,
                       "The share of the total that is in the tenth of rows predicted highest. Guessing finds 10%."};
  }
  if (outcome.task == Task::Ranking) {
    figures.front().label = fmt::format("NDCG at {}", evaluation.ranking.model.size());
    figures.push_back({"Gain over the file's order", evaluation.ranking.gain_over_file, NumberStyle::Signed,
                       "The model's NDCG minus that of the rows as they stand in the table."});
    figures.push_back({"Gain over random order", evaluation.gain, NumberStyle::Signed,
                       "The model's NDCG minus that of shuffled rows."});
  }
  return figures;
}

}  // namespace

KeyFigure plain_figure(const evaluate::Measurement& measured) {
  const evaluate::MetricDescription& description = evaluate::describe(measured.metric);
  KeyFigure figure{description.label, measured.estimate, description.style, description.help};
  const auto call_it = [&](const char* label, NumberStyle style) {
    figure.help = figure.label + ". " + figure.help;
    figure.label = label;
    figure.style = style;
  };
  if (measured.metric == Metric::Mae) call_it("Average miss", NumberStyle::Plain);
  if (measured.metric == Metric::Rmse) call_it("Miss, large ones counting extra", NumberStyle::Plain);
  if (measured.metric == Metric::RSquared) call_it("Variation explained", NumberStyle::Percent);
  if (measured.metric == Metric::Auc) call_it("Told apart", NumberStyle::Percent);
  return figure;
}

void add_answer(const ViewModel& view_model, Findings& findings) {
  const Outcome& outcome = view_model.outcome;
  findings.headline = headline_of(view_model);
  findings.summary = summary_of(view_model);
  const std::vector<learn::BaseLearner> learners = settings_schema().read(outcome.settings).learners;
  if (!std::ranges::is_permutation(learners, Settings().learners)) {
    findings.headline += fmt::format(" This model uses only {}.", in_quotes(learners_in_words(learners)));
  }
  if (outcome.cap) {
    findings.summary.push_back(fmt::format(
        "{} seems to be capped: {} of the rows have exactly {}, and may really have more.", in_quotes(outcome.target),
        in_words(outcome.cap->share, NumberStyle::Percent), in_words(outcome.cap->value)));
  }
  findings.study = study::prediction_premises(outcome.study, outcome.screening, outcome.target, outcome.included);
  const auto leader = std::ranges::max_element(outcome.history.gain_shares);
  if (outcome.evaluation && evaluate::is_nearly_perfect(outcome.evaluation->metrics) && *leader > 0.6 &&
      outcome.features() > 1) {
    study::name_suspect(outcome.feature(static_cast<std::size_t>(leader - outcome.history.gain_shares.begin())),
                        value_of<Names>(outcome.settings, "ignore"), findings);
  } else if (std::optional<Premise> dominance = dominance_premise(view_model)) {
    findings.study.push_back(std::move(*dominance));
  }
  findings.key_figures = key_figures_of(view_model);
}

}  // namespace assay::boosting
