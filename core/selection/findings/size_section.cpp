#include <fmt/format.h>

#include <algorithm>

#include "core/selection/findings/curves.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

Figure error_figure(const ViewModel& view_model) {
  const Selection& main = view_model.verification->main();
  const std::string unit = unit_of(main.method);
  Series curve = error_series(main, fmt::format("Selected {}s", unit), 0);
  const Series recommended{.name = "Recommended",
                           .mark = Mark::Points,
                           .ink = 2,
                           .x = {static_cast<double>(main.recommended)},
                           .y = {main.curve[main.recommended].value}};
  return {.id = "error-by-size",
          .title = fmt::format("Error against number of {}s", unit),
          .how_to_read = fmt::format(
              "Lower is better. Each fold's own first {}s predict rows that it never saw; the band is a 95% "
              "interval. Drag the line to keep more or fewer.",
              unit),
          .plot = XyPlot{
              .x = {.title = fmt::format("Number of {}s", unit), .style = NumberStyle::Count, .min = 0},
              .y = {.title = view_model.error_title()},
              .series = {std::move(curve), everything_series(view_model, main.search.path.size()), recommended},
              .markers = {{fmt::format("Keep {}", view_model.size), static_cast<double>(view_model.size), "size"}}}};
}

/// The path, and then what only the folds chose.
Features ever_chosen(const Selection& main) {
  Features features = main.search.path;
  Features others;
  for (const Features& choice : main.fold_choices) {
    std::ranges::copy_if(choice, std::back_inserter(others),
                         [&](Feature feature) { return !contains(features, feature) && !contains(others, feature); });
  }
  std::ranges::stable_sort(others, std::greater(), [&](Feature feature) { return main.times_chosen(feature); });
  append(features, others);
  return features;
}

Figure stability_figure(const ViewModel& view_model) {
  constexpr std::size_t usual_bars = 12;
  constexpr std::size_t most_bars = 30;
  const Selection& main = view_model.verification->main();
  Features features = ever_chosen(main);
  // A near copy's folds already count for the feature that it stood in for.
  std::erase_if(features, [&](Feature feature) { return view_model.standing(feature) == Standing::NearCopy; });
  features = leading(std::move(features), std::clamp(view_model.size, usual_bars, most_bars));
  BarSeries itself{.name = "Itself", .ink = 0};
  BarSeries replaced{.name = "A close stand-in", .ink = 1};
  for (const Feature feature : features) {
    itself.values.push_back(static_cast<double>(main.times_chosen(feature)));
    itself.inks.push_back(view_model.is_kept(feature) ? 0 : neutral_ink);
    replaced.values.push_back(static_cast<double>(view_model.times_replaced(feature)));
  }
  std::vector<BarSeries> series = {std::move(itself)};
  if (std::ranges::any_of(replaced.values, [](double times) { return times > 0; }))
    series.push_back(std::move(replaced));
  const auto folds = static_cast<double>(main.fold_choices.size());
  return {
      .id = "stability",
      .title = "How often each was chosen",
      .how_to_read =
          fmt::format("The selection was repeated in {} folds. A short bar means that the choice depends on the luck "
                      "of the rows. Grey features were not kept.",
                      folds),
      .plot = BarPlot{.categories = view_model.outcome.names(features),
                      .value = {.title = "Folds that chose it", .style = NumberStyle::Count, .min = 0, .max = folds},
                      .series = std::move(series),
                      .layout = BarLayout::Stacked},
      .pick_key = "feature",
      .highlight = view_model.clicked_name()};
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
      .title = "Features in order of entry",
      .how_to_read =
          "A contribution is the share of the no-skill loss that a feature removed after those above it, on the "
          "rows that were searched. The error is on unseen rows. Click a feature to list its stand-ins.",
      .headings = {{"Feature"},
                   {"Verdict"},
                   {"Contribution", NumberStyle::Percent},
                   {"Error with this many"},
                   {"Chosen in folds"}},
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

Section size_section(const ViewModel& view_model) {
  const Selection& main = view_model.verification->main();
  Field control = view_model.control("size", static_cast<double>(view_model.size));
  control.max = static_cast<double>(main.search.path.size());
  if (main.method == Method::Components) control.label = "Components to keep";

  Section section{.title = "Selection", .controls = {control}, .figures = {error_figure(view_model)}};
  add_next_steps(view_model, section);
  if (!view_model.is_size_recommended()) {
    section.actions.push_back({.label = "Recommended number",
                               .help = "Goes back to the smallest number as good as the best.",
                               .changes = {{"size", Value()}}});
  }
  if (main.method == Method::Components || main.search.path.empty()) return section;
  section.figures.push_back(stability_figure(view_model));
  section.listings.push_back(path_listing(view_model));
  if (view_model.clicked) add_stand_ins(view_model, section);
  return section;
}

}  // namespace assay::selection
