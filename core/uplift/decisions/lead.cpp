#include "core/uplift/decisions/lead.h"

#include <algorithm>
#include <set>

namespace assay::uplift {
namespace {

/// A top share of fewer rows shows too little to go by, and takes the lead for each person of the least that does.
double least_measurable_percent(double rows) {
  constexpr double fewest_rows = 60;
  return std::clamp(std::ceil(100 * fewest_rows / rows), 1.0, 50.0);
}

double least_measurable_percent(const Assessment& assessment) {
  return std::max<double>(least_measurable_percent(assessment.rows), assessment.best().first_percent);
}

Lead in_proportion(const Lead& lead, double part) { return {part * lead.value, part * part * lead.variance}; }

template <class Number>
double height_at(std::span<const Number> heights, double percent) {
  const std::size_t below = std::min(static_cast<std::size_t>(percent), curve_points - 2);
  return std::lerp(double{heights[below]}, double{heights[below + 1]}, percent - static_cast<double>(below));
}

template <class Number>
double height_over_chord(std::span<const Number> heights, double percent, double least_percent) {
  const double measured = std::max(percent, least_percent);
  return (height_at(heights, measured) - heights.back() * measured / 100) * percent / measured;
}

/// From predicted effects at even steps of the ranking, highest first.
double percent_paying(std::span<const double> effects, const Terms& terms, double cost) {
  const auto net = [&](double effect) { return terms.net(effect, cost); };
  const auto first_loss = std::ranges::find_if(effects, [&](double effect) { return !(net(effect) > 0); });
  if (first_loss == effects.begin()) return 0;
  if (first_loss == effects.end()) return 100;
  const double last_gain = net(*(first_loss - 1));
  const double steps =
      static_cast<double>(first_loss - effects.begin() - 1) + last_gain / (last_gain - net(*first_loss));
  return 100 * steps / static_cast<double>(effects.size() - 1);
}

std::optional<MixedCurve> pooled_curve(const std::vector<MixedPoint>& points, const Terms& terms, double audience) {
  const double cost = terms.costs.front();
  if (std::ranges::count(terms.costs, cost) < std::ssize(terms.costs)) return std::nullopt;
  std::vector<double> effects;
  for (const MixedPoint& point : points) effects.push_back(point.last_effect);
  return MixedCurve{points, percent_paying(effects, terms, cost),
                    terms.affords(cost * audience) ? 100 : 100 * terms.budget / (cost * audience)};
}

/// The tested rows, each with the treatment that suits it best.
class MixedRanking {
 public:
  MixedRanking(const Outcome& outcome, const Terms& terms, double audience) : outcome_(outcome) {
    Rows rows;
    for (const ArmOutcome& arm : outcome.arms) append(rows, arm.audit.rows);
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    effects_ = tested_effects(outcome, rows);
    Terms scaled = terms;
    scaled.budget *= static_cast<double>(rows.size()) / audience;
    priority_ = prioritise(effects_, scaled, std::nullopt);

    for (const ArmOutcome& arm : outcome.arms) chosen_.push_back({.overall = effect_in(arm.audit).effect});
    double spend = 0;
    for (std::uint32_t rank = 0; rank < rows.size(); ++rank) {
      const std::uint32_t person = priority_.order.places[rank];
      const std::size_t arm = priority_.arms[person];
      spend += terms.costs[arm];
      if (!scaled.affords(spend)) affordable_percent_ = std::min(affordable_percent_, percent_of(rank));
      const Rows& audited = outcome.arms[arm].audit.rows;
      const auto found = std::ranges::lower_bound(audited, rows[person]);
      if (found == audited.end() || *found != rows[person]) continue;
      chosen_[arm].places.push_back(static_cast<std::uint32_t>(found - audited.begin()));
      chosen_[arm].ranks.push_back(rank);
    }
    // Rounding to whole tested rows must not leave part of a large audience's budget unspent.
    if (const auto [least, most] = std::ranges::minmax(terms.costs); least == most && affordable_percent_ < 100)
      affordable_percent_ = 100 * std::floor(terms.budget / most * (1 + 1e-9)) / audience;
  }

  /// At each twentieth, and just where the plan stops.
  MixedCurve curve() const {
    MixedCurve made{.paying_percent = percent_of(priority_.paying), .affordable_percent = affordable_percent_};
    std::set<double> percents = {std::min(made.paying_percent, made.affordable_percent)};
    for (int percent = 0; percent <= 100; percent += 5) percents.insert(percent);
    for (const double percent : percents) {
      const std::uint32_t last = priority_.order.places[people_in(percent) - 1];
      made.points.push_back({percent, effects_[priority_.arms[last]][last], shares_at(percent), lead_of(percent)});
    }
    return made;
  }

 private:
  /// The places of a treatment's audit that are chosen for it, with their ranks from 0, highest first.
  struct Chosen {
    Places places;
    Places ranks;
    Estimate overall;  ///< the effect in the whole audit
  };

  double size() const { return static_cast<double>(priority_.arms.size()); }
  double percent_of(std::size_t people) const { return 100 * static_cast<double>(people) / size(); }
  std::size_t people_in(double percent) const {
    return static_cast<std::size_t>(std::max(std::round(percent / 100 * size()), 1.0));
  }

  std::vector<double> shares_at(double percent) const {
    const std::size_t people = people_in(percent);
    std::vector<double> shares(chosen_.size());
    for (const std::uint32_t person : std::span(priority_.order.places).first(people)) ++shares[priority_.arms[person]];
    for (double& share : shares) share *= percent / 100 / static_cast<double>(people);
    return shares;
  }

