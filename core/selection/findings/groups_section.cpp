#include <fmt/format.h>

#include <algorithm>

#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

constexpr std::size_t most_groups_listed = 2000;

Listing groups_listing(const ViewModel& view_model) {
  Listing listing{
      .title = "Groups of features that say the same thing",
      .how_to_read =
          fmt::format("Every two features of a group are correlated at {} or more, one way or the other. Its "
                      "representative is the one kept, or else the most central.{}",
                      view_model.settings.group_correlation,
                      view_model.verification ? " Categories are compared on what they say about the target." : ""),
      .headings =
          {{"Representative"}, {"Verdict"}, {"Size", NumberStyle::Count}, {"Weakest correlation"}, {"Other members"}},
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

}  // namespace

Section groups_section(const ViewModel& view_model) {
  Section section{.title = "Groups",
                  .actions = study::include_actions(view_model.outcome.screening, view_model.settings.include)};
  if (view_model.outcome.likeness.groups.empty()) {
    section.paragraphs.push_back(
        fmt::format("No two features are correlated at {} or more.", view_model.settings.group_correlation));
  } else {
    section.listings.push_back(groups_listing(view_model));
  }
  if (!view_model.verification) {
    section.paragraphs.push_back(
        fmt::format("Kept: {}.", list_in_words(view_model.outcome.names(view_model.kept), 40)));
    add_next_steps(view_model, section);
  }
  if (!view_model.outcome.screening.left_out.empty())
    section.listings.push_back(study::left_out_listing(view_model.outcome.screening));
  return section;
}

}  // namespace assay::selection
