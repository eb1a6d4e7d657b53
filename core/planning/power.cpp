#include "core/planning/power.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/tools/roots.hpp>
#include <cmath>

#include "core/base/statistics.h"

namespace assay::planning {
namespace {

/// Where a rising `shortfall` reaches zero; `low` if it already has, and blank if it has not by `high`.
template <class Function>
double first_reaching(Function shortfall, double low, double high) {
  if (shortfall(low) >= 0) return low;
  if (!(shortfall(high) >= 0)) return blank;
  return boost::math::tools::bisect(shortfall, low, high, boost::math::tools::eps_tolerance<double>(32)).second;
}

}  // namespace

double TestDesign::fewest_people() const {
  constexpr double fewest_rows = 10;
  constexpr double fewest_clusters = 4;
  return std::max(fewest_rows, fewest_clusters * cluster_size) / std::min(control_share, treatment_share());
}

double power_of(const TestDesign& design, double people, double lift) {
  const double control = people * design.control_share;
  const double treated = people * design.treatment_share();
  const double level = design.level;
  const double raised = level * (1 + lift);
  const auto spread = [&](double mean) {
    return design.design_effect() * (design.deviation ? std::pow(*design.deviation, 2) : mean * (1 - mean));
  };
  const double pooled = (control * level + treated * raised) / (control + treated);
  const double if_none = std::sqrt(spread(pooled) * (1 / control + 1 / treated));
  const double if_real = std::sqrt(std::max(0.0, spread(level) / control + spread(raised) / treated));
  const boost::math::students_t student(std::max((control + treated) / design.cluster_size - 2, 1.0));
  const double critical = quantile(student, 1 - 0.025 / design.treatments);
  return cdf(student, (std::abs(raised - level) - critical * if_none) / if_real);
}

double people_needed(const TestDesign& design, double lift, double power) {
  constexpr double most_people = 1e15;
  const double people = first_reaching([&](double tried) { return power_of(design, tried, lift) - power; },
                                       design.fewest_people(), most_people);
  const double unit = design.cluster_size / design.treatment_share();
  return std::round(std::ceil(people / unit - 1e-9) * unit);
}

double detectable_lift(const TestDesign& design, double people, double power, double direction) {
  constexpr double largest = 1e6;
  const double sign = direction < 0 ? -1 : 1;
  double limit = largest;
  if (!design.deviation) limit = sign < 0 ? 1 : 1 / design.level - 1;
  return sign * first_reaching([&](double size) { return power_of(design, people, sign * size) - power; }, 0, limit);
}

}  // namespace assay::planning
