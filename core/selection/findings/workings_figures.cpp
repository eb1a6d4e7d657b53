#include <fmt/format.h>

#include "core/analysis/series.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

Figure lasso_figure(const ViewModel& view_model, const Search& search) {
  constexpr std::size_t named_lines = 6;
  XyPlot plot{.x = {.title = "Penalty", .logarithmic = true}, .y = {.title = "Standardised coefficient"}};
  for (std::size_t place = 0; place < search.lasso.coefficients.size(); ++place) {
    const std::vector<float>& line = search.lasso.coefficients[place];
    if (place < named_lines)
      plot.series.push_back(
          {.name = view_model.outcome.name(search.path[place]), .ink = first_free_ink + static_cast<Ink>(place)});
    if (place == named_lines) plot.series.push_back({.name = "Later columns", .ink = neutral_ink});
    Series& series = plot.series.back();
    // The later features share one series, with a gap before each.
    if (place > named_lines) add_point(series, search.lasso.penalties.front(), blank);
    series.x.insert(series.x.end(), search.lasso.penalties.rbegin(), search.lasso.penalties.rend());
    series.y.insert(series.y.end(), line.rbegin(), line.rend());
  }
  return {.id = "lasso-path",
          .title = "Lasso path",
          .how_to_read =
              "Read from the right: as the penalty falls, columns leave zero one by one. A category, or any column of "
              "a target with several classes, shows the size of its effect without a sign.",
          .plot = std::move(plot)};
}

Figure stepwise_figure(const ViewModel& view_model, const Search& search) {
  const std::string name = view_model.settings.criterion == Criterion::Aic ? "AIC" : "BIC";
  Series series{.name = name, .mark = Mark::LineAndPoints, .ink = neutral_ink};
  for (std::size_t size = 0; size < search.criteria.size(); ++size)
    add_point(series, static_cast<double>(size), search.criteria[size] - search.criteria.front());
  return {.id = "stepwise",
          .title = "Forward stepwise",
          .how_to_read =
              fmt::format("{} rewards fit and charges for each coefficient. Columns were added while it fell.", name),
          .plot = XyPlot{.x = {.title = "Number of columns", .style = NumberStyle::Count, .min = 0},
                         .y = {.title = name + ", from that of guessing"},
                         .series = {std::move(series)}}};
}

LegendEntry shown_as(BorutaDecision decision) {
  if (decision == BorutaDecision::Tentative) return {"undecided", neutral_ink};
  return decision == BorutaDecision::Confirmed ? LegendEntry{"confirmed", gain_ink} : LegendEntry{"rejected", loss_ink};
}

void add_boruta(const ViewModel& view_model, const Search& search, Section& section) {
  constexpr std::size_t most_boruta_bars = 15;
  BarPlot plot{.value = {.title = "Importance, as a multiple of the best shadow's"},
               .series = {{.name = "Importance"}}};
  Listing listing{.title = "Boruta's decisions",
                  .how_to_read =
                      "Boruta confirms every column that carries some signal, needed or not. Those that never beat "
                      "the shadows are not listed.",
                  .headings = {{"Column"}, {"Decision"}, {"Importance"}, {"Forests won"}},
                  .pick_key = "feature"};
  for (const BorutaHits& record : search.boruta_hits) {
    const auto [decision, ink] = shown_as(record.decision);
    listing.rows.push_back({view_model.outcome.name(record.feature), decision, record.importance,
                            fmt::format("{} of {}", record.hits, record.forests)});
    if (plot.categories.size() == most_boruta_bars) continue;
    plot.categories.push_back(view_model.outcome.name(record.feature));
    plot.series.front().values.push_back(record.importance);
    plot.series.front().inks.push_back(ink);
  }
  section.figures.push_back(
      {.id = "boruta",
       .title = "Boruta: columns against their shadows",
       .how_to_read =
           "A shadow is a shuffled copy, so a bar well beyond 1 is more than chance. The table gives each decision.",
       .plot = std::move(plot),
       .pick_key = "feature"});
  section.listings.push_back(std::move(listing));
}

Figure scree_figure(const std::vector<double>& shares) {
  Series each{.name = "Each component", .mark = Mark::Columns, .ink = neutral_ink};
  Series together{.name = "Running total", .mark = Mark::LineAndPoints, .ink = neutral_ink};
  double total = 0;
  for (std::size_t place = 0; place < shares.size(); ++place) {
    total += shares[place];
    add_point(each, static_cast<double>(place + 1), shares[place]);
    add_point(together, static_cast<double>(place + 1), total);
  }
  return {.id = "scree",
          .title = "Scree plot of principal components",
          .how_to_read =
              "A few tall bars mean that the columns mostly repeat a few themes. Variance need not be what "
              "predicts a target.",
          .plot = XyPlot{.x = {.title = "Component", .style = NumberStyle::Count},
                         .y = {.title = "Share of variance", .style = NumberStyle::Percent, .min = 0},
                         .series = {std::move(each), std::move(together)}}};
}

void add_search_workings(const ViewModel& view_model, const Search& search, Section& section) {
  if (!search.lasso.coefficients.empty() && !search.lasso.penalties.empty())
    section.figures.push_back(lasso_figure(view_model, search));
  if (!search.criteria.empty()) section.figures.push_back(stepwise_figure(view_model, search));
  if (!search.boruta_hits.empty()) add_boruta(view_model, search, section);
}

}  // namespace

void add_workings(const ViewModel& view_model, Section& section) {
  if (view_model.verification) {
    for (const Selection& selection : view_model.verification->selections)
      add_search_workings(view_model, selection.search, section);
  }
  if (!view_model.outcome.variance_shares.empty())
    section.figures.push_back(scree_figure(view_model.outcome.variance_shares));
}

}  // namespace assay::selection
