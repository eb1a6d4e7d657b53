#include <algorithm>

#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::string whole_rule(std::span<const Segment> segments, const Segment& segment) {
  if (segment.parent <= 0) return segment.rule;
  return fmt::format("{}, and {}", whole_rule(segments, segments[static_cast<std::size_t>(segment.parent)]),
                     segment.rule);
}

std::vector<const Segment*> leaves_by_effect(std::span<const Segment> segments) {
  std::vector<const Segment*> leaves;
  for (const Segment& segment : segments) {
    if (!contains(segments, &segment - segments.data(), &Segment::parent)) leaves.push_back(&segment);
  }
  std::ranges::stable_sort(leaves, std::greater(), [](const Segment* leaf) {
    const double effect = leaf->measured.effect.value;
    return is_blank(effect) ? std::numeric_limits<double>::lowest() : effect;
  });
  return leaves;
}

Ink ink_for(const Estimate& effect) {
  if (effect.low > 0) return gain_ink;
  return effect.high < 0 ? loss_ink : neutral_ink;
}

Figure tree_figure(const ViewModel& view_model) {
  TreePlot plot{.legend = {{"Gains", gain_ink}, {"No clear effect", neutral_ink}, {"Loses", loss_ink}}};
  for (const Segment& segment : view_model.arm.segments) {
    const Estimate& effect = segment.measured.effect;
    plot.nodes.push_back({.parent = segment.parent,
                          .label = segment.rule,
                          .detail = in_words(effect, view_model.effect_style()),
                          .hover = fmt::format("{}: {} of people", whole_rule(view_model.arm.segments, segment),
                                               in_words(segment.share, NumberStyle::Percent)),
                          .ink = ink_for(effect),
                          .weight = segment.share});
  }
  return {.id = "segments",
          .title = "Who responds",
          .how_to_read = "Each box is a group, with its effect and 95% interval. The small bar is its share of people.",
          .plot = std::move(plot),
          .width = FigureWidth::Full};
}

Listing segments_listing(const ViewModel& view_model) {
  const std::string level = view_model.outcome.binary() ? "Rate" : "Mean";
  Listing listing{.title = "Segments",
                  .how_to_read = "Half of the rows chose these groups, and only the other half measured them.",
                  .headings = {{"Segment"},
                               {"People", NumberStyle::Percent},
                               {level + " if treated", view_model.level_style()},
                               {level + " in the control", view_model.level_style()},
                               {view_model.effect_title(), view_model.effect_style()}}};
  for (const Segment* leaf : leaves_by_effect(view_model.arm.segments)) {
    const GroupEffect& measured = leaf->measured;
    listing.rows.push_back({whole_rule(view_model.arm.segments, *leaf), leaf->share,
                            view_model.level(measured.treated_mean), view_model.level(measured.control_mean),
                            is_blank(measured.effect.value) ? Cell("one arm only") : Cell(measured.effect)});
  }
  return listing;
}

}  // namespace

Section segments_section(const ViewModel& view_model) {
  Section section = view_model.section("Segments");
  if (view_model.arm.segments.empty()) {
    section.paragraphs = {view_model.arm.targeting_helps()
                              ? "No simple rule parts people by their effect more clearly than chance would. The "
                                "differences may be gradual: see Drivers."
                              : "No segments are shown, for there is no evidence that the effect differs between "
                                "people. Any that were drawn could well be noise."};
    return section;
  }
  const Segment& best = *leaves_by_effect(view_model.arm.segments).front();
  section.paragraphs = {fmt::format("The {} is largest where {}: {}, in {} of people.", view_model.effect_word(),
                                    whole_rule(view_model.arm.segments, best),
                                    in_words(best.measured.effect, view_model.effect_style()),
                                    in_words(best.share, NumberStyle::Percent))};
  section.paragraphs.emplace_back(
      "These effects come from the half of the rows that did not shape the tree, so that of everyone differs a little "
      "from the average effect.");
  section.figures = {tree_figure(view_model)};
  section.listings = {segments_listing(view_model)};
  return section;
}

}  // namespace assay::uplift
