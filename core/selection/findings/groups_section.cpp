#include <fmt/format.h>

#include <algorithm>

#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

constexpr std::size_t most_groups_listed = 2000;

Listing groups_listing(const Scene& scene) {
  Listing listing{
      .title = "Groups of features that say the same thing",
      .how_to_read =
          fmt::format("Every two features of a group are correlated at {} or more, one way or the other. Its "
                      "representative is the one kept, or else the most central.{}",
                      scene.settings.group_correlation,
                      scene.verification ? " Categories are compared on what they say about the target." : ""),
      .headings =
          {{"Representative"}, {"Verdict"}, {"Size", NumberStyle::Count}, {"Weakest correlation"}, {"Other members"}},
      .pick_key = "feature",
      .highlight = scene.outcome.name(scene.picked)};
  for (const Group& group : scene.outcome.likeness.groups) {
    if (listing.rows.size() == most_groups_listed) break;
    Features members = group.members;
    std::ranges::stable_partition(members, [&](Feature member) { return scene.is_kept(member); });
    listing.rows.push_back({scene.outcome.name(members.front()), scene.verdict(members.front()),
                            static_cast<double>(members.size()), group.weakest,
                            list_in_words(scene.outcome.names(std::span(members).subspan(1)), 10)});
  }
  return listing;
}

}  // namespace

Section groups_section(const Scene& scene) {
  Section section{.title = "Groups",
                  .actions = study::include_actions(scene.outcome.screening, scene.settings.include)};
  if (scene.outcome.likeness.groups.empty()) {
    section.paragraphs.push_back(
        fmt::format("No two features are correlated at {} or more.", scene.settings.group_correlation));
  } else {
    section.listings.push_back(groups_listing(scene));
  }
  if (!scene.verification) {
    section.paragraphs.push_back(fmt::format("Kept: {}.", list_in_words(scene.outcome.names(scene.kept), 40)));
    add_next_steps(scene, section);
  }
  if (!scene.outcome.screening.left_out.empty())
    section.listings.push_back(study::left_out_listing(scene.outcome.screening));
  return section;
}

}  // namespace assay::selection
