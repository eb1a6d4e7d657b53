#include <fmt/format.h>

#include <algorithm>

#include "core/selection/findings/actions.h"
#include "core/selection/findings/curves.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

Figure error_figure(const ViewModel& view_model) {
  const Selection& main = view_model.verification->main();
  const std::string unit = unit_of(main.method);
  Figure figure{
      .id = "error-by-size",
      .title = fmt::format("How many {}s are enough", unit),
      .how_to_read =
          "Error on rows that the selection had not seen, with its 95% interval. Drag the line to keep more or fewer.",
      .plot =
          XyPlot{.x = {.title = fmt::format("Number of {}s", unit), .style = NumberStyle::Count, .min = 0},
                 .y = {.title = view_model.error_title()},
                 .series = {error_series(main, fmt::format("Selected {}s", unit), kept_ink),
                            everything_series(view_model, main.search.path.size())},
                 .markers = {{fmt::format("Keep {}", view_model.size), static_cast<double>(view_model.size), "size"}}}};
  if (!view_model.is_size_recommended()) {
    figure.actions = {{.label = fmt::format("Back to the recommended {}", main.recommended),
                       .help = "The smallest number that does as well as the best.",
                       .changes = {{"size", Value()}}}};
  }
  return figure;
}

Figure drivers_figure(const ViewModel& view_model) {
  constexpr std::size_t fewest_bars = 8;
  constexpr std::size_t most_bars = 30;
  const Selection& main = view_model.verification->main();
  const Features features = leading(main.search.path, std::clamp(view_model.size, fewest_bars, most_bars));
  BarSeries bars{.name = "Error removed"};
  for (std::size_t place = 0; place < features.size(); ++place) {
    bars.values.push_back(main.contributions[place]);
    bars.inks.push_back(view_model.is_kept(features[place]) ? kept_ink : neutral_ink);
  }
  Figure figure{
      .id = "drivers",
      .title = "What each column adds",
      .how_to_read =
          "The share of the error of guessing that a column removes, after those above it. Grey ones are not kept.",
      .plot = BarPlot{.categories = view_model.outcome.names(features),
                      .value = {.title = "Error removed", .style = NumberStyle::Percent},
                      .series = {std::move(bars)}},
      .pick_key = "feature",
      .highlight = view_model.clicked_name()};
  if (!view_model.kept.empty()) figure.actions = {export_action(), uplift_action(view_model)};
  return figure;
}

std::string folds_in_words(const ViewModel& view_model, Feature feature) {
  const Selection& main = view_model.verification->main();
  const std::string own = fmt::format("{} of {}", main.times_chosen(feature), main.fold_choices.size());
  const std::size_t replaced = view_model.times_replaced(feature);
  return replaced == 0 ? own : fmt::format("{}; a stand-in in {}", own, replaced);
}

Listing path_listing(const ViewModel& view_model) {
  const Selection& main = view_model.verification->main();
  Listing listing{
      .title = "The columns in order",
      .how_to_read = "The selection was repeated on several parts of the table, and tested each time on the rest.",
      .headings = {{"Column"},
                   {"It is"},
                   {"Error removed", NumberStyle::Percent},
                   {"Error with this many"},
                   {"Repeats that chose it"}},
      .pick_key = "feature",
      .highlight = view_model.clicked_name()};
  for (std::size_t place = 0; place < main.search.path.size(); ++place) {
    const Feature feature = main.search.path[place];
    listing.rows.push_back({view_model.outcome.name(feature), view_model.verdict(feature), main.contributions[place],
                            main.curve[place + 1], folds_in_words(view_model, feature)});
  }
  return listing;
}

}  // namespace

Section drivers_section(const ViewModel& view_model) {
  const Selection& main = view_model.verification->main();
  Field control = view_model.control("size", static_cast<double>(view_model.size));
  control.max = static_cast<double>(main.search.path.size());
  if (main.method == Method::Components) control.label = "Components to keep";

  Section section{.title = "Drivers", .controls = {control}};
  if (!view_model.kept.empty()) section.actions = {predict_action(view_model)};
  if (main.method != Method::Components && !main.search.path.empty()) {
    section.figures = {drivers_figure(view_model)};
    section.listings = {path_listing(view_model)};
  }
  section.figures.push_back(error_figure(view_model));
  return section;
}

}  // namespace assay::selection
