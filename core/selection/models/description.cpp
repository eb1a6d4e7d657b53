#include "core/selection/models/description.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/parallel.h"
#include "core/selection/models/components.h"

namespace assay::selection {
namespace {

constexpr std::size_t most_drawn = 2000;
constexpr std::size_t scree_length = 30;

/// The way to each of the `wanted`, and then the top of the hierarchy, as far down as can be drawn.
Features drawn_features(const Hierarchy& hierarchy, const Features& wanted) {
  std::vector<std::size_t> depths(hierarchy.order.size());
  for (const Feature feature : hierarchy.order) {
    if (hierarchy.parents[feature] != no_feature) depths[feature] = depths[hierarchy.parents[feature]] + 1;
  }
  Features by_priority = hierarchy.order;
  std::ranges::stable_sort(by_priority, {}, [&](Feature feature) { return depths[feature]; });
  by_priority.insert(by_priority.begin(), wanted.begin(), wanted.end());

  std::vector<bool> drawn(depths.size());
  std::size_t count = 0;
  for (const Feature feature : by_priority) {
    Features way;
    for (Feature above = feature; above != no_feature && !drawn[above]; above = hierarchy.parents[above])
      way.push_back(above);
    if (count + way.size() > most_drawn) continue;
    count += way.size();
    for (const Feature step : way) drawn[step] = true;
  }
  Features features = hierarchy.order;
  std::erase_if(features, [&](Feature feature) { return !drawn[feature]; });
  return features;
}

/// One for each feature on which there is something to say.
std::vector<Ruling> gather_rulings(Context& context, const Rules& rules, const Attempt& kept) {
  std::map<Feature, Ruling> rulings;
  for (const Ruling& ruling : kept.search.rulings) rulings[ruling.feature] = ruling;
  const Features& path = kept.search.path;
  for (auto feature = path.rbegin(); feature != path.rend(); ++feature) {
    for (const Feature copy : context.copies().of(*feature))
      rulings[copy] = {.feature = copy, .verdict = Verdict::NearCopy, .cause = *feature};
  }
  for (const Feature feature : rules.bars) rulings[feature] = {.feature = feature, .verdict = Verdict::Barred};
  for (std::size_t place = 0; place < path.size(); ++place) {
    Ruling& ruling = rulings[path[place]] = {.feature = path[place], .verdict = Verdict::Middling};
    if (place < kept.contributions.size()) ruling.contribution = kept.contributions[place];
    if (ruling.contribution >= large_contribution) ruling.verdict = Verdict::Large;
    if (place < rules.pins.size()) ruling.verdict = Verdict::Pinned;
  }
  std::vector<Ruling> listed;
  for (const auto& [feature, ruling] : rulings) listed.push_back(ruling);
  return listed;
}

CorrelationMap map_correlations(Context& context, const Features& wanted) {
  CorrelationMap map{.features = drawn_features(context.hierarchy(), wanted)};
  const std::size_t count = map.features.size();
  map.percents.resize(count * (count - 1) / 2);
  parallel_blocks(count, 16, [&](std::size_t begin, std::size_t end) {
    context.progress().check();
    for (std::size_t column = 0; column < end; ++column) {
      for (std::size_t row = std::max(begin, column + 1); row < end; ++row) {
        const float value = correlation(context.points(), map.features[row], map.features[column]);
        map.percents[row * (row - 1) / 2 + column] = static_cast<std::int8_t>(std::lround(100 * value));
      }
    }
  });
  return map;
}

}  // namespace

void describe_structure(Context& context, const Problem& problem, Outcome& outcome) {
  const Settings& settings = problem.settings;
  outcome.hierarchy = context.hierarchy();
  outcome.likeness = find_likeness(context.points(), settings.group_correlation, context.progress());
  if (settings.target.empty() || settings.compare || settings.method == Method::Components) {
    outcome.variance_shares =
        principal_components(context, problem.rules.allowed(context.material().width()), scree_length).shares;
  }
}

Features choose_representatives(Context& context, const Rules& rules, const Likeness& likeness) {
  Picks picks = context.start_picks(rules);
  for (const Feature feature : rules.known) picks.offer(feature);
  const Features asked_for = picks.list();
  std::vector<bool> grouped(context.material().width());
  for (const Group& group : likeness.groups) {
    for (const Feature member : group.members) grouped[member] = true;
    if (std::ranges::find_first_of(group.members, asked_for) != group.members.end()) continue;
    const auto first = std::ranges::find_if(group.members, [&](Feature member) { return picks.admits(member); });
    if (first != group.members.end()) picks.offer(*first);
  }
  for (Feature feature = 0; feature < grouped.size(); ++feature) {
    context.progress().check();
    if (!grouped[feature]) picks.offer(feature);
  }
  return picks.list();
}

void describe_choice(Context& context, const Rules& rules, const Attempt& kept, Outcome& outcome) {
  outcome.rulings = gather_rulings(context, rules, kept);
  outcome.map = map_correlations(context, kept.search.path);
}

}  // namespace assay::selection
