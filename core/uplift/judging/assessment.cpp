#include "core/uplift/judging/assessment.h"

#include <algorithm>
#include <numeric>

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/evaluate/chance.h"

namespace assay::uplift {
namespace {

constexpr std::size_t kept_resamples = 200;

/// The root mean square of one figure over the resamples in which it exists.
template <class Figure>
double standard_error_of(std::span<const Trace> errors, Figure figure) {
  double squares = 0;
  double count = 0;
  for (const Trace& error : errors) {
    const double value = figure(error);
    if (is_blank(value)) continue;
    squares += value * value;
    ++count;
  }
  return std::sqrt(squares / count);
}

Curve curve_of(const TracedOrder& traced, Heights Trace::* member) {
  Curve curve{.heights = {(traced.measured.*member).begin(), (traced.measured.*member).end()}};
  for (std::size_t percent = 0; percent < curve_points; ++percent) {
    curve.standard_errors.push_back(
        standard_error_of(traced.errors, [&](const Trace& error) { return (error.*member)[percent]; }));
  }
  return curve;
}

double share_of(double area, double perfect_area) { return perfect_area == 0 ? 0 : area / std::abs(perfect_area); }

Estimate coefficient(double area, const TracedOrder& traced, Heights Trace::* member, double perfect_area) {
  const double error = standard_error_of(traced.errors, [&](const Trace& one) { return area_over_chord(one.*member); });
  return normal_interval(share_of(area, perfect_area), share_of(error, perfect_area));
}

std::vector<Decile> deciles_of(const TracedOrder& traced, const Order& order, std::span<const double> scores) {
  std::vector<Decile> deciles;
  for (std::size_t decile = 0; decile < decile_count; ++decile) {
    const std::size_t begin = scores.size() * decile / decile_count;
    const std::size_t end = scores.size() * (decile + 1) / decile_count;
    double mean_score = 0;
    for (std::size_t i = begin; i < end; ++i) mean_score += scores[order.places[i]] / static_cast<double>(end - begin);
    const double effect = traced.measured.deciles[decile];
    const double error = standard_error_of(traced.errors, [&](const Trace& one) { return one.deciles[decile]; });
    const ArmSums slice = decile_sums(traced.by_percent, decile);
    deciles.push_back({normal_interval(effect, error), mean_score, slice.treated, slice.control});
  }
  return deciles;
}

Ranking ranking_of(const Sample& sample, const Areas& perfect, const Candidate& candidate, const Order& order,
                   const TracedOrder& traced) {
  const Areas areas = areas_of(sample, order);
  const double plain_error = standard_error_of(
      traced.errors, [](const Trace& error) { return area_over_chord(error.uplift) + error.uplift.back() / 2; });
  const auto first = std::ranges::find_if(traced.by_percent, &ArmSums::has_both_arms);
  return {.method = candidate.method,
          .qini = coefficient(areas.qini, traced, &Trace::qini, perfect.qini),
          .auuc = coefficient(areas.uplift, traced, &Trace::uplift, perfect.uplift),
          .plain_area = normal_interval(areas.plain, plain_error),
          .qini_curve = curve_of(traced, &Trace::qini),
          .uplift_curve = curve_of(traced, &Trace::uplift),
          .first_percent = static_cast<std::uint32_t>(first - traced.by_percent.begin()),
          .deciles = deciles_of(traced, order, candidate.scores),
          .inflation = candidate.inflation};
}

/// The candidate that is chosen on the sample, and on each resample.
struct Winners {
  std::size_t contenders = 0;
  std::size_t overall = 0;
  std::vector<std::size_t> resampled;
};

Winners find_winners(std::span<const Candidate> candidates, const Resamples& resamples) {
  Winners winners{.resampled = std::vector<std::size_t>(resamples.size())};
  const Candidate* favourite = nullptr;
  double lowest = 0;
  std::vector<double> lowest_resampled(resamples.size());
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (candidates[index].losses.empty()) continue;
    if (winners.contenders++ == 0) {
      favourite = &candidates[index];
      winners.overall = index;
      std::ranges::fill(winners.resampled, index);
      continue;
    }
    std::vector<double> excess(favourite->losses.size());
    std::ranges::transform(candidates[index].losses, favourite->losses, excess.begin(), std::minus());
    const std::vector<double> sums = resamples.sums(excess);
    const double handicap = std::sqrt(variance(sums));
    const auto compete = [&](double sum, double& record, std::size_t& holder) {
      if (!(sum + handicap < record)) return;
      record = sum + handicap;
      holder = index;
    };
    compete(std::accumulate(excess.begin(), excess.end(), 0.0), lowest, winners.overall);
    for (std::size_t i = 0; i < sums.size(); ++i) compete(sums[i], lowest_resampled[i], winners.resampled[i]);
  }
  return winners;
}

/// How much higher a curve is, on average, in the resamples that its model wins.
Heights optimism_of(std::span<const TracedOrder> traced, const Winners& winners, Heights Trace::* member) {
  const double share = optimism_margin / static_cast<double>(winners.resampled.size());
  Heights optimism = {};
  for (std::size_t resample = 0; resample < winners.resampled.size(); ++resample) {
    const Heights& winner = traced[winners.resampled[resample]].errors[resample].*member;
    const Heights& chosen = traced[winners.overall].errors[resample].*member;
    for (std::size_t i = 0; i < curve_points; ++i) optimism[i] += share * (winner[i] - chosen[i]);
  }
  return area_over_chord(optimism) > 0 ? optimism : Heights{};
}

void lower(Estimate& estimate, double amount) {
  estimate = {estimate.value - amount, estimate.low - amount, estimate.high - amount};
}

void allow_for_choice(Assessment& assessment, const Areas& perfect, const Heights& qini, const Heights& uplift) {
  Ranking& best = assessment.rankings[assessment.recommended];
  assessment.qini_allowance = share_of(area_over_chord(qini), perfect.qini);
  lower(best.qini, assessment.qini_allowance);
  lower(best.auuc, share_of(area_over_chord(uplift), perfect.uplift));
  lower(best.plain_area, area_over_chord(uplift));
  for (std::size_t percent = best.first_percent; percent < curve_points; ++percent) {
    best.qini_curve.heights[percent] -= qini[percent];
    best.uplift_curve.heights[percent] -= uplift[percent];
  }
}

/// Bonferroni's test. Rounding can leave a constant score a tiny area with a tinier error.
bool beats_chance(const Estimate& qini, std::size_t tries) {
  return qini.value > 1e-9 && qini.value > evaluate::bonferroni_factor(tries) * (qini.high - qini.value);
}

}  // namespace

