#pragma once

#include <optional>
#include <vector>

#include "core/uplift/decisions/lead.h"
#include "core/uplift/view.h"

/// The one plan that the headline, the Decision tab, the list and new scores all follow.
namespace assay::uplift {

enum class Selection {
  Any,     ///< credited with what as many people at random gain
  Top,     ///< a share from the top of the ranking
  Paying,  ///< those whose predicted gain exceeds their cost, while the budget lasts
};

/// Whom to treat with what, and what follows.
struct Plan {
  std::optional<std::size_t> arm;  ///< or else each person's best
  Selection selection = Selection::Any;
  double audience = 0;  ///< the people to choose from, without any hold-out
  double percent = 0;
  std::vector<double> shares;  ///< of the audience, for each treatment
  Lead lead;
  double people = 0;
  double spend = 0;
  Estimate extra;   ///< outcomes, in the wanted direction
  Estimate profit;  ///< blank without both costs and a value

  /// What it makes the most of.
  const Estimate& net() const { return is_blank(profit.value) ? extra : profit; }
  bool is_targeted() const { return selection != Selection::Any && people > 0; }
};

class Planner {
 public:
  /// `new_people` is the size of a table to be scored, which then takes the place of the view's audience.
  Planner(const Outcome& outcome, const View& view, std::optional<double> new_people = {});

  const Terms& terms() const { return terms_; }

  /// The best plan, or the one at the view's own cut-off.
  const Plan& plan() const { return plan_; }
  const Plan& best() const { return best_; }

  /// For each treatment: everyone, or as many at random as the budget allows.
  const std::vector<Plan>& simple_plans() const { return simple_; }
  /// The best of those, or no one.
  const Plan& rival() const { return rival_; }
  /// Where the best plan treats no one: another that the evidence does not rule out, if there is one.
  const std::optional<Plan>& contender() const { return contender_; }

  /// Whether a plan beats the rival by more than chance would.
  bool is_clearly_ahead(const Plan& plan) const;
  /// In outcomes: how far below its curve the best plan is counted, for being picked as its peak.
  double luck() const { return along(best_.arm, best_.percent).extra.value - best_.extra.value; }

  /// The top share of a ranking, as measured; or a random share, where the ranking is not known to beat chance.
  Plan along(std::optional<std::size_t> arm, double percent) const;
  Plan at_random(std::size_t arm, double percent) const;
  double affordable_percent(std::optional<std::size_t> arm) const;
  bool can_target(std::size_t arm) const;

 private:
  double audience_of(std::size_t arm) const;
  Plan completed(Plan plan) const;
  std::optional<Plan> targeted_plan() const;
  Plan peak_plan(std::size_t arm) const;
  bool needs_proof(const Plan& plan) const;
  void choose();

  const Outcome& outcome_;
  Terms terms_;
  std::optional<double> people_;
  double kept_share_ = 1;
  std::optional<MixedCurve> mixed_;
  std::vector<Plan> simple_;
  Plan rival_;
  std::optional<Plan> contender_;
  Plan best_;
  Plan plan_;
};

/// The rows of the experiment's table that a plan with this treatment chooses from: those for whom its average effect
/// holds.
Rows rows_covered(const Outcome& outcome, std::size_t arm);

}  // namespace assay::uplift
