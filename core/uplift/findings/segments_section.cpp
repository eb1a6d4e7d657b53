#include <algorithm>

#include "core/analysis/series.h"
#include "core/uplift/findings/places.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::string whole_rule(std::span<const Segment> segments, const Segment& segment) {
  if (segment.parent <= 0) return segment.rule;
  return fmt::format("{}, and {}", whole_rule(segments, segments[static_cast<std::size_t>(segment.parent)]),
                     segment.rule);
}

Listing groups_listing(const ViewModel& view_model, std::string title, std::string how_to_read) {
  const std::string level = view_model.outcome.binary() ? "Rate" : "Mean";
  return {.title = std::move(title),
          .how_to_read = std::move(how_to_read),
          .headings = {{"Segment"},
                       {"People", NumberStyle::Count},
                       {level + " if treated", view_model.level_style()},
                       {level + " in the control", view_model.level_style()},
                       {view_model.effect_title(), view_model.effect_style()}},
          .size_column = 1};
}

std::vector<Cell> group_cells(const ViewModel& view_model, std::string label, const GroupEffect& measured) {
  return {std::move(label), static_cast<double>(measured.treated + measured.control),
          view_model.level(measured.treated_mean), view_model.level(measured.control_mean),
          is_blank(measured.effect.value) ? Cell("one arm only") : Cell(measured.effect)};
}

BarPlot effect_bars(const ViewModel& view_model) {
  return {.value = view_model.effect_axis(),
          .series = {{.name = "Observed", .ink = view_model.arm_ink(view_model.arm)}}};
}

Figure bands_figure(const ViewModel& view_model, std::string id, const std::string& column,
                    std::span<const Band> bands) {
  BarPlot plot = effect_bars(view_model);
  plot.category_title = column;
  BarSeries predicted{.name = "Predicted", .ink = neutral_ink};
  for (const Band* band : comparable_bands(bands)) {
    plot.categories.push_back(band->label);
    add_bar(plot.series.front(), band->measured.effect);
    if (!is_blank(band->predicted)) predicted.values.push_back(band->predicted);
  }
  if (!predicted.values.empty()) plot.series.push_back(std::move(predicted));
  const bool omits_some = plot.categories.size() < bands.size();
  return {
      .id = std::move(id),
      .title = fmt::format("{} by {}", view_model.effect_title(), in_quotes(column)),
      .how_to_read = fmt::format("The {} measured in each group, with its 95% interval.{}", view_model.effect_word(),
                                 omits_some ? " Groups too small to measure are not drawn." : ""),
      .plot = std::move(plot),
      .leads_to_rows = !view_model.outcome.row_arms.empty()};
}

bool clearly_differs(const Outcome& outcome, std::size_t segment) {
  const auto named = static_cast<double>(outcome.arms.front().named_segments.size());
  return chance_of_no_difference(outcome, segment) * named < 0.05;
}

std::string test_in_words(const ViewModel& view_model, std::size_t segment) {
  const Outcome& outcome = view_model.outcome;
  const std::string column = in_quotes(view_model.arm.named_segments[segment].column);
  const double p = chance_of_no_difference(outcome, segment);
  if (is_blank(p)) return fmt::format("{} has too few groups with enough rows to compare.", column);
  if (!clearly_differs(outcome, segment)) {
    return fmt::format("The differences by {} could be chance ({}{}).", column, p_in_words(p),
                       p < 0.05 ? ", among several segments tried" : "");
  }
  const ArmOutcome& arm = *std::ranges::min_element(outcome.arms, {}, [&](const ArmOutcome& one) {
    return std::fmin(chance_of_equal_effects(one.named_segments[segment].bands), 1.0);
  });
  const auto [least, most] = std::ranges::minmax(comparable_bands(arm.named_segments[segment].bands), {},
                                                 [](const Band* band) { return band->measured.effect.value; });
  return fmt::format("The {} of {} differs by {}, beyond chance ({}): {} where it is {}, and {} where it is {}.",
                     view_model.effect_word(), view_model.treatment_name(view_model.index_of(arm)), column,
                     p_in_words(p), value_in_words(most->measured.effect, view_model.effect_style()), most->label,
                     value_in_words(least->measured.effect, view_model.effect_style()), least->label);
}

/// A model that searched every column can miss what a test of one finds.
void offer_to_target_by(const std::string& column, const Outcome& outcome, Section& section) {
  Names others = outcome.screening.features;
  if (outcome.observational || std::erase(others, column) == 0 || others.empty()) return;
  append(others, outcome.ignored);
  section.actions.push_back(
      {.label = fmt::format("Target by {} alone", in_quotes(column)),
       .help = "Runs again with this feature and one method, so that the plan can follow this difference.",
       .kind = ActionKind::Rerun,
       .changes = {{"ignore", std::move(others)}, {"methods", Names{describe(Method::Forest).key}}}});
}