Estimate Ranking::uplift_at(std::size_t percent) const {
  if (percent < first_percent) return {};
  const double share = static_cast<double>(percent) / 100;
  return normal_interval(uplift_curve.heights[percent] / share, uplift_curve.standard_errors[percent] / share);
}

PerfectAreas perfect_areas_of(const Sample& sample, const Progress& progress) {
  const Order for_qini = order_by(perfect_qini_scores(sample), progress);
  const Order for_uplift = order_by(perfect_uplift_scores(sample), progress);
  return {.areas = {.qini = areas_of(sample, for_qini).qini, .uplift = areas_of(sample, for_uplift).uplift},
          .qini_curve = exact_curve(sample, for_qini, &ArmSums::qini_height),
          .uplift_curve = exact_curve(sample, for_uplift, &ArmSums::uplift_height)};
}

PerfectAreas perfection_of_savings(Sample sample, const Progress& progress) {
  ArmSums all;
  for (std::size_t place = 0; place < sample.size(); ++place) {
    all.add_row(sample, place);
    sample.outcomes[place] = -sample.outcomes[place];
    sample.treated[place] ^= 1U;
  }
  PerfectAreas perfect_areas = perfect_areas_of(sample, progress);
  // A Qini curve counts the outcomes of the treated.
  const double scale = all.treated / all.control;
  perfect_areas.areas.qini *= scale;
  for (double& height : perfect_areas.qini_curve) height *= scale;
  return perfect_areas;
}

Assessment assess(const Sample& sample, const PerfectAreas& perfect_areas, std::span<const Candidate> candidates,
                  const Resamples& resamples, std::size_t treatments, const Progress& progress) {
  Assessment assessment{.rows = static_cast<std::uint32_t>(sample.size()),
                        .rankings = std::vector<Ranking>(candidates.size()),
                        .treatments = static_cast<std::uint32_t>(treatments),
                        .perfect_qini = perfect_areas.qini_curve,
                        .perfect_uplift = perfect_areas.uplift_curve};
  std::vector<TracedOrder> traced(candidates.size());
  parallel_for(candidates.size(), [&](std::size_t i) {
    const Order order = order_by(candidates[i].scores, progress);
    traced[i] = trace_order(sample, order, resamples, candidates[i].inflation, progress);
    assessment.rankings[i] = ranking_of(sample, perfect_areas.areas, candidates[i], order, traced[i]);
  });

  const Winners winners = find_winners(candidates, resamples);
  assessment.recommended = static_cast<std::uint32_t>(winners.overall);
  const std::size_t tries = std::max<std::size_t>(winners.contenders, 1) * treatments;
  const bool significant = beats_chance(assessment.best().qini, tries);
  allow_for_choice(assessment, perfect_areas.areas, optimism_of(traced, winners, &Trace::qini),
                   optimism_of(traced, winners, &Trace::uplift));
  assessment.targeting_helps = significant && assessment.best().qini.low > 0;
  for (const Trace& error :
       std::span(traced[winners.overall].errors).first(std::min(kept_resamples, resamples.size()))) {
    append(assessment.resampled_errors, error.uplift);
  }
  return assessment;
}

}  // namespace assay::uplift
