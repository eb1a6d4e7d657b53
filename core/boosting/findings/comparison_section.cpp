#include "core/boosting/findings/sections.h"
#include "core/boosting/settings.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

bool is_really_behind(const Standing& standing) { return standing.shortfall.low > 0; }

Listing leaderboard_listing(const Evaluation& evaluation) {
  const evaluate::Metric judged = evaluation.judging_metric;
  // Beside the judging metric stands a more familiar one, if the task has another: AUC, accuracy or R².
  const evaluate::Metrics& metrics = evaluation.metrics;
  const evaluate::Measurement& quoted = metrics.front().metric == judged ? metrics.back() : metrics.front();
  Listing listing{.title = "Leaderboard",
                  .how_to_read =
                      "All were tested on the same rows, so a gap can be real even where the intervals of the "
                      "scores overlap. The gaps' intervals allow for the number of variants.",
                  .headings = {{"Variant"}, {evaluate::describe(judged).label}, {"Behind the best by"}, {"The gap"}}};
  if (quoted.metric != judged) {
    listing.headings.insert(listing.headings.begin() + 1,
                            {evaluate::describe(quoted.metric).label, evaluate::describe(quoted.metric).style});
  }
  for (const Standing& standing : evaluation.leaderboard) {
    const std::string gap = listing.rows.empty() ? "" : is_really_behind(standing) ? "is real" : "may be luck";
    std::vector<Cell> row{standing.name, evaluate::estimate_of(standing.metrics, judged), standing.shortfall, gap};
    if (quoted.metric != judged) row.emplace(row.begin() + 1, evaluate::estimate_of(standing.metrics, quoted.metric));
    listing.rows.push_back(std::move(row));
  }
  return listing;
}

std::vector<Figure> leaderboard_figures(const Evaluation& evaluation) {
  const evaluate::MetricDescription& metric = evaluate::describe(evaluation.judging_metric);
  BarPlot scores{
      .value = {fmt::format("{} ({} is better)", metric.label, metric.higher_is_better ? "higher" : "lower")},
      .series = {{.name = metric.label}}};
  BarPlot gaps{.value = {"Gap in " + metric.label}, .series = {{.name = "Behind by"}}};
  for (const Standing& standing : evaluation.leaderboard) {
    const bool is_baseline = standing.learners.empty();
    if (!scores.categories.empty() && !is_baseline) {
      gaps.categories.push_back(standing.name);
      add_bar(gaps.series[0], standing.shortfall);
    }
    scores.categories.push_back(standing.name);
    add_bar(scores.series[0], evaluate::estimate_of(standing.metrics, evaluation.judging_metric));
    scores.series[0].inks.push_back(is_baseline ? neutral_ink : 0);
  }
  return {{.id = "variants",
           .title = "Variants on the same unseen rows",
           .how_to_read = "The best is at the top. Whiskers are 95% intervals.",
           .plot = std::move(scores)},
          {.id = "variant-gaps",
           .title = "How far behind " + evaluation.leaderboard.front().name,
           .how_to_read = "A gap is real if its whisker stays clear of zero.",
           .plot = std::move(gaps)}};
}

}  // namespace

std::string comparison_verdict(const Evaluation& evaluation) {
  Names behind;
  Names level;
  for (const Standing& standing : std::span(evaluation.leaderboard).subspan(1)) {
    (is_really_behind(standing) ? behind : level).push_back(standing.name);
  }
  const Standing& best = evaluation.leaderboard.front();
  if (best.learners.empty()) return "No variant did better than the no-skill baseline.";
  if (behind.empty()) {
    return fmt::format("Of the variants, {} came first, but none of the differences is larger than luck would give.",
                       best.name);
  }
  if (level.empty()) {
    return fmt::format("Of the variants, {} came first, and its lead over every other is real.", best.name);
  }
  return fmt::format("Of the variants, {} came first. Its lead over {} may be luck; its lead over {} is real.",
                     best.name, list_in_words(level), list_in_words(behind));
}

Section comparison_section(const ViewModel& view_model) {
  const Evaluation& evaluation = view_model.evaluation();
  Section section{
      .title = "Compare", .figures = leaderboard_figures(evaluation), .listings = {leaderboard_listing(evaluation)}};
  for (const Standing& standing : evaluation.leaderboard) {
    if (standing.learners.empty()) continue;
    if (standing.is_shown) {
      section.paragraphs.push_back(
          fmt::format("The headline and the other tabs describe {}.", in_quotes(standing.name)));
      continue;
    }
    Names keys;
    for (const learn::BaseLearner learner : standing.learners) keys.push_back(learner_choice(learner).key);
    section.actions.push_back({.label = "Use " + standing.name,
                               .help = "Fits the model again with these learners.",
                               .kind = ActionKind::Rerun,
                               .changes = {{"learners", keys}, {"compare", false}, {"tune", Value()}}});
  }
  return section;
}

}  // namespace assay::boosting
