#include "core/attribution/decisions/budget.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/attribution/decisions/calibration.h"
#include "core/attribution/decisions/spend.h"

namespace assay::attribution {
namespace {

/// At 1 there are no diminishing returns, and at 0 no returns.
double usable_elasticity(double elasticity) { return std::clamp(elasticity, 0.01, 0.99); }

/// The spend at which one more unit of money earns `price`, within the line's limits.
double spend_at_price(const BudgetLine& line, double price) {
  if (!(line.earned.value > 0)) return line.least;
  const double ratio = std::pow(line.marginal_return(line.today) / price, 1 / (1 - line.elasticity.value));
  return std::clamp(line.today * ratio, line.least, line.most);
}

double spend_all_at_price(Budget& budget, double price) {
  for (BudgetLine& line : budget.lines) line.planned = spend_at_price(line, price);
  return budget.sum(&BudgetLine::planned);
}

/// Money that is not there cannot be spent, so the floors become ceilings: first those that the user did not set.
void lower_floors(Budget& budget) {
  for (const bool are_fixed : {false, true}) {
    const double excess = budget.sum(&BudgetLine::least) - *budget.total;
    if (excess <= 1e-9 * *budget.total) return;
    budget.exceeds_moves = true;
    for (BudgetLine& line : budget.lines) {
      if (line.is_fixed == are_fixed) line.most = std::exchange(line.least, 0);
    }
  }
}

using Amount = std::function<Estimate(const BudgetLine&)>;

/// Of the sum of each line's amount times its growth less `offset`, by the delta method. One assumption stands for
/// several channels, so its errors may add up rather than cancel.
Estimate projected_sum(const Budget& budget, const Amount& amount_of, double offset) {
  double sum = 0;
  double variance = 0;
  double assumed = 0;
  double assumed_squares = 0;
  for (const BudgetLine& line : budget.lines) {
    const Estimate amount = amount_of(line);
    const double growth = line.growth_at(line.planned);
    sum += amount.value * (growth - offset);
    variance += std::pow(standard_error_of(amount) * (growth - offset), 2);
    const double slope = growth > 0 ? amount.value * growth * std::log(line.planned / line.today) : 0;
    const double error = slope * standard_error_of(line.elasticity);
    if (line.source == ElasticitySource::Assumed) {
      assumed += error;
      assumed_squares += error * error;
    } else {
      variance += error * error;
    }
  }
  return normal_interval(sum, std::sqrt(variance + std::max(assumed * assumed, assumed_squares)));
}

/// A rule has no interval of its own, but its conversions are still a count.
ByMeasure<Estimate> credit_to_plan_on(const Outcome& outcome, const ModelCredit& model, std::size_t channel) {
  const double count = model.credit.channels.conversions[channel];

  ByMeasure<Estimate> credit;
  for (const Measure measure : measures) {
    Estimate amount = model.amount(measure, channel);
    if (is_blank(amount.low)) amount = normal_interval(amount.value, count > 0 ? amount.value / std::sqrt(count) : 0);
    if (outcome.is_young(channel)) {
      const ChannelMaturity& maturity = outcome.maturity.channels[channel];
      const double error = amount.value * share_of(standard_error_of(maturity.matured), maturity.matured.value);
      amount = scaled(normal_interval(amount.value, std::hypot(standard_error_of(amount), error)), maturity.growth());
    }
    credit[measure] = {std::max(amount.value, 0.0), std::max(amount.low, 0.0), std::max(amount.high, 0.0)};
  }
  return credit;
}

void set_elasticity(BudgetLine& line, const Outcome& outcome, const View& view, double given) {
  const std::vector<Estimate>& estimates = outcome.costs.elasticities;
  if (given > 0) {
    line.source = ElasticitySource::Given;
    line.elasticity = normal_interval(given, 0);
  } else if (!estimates.empty() && !is_blank(estimates[line.channel].value)) {
    line.source = ElasticitySource::Estimated;
    line.elasticity = estimates[line.channel];
  } else {
    line.elasticity = normal_interval(view.elasticity, assumption_error);
  }
  for (double* each : {&line.elasticity.value, &line.elasticity.low, &line.elasticity.high}) {
    *each = usable_elasticity(*each);
  }
}

void set_limits(BudgetLine& line, const Outcome& outcome, const View& view, const std::vector<ChannelCells>& limits) {
  double least = 0;
  double most = 0;
  double elasticity = 0;
  for (const auto& [member, cells] : limits) {
    if (member.channel != line.channel) continue;
    least += cell_of(cells, LimitKind::Least);
    most += cell_of(cells, LimitKind::Most);
    elasticity = std::max(elasticity, cell_of(cells, LimitKind::Elasticity));
  }
  set_elasticity(line, outcome, view, elasticity);
  line.is_fixed = least > 0;
  line.least = least > 0 ? least : line.today * std::max(0.0, 1 - view.max_move / 100);
  line.most = most > 0 ? most : std::max(line.least, line.today * (1 + view.max_move / 100));
  line.least = std::min(line.least, line.most);
  if (view.tried_spend && outcome.channels[line.channel] == view.tried) {
    line.least = line.most = line.today * *view.tried_spend / 100;
    line.is_fixed = true;
  }
}

}  // namespace

double BudgetLine::marginal_return(double spend) const {
  return spend > 0 ? elasticity.value * earned.value * growth_at(spend) / spend : blank;
}

double Budget::sum(double BudgetLine::* amount) const {
  double all = 0;
  for (const BudgetLine& line : lines) all += line.*amount;
  return all;
}

Estimate Budget::change_in(Measure measure) const {
  return projected_sum(*this, [&](const BudgetLine& line) { return line.credit[measure]; }, 1);
}

Estimate Budget::change_in_earnings() const { return projected_sum(*this, &BudgetLine::earned, 1); }

Estimate Budget::change_in_profit() const {
  const auto [value, low, high] = change_in_earnings();
  const double saved = sum(&BudgetLine::today) - sum(&BudgetLine::planned);
  return {value + saved, low + saved, high + saved};
}

Estimate Budget::projected(Measure measure) const {
  Estimate all = projected_sum(*this, [&](const BudgetLine& line) { return line.credit[measure]; }, 0);
  all.low = std::max(all.low, 0.0);
  return all;
}

// The curves are concave, so the best split gives every channel that is not at a limit the same marginal return.
void split_budget(Budget& budget) {
  if (!budget.total) {
    spend_all_at_price(budget, 1);
    return;
  }
  lower_floors(budget);
  constexpr int halvings = 64;
  double cheap = 1e-30;
  double dear = 1e30;
  for (int i = 0; i < halvings; ++i) {
    const double price = std::sqrt(cheap * dear);
    (spend_all_at_price(budget, price) > *budget.total ? cheap : dear) = price;
  }
  spend_all_at_price(budget, dear);
}

Budget assuming(Budget budget, double elasticity) {
  for (BudgetLine& line : budget.lines) {
    if (line.source == ElasticitySource::Assumed) line.elasticity.value = usable_elasticity(elasticity);
  }
  split_budget(budget);
  return budget;
}

std::optional<Budget> plan_budget(const Outcome& outcome, const View& view, const ModelCredit& model) {
  const std::vector<double> spend = spend_by_channel(outcome, view);
  const double spent = sum_of(spend);
  if (!(spent > 0) || std::isinf(spent)) return std::nullopt;
  const double days = outcome.timeline.days() > 0 ? outcome.timeline.days() : view.data_days.value_or(0);
  const std::optional<PeriodLength> period = days > 0 ? view.plan_for : std::nullopt;
  const double scale = period ? days_in(*period) / days : 1;
  const std::vector<ChannelCells> limits = cells_in_force(outcome, outcome.costs.limits, view.limits);

  Budget budget{
      .counts_money = outcome.has_value() || view.worth.value_or(0) > 0, .total = view.budget, .period = period};
  for (std::size_t channel = 0; channel < spend.size(); ++channel) {
    if (spend[channel] == 0) continue;
    BudgetLine line{channel, scale * spend[channel], credit_to_plan_on(outcome, model, channel)};
    for (const Measure measure : measures) line.credit[measure] = scaled(line.credit[measure], scale);
    if (!outcome.has_value()) line.credit.value = scaled(line.credit.conversions, view.worth.value_or(0));
    line.earned = budget.counts_money ? scaled(line.credit.value, view.margin / 100) : line.credit.conversions;
    set_limits(line, outcome, view, limits);
    budget.lines.push_back(line);
  }
  std::ranges::stable_sort(budget.lines, std::greater(), &BudgetLine::today);
  if (!budget.counts_money && !budget.total) budget.total = budget.sum(&BudgetLine::today);
  split_budget(budget);
  return budget;
}

}  // namespace assay::attribution
