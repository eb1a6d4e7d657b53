#include "core/selection/models/completion.h"

#include <algorithm>
#include <cmath>

#include "core/selection/structure/groups.h"

namespace assay::selection {
namespace {

constexpr double standard_errors = 2.5;
constexpr std::size_t most_candidates = 40;

struct Pair {
  Features members;
  float relevance = 0;  ///< of their difference to the target
};

/// Near copies of the most promising features, those whose difference says most first.
std::vector<Pair> telling_pairs(Context& context, const Rules& rules, const Features& candidates) {
  constexpr std::size_t most_pairs = 4;
  const Matrix& points = context.points();
  const Matrix& response = context.material().response.columns;
  std::vector<Pair> pairs;
  for (const Feature one : candidates) {
    for (const Feature other : context.copies().of(one)) {
      if (contains(rules.bars, other) || (other < one && contains(candidates, other))) continue;
      std::vector<float> difference(points[one].begin(), points[one].end());
      add_scaled(difference, points[other], -correlation(points, one, other));
      const float length = std::sqrt(dot(difference, difference));
      Pair& pair = pairs.emplace_back(Features{one, other});
      for (std::size_t output = 0; length > 0 && output < response.columns(); ++output) {
        pair.relevance = std::max(pair.relevance, std::abs(dot(response[output], difference)) / length);
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &Pair::relevance);
  pairs.resize(std::min(pairs.size(), most_pairs));
  return pairs;
}

Features extended(Features path, const Features& more) {
  for (const Feature feature : more) {
    if (!contains(path, feature)) path.push_back(feature);
  }
  return path;
}

}  // namespace

void complete_path(Context& context, const Rules& rules, Features& path) {
  Judge& judge = context.judge();
  const Features order = context.by_importance(rules);
  const Trial& everything = judge.of_everything(context.judge_kind(), rules.allowed(context.material().width()));
  const auto falls_short = [&] {
    const Trial& own = context.trial(path);
    return path.size() < rules.limit && judge.improves(own, everything, standard_errors) &&
           is_worth_having(own.loss - everything.loss, judge.no_skill() - everything.loss);
  };
  const auto offer = [&](const Features& more) {
    Features wider = leading(extended(path, more), rules.limit);
    if (judge.improves(context.trial(path), context.trial(wider), standard_errors)) path = std::move(wider);
  };
  if (!falls_short()) return;
  for (const Pair& pair : telling_pairs(context, rules, extended(path, leading(order, most_candidates)))) {
    if (falls_short()) offer(pair.members);
  }
  // Many weak features, or several that matter only together.
  for (std::size_t count = 4; count < 4 * rules.limit && falls_short(); count *= 2) offer(leading(order, count));
}

}  // namespace assay::selection