void add_named_segments(const ViewModel& view_model, Section& section) {
  const std::vector<NamedSegment>& segments = view_model.arm.named_segments;
  if (segments.empty()) return;
  Names sentences;
  Listing listing = groups_listing(view_model, "Your segments", "Each interval is 95%, for that group alone.");
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const auto& [column, banding, bands] = segments[index];
    sentences.push_back(test_in_words(view_model, index));
    if (clearly_differs(view_model.outcome, index) && !view_model.arm.targeting_helps())
      offer_to_target_by(column, view_model.outcome, section);
    section.figures.push_back(bands_figure(view_model, named_segment_id(column), column, bands));
    for (const Band& band : bands)
      listing.rows.push_back(group_cells(view_model, fmt::format("{}: {}", column, band.label), band.measured));
  }
  section.paragraphs.push_back(joined(sentences, " "));
  section.listings.push_back(std::move(listing));
}

void add_found_segments(const ViewModel& view_model, Section& section) {
  const std::vector<Segment>& segments = view_model.arm.segments;
  if (segments.empty()) return;
  const std::string how = "Half of the rows chose these groups, and only the other half measured them.";
  BarPlot plot = effect_bars(view_model);
  Listing listing = groups_listing(view_model, "Segments that the model found", how + " That half is counted here.");
  const std::vector<const Segment*> leaves = leaves_by_effect(segments);
  for (const Segment* leaf : leaves) {
    plot.categories.push_back(whole_rule(segments, *leaf));
    add_bar(plot.series.front(), leaf->measured.effect);
    listing.rows.push_back(group_cells(view_model, plot.categories.back(), leaf->measured));
  }
  section.paragraphs.push_back(fmt::format("The {} is largest where {}: {}, in {} of people.", view_model.effect_word(),
                                           plot.categories.front(),
                                           in_words(leaves.front()->measured.effect, view_model.effect_style()),
                                           in_words(leaves.front()->share, NumberStyle::Percent)));
  section.figures.push_back({.id = std::string(found_segments_id),
                             .title = "Who responds",
                             .how_to_read = "Each group's effect, with its 95% interval. " + how,
                             .plot = std::move(plot),
                             .width = FigureWidth::Full,
                             .leads_to_rows = !view_model.arm.leaves.empty()});
  section.listings.push_back(std::move(listing));
}

Figure importance_figure(const ViewModel& view_model, const Driver& chosen) {
  BarPlot plot{.value = {"Average shift in the predicted effect",
                         view_model.outcome.binary() ? NumberStyle::Points : NumberStyle::Plain},
               .series = {{.name = "Importance", .ink = neutral_ink}}};
  for (const Driver& driver : view_model.arm.drivers) {
    plot.categories.push_back(driver.feature);
    plot.series.front().values.push_back(driver.importance);
  }
  return {.id = "drivers",
          .title = "What changes the effect",
          .how_to_read =
              "How far each feature moves a person's predicted effect, up or down. Click one to see the effect across "
              "its values.",
          .plot = std::move(plot),
          .pick_key = "driver",
          .highlight = chosen.feature};
}

void add_drivers(const ViewModel& view_model, Section& section) {
  if (view_model.arm.drivers.empty()) return;
  const Driver& chosen = shown_driver(view_model.arm, view_model.view);
  Names features;
  for (const Driver& driver : view_model.arm.drivers) features.push_back(driver.feature);
  section.controls.push_back(view_model.control("driver", chosen.feature, choices_of(features)));
  if (!view_model.arm.targeting_helps() && view_model.planner.plan().arm) {
    section.paragraphs.emplace_back(
        "The model's own search of every column found nothing beyond chance, so what it leans on may be noise.");
  }
  section.figures.push_back(importance_figure(view_model, chosen));
  section.figures.push_back(bands_figure(view_model, std::string(driver_profile_id), chosen.feature, chosen.bands));
}

}  // namespace

Names segment_differences(const ViewModel& view_model) {
  Names sentences;
  for (std::size_t index = 0; index < view_model.arm.named_segments.size(); ++index) {
    if (clearly_differs(view_model.outcome, index)) sentences.push_back(test_in_words(view_model, index));
  }
  return sentences;
}

Section segments_section(const ViewModel& view_model) {
  Section section = view_model.section("Segments");
  add_named_segments(view_model, section);
  add_found_segments(view_model, section);
  add_drivers(view_model, section);
  if (view_model.arm.named_segments.empty() && !section.paragraphs.empty())
    section.paragraphs.back() += " To test groups of your own, choose Segments in the settings.";
  return section;
}

}  // namespace assay::uplift
