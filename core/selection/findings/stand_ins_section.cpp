#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/selection/findings/actions.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

constexpr std::size_t most_groups_listed = 2000;

Listing groups_listing(const ViewModel& view_model) {
  Listing listing{
      .title = "Groups of columns that say the same thing",
      .how_to_read =
          fmt::format("Every two columns of a group are correlated at {} or more, one way or the other.{}",
                      view_model.settings.group_correlation,
                      view_model.verification ? " Categories are compared on what they say about the target." : ""),
      .headings =
          {{"Column"}, {"It is"}, {"Group size", NumberStyle::Count}, {"Weakest correlation"}, {"Says the same as"}},
      .pick_key = "feature",
      .highlight = view_model.outcome.name(view_model.picked)};
  for (const Group& group : view_model.outcome.likeness.groups) {
    if (listing.rows.size() == most_groups_listed) break;
    Features members = group.members;
    std::ranges::stable_partition(members, [&](Feature member) { return view_model.is_kept(member); });
    listing.rows.push_back({view_model.outcome.name(members.front()), view_model.verdict(members.front()),
                            static_cast<double>(members.size()), group.weakest,
                            list_in_words(view_model.outcome.names(std::span(members).subspan(1)), 10)});
  }
  return listing;
}

/// The picked feature itself comes first, so that the plot is never empty.
Figure stand_ins_figure(const ViewModel& view_model) {
  const StandIns& stand_ins = view_model.outcome.likeness.stand_ins[view_model.picked];
  Features features = {view_model.picked};
  append(features, stand_ins.features);
  BarSeries bars{.name = "Likeness", .values = {1}};
  for (const float value : stand_ins.correlations) bars.values.push_back(std::abs(value));
  for (const Feature feature : features) bars.inks.push_back(legend_entry(view_model.standing(feature)).ink);
  const std::string& name = view_model.outcome.name(view_model.picked);
  return {.id = "stand-ins",
          .title = fmt::format("Stand-ins for {} ({})", in_quotes(name), view_model.verdict(view_model.picked)),
          .how_to_read = stand_ins.features.empty()
                             ? "There are none: no other column is much like it."
                             : "The longer a bar, the less a swap should cost. Click one to be offered that swap.",
          .plot = BarPlot{.categories = view_model.outcome.names(features),
                          .value = {.title = "Likeness (size of the correlation)", .min = 0, .max = 1},
                          .series = {std::move(bars)}},
          .pick_key = "feature",
          .actions = column_actions(view_model)};
}

}  // namespace

Section stand_ins_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Section section{.title = "Stand-ins", .figures = {stand_ins_figure(view_model)}};
  add_hierarchy(view_model, section);
  const std::optional<Action> swap = swap_action(view_model);
  if (view_model.verification) {
    section.paragraphs.emplace_back("A stand-in says much of what another column says, and may be easier to collect.");
    if (swap) section.actions = {*swap};
  } else {
    section.actions = {export_action()};
    if (swap) section.figures.front().actions.push_back(*swap);
    section.figures[1].actions = {predict_action(view_model), uplift_action(view_model)};
  }
  if (!outcome.likeness.groups.empty()) section.listings.push_back(groups_listing(view_model));
  if (!outcome.screening.left_out.empty()) section.listings.push_back(study::left_out_listing(outcome.screening));
  return section;
}

}  // namespace assay::selection
