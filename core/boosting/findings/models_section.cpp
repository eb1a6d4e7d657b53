#include <algorithm>
#include <cmath>

#include "core/boosting/findings/leaderboard.h"
#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/settings.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

/// What a simpler model loses, by the metric that is quoted first.
std::string cost_in_words(const evaluate::Metrics& simple, const evaluate::Metrics& other, bool is_really_behind,
                          const std::string& other_name) {
  const evaluate::MetricDescription& metric = evaluate::describe(simple.front().metric);
  return fmt::format("{} in {}, against {} for {}: {}", value_in_words(simple.front().estimate, metric.style),
                     metric.label, value_in_words(evaluate::estimate_of(other, metric.metric), metric.style),
                     other_name, is_really_behind ? "a real loss" : "a gap that may be luck");
}

void add_segments(Section& section, const ViewModel& view_model) {
  const Segments& found = *view_model.outcome.segments;
  const bool binary = view_model.outcome.task == evaluate::Task::Binary;
  const Heading outcome{
      binary ? "Actually " + in_quotes(view_model.class_name()) : "Average " + view_model.outcome.target,
      view_model.prediction_style()};
  BarPlot plot{.value = {outcome.title, outcome.style}, .series = {{.name = outcome.title}}};
  Listing listing{
      .title = "The rules",
      .how_to_read = "Every row meets one rule. Brackets hold 95% intervals.",
      .headings = {{"Rule"}, {"Rows", NumberStyle::Count}, {"Share of rows", NumberStyle::Percent}, outcome},
      .size_column = 1};
  for (const Segment& segment : found.segments) {
    plot.categories.push_back(segment.rule.words);
    add_bar(plot.series[0], segment.outcome);
    listing.rows.push_back({segment.rule.words, std::round(segment.share * view_model.outcome.fitted_rows),
                            segment.share, segment.outcome});
  }
  section.paragraphs.push_back(
      fmt::format("On the rows kept to test them, {} give {}.", counted(found.segments.size(), "rule"),
                  cost_in_words(found.metrics, found.model_metrics, found.shortfall.low > 0, "the model")));
  section.figures.push_back(
      {.id = "segments",
       .title = "Segments, by simple rules",
       .how_to_read = "The rules were measured on other rows than those that they were made from.",
       .plot = std::move(plot),
       .width = FigureWidth::Full,
       .leads_to_rows = true});
  section.listings.push_back(std::move(listing));
}

Listing coefficients_listing(const Outcome& outcome) {
  const Coefficients& found = *outcome.coefficients;
  const bool binary = outcome.task == evaluate::Task::Binary;
  Listing listing{
      .title = "Coefficients of the linear model",
      .how_to_read = fmt::format(
          "What each change goes with while the other features stay as they are{}. From an ordinary regression on "
          "{}{}, "
          "without the shrinkage that boosting adds. What the lines above it already fix is left out.",
          binary ? ": an odds ratio of 2 doubles the odds, and 1 changes nothing" : "", counted(found.rows, "row"),
          found.features < outcome.features() ? " and the leading " + counted(found.features, "feature") : ""),
      .headings = {{"Feature"}, {"Change"}, {"Coefficient", NumberStyle::Signed}}};
  if (binary) listing.headings.insert(listing.headings.begin() + 2, {"Odds ratio"});
  for (const auto& [feature, change, effect] : found.terms) {
    std::vector<Cell>& row = listing.rows.emplace_back(std::vector<Cell>{feature, change});
    if (binary) row.emplace_back(Estimate{std::exp(effect.value), std::exp(effect.low), std::exp(effect.high)});
    row.emplace_back(effect);
  }
  return listing;
}

