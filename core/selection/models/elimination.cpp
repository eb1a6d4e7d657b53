#include "core/selection/models/elimination.h"

#include <algorithm>

namespace assay::selection {
namespace {

/// What a feature's absence costs changes little from step to step, so only the cheapest few are measured again.
constexpr std::size_t measured_again = 3;

struct Absence {
  Feature feature = 0;
  double cost = 0;  ///< when last measured
};

Features without(Features features, Feature feature) {
  std::erase(features, feature);
  return features;
}

}  // namespace

void reorder_by_elimination(Context& context, std::size_t pins, Search& search) {
  Features left = search.path;
  std::vector<Absence> absences;
  for (const Feature feature : std::span(left).subspan(pins)) absences.push_back({feature});

  Features needed;  // the least needed first
  for (bool is_first = true; !absences.empty(); is_first = false) {
    const std::size_t count = is_first ? absences.size() : std::min(measured_again, absences.size());
    const Trial& whole = context.trial(left);
    const std::span<Absence> fresh = std::span(absences).first(count);
    for (Absence& absence : fresh) absence.cost = context.trial(without(left, absence.feature)).loss - whole.loss;
    const Feature leaving = std::ranges::min(fresh, {}, &Absence::cost).feature;
    std::erase_if(absences, [&](const Absence& absence) { return absence.feature == leaving; });
    std::ranges::stable_sort(absences, {}, &Absence::cost);

    std::erase(left, leaving);
    const Trial& rest = context.trial(left);
    if (needed.empty() && !context.judge().improves(rest, whole, 0)) {
      search.rulings.push_back(
          {.feature = leaving, .verdict = Verdict::Tiny, .contribution = context.judge().contribution(rest, whole)});
    } else {
      needed.push_back(leaving);
    }
  }
  left.insert(left.end(), needed.rbegin(), needed.rend());
  search.path = std::move(left);
}

}  // namespace assay::selection