  Lead lead_of(double percent) const {
    const double rows_each = 2 * size() / static_cast<double>(chosen_.size() + 1);
    const double measured = std::max(percent, least_measurable_percent(rows_each));
    const std::vector<double> shares = shares_at(measured);
    Lead lead;
    for (std::size_t index = 0; index < chosen_.size(); ++index) {
      const ArmOutcome& arm = outcome_.arms[index];
      const auto& [places, ranks, overall] = chosen_[index];
      const auto count = static_cast<std::size_t>(std::ranges::lower_bound(ranks, people_in(measured)) - ranks.begin());
      const Estimate effect = effect_among(arm.audit, std::span(places).first(count)).effect;
      if (is_blank(effect.low)) continue;  // too few to measure, so they count at the average effect
      // No one is in two groups, so their errors are independent.
      const double excess = std::pow(margin_of(effect), 2) - std::pow(margin_of(overall), 2);
      lead.value += shares[index] * (effect.value - overall.value);
      lead.variance += std::fmax(excess, 0.0) * std::pow(shares[index] * arm.assessment->best().inflation / z_95, 2);
    }
    return in_proportion(lead, percent / measured);
  }

  const Outcome& outcome_;
  Effects effects_;
  Priority priority_;
  std::vector<Chosen> chosen_;
  double affordable_percent_ = 100;
};

}  // namespace

Effects tested_effects(const Outcome& outcome, std::span<const Row> rows) {
  Effects effects;
  for (const ArmOutcome& arm : outcome.arms) {
    effects.emplace_back();
    for (const Row row : rows) effects.back().push_back(arm.scores[row]);
  }
  return effects;
}

std::vector<double> tested_scores(const ArmOutcome& arm) {
  std::vector<double> scores;
  if (arm.population() == Population::Everyone || arm.scores.empty()) {
    scores.assign(arm.scores.begin(), arm.scores.end());
  } else {
    for (const Row row : arm.overlap->comparable) scores.push_back(arm.scores[row]);
  }
  std::erase_if(scores, is_blank);
  return scores;
}

Lead lead_at(const Assessment& assessment, double percent) {
  const Curve& curve = assessment.best().uplift_curve;
  const double measured = std::max(percent, least_measurable_percent(assessment));
  // The rest of the curve's error is that of the average effect.
  const double variance = std::pow(height_at<double>(curve.standard_errors, measured), 2) -
                          std::pow(curve.standard_errors.back() * measured / 100, 2);
  return in_proportion({height_over_chord<double>(curve.heights, measured, measured), std::max(variance, 0.0)},
                       percent / measured);
}

Peak peak_of(const Assessment& assessment, double slope, double most_percent) {
  const double least = least_measurable_percent(assessment);
  std::vector<double> percents = {0, most_percent};
  for (int percent = 1; percent < most_percent; ++percent) percents.push_back(percent);
  const auto highest = [&](std::span<const float> error) {
    return std::ranges::max(percents, {}, [&](double percent) {
      return slope * percent / 100 + height_over_chord<double>(assessment.best().uplift_curve.heights, percent, least) +
             (error.empty() ? 0 : height_over_chord(error, percent, least));
    });
  };
  const std::size_t resamples = assessment.resampled_errors.size() / curve_points;
  double luck = 0;
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    const auto error = std::span(assessment.resampled_errors).subspan(resample * curve_points, curve_points);
    luck += optimism_margin * height_over_chord(error, highest(error), least) / static_cast<double>(resamples);
  }
  const double percent = highest({});
  return {percent, std::max(0.0, std::min(luck, lead_at(assessment, percent).value))};
}

std::optional<double> percent_that_pays(const Outcome& outcome, const Terms& terms, std::size_t arm) {
  const ArmOutcome& own = outcome.arms[arm];
  if (!own.score_percentiles.empty()) return percent_paying(own.score_percentiles, terms, terms.costs[arm]);
  const std::vector<double> scores = tested_scores(own);
  if (scores.empty()) return std::nullopt;
  const auto pays = [&](double score) { return terms.net(score, terms.costs[arm]) > 0; };
  return 100 * static_cast<double>(std::ranges::count_if(scores, pays)) / static_cast<double>(scores.size());
}

MixedPoint MixedCurve::at(double percent) const {
  const auto above = std::ranges::lower_bound(points.begin() + 1, points.end() - 1, percent, {}, &MixedPoint::percent);
  const MixedPoint& below = *(above - 1);
  const auto between = [&](double one, double other) {
    return std::lerp(one, other, (percent - below.percent) / (above->percent - below.percent));
  };
  MixedPoint point = {
      percent,
      between(below.last_effect, above->last_effect),
      below.shares,
      {between(below.lead.value, above->lead.value), between(below.lead.variance, above->lead.variance)}};
  std::ranges::transform(below.shares, above->shares, point.shares.begin(), between);
  return point;
}

std::optional<MixedCurve> mixed_curve(const Outcome& outcome, const Terms& terms, double audience) {
  if (!outcome.pooled_mix.empty()) return pooled_curve(outcome.pooled_mix, terms, audience);
  const auto has_audit = [](const ArmOutcome& arm) {
    return arm.audit.size() > 0 && arm.population() == Population::Everyone;
  };
  if (!std::ranges::all_of(outcome.arms, has_audit) || std::ranges::none_of(outcome.arms, &ArmOutcome::targeting_helps))
    return std::nullopt;
  return MixedRanking(outcome, terms, audience).curve();
}

}  // namespace assay::uplift
