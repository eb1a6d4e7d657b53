#include "core/attribution/journeys/branch.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

std::string_view step_mark(bool backwards) { return backwards ? " < " : " > "; }

}  // namespace

std::string Branch::in_words(const Names& channels) const {
  Names names;
  for (const Channel channel : touches) names.push_back(channels[channel]);
  return joined(names, step_mark(backwards));
}

void Branch::read(std::string_view words, const Names& channels) {
  const std::string_view mark = step_mark(backwards);
  // The longest name that fits, for a name may itself hold the mark.
  const auto fit = [&](const std::string& name) {
    std::string_view rest = words;
    return take_prefix(rest, name) && (rest.empty() || rest.starts_with(mark)) ? name.size() : 0;
  };
  for (touches.clear(); !words.empty(); take_prefix(words, mark)) {
    const auto name = std::ranges::max_element(channels, {}, fit);
    if (fit(*name) == 0) return;
    touches.push_back(static_cast<Channel>(name - channels.begin()));
    words.remove_prefix(name->size());
  }
}

BranchFlows follow(const Branch& branch, const Profile& profile, std::size_t steps) {
  const std::size_t depth = branch.touches.size();
  const std::size_t first = std::max<std::size_t>(depth, 1) - 1;
  const bool counts_nulls = !branch.converters_only && !branch.backwards;
  BranchFlows flows{.next = TotalsList(profile.reached.size()), .steps = std::vector<Moves>(steps)};
  for (std::size_t i = 0; i < profile.paths.size(); ++i) {
    const Path path = profile.paths[i];
    const JourneyTotals tally{.conversions = profile.conversions_by_path[i],
                              .nulls = counts_nulls ? profile.nulls_by_path[i] : 0};
    const auto touch = [&](std::size_t place) { return path[branch.backwards ? path.size() - 1 - place : place]; };
    std::size_t shared = 0;
    while (shared < std::min(depth, path.size()) && touch(shared) == branch.touches[shared]) ++shared;
    if (shared < depth || tally.journeys() == 0) continue;

    flows.total += tally;
    (depth < path.size() ? flows.next[touch(depth)] : flows.ending) += tally;
    for (std::size_t place = first; place < std::min(path.size(), first + steps); ++place) {
      Moves& moves = flows.steps[place - first];
      const std::size_t from = std::min<std::size_t>(touch(place), Moves::others);
      if (place + 1 < path.size()) {
        moves.at(from, std::min<std::size_t>(touch(place + 1), Moves::others)) += tally.journeys();
      } else {
        moves.at(from, Moves::conversion) += tally.conversions;
        moves.at(from, Moves::loss) += tally.nulls;
      }
    }
  }
  return flows;
}

}  // namespace assay::attribution
