#include <algorithm>
#include <map>

#include "core/boosting/findings/sections.h"
#include "core/boosting/settings.h"
#include "core/learn/boost.h"

namespace assay::boosting {
namespace {

Series curve_series(std::string name, Ink ink, const std::vector<double>& losses) {
  constexpr std::size_t most_points = 1000;
  Series series{.name = std::move(name), .mark = losses.size() > 1 ? Mark::Line : Mark::Points, .ink = ink};
  for (std::size_t round = 0; round < losses.size(); round += 1 + losses.size() / most_points) {
    add_point(series, static_cast<double>(round + 1), losses[round]);
  }
  return series;
}

Figure learning_figure(const Outcome& outcome) {
  const History& history = outcome.history;
  XyPlot plot{.x = {"Round", NumberStyle::Count},
              .y = {std::string(learn::curve_title(outcome.loss()))},
              .series = {curve_series("Fitted rows", 0, history.training_curve)}};
  if (!history.held_out_curve.empty()) {
    plot.series.push_back(curve_series("Rows held back", 2, history.held_out_curve));
    plot.markers = {{"Kept", static_cast<double>(history.rounds)}};
  }
  return {.id = "learning-curve",
          .title = "Learning curve",
          .how_to_read = history.held_out_curve.empty()
                             ? "The loss on the rows being fitted. It keeps falling, and says nothing of new rows."
                             : "Some rows are held back from the fit, to pick each round's learner and when to stop. "
                               "That flatters them, so neither curve is the model's quality.",
          .plot = std::move(plot)};
}

Figure winners_figure(const History& history) {
  CloudPlot plot{.x = {"Round", NumberStyle::Count}};
  const std::map<learn::BaseLearner, std::size_t> wins = history.wins();
  for (const auto& [learner, count] : wins) {
    plot.y_names.push_back(fmt::format("{} ({})", learner_choice(learner).label, in_words(static_cast<double>(count))));
  }
  Random random(default_seed);
  for (std::size_t round = 0; round < history.rounds; ++round) {
    plot.xs.push_back(static_cast<double>(round + 1));
    const auto line = std::distance(wins.begin(), wins.find(history.winners[round]));
    plot.ys.push_back(static_cast<double>(line) + random.uniform(-0.2, 0.2));
  }
  return {
      .id = "winners",
      .title = "Which learner won each round",
      .how_to_read = "Each dot is a round, on the line of the learner that it kept. Early rounds do most of the work.",
      .plot = std::move(plot)};
}

Listing trials_listing(const Outcome& outcome) {
  Listing listing{.title = "Tuning trials",
                  .how_to_read =
                      "The best comes first, and made the final model. Trial 1 has the automatic settings. These "
                      "losses steered the search, so they are not the model's quality.",
                  .headings = {{"Trial", NumberStyle::Count},
                               {"Inner loss"},
                               {"Learning rate"},
                               {"Leaves"},
                               {"Depth"},
                               {"Rows in a leaf"},
                               {"Leaf penalty"},
                               {"Row share"},
                               {"Column share"}}};
  std::multimap<double, std::size_t> by_loss;
  for (const Trial& trial : outcome.history.trials) {
    by_loss.emplace(is_blank(trial.loss) ? std::numeric_limits<double>::infinity() : trial.loss, by_loss.size());
  }
  for (const auto& [loss, i] : by_loss) {
    const Trial& trial = outcome.history.trials[i];
    listing.rows.push_back({static_cast<double>(i + 1), loss, trial.learning_rate, trial.leaves, trial.depth,
                            trial.min_leaf_rows, trial.l2, trial.row_share, trial.column_share});
  }
  return listing;
}

}  // namespace

void add_fitting(Section& section, const Outcome& outcome) {
  section.figures.push_back(learning_figure(outcome));
  append(section.actions, study::include_actions(outcome.screening, outcome.included));
  if (outcome.history.rounds > 0) section.figures.push_back(winners_figure(outcome.history));
  if (!outcome.history.trials.empty()) section.listings.push_back(trials_listing(outcome));
  if (!outcome.screening.left_out.empty()) section.listings.push_back(study::left_out_listing(outcome.screening));
}

}  // namespace assay::boosting
