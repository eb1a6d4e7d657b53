#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/series.h"
#include "core/selection/findings/curves.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

/// The main method has the first ink, and the others follow in their usual order.
Ink ink_of(Method method, Method main) {
  return method == main ? 0 : static_cast<Ink>(method) + (method < main ? 1 : 0);
}

Figure curves_figure(const ViewModel& view_model) {
  XyPlot plot{.x = {.title = "Number of features or components", .style = NumberStyle::Count, .min = 0},
              .y = {.title = view_model.error_title()}};
  std::size_t longest = 0;
  for (const Selection& selection : view_model.verification->selections) {
    Series& series = plot.series.emplace_back(error_series(selection, described(selection.method).label,
                                                           ink_of(selection.method, view_model.settings.method)));
    series.low = series.high = {};
    if (selection.search.path.size() <= 1) series.mark = Mark::LineAndPoints;
    longest = std::max(longest, selection.search.path.size());
  }
  plot.series.push_back(everything_series(view_model, longest));
  return {.id = "method-curves",
          .title = "Error against number of features, by method",
          .how_to_read = "The best method gets low soonest. A line ends where its method stopped.",
          .plot = std::move(plot)};
}

Figure errors_figure(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  BarPlot plot{.value = {.title = view_model.error_title()}, .series = {{.name = view_model.error_title()}}};
  const auto add = [&, &bars = plot.series.front()](std::string name, const evaluate::Metrics& metrics, Ink ink) {
    plot.categories.push_back(std::move(name));
    add_bar(bars, verification.error(metrics));
    bars.inks.push_back(ink);
  };
  for (const Selection& selection : verification.selections)
    add(described(selection.method).label, selection.metrics, ink_of(selection.method, view_model.settings.method));
  add("All features", verification.everything, neutral_ink);
  add("No features", verification.baseline, neutral_ink);
  return {.id = "method-errors",
          .title = "Error on unseen rows",
          .how_to_read = "Shorter is better. The whiskers are 95% intervals.",
          .plot = std::move(plot)};
}

Listing methods_listing(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  Listing listing{.title = "The methods on the same folds",
                  .how_to_read =
                      "A difference below zero favours that method, and is real where its interval leaves out zero. "
                      "The best of seven is partly luck.",
                  .headings = {{"Method"},
                               {"Number", NumberStyle::Count},
                               {view_model.error_title()},
                               {"Against " + described(view_model.settings.method).label, NumberStyle::Signed},
                               {"Features"}}};
  for (const Selection& selection : verification.selections) {
    listing.rows.push_back({described(selection.method).label, static_cast<double>(selection.recommended),
                            verification.error(selection.metrics),
                            &selection == &verification.main() ? Cell("") : Cell(selection.over_main),
                            choice_in_words(view_model, selection)});
  }
  return listing;
}

}  // namespace

Section comparison_section(const ViewModel& view_model) {
  Section section{.title = "Comparison"};
  if (view_model.verification->selections.size() == 1) {
    section.paragraphs.emplace_back(
        "No other method was run. A comparison tries all seven on the same folds, with the same judging model.");
    section.actions.push_back(
        {.label = "Compare all methods",
         .help =
             "Runs the hierarchy, the search as published, mRMR, the lasso, stepwise, Boruta and principal components.",
         .kind = ActionKind::Rerun,
         .changes = {{"compare", true}}});
    section.is_waiting = true;
    return section;
  }
  section.figures = {curves_figure(view_model), errors_figure(view_model)};
  section.listings = {methods_listing(view_model)};
  for (const Selection& selection : view_model.verification->selections) {
    const bool did_better = selection.over_main.high < 0;
    if (!did_better || selection.method == Method::Components) continue;
    const Choice& method = described(selection.method);
    section.actions.push_back({.label = "Switch to " + method.label,
                               .help = "Selects again with this method, which did clearly better.",
                               .kind = ActionKind::Rerun,
                               .changes = {{"method", method.key}, {"compare", false}}});
  }
  return section;
}

}  // namespace assay::selection
