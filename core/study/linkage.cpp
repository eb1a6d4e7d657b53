#include "core/study/linkage.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/learn/sampling.h"

namespace assay::study {
namespace {

struct Match {
  Row place = 0;
  Row partner = 0;
  float weight = 0;
};

ASSAY_VECTORISED void add_where_equal(const Code* codes, Code own, float weight, float* __restrict weights,
                                      std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) weights[i] += codes[i] == own ? weight : 0;
}

Match closest_match(const CodedSample& sample, Row place, std::size_t most_values) {
  std::vector<float> weights(sample.size());
  for (const CodedColumn& column : sample.columns()) {
    const Code own = column.codes[place];
    if (column.counts[static_cast<std::size_t>(own)] == 1 || column.counts.size() > most_values) continue;
    const auto weight = static_cast<float>(-std::log2(column.share(place)));
    add_where_equal(column.codes.data(), own, weight, weights.data(), weights.size());
  }
  weights[place] = -1;
  const auto best = std::ranges::max_element(weights);
  return {place, static_cast<Row>(best - weights.begin()), *best};
}

/// Only some units may have several rows, so the best matches speak for the table.
std::vector<Match> best_matches(const CodedSample& sample, std::size_t most_values) {
  constexpr std::size_t probes = 96;
  const Rows places = learn::spread_sample(all_rows(sample.size()), probes);
  std::vector<Match> matches(places.size());
  parallel_for(places.size(), [&](std::size_t i) { matches[i] = closest_match(sample, places[i], most_values); });
  std::ranges::stable_sort(matches, std::greater(), &Match::weight);
  matches.resize(matches.size() / 4);
  return matches;
}

Key columns_that_agree(const CodedSample& sample, const std::vector<Match>& matches, double share) {
  Key key;
  for (std::size_t column = 0; column < sample.columns().size(); ++column) {
    const std::vector<Code>& codes = sample.columns()[column].codes;
    const auto agreeing =
        std::ranges::count_if(matches, [&](const Match& match) { return codes[match.place] == codes[match.partner]; });
    if (static_cast<double>(agreeing) >= share * static_cast<double>(matches.size())) key.push_back(column);
  }
  return key;
}

/// A closest match also agrees on columns of few values that change within a unit. Such a column is one that rows
/// often miss each other by, and that the key can do without.
bool drop_a_changing_column(const CodedSample& sample, Key& key) {
  const CodedSample::Recurrence found = sample.recurrence(key);
  Rows order = all_rows(key.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row i) { return found.near_misses[i]; });
  for (const Row i : order) {
    if (20 * found.near_misses[i] <= found.recurring) return false;
    Key rest = key;
    rest.erase(rest.begin() + i);
    if (5 * sample.improbable_places(rest).size() < 4 * sample.size()) continue;
    key = std::move(rest);
    return true;
  }
  return false;
}

}  // namespace

Key identifying_columns(const CodedSample& sample) {
  constexpr int most_dropped = 6;
  constexpr std::size_t coarse = 150;
  // Where the fixed columns are coarse, strangers who share a fine value by chance make closer matches.
  for (const auto& [most_values, share] : {std::pair{sample.size(), 0.8}, {coarse, 0.6}}) {
    Key key = columns_that_agree(sample, best_matches(sample, most_values), share);
    for (int dropped = 0; dropped < most_dropped && key.size() > 2 && drop_a_changing_column(sample, key);) ++dropped;
    if (key.size() >= 2 && sample.recurs_beyond_chance(key)) return key;
  }
  return {};
}

}  // namespace assay::study
