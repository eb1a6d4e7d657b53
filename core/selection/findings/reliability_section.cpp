#include <fmt/format.h>

#include <algorithm>

#include "core/evaluate/reporting.h"
#include "core/selection/findings/actions.h"
#include "core/selection/findings/curves.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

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
  std::erase_if(features, [&](Feature feature) { return view_model.has_verdict(feature, Verdict::NearCopy); });
  features = leading(std::move(features), std::clamp(view_model.size, usual_bars, most_bars));
  BarSeries itself{.name = "Itself", .ink = kept_ink};
  BarSeries replaced{.name = "A close stand-in", .ink = stand_in_ink};
  for (const Feature feature : features) {
    itself.values.push_back(static_cast<double>(main.times_chosen(feature)));
    itself.inks.push_back(view_model.is_kept(feature) ? kept_ink : neutral_ink);
    replaced.values.push_back(static_cast<double>(view_model.times_replaced(feature)));
  }
  std::vector<BarSeries> series = {std::move(itself)};
  if (std::ranges::any_of(replaced.values, [](double times) { return times > 0; }))
    series.push_back(std::move(replaced));
  const auto folds = static_cast<double>(main.fold_choices.size());
  return {
      .id = "stability",
      .title = "How often each was chosen",
      .how_to_read = fmt::format("The selection was repeated on {} parts of the table. A short bar means that the "
                                 "choice depends on the luck of the rows. Grey ones are not kept.",
                                 folds),
      .plot = BarPlot{.categories = view_model.outcome.names(features),
                      .value = {.title = "Repeats that chose it", .style = NumberStyle::Count, .min = 0, .max = folds},
                      .series = std::move(series),
                      .layout = BarLayout::Stacked},
      .pick_key = "feature",
      .highlight = view_model.clicked_name()};
}

Figure quality_figure(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  BarPlot plot{.value = {.title = view_model.error_title()}, .series = {{.name = "Error"}}};
  const auto add = [&](std::string name, const evaluate::Metrics& metrics, Ink ink) {
    add_error_bar(plot, std::move(name), verification.error(metrics), ink);
  };
  add(verification.unconstrained ? "With your choices" : "The selection", verification.main().metrics, kept_ink);
  if (verification.unconstrained) add("Without them", verification.unconstrained->metrics, neutral_ink);
  add("All columns", verification.everything, neutral_ink);
  add("Guessing", verification.baseline, neutral_ink);
  Figure figure{.id = "errors",
                .title = "Error on unseen rows",
                .how_to_read = "Shorter is better. The whiskers are 95% intervals.",
                .plot = std::move(plot)};
  if (Action clear = clear_choices_action(view_model); !clear.changes.empty()) figure.actions = {std::move(clear)};
  return figure;
}

Listing quality_listing(const Verification& verification) {
  Listing listing{
      .title = "Quality on unseen rows",
      .how_to_read =
          "Each repeat made its own selection, without the rows that it is tested on. Brackets hold 95% intervals.",
      .headings = {{"Measure"}, {"The selection"}, {"All columns"}, {"Guessing"}, {"Meaning"}}};
  for (const auto& [metric, estimate] : verification.main().metrics) {
    const evaluate::MetricDescription& description = evaluate::describe(metric);
    listing.rows.push_back({description.label, in_words(estimate, description.style),
                            in_words(estimate_of(verification.everything, metric), description.style),
                            in_words(estimate_of(verification.baseline, metric).value, description.style),
                            description.help});
  }
  return listing;
}

Listing constraints_listing(const ViewModel& view_model) {
  const Verification& verification = *view_model.verification;
  Listing listing{
      .title = "What your choices cost",
      .how_to_read =
          "Both selections were tested on the same rows. The difference is real where its interval leaves out zero.",
      .headings = {{"Selection"}, {view_model.error_title()}, {"Against yours", NumberStyle::Signed}, {"Columns"}}};
  const auto add = [&](std::string name, const Selection& selection, Cell difference) {
    listing.rows.push_back({std::move(name), verification.error(selection.metrics), std::move(difference),
                            choice_in_words(view_model, selection)});
  };
  add("With your choices", verification.main(), "");
  add("Without them", *verification.unconstrained, verification.unconstrained->over_main);
  return listing;
}

Listing folds_listing(const ViewModel& view_model) {
  Listing listing{.title = "What each repeat chose",
                  .how_to_read = "Lists that differ only by stand-ins are no cause for worry.",
                  .headings = {{"Repeat", NumberStyle::Count}, {"Number", NumberStyle::Count}, {"Columns"}}};
  for (const Features& choice : view_model.verification->main().fold_choices) {
    listing.rows.push_back({static_cast<double>(listing.rows.size() + 1), static_cast<double>(choice.size()),
                            list_in_words(view_model.outcome.names(choice), 12)});
  }
  return listing;
}

}  // namespace

Section reliability_section(const ViewModel& view_model) {
  const Selection& main = view_model.verification->main();
  Section section{.title = "Reliability", .figures = {quality_figure(view_model)}};
  if (!view_model.is_size_recommended()) {
    section.paragraphs.push_back(fmt::format("This tab is about the recommended {}, and not the {} that you chose.",
                                             counted(main.recommended, unit_of(main.method)), view_model.size));
  }
  if (view_model.verification->unconstrained) section.listings.push_back(constraints_listing(view_model));
  section.listings.push_back(quality_listing(*view_model.verification));
  if (main.method == Method::Components) return section;
  if (!main.search.path.empty()) section.figures.push_back(stability_figure(view_model));
  section.listings.push_back(folds_listing(view_model));
  return section;
}

}  // namespace assay::selection
