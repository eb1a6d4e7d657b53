#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "core/attribution/outcome.h"
#include "core/attribution/view.h"

namespace assay::attribution {

enum class ElasticitySource { Assumed, Given, Estimated };

/// A paid channel, whose credit grows as its spend to the power of its elasticity.
struct BudgetLine {
  std::size_t channel = 0;
  double today = 0;
  ByMeasure<Estimate> credit;  ///< at today's spend
  Estimate earned;             ///< the margin on that credit, or its conversions where they have no known worth
  Estimate elasticity;
  ElasticitySource source = ElasticitySource::Assumed;
  double least = 0;
  double most = 0;
  bool is_fixed = false;  ///< the user set its least, so it does not give way to a small total
  double planned = 0;

  double growth_at(double spend) const { return std::pow(spend / today, elasticity.value); }

  /// Its credit under the plan, with the interval of today's credit.
  Estimate projected(Measure measure) const { return scaled(credit[measure], growth_at(planned)); }

  /// What one more unit of money earns at that spend.
  double marginal_return(double spend) const;
};

struct Budget {
  std::vector<BudgetLine> lines;  ///< the dearest first
  bool counts_money = false;
  std::optional<double> total;         ///< without one, the plan aims at profit
  std::optional<PeriodLength> period;  ///< that all amounts are scaled to; without one, they are for the data's own
  bool exceeds_moves = false;          ///< the total is below what the largest move allows

  double sum(double BudgetLine::* amount) const;

  /// What the plan adds to today's conversions, value or earnings, allowing for the error of credit and elasticities.
  Estimate change_in(Measure measure) const;
  Estimate change_in_earnings() const;
  Estimate change_in_profit() const;

  /// What the paid channels bring under the plan.
  Estimate projected(Measure measure) const;
};

/// Nothing without spend, or while the meaning of a commission is not known.
std::optional<Budget> plan_budget(const Outcome& outcome, const View& view, const ModelCredit& model);

/// Sets what is planned for each line: the most earnings within the total, or the most profit without one.
void split_budget(Budget& budget);

/// The same plan, had the assumed elasticities been this.
Budget assuming(Budget budget, double elasticity);

/// The standard error of an assumed elasticity: 0.5 stands for 0.2 to 0.8.
inline constexpr double assumption_error = 0.15;

}  // namespace assay::attribution
