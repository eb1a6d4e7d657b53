#include "core/attribution/decisions/calibration.h"

#include <algorithm>
#include <cmath>

#include "core/attribution/decisions/spend.h"

namespace assay::attribution {
namespace {

/// Estimates of one figure, combined by their precisions.
class Pooled {
 public:
  void add(double value, double standard_error) {
    constexpr double least_error = 1e-6;
    const double precision = std::pow(std::max(standard_error, least_error), -2);
    precision_ += precision;
    weighted_ += precision * value;
  }

  Estimate estimate() const {
    return precision_ > 0 ? normal_interval(weighted_ / precision_, 1 / std::sqrt(precision_)) : Estimate();
  }

 private:
  double precision_ = 0;
  double weighted_ = 0;
};

std::vector<Pooled> pooled_tests(const Outcome& outcome, const Grid& typed) {
  std::vector<Pooled> pooled(outcome.channels.size());
  for (const LiftTest& test : outcome.tests) {
    pooled[test.channel].add(test.incremental.value, standard_error_of(test.incremental));
  }
  for (const auto& [member, cells] : cells_in_force(outcome, {}, typed)) {
    const double half_width = cell_of(cells, 1);
    if (half_width > 0 && member.share == 1) pooled[member.channel].add(cell_of(cells, 0), half_width / z_95);
  }
  return pooled;
}

/// What the tests add comes out of the baseline, then out of the untested channels, and last out of the tested ones.
void fit_within(double total, const std::vector<Estimate>& tested, std::vector<Estimate>& amounts) {
  for (const bool shrinks_tested : {false, true}) {
    double all = 0;
    double own = 0;
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      all += amounts[i].value;
      if (is_blank(tested[i].value) != shrinks_tested) own += amounts[i].value;
    }
    if (all <= total) return;
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      if (is_blank(tested[i].value) == shrinks_tested) continue;
      amounts[i] = scaled(amounts[i], std::max(0.0, 1 - share_of(all - total, own)));
    }
  }
}

void set_credit(const Outcome& outcome, Measure measure, const std::vector<Estimate>& amounts, ModelCredit& model) {
  const double total = measured(outcome.profile.total, measure);
  for (const Estimate& amount : amounts) model.credit.channels[measure].push_back(amount.value);
  const double credited = sum_of(model.credit.channels[measure]);
  model.credit.baseline[measure] = std::max(0.0, total - credited);

  const auto add = [](Bounds& bounds, double low, double high) {
    bounds.low.push_back(low);
    bounds.high.push_back(high);
  };
  CreditBounds& bounds = model.bounds[measure];
  for (std::size_t channel = 0; const auto& [value, low, high] : amounts) {
    const double least = share_of(low, credited - value + low);
    const double most = share_of(high, credited - value + high);
    const double by_last_touch = share_of(outcome.last_touch.channels[measure][channel++], total);
    add(bounds.amount, low, high);
    add(bounds.share, least, most);
    add(bounds.gain, least - by_last_touch, most - by_last_touch);
  }
}

}  // namespace

std::optional<Calibration> calibrate(const Outcome& outcome, const Grid& typed) {
  if (outcome.tests.empty() && typed.empty()) return std::nullopt;
  const ModelCredit& base = *outcome.find(outcome.preferred_models().front());
  Calibration calibration{base.model, {Model::Calibrated}};
  ByMeasure<std::vector<Estimate>> amounts;
  for (std::size_t channel = 0; Pooled pooled : pooled_tests(outcome, typed)) {
    const Estimate test = calibration.tested.emplace_back(pooled.estimate());
    Estimate conversions = base.amount(Measure::Conversions, channel);
    Estimate value = base.amount(Measure::Value, channel);
    if (!is_blank(test.value)) {
      const JourneyTotals& met = outcome.profile.reached[channel];
      // The model's error is no smaller than the test's, so that a channel without credit can still earn some.
      const double scale = std::max({conversions.value, test.value, test.high - test.value});
      pooled.add(conversions.value, model_error * scale);
      const auto possible = [&](double count) { return std::clamp(count, 0.0, met.conversions); };
      const Estimate both = pooled.estimate();
      const double worth =
          conversions.value >= 1 ? value.value / conversions.value : share_of(met.value, met.conversions);
      conversions = {possible(both.value), possible(both.low), possible(both.high)};
      value = scaled(conversions, worth);
    }
    amounts.conversions.push_back(conversions);
    amounts.value.push_back(value);
    ++channel;
  }
  if (std::ranges::all_of(calibration.tested, is_blank, &Estimate::value)) return std::nullopt;
  for (const Measure measure : measures) {
    fit_within(measured(outcome.profile.total, measure), calibration.tested, amounts[measure]);
    set_credit(outcome, measure, amounts[measure], calibration.model);
  }
  return calibration;
}

}  // namespace assay::attribution
