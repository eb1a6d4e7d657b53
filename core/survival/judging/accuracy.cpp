#include "core/survival/judging/accuracy.h"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.h"
#include "core/numeric/bootstrap.h"
#include "core/study/groups.h"
#include "core/survival/models/kaplan_meier.h"

namespace assay::survival {
namespace {

/// Equal risks share a rank.
Rows ranks_of(std::span<const double> risks) {
  std::vector<double> sorted(risks.begin(), risks.end());
  std::ranges::sort(sorted);
  Rows ranks;
  for (const double risk : risks)
    ranks.push_back(static_cast<Row>(std::ranges::lower_bound(sorted, risk) - sorted.begin()));
  return ranks;
}

/// From the longest duration back, with the weights of the rows that outlast each in a Fenwick tree by rank.
double weighted_concordance(const Spells& spells, const Rows& ranks, std::span<const double> weights) {
  std::vector<double> tree(spells.size() + 1);
  const auto below = [&](std::size_t rank) {
    double sum = 0;
    for (; rank > 0; rank &= rank - 1) sum += tree[rank];
    return sum;
  };
  double outlasting = 0;
  double agreeing = 0;
  double pairs = 0;
  for (std::size_t end = spells.size(), begin = end; end > 0; end = begin) {
    while (begin > 0 && spells.durations[begin - 1] == spells.durations[end - 1]) --begin;
    const auto enter = [&](std::uint8_t gone) {
      for (std::size_t i = begin; i < end; ++i) {
        if (spells.gone[i] != gone) continue;
        outlasting += weights[i];
        for (std::size_t node = ranks[i] + 1; node < tree.size(); node += node & -node) tree[node] += weights[i];
      }
    };
    enter(0);
    for (std::size_t i = begin; i < end; ++i) {
      if (!spells.gone[i]) continue;
      agreeing += weights[i] * (below(ranks[i]) + below(ranks[i] + 1)) / 2;
      pairs += weights[i] * outlasting;
    }
    enter(1);
  }
  return pairs > 0 ? agreeing / pairs : blank;
}

std::vector<double> staying_at(const Predicted& tested, const Stages& stages, double time) {
  std::vector<double> staying;
  for (std::size_t i = 0; i < tested.spells.size(); ++i) staying.push_back(stages.staying(tested.curves[i], time));
  return staying;
}

/// Evenly up to where a tenth of the rows are still watched, for beyond it a few rows carry all the weight.
std::vector<double> judged_times(const Spells& spells) {
  constexpr int count = 20;
  const double reach = quantile_of_sorted(spells.durations, 0.9);
  std::vector<double> times;
  for (int i = 1; i <= count; ++i) times.push_back(reach * i / (count + 1));
  return times;
}

}  // namespace

double concordance(const Spells& spells, std::span<const double> risks) {
  return weighted_concordance(spells, ranks_of(risks), std::vector<double>(spells.size(), 1));
}

std::vector<double> brier_terms(const Spells& spells, std::span<const double> staying, double time) {
  std::vector<double> terms(spells.size());
  double watched = 1;  // the chance of not yet being censored; at one time, events come first
  std::size_t begin = 0;
  for (std::size_t end = 0; begin < spells.size() && spells.durations[begin] <= time; begin = end) {
    double censored = 0;
    for (; end < spells.size() && spells.durations[end] == spells.durations[begin]; ++end) {
      if (spells.gone[end]) terms[end] = staying[end] * staying[end] / watched;
      censored += 1 - spells.gone[end];
    }
    if (censored > 0) watched *= 1 - censored / (censored + static_cast<double>(spells.size() - end));
  }
  for (std::size_t i = begin; i < spells.size(); ++i) terms[i] = (1 - staying[i]) * (1 - staying[i]) / watched;
  return terms;
}

Accuracy judge(const Predicted& tested, const Stages& stages, std::span<const Code> groups, int seed) {
  const Spells& spells = tested.spells;
  const KaplanMeier common(spells);
  Accuracy accuracy{.times = judged_times(spells)};
  std::vector<double> model_errors(spells.size());
  std::vector<double> common_errors(spells.size());
  const auto score = [&](std::span<const double> staying, double time, std::vector<double>& errors) {
    const std::vector<double> terms = brier_terms(spells, staying, time);
    for (std::size_t i = 0; i < terms.size(); ++i) errors[i] += terms[i] / static_cast<double>(accuracy.times.size());
    return mean(terms);
  };
  for (const double time : accuracy.times) {
    accuracy.model_briers.push_back(score(staying_at(tested, stages, time), time, model_errors));
    accuracy.common_briers.push_back(score(std::vector(spells.size(), common.staying(time)), time, common_errors));
  }

  std::vector<double> risks;
  for (std::size_t i = 0; i < spells.size(); ++i) risks.push_back(stages.risk(tested.curves[i]));
  const Rows ranks = ranks_of(risks);
  const std::vector<Code> units = study::group_codes(groups, spells.rows);
  constexpr std::size_t resamples = numeric::resamples_for_percentiles;
  std::vector<double> concordances(resamples);
  std::vector<double> briers(resamples);
  std::vector<double> gains(resamples);
  parallel_for(resamples, [&](std::size_t index) {
    numeric::Resample resample(seed, index);
    std::vector<double> draws(spells.size());
    for (double& draw : draws) draw = resample.draw();
    std::vector<double> weights = draws;
    for (std::size_t i = 0; i < units.size(); ++i) weights[i] = draws[static_cast<std::size_t>(units[i])];
    const auto total = [&](const std::vector<double>& errors) {
      return std::inner_product(errors.begin(), errors.end(), weights.begin(), 0.0);
    };
    concordances[index] = weighted_concordance(spells, ranks, weights);
    briers[index] = total(model_errors) / std::accumulate(weights.begin(), weights.end(), 0.0);
    gains[index] = 1 - total(model_errors) / total(common_errors);
  });
  accuracy.concordance = numeric::bootstrap_interval(concordance(spells, risks), std::move(concordances));
  accuracy.brier = numeric::bootstrap_interval(mean(model_errors), std::move(briers));
  accuracy.brier_gain = numeric::bootstrap_interval(1 - mean(model_errors) / mean(common_errors), std::move(gains));
  return accuracy;
}

std::vector<CalibrationPoint> calibration(const Predicted& tested, const Stages& stages, double time,
                                          double design_effect) {
  const std::size_t count = std::clamp<std::size_t>(tested.spells.events() / 50, 3, 10);
  const std::vector<double> staying = staying_at(tested, stages, time);
  const Rows ranks = ranks_of(staying);
  std::vector<Spells> parts(count);
  std::vector<double> sums(count);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const std::size_t part = ranks[i] * count / ranks.size();
    parts[part].add(tested.spells, i);
    sums[part] += staying[i];
  }
  std::vector<CalibrationPoint> points;
  for (std::size_t part = 0; part < count; ++part) {
    const Estimate observed = KaplanMeier(parts[part], design_effect).estimate(time);
    if (!is_blank(observed.value)) points.push_back({sums[part] / static_cast<double>(parts[part].size()), observed});
  }
  return points;
}

}  // namespace assay::survival
