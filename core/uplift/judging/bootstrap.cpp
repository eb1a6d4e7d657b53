#include "core/uplift/judging/bootstrap.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/numeric/bootstrap.h"
#include "core/study/groups.h"

namespace assay::uplift {
namespace {

constexpr std::size_t most_bundles = 400;

/// Each place's cluster, renumbered in order of appearance; without clusters, the place itself.
Places independent_units(const Sample& sample) {
  if (sample.clusters.empty()) return all_rows(sample.size());
  const std::vector<Code> codes = study::group_codes(sample.clusters, all_rows(sample.size()));
  return {codes.begin(), codes.end()};
}

Trace trace_of(std::span<const ArmSums> by_percent) {
  Trace trace;
  for (std::size_t percent = 1; percent < curve_points; ++percent) {
    const ArmSums& top = by_percent[percent];
    if (!top.has_both_arms()) continue;
    trace.uplift[percent] = top.difference() * static_cast<double>(percent) / 100;
    trace.qini[percent] = trace.uplift[percent] * top.treated / top.rows;
  }
  for (std::size_t decile = 0; decile < decile_count; ++decile) {
    const ArmSums slice = decile_sums(by_percent, decile);
    trace.deciles[decile] = slice.has_both_arms() ? slice.difference() : blank;
  }
  return trace;
}

template <class Visit>
void for_each_place(const Order& order, const Places& ends, Visit visit) {
  for (std::size_t block = 0, i = 0; block < ends.size(); ++block) {
    for (; i < ends[block]; ++i) visit(block, order.places[i]);
  }
}

std::vector<ArmSums> block_sums(const Sample& sample, const Order& order, const Places& ends) {
  std::vector<ArmSums> blocks(ends.size());
  for_each_place(order, ends, [&](std::size_t block, std::uint32_t place) { blocks[block].add_row(sample, place); });
  return blocks;
}

template <std::size_t Size>
void centre(std::vector<Trace>& traces, std::array<double, Size> Trace::* member) {
  for (std::size_t i = 0; i < Size; ++i) {
    double sum = 0;
    double count = 0;
    for (const Trace& trace : traces) {
      if (is_blank((trace.*member)[i])) continue;
      sum += (trace.*member)[i];
      ++count;
    }
    for (Trace& trace : traces) (trace.*member)[i] -= sum / count;
  }
}

/// How many clusters of equal size the smaller arm is worth (Carter, Schnepel and Steigerwald 2017).
double effective_clusters(const Sample& sample, const Places& units) {
  double fewest = std::numeric_limits<double>::infinity();
  for (const int arm : {0, 1}) {
    std::vector<double> sizes(std::ranges::max(units) + 1);
    for (std::size_t place = 0; place < units.size(); ++place) sizes[units[place]] += sample.treated[place] == arm;
    const double rows = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    fewest = std::min(fewest, rows * rows / std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0));
  }
  return fewest;
}

void scale(Trace& error, double factor) {
  for (const std::span<double> figures : std::array<std::span<double>, 3>{error.qini, error.uplift, error.deciles}) {
    for (double& figure : figures) figure *= factor;
  }
}

void inflate(Trace& error, double inflation) {
  for (double& decile : error.deciles) decile = std::lerp(error.uplift.back(), decile, inflation);
  for (Heights* heights : {&error.qini, &error.uplift}) {
    for (std::size_t percent = 0; percent + 1 < curve_points; ++percent) {
      const double chord = heights->back() * static_cast<double>(percent) / 100;
      (*heights)[percent] = chord + inflation * ((*heights)[percent] - chord);
    }
  }
}

}  // namespace

Resamples::Resamples(const Sample& sample, int count, int seed) : draws_(static_cast<std::size_t>(count)) {
  Random random(static_cast<std::uint64_t>(seed));
  const Places units = independent_units(sample);
  std::vector<std::uint16_t> dealt(std::ranges::max(units) + 1);
  bundles_ = std::min(dealt.size(), most_bundles);
  for (std::size_t unit = 0; unit < dealt.size(); ++unit) dealt[unit] = static_cast<std::uint16_t>(unit % bundles_);
  random.shuffle(dealt);
  if (!sample.clusters.empty())
    few_clusters_factor_ = t_95(std::max(effective_clusters(sample, units) - 1, 1.0)) / z_95;
  bundle_of_.reserve(units.size());
  for (const std::uint32_t unit : units) bundle_of_.push_back(dealt[unit]);

  for (std::size_t index = 0; index < draws_.size(); ++index) {
    numeric::Resample resample(seed, index);
    for (std::size_t bundle = 0; bundle < bundles_; ++bundle) draws_[index].push_back(resample.draw());
    for (double& times : draws_[index]) times *= resample.scale();
  }
}

std::vector<double> Resamples::sums(std::span<const double> values) const {
  std::vector<double> by_bundle(bundles_);
  for (std::size_t place = 0; place < values.size(); ++place) by_bundle[bundle_of_[place]] += values[place];
  std::vector<double> totals;
  for (const auto& draws : draws_)
    totals.push_back(std::inner_product(draws.begin(), draws.end(), by_bundle.begin(), 0.0));
  return totals;
}

double area_over_chord(const Heights& heights) {
  return (std::accumulate(heights.begin(), heights.end(), 0.0) - heights.back() / 2) / 100 - heights.back() / 2;
}

ArmSums decile_sums(std::span<const ArmSums> by_percent, std::size_t decile) {
  ArmSums slice = by_percent[10 * (decile + 1)];
  slice.add(by_percent[10 * decile], -1);
  return slice;
}

TracedOrder trace_order(const Sample& sample, const Order& order, const Resamples& resamples, double inflation,
                        const Progress& progress) {
  const Places ends = block_ends(order);
  TracedOrder traced{.by_percent = sums_by_percent(block_sums(sample, order, ends))};
  traced.measured = trace_of(traced.by_percent);

  std::vector<std::vector<ArmSums>> bundles(resamples.bundles(), std::vector<ArmSums>(ends.size()));
  for_each_place(order, ends, [&](std::size_t block, std::uint32_t place) {
    bundles[resamples.bundle_of(place)][block].add_row(sample, place);
  });
  traced.errors.resize(resamples.size());
  parallel_for(resamples.size(), [&](std::size_t resample) {
    progress.check();
    std::vector<ArmSums> blocks(ends.size());
    for (std::size_t bundle = 0; bundle < bundles.size(); ++bundle) {
      const double times = resamples.draws(resample)[bundle];
      if (times == 0) continue;
      for (std::size_t block = 0; block < blocks.size(); ++block) blocks[block].add(bundles[bundle][block], times);
    }
    traced.errors[resample] = trace_of(sums_by_percent(blocks));
  });
  centre(traced.errors, &Trace::qini);
  centre(traced.errors, &Trace::uplift);
  centre(traced.errors, &Trace::deciles);
  for (Trace& error : traced.errors) {
    inflate(error, inflation);
    scale(error, resamples.few_clusters_factor());
  }
  return traced;
}

}  // namespace assay::uplift
