#include <fmt/format.h>

#include <algorithm>

#include "core/selection/findings/curves.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

/// The main method has the ink of what is kept, and the others follow in their usual order.
Ink ink_of(Method method, Method main) {
  if (method == main) return kept_ink;
  Ink ink = first_free_ink;
  for (const Method other : enumerators_of<Method>(method_choices())) {
    if (other == method) break;
    ink += other == main ? 0 : 1;
  }
  return ink;
}

Figure curves_figure(const ViewModel& view_model) {
  XyPlot plot{.x = {.title = "Number of columns or components", .style = NumberStyle::Count, .min = 0},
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
          .title = "Error against number of columns, by method",
          .how_to_read = "The best method gets low soonest. A line ends where its method stopped.",
          .plot = std::move(plot)};
}

Figure errors_figure(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  BarPlot plot{.value = {.title = view_model.error_title()}, .series = {{.name = view_model.error_title()}}};
  for (const Selection& selection : verification.selections) {
    add_error_bar(plot, described(selection.method).label, verification.error(selection.metrics),
                  ink_of(selection.method, view_model.settings.method));
  }
  add_error_bar(plot, "All columns", verification.error(verification.everything), neutral_ink);
  add_error_bar(plot, "Guessing", verification.error(verification.baseline), neutral_ink);
  return {.id = "method-errors",
          .title = "Error on unseen rows, by method",
          .how_to_read = "Shorter is better. The whiskers are 95% intervals.",
          .plot = std::move(plot)};
}

Listing methods_listing(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  Listing listing{.title = "The methods on the same rows",
                  .how_to_read =
                      "A difference below zero favours that method, and is real where its interval leaves out zero. "
                      "The best of seven is partly luck.",
                  .headings = {{"Method"},
                               {"Number", NumberStyle::Count},
                               {view_model.error_title()},
                               {"Against " + described(view_model.settings.method).label, NumberStyle::Signed},
                               {"Columns"}}};
  for (const Selection& selection : verification.selections) {
    listing.rows.push_back({described(selection.method).label, static_cast<double>(selection.recommended),
                            verification.error(selection.metrics),
                            &selection == &verification.main() ? Cell("") : Cell(selection.over_main),
                            choice_in_words(view_model, selection)});
  }
  return listing;
}

}  // namespace

Section methods_section(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  Section section{.title = "Methods"};
  if (verification.selections.size() == 1) {
    add_workings(view_model, section);
    section.paragraphs.emplace_back(
        "Would another way of selecting do better? A comparison tests all seven on the same rows.");
    section.actions = {
        {.label = "Compare all methods",
         .help =
             "Runs the hierarchy, the search as published, mRMR, the lasso, stepwise, Boruta and principal components.",
         .kind = ActionKind::Rerun,
         .changes = {{"compare", true}}}};
    section.is_waiting = section.figures.empty();
    return section;
  }
  section.figures = {errors_figure(view_model), curves_figure(view_model)};
  section.listings = {methods_listing(view_model)};
  add_workings(view_model, section);
  const Selection* best = &verification.main();
  for (const Selection& selection : verification.selections) {
    const bool did_better = selection.over_main.high < 0 && selection.over_main.value < best->over_main.value;
    if (did_better && selection.method != Method::Components) best = &selection;
  }
  if (best == &verification.main()) return section;
  const Choice& method = described(best->method);
  section.actions = {{.label = "Switch to " + method.label,
                      .help = "Selects again with this method, which did clearly better.",
                      .kind = ActionKind::Rerun,
                      .changes = {{"method", method.key}, {"compare", false}}}};
  return section;
}

}  // namespace assay::selection