void add_variants(Section& section, const Outcome& outcome) {
  const Leaderboard board = variants_leaderboard(outcome);
  section.figures = board.figures();
  section.listings = {board.listing()};
  section.paragraphs = {board.verdict()};
  for (const Standing& standing : board.standings) {
    if (standing.learners == std::vector{learn::BaseLearner::Linear} && &standing != &board.standings.front()) {
      section.paragraphs.push_back(
          fmt::format("The linear model has {}.",
                      cost_in_words(standing.metrics, board.standings.front().metrics, standing.shortfall.low > 0,
                                    in_quotes(board.standings.front().name))));
    }
    if (standing.learners.empty() || standing.is_shown) continue;
    Names keys;
    for (const learn::BaseLearner learner : standing.learners) keys.push_back(learner_choice(learner).key);
    section.figures.front().actions.push_back({.label = "Use " + standing.name,
                                               .help = "Fits the model again with these learners.",
                                               .kind = ActionKind::Rerun,
                                               .changes = {{"learners", keys}, {"tune", Value()}}});
  }
}

std::vector<Action> model_actions(const Outcome& outcome) {
  std::vector<Action> actions;
  constexpr double tuning_trials = 12;
  if (outcome.evaluation && outcome.evaluation->leaderboard.empty()) {
    actions.push_back({.label = "Compare variants",
                       .help = "Tests trees, a linear model and curves on the same rows, and gives the linear "
                               "model's coefficients.",
                       .kind = ActionKind::Rerun,
                       .changes = {{"compare", true}}});
  }
  if (outcome.evaluation) {
    actions.push_back({.label = "Compare my models",
                       .help = "Sets this model beside others of the same target in this project, on the same rows.",
                       .kind = ActionKind::Start,
                       .target = "compare"});
  }
  if (outcome.history.trials.empty()) {
    actions.push_back({.label = "Tune",
                       .help = fmt::format("Tries {} combinations of settings, which takes about as many times "
                                           "as long. “Tuning trials” sets their number.",
                                           tuning_trials),
                       .kind = ActionKind::Rerun,
                       .changes = {{"tune", tuning_trials}}});
  }
  return actions;
}

Figure precision_recall_figure(const ViewModel& view_model) {
  const DecisionCurve& curve = view_model.class_quality().curve;
  Series model{.name = "Model"};
  trace_curve(curve, [&](double /*threshold*/, const Confusion& here) {
    add_point(model, here.true_positives / here.positives(), here.true_positives / here.flagged());
  });
  const double base = curve.positives.back() / curve.total();
  return {.id = "precision-recall",
          .title = "Precision against recall",
          .how_to_read =
              fmt::format("The more of the {} rows you want to find, the more false alarms come with them. The average "
                          "precision is {}.",
                          in_quotes(view_model.class_name()),
                          in_words(view_model.evaluation().average_precision(view_model.output), NumberStyle::Percent)),
          .plot = XyPlot{.x = share_axis("Found (recall)"),
                         .y = share_axis("Hit rate (precision)"),
                         .series = {model, reference_line("Guessing", {0, 1}, {base, base})}}};
}

}  // namespace

Section models_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Section section{.title = "Models"};
  if (outcome.evaluation && !outcome.evaluation->leaderboard.empty()) add_variants(section, outcome);
  const std::vector<Action> actions = model_actions(outcome);
  if (!actions.empty()) section.actions = {actions.front()};
  if (outcome.coefficients) section.listings.push_back(coefficients_listing(outcome));
  if (outcome.segments) add_segments(section, view_model);
  if (outcome.evaluation && evaluate::has_classes(outcome.task)) {
    append(section.figures, {roc_figure(view_model), precision_recall_figure(view_model)});
  }
  if (outcome.evaluation && outcome.task == evaluate::Task::Binary) {
    evaluate::Metrics metrics = outcome.evaluation->metrics;
    // Accuracy goes by the cut-off, and stands with it.
    std::erase_if(metrics, [](const evaluate::Measurement& each) { return each.metric == evaluate::Metric::Accuracy; });
    section.listings.push_back(evaluate::metrics_listing(metrics, outcome.evaluation->baseline));
  }
  if (!section.paragraphs.empty()) section.paragraphs = {joined(section.paragraphs, " ")};
  add_fitting(section, outcome);
  // The other buttons would stand below all the plots.
  Figure& first_free = section.figures[section.figures.front().actions.empty() ? 0 : 1];
  if (!actions.empty()) first_free.actions.assign(actions.begin() + 1, actions.end());
  return section;
}

}  // namespace assay::boosting
