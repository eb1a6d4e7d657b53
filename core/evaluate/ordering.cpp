// The metrics that depend only on the order of the scores.
// The AUC's variance is that of DeLong and others (1988); NDCG is from Järvelin and Kekäläinen (2002).

#include <algorithm>
#include <array>
#include <numeric>

#include "core/evaluate/metrics.h"

namespace assay::evaluate {
namespace {

struct Ranked {
  double score;
  Row row;
};

void sort_by_falling_score(std::span<Ranked> items) {
  std::ranges::sort(items, [](const Ranked& a, const Ranked& b) {
    return a.score > b.score || (a.score == b.score && a.row < b.row);
  });
}

/// Calls `visit` with each run of equal scores.
template <class Visit>
void for_each_tie(std::span<const Ranked> items, Visit visit) {
  for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
    end = begin + 1;
    while (end < items.size() && items[end].score == items[begin].score) ++end;
    visit(items.subspan(begin, end - begin));
  }
}

void query_ndcg(std::span<Ranked> items, std::span<const double> grades, std::span<double> by_depth) {
  const auto gain = [&](const Ranked& item) { return std::exp2(grades[item.row]) - 1; };
  sort_by_falling_score(items);
  std::vector<double> gains;
  for_each_tie(items, [&](std::span<const Ranked> tie) {
    double sum = 0;
    for (const Ranked& item : tie) sum += gain(item);
    gains.insert(gains.end(), tie.size(), sum / static_cast<double>(tie.size()));
  });
  std::vector<double> ideal(items.size());
  std::ranges::transform(items, ideal.begin(), gain);
  std::ranges::sort(ideal, std::greater());

  double got = 0;
  double best = 0;
  for (std::size_t place = 0; place < by_depth.size(); ++place) {
    if (place < items.size()) {
      const double discount = std::log2(static_cast<double>(place) + 2);
      got += gains[place] / discount;
      best += ideal[place] / discount;
    }
    by_depth[place] = best > 0 ? got / best : 1;
  }
}

}  // namespace

Estimate auc(std::span<const double> actual, std::span<const double> scores, const Sampling& sampling) {
  const auto class_of = [&](Row row) { return actual[row] > 0 ? std::size_t{1} : std::size_t{0}; };
  std::vector<Ranked> items(actual.size());
  std::array<double, 2> totals{};
  std::array<double, 2> counts{};
  for (Row row = 0; row < actual.size(); ++row) {
    items[row] = {scores[row], row};
    totals[class_of(row)] += sampling.weight(row);
    ++counts[class_of(row)];
  }
  if (totals[0] == 0 || totals[1] == 0) return {};
  sort_by_falling_score(items);

  // A row's placement is the share of the other class that it is rightly ordered against.
  std::vector<double> placements(actual.size());
  std::array<double, 2> above{};
  double area = 0;
  for_each_tie(items, [&](std::span<const Ranked> tie) {
    std::array<double, 2> tied{};
    for (const Ranked& item : tie) tied[class_of(item.row)] += sampling.weight(item.row);
    const std::array placement{(above[1] + tied[1] / 2) / totals[1], 1 - (above[0] + tied[0] / 2) / totals[0]};
    for (const Ranked& item : tie) placements[item.row] = placement[class_of(item.row)];
    area += tied[0] * placement[0];
    above = {above[0] + tied[0], above[1] + tied[1]};
  });
  area = std::clamp(area / totals[0], 0.0, 1.0);
  for (Row row = 0; row < actual.size(); ++row) {
    placements[row] = (placements[row] - area) * (totals[0] + totals[1]) / totals[class_of(row)];
  }
  Average spread = average(placements, sampling);
  spread.value = area;
  // A perfect order shows no spread, yet proves only as much as the rarer class has rows.
  spread.units = std::min(spread.units, static_cast<std::size_t>(std::ranges::min(counts)));
  if (spread.units < 2) return {area};
  return spread.share_interval();
}

std::vector<double> ndcg_by_depth(std::span<const double> grades, std::span<const double> scores,
                                  std::span<const Code> queries, std::size_t depth) {
  if (queries.empty()) return {};
  const auto count = static_cast<std::size_t>(std::ranges::max(queries)) + 1;
  std::vector<std::size_t> starts(count + 1);
  for (const Code query : queries) ++starts[static_cast<std::size_t>(query) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::size_t> ends = starts;
  std::vector<Ranked> items(grades.size());
  for (Row row = 0; row < grades.size(); ++row)
    items[ends[static_cast<std::size_t>(queries[row])]++] = {scores[row], row};

  std::vector<double> ndcg(count * depth);
  for (std::size_t query = 0; query < count; ++query) {
    query_ndcg(std::span(items).subspan(starts[query], ends[query] - starts[query]), grades,
               std::span(ndcg).subspan(query * depth, depth));
  }
  return ndcg;
}

}  // namespace assay::evaluate
