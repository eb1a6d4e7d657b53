#pragma once

#include <optional>

#include "core/selection/models/picks.h"
#include "core/selection/structure/hierarchy.h"
#include "core/selection/trials/judge.h"

namespace assay::selection {

/// One set of training rows, and all that the methods share on it. Each part is worked out when first asked for, so
/// keep a context to one thread.
class Context {
 public:
  Context(Material material, JudgeKind judge, const Progress& progress);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  const Material& material() const { return material_; }
  const Progress& progress() const { return progress_; }
  const Matrix& points() const { return points_; }
  NearCopies& copies() { return copies_; }
  Judge& judge() { return judge_; }
  Picks start_picks(const Rules& rules) { return {rules, copies_, material_.width()}; }

  const Hierarchy& hierarchy();

  /// Each feature's mutual information with the target.
  const std::vector<double>& relevance();

  /// Those not barred, by their importance to a pilot boosting model.
  Features by_importance(const Rules& rules);

  /// Never Automatic: that is linear, unless boosting does clearly better on the most promising features.
  JudgeKind judge_kind();
  const Trial& trial(Features features) { return judge_.trial(judge_kind(), std::move(features)); }

 private:
  Material material_;
  Progress progress_;
  JudgeKind judge_kind_;
  Matrix points_;
  NearCopies copies_;
  Judge judge_;
  std::optional<Hierarchy> hierarchy_;
  std::vector<double> relevance_;
};

}  // namespace assay::selection
