#include <algorithm>
#include <numeric>

#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/judging/kappa.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

using evaluate::Task;

Figure confusion_figure(const ViewModel& view_model) {
  const std::vector<double>& matrix = view_model.evaluation().confusion;
  return {.id = "confusion",
          .title = "Confusion matrix",
          .how_to_read =
              "The diagonal holds the rows whose likeliest class was right. Other cells show which classes "
              "are mistaken for which.",
          .plot = HeatMap{.row_names = view_model.outcome.classes,
                          .column_names = view_model.outcome.classes,
                          .values = {matrix.begin(), matrix.end()},
                          .value = {"Tested " + view_model.rows_word(), NumberStyle::Count},
                          .row_title = "Actual",
                          .column_title = "Predicted"},
          .pick_key = "class",
          .leads_to_rows = true};
}

Listing classes_listing(const ViewModel& view_model) {
  const Evaluation& evaluation = view_model.evaluation();
  const std::size_t classes = view_model.outcome.classes.size();
  Listing listing{.title = "Each class",
                  .how_to_read =
                      "Recall is the share of a class's rows that were recognised. Precision is the share of "
                      "the rows given that class that have it.",
                  .headings = {{"Class"},
                               {"Tested " + view_model.rows_word(), NumberStyle::Count},
                               {"Recall", NumberStyle::Percent},
                               {"Precision", NumberStyle::Percent},
                               {"AUC"}},
                  .pick_key = "class",
                  .size_column = 1};
  for (std::size_t own = 0; own < classes; ++own) {
    double actual = 0;
    double given = 0;
    for (std::size_t other = 0; other < classes; ++other) {
      actual += evaluation.confusion[own * classes + other];
      given += evaluation.confusion[other * classes + own];
    }
    const double right = evaluation.confusion[own * classes + own];
    listing.rows.push_back({view_model.outcome.classes[own], actual, view_model.rate(right, actual),
                            view_model.rate(right, given), evaluation.classes[own].auc});
  }
  return listing;
}

Figure fit_figure(const ViewModel& view_model) {
  CloudPlot plot = prediction_cloud(view_model, [](double actual, double /*predicted*/) { return actual; });
  plot.y = {"Actual " + view_model.outcome.target};
  const auto [least, most] = std::ranges::minmax(plot.xs);
  plot.lines = {reference_line("Exactly right", {least, most}, {least, most})};
  return {.id = "fit",
          .title = "Predicted against actual",
          .how_to_read =
              "Each dot is a tested row, and the nearer the line the better. A clicked dot is explained under Why.",
          .plot = std::move(plot),
          .pick_key = "row",
          .highlight = view_model.chosen_dot(),
          .leads_to_rows = true};
}

Figure ndcg_figure(const ViewModel& view_model) {
  const RankingQuality& ranking = view_model.evaluation().ranking;
  std::vector<double> places(ranking.model.size());
  std::iota(places.begin(), places.end(), 1.0);
  Series model{.name = "Model", .mark = places.size() > 1 ? Mark::Line : Mark::Points};
  for (std::size_t i = 0; i < places.size(); ++i) add_point(model, places[i], ranking.model[i]);
  const Series file{
      .name = "File's order", .mark = Mark::LineAndPoints, .ink = 1, .x = places, .y = ranking.file_order};
  return {
      .id = "ndcg",
      .title = "Quality of the top of each list",
      .how_to_read =
          "NDCG is 1 when the first k rows of each list are its most relevant, in order. The band is a 95% interval.",
      .plot = XyPlot{.x = {"Places judged (k)", NumberStyle::Count},
                     .y = {"NDCG at k"},
                     .series = {model, file, reference_line("Random order", places, ranking.random_order)}}};
}

Listing ndcg_listing(const ViewModel& view_model) {
  const RankingQuality& ranking = view_model.evaluation().ranking;
  Listing listing{.title = "NDCG on unseen lists",
                  .how_to_read = fmt::format("Each value of {} is a list. One without relevant rows counts as 1.",
                                             in_quotes(view_model.outcome.group)),
                  .headings = {{"Places judged", NumberStyle::Count}, {"Model"}, {"File's order"}, {"Random order"}}};
  for (std::size_t k = 1; k <= ranking.model.size(); ++k) {
    const bool is_usual = k == 1 || k == 3 || k == 5 || k % 10 == 0;
    if (!is_usual && k != ranking.model.size()) continue;
    listing.rows.push_back(
        {static_cast<double>(k), ranking.model[k - 1], ranking.file_order[k - 1], ranking.random_order[k - 1]});
  }
  return listing;
}

void add_quality(Section& section, const ViewModel& view_model) {
  const Evaluation& evaluation = view_model.evaluation();
  const Task task = view_model.outcome.task;
  if (task == Task::Ranking) {
    section.figures.push_back(ndcg_figure(view_model));
    section.listings.push_back(ndcg_listing(view_model));
    return;
  }
  section.listings.push_back(evaluate::metrics_listing(evaluation.metrics, evaluation.baseline));
  if (task != Task::Multiclass) {
    section.figures.push_back(fit_figure(view_model));
    return;
  }
  section.figures.push_back(confusion_figure(view_model));
  const double total = std::accumulate(evaluation.confusion.begin(), evaluation.confusion.end(), 0.0);
  std::vector<Cell> kappa{
      std::string("Cohen's kappa"), in_words(cohens_kappa(evaluation.confusion, total * evaluation.rows_per_weight)),
      std::string("0"), std::string("Agreement with the actual class beyond chance. Perfection gives 1.")};
  section.listings.back().rows.push_back(std::move(kappa));
  section.listings.push_back(classes_listing(view_model));
}

}  // namespace

Section overview_section(const ViewModel& view_model) {
  Section section{.title = "Overview", .actions = export_actions()};
  if (view_model.outcome.task == Task::Ranking) section.actions.erase(section.actions.begin());
  if (view_model.outcome.evaluation) {
    add_quality(section, view_model);
  } else {
    section.actions.insert(section.actions.begin(), {.label = "Test the model",
                                                     .help = "Measures its quality on rows that it has not seen.",
                                                     .kind = ActionKind::Rerun,
                                                     .changes = {{"validation", std::string("auto")}}});
  }
  section.figures.push_back(importance_figure(view_model));
  return section;
}

}  // namespace assay::boosting
