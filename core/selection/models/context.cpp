#include "core/selection/models/context.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/selection/structure/encoding.h"

namespace assay::selection {
namespace {

/// The pilot is fitted again on this many of its best features, which it can rank better without the rest.
constexpr std::size_t shortlist_length = 40;
constexpr std::size_t fewest_rows_for_boosting = 100;
constexpr std::size_t features_to_choose_judge = 12;

}  // namespace

Context::Context(Material material, JudgeKind judge, const Progress& progress)
    : material_(std::move(material)),
      progress_(progress.silent()),
      judge_kind_(judge),
      points_(encode(material_.features, material_.training, material_.response.columns, progress_)),
      copies_(material_.features, points_),
      judge_(material_, progress_) {}

const Hierarchy& Context::hierarchy() {
  return hierarchy_ ? *hierarchy_ : hierarchy_.emplace(build_hierarchy(points_, progress_));
}

const std::vector<double>& Context::relevance() {
  if (!relevance_.empty()) return relevance_;
  const std::size_t rows = material_.training;
  const auto bands = static_cast<std::size_t>(std::clamp(std::cbrt(static_cast<double>(rows)), 2.0, 16.0));
  const Levels target = banded_levels(Column::of_numbers("target", material_.response.values), rows,
                                      material_.response.has_classes() ? rows : bands);
  relevance_.resize(material_.width());
  parallel_for(relevance_.size(), [&](std::size_t feature) {
    progress_.check();
    relevance_[feature] = mutual_information(banded_levels(material_.features.columns()[feature], rows, bands), target);
  });
  return relevance_;
}

Features Context::by_importance(const Rules& rules) {
  const Features allowed = rules.allowed(material_.width());
  std::vector<double> own = judge_.trial(JudgeKind::Boosting, allowed).importance;
  // Relevance only orders the features that the pilot never used. It must not bring one down to zero, which is
  // unranked.
  constexpr double least_relevance = -0.99;
  for (const Feature feature : allowed) own[feature] += 1e-9 * (1 + std::max(relevance()[feature], least_relevance));
  const Features shortlist = leading(ranked(own), shortlist_length);
  if (2 * allowed.size() > 3 * shortlist_length) {
    const std::vector<double>& sharper = judge_.trial(JudgeKind::Boosting, shortlist).importance;
    for (const Feature feature : shortlist) own[feature] += sharper[feature];
  }

  // Near copies share out the importance that one of them alone would have. The best of them gets it back.
  std::vector<double> pooled = own;
  for (const Feature feature : shortlist) {
    for (const Feature copy : copies_.of(feature)) pooled[feature] += own[copy] <= own[feature] ? own[copy] : 0;
  }
  return ranked(pooled);
}

JudgeKind Context::judge_kind() {
  if (judge_kind_ != JudgeKind::Automatic) return judge_kind_;
  if (material_.training < fewest_rows_for_boosting) return judge_kind_ = JudgeKind::Linear;
  Picks best = start_picks({.limit = features_to_choose_judge});
  const Features order = by_importance({});
  for (const Feature feature : order) best.offer(feature);
  const Trial& boosted = judge_.trial(JudgeKind::Boosting, best.list());
  // A linear model sees the gap between two near copies, which trees and the picks both miss.
  const bool curved =
      judge_.improves(judge_.trial(JudgeKind::Linear, best.list()), boosted, 1) &&
      judge_.improves(judge_.trial(JudgeKind::Linear, leading(order, features_to_choose_judge)), boosted, 1);
  return judge_kind_ = curved ? JudgeKind::Boosting : JudgeKind::Linear;
}

}  // namespace assay::selection
