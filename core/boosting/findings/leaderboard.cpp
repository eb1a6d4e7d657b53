#include "core/boosting/findings/leaderboard.h"

#include <algorithm>

#include "core/analysis/series.h"
#include "core/boosting/settings.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

bool is_really_behind(const Standing& standing) { return standing.shortfall.low > 0; }

}  // namespace

evaluate::Metric Leaderboard::familiar_metric() const {
  const evaluate::Metrics& metrics = standings.front().metrics;
  return (metrics.front().metric == metric ? metrics.back() : metrics.front()).metric;
}

Listing Leaderboard::listing() const {
  const evaluate::Metric judged = metric;
  const evaluate::Metric quoted = familiar_metric();
  Listing made{.title = "Leaderboard",
               .how_to_read =
                   "All were tested on the same rows, so a gap can be real even where the intervals of the "
                   "scores overlap. The gaps' intervals allow for the number of models.",
               .headings = {{"Model"}, {evaluate::describe(judged).label}, {"Behind the best by"}, {"The gap"}}};
  if (quoted != judged) {
    made.headings.insert(made.headings.begin() + 1,
                         {evaluate::describe(quoted).label, evaluate::describe(quoted).style});
  }
  for (const Standing& standing : standings) {
    const std::string gap = made.rows.empty() ? "" : is_really_behind(standing) ? "is real" : "may be luck";
    std::vector<Cell> row{standing.name, evaluate::estimate_of(standing.metrics, judged), standing.shortfall, gap};
    if (quoted != judged) row.emplace(row.begin() + 1, evaluate::estimate_of(standing.metrics, quoted));
    made.rows.push_back(std::move(row));
  }
  return made;
}

std::vector<Figure> Leaderboard::figures() const {
  const evaluate::MetricDescription& description = evaluate::describe(metric);
  BarPlot scores{
      .value = {fmt::format("{} ({} is better)", description.label, description.higher_is_better ? "higher" : "lower")},
      .series = {{.name = description.label}}};
  BarPlot gaps{.value = {"Gap in " + description.label}, .series = {{.name = "Behind by"}}};
  for (const Standing& standing : standings) {
    const bool is_baseline = standing.learners.empty();
    if (!scores.categories.empty() && !is_baseline) {
      gaps.categories.push_back(standing.name);
      add_bar(gaps.series[0], standing.shortfall);
    }
    scores.categories.push_back(standing.name);
    add_bar(scores.series[0], evaluate::estimate_of(standing.metrics, metric));
    scores.series[0].inks.push_back(is_baseline ? neutral_ink : 0);
  }
  return {{.id = "variants",
           .title = "Models on the same unseen rows",
           .how_to_read = "The best is at the top. Whiskers are 95% intervals.",
           .plot = std::move(scores)},
          {.id = "variant-gaps",
           .title = "How far behind " + standings.front().name,
           .how_to_read = "A gap is real if its whisker stays clear of zero.",
           .plot = std::move(gaps)}};
}

std::string Leaderboard::verdict() const {
  Names behind;
  Names level;
  for (const Standing& standing : std::span(standings).subspan(1)) {
    (is_really_behind(standing) ? behind : level).push_back(standing.name);
  }
  const Standing& best = standings.front();
  if (best.learners.empty()) return "No model did better than guessing.";
  if (behind.empty()) {
    return fmt::format("{} came first, but by no more than luck would give.", in_quotes(best.name));
  }
  if (level.empty()) {
    return fmt::format("{} came first, and its lead over every other is real.", in_quotes(best.name));
  }
  return fmt::format("{} came first. Its lead over {} may be luck; its lead over {} is real.", in_quotes(best.name),
                     quoted_list(level), quoted_list(behind));
}

std::string learners_in_words(const std::vector<learn::BaseLearner>& learners) {
  if (std::ranges::is_permutation(learners, Settings().learners)) return "All learners";
  Names labels;
  for (const learn::BaseLearner learner : learners) labels.push_back(learner_choice(learner).label);
  return learners.empty() ? "Guessing" : list_in_words(labels);
}

Leaderboard variants_leaderboard(const Outcome& outcome) {
  Leaderboard board{outcome.evaluation->leaderboard, outcome.evaluation->judging_metric};
  for (Standing& standing : board.standings) {
    const bool is_tuned = standing.is_shown && !outcome.history.trials.empty();
    standing.name = learners_in_words(standing.learners) + (is_tuned ? ", tuned" : "");
  }
  return board;
}

}  // namespace assay::boosting
