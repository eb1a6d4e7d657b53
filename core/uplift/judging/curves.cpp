// Qini curves (Radcliffe 2007) and uplift curves (Rzepakowski and Jaroszewicz 2012).

#include "core/uplift/judging/curves.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"

namespace assay::uplift {
namespace {

struct ScoredPlace {
  double score = 0;
  std::uint32_t place = 0;
};

/// In pieces, which can run side by side and be cancelled.
void sort_highest_first(std::vector<ScoredPlace>& items, const Progress& progress) {
  constexpr std::size_t piece = 1 << 18;
  const auto higher = [](const ScoredPlace& a, const ScoredPlace& b) { return a.score > b.score; };
  const auto at = [&](std::size_t position) { return items.begin() + static_cast<std::ptrdiff_t>(position); };
  parallel_blocks(items.size(), piece, [&](std::size_t begin, std::size_t end) {
    progress.check();
    std::stable_sort(at(begin), at(end), higher);
  });
  for (std::size_t sorted = piece; sorted < items.size(); sorted *= 2) {
    parallel_blocks(items.size(), 2 * sorted, [&](std::size_t begin, std::size_t end) {
      progress.check();
      std::inplace_merge(at(begin), at(std::min(begin + sorted, end)), at(end), higher);
    });
  }
}

bool are_tied(double higher, double lower) {
  if (higher == lower) return true;
  return higher - lower < 1e-10 * std::abs(higher) && fmt::format("{:.11e}", higher) == fmt::format("{:.11e}", lower);
}

}  // namespace

void ArmSums::add_row(const Sample& sample, std::size_t place) {
  const double as_treated = sample.treated[place] * sample.weight(place);
  const double as_control = sample.weight(place) - as_treated;
  add({1, as_treated, as_control, as_treated * sample.outcomes[place], as_control * sample.outcomes[place]}, 1);
}

Order order_by(std::span<const double> scores, const Progress& progress) {
  std::vector<ScoredPlace> items(scores.size());
  for (std::uint32_t place = 0; place < items.size(); ++place) items[place] = {scores[place], place};
  sort_highest_first(items, progress);
  Order order{.places = Places(items.size())};
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    order.places[i] = items[i].place;
    if (i + 1 == items.size() || !are_tied(items[i].score, items[i + 1].score)) order.run_ends.push_back(i + 1);
  }
  return order;
}

Areas areas_of(const Sample& sample, const Order& order) {
  ArmSums top;
  Areas under;
  double qini = 0;
  double uplift = 0;
  std::size_t start = 0;
  for (const std::size_t end : order.run_ends) {
    for (std::size_t i = start; i < end; ++i) top.add_row(sample, order.places[i]);
    const auto width = static_cast<double>(end - start);
    under.qini += width * qini / 2;
    under.plain += width * uplift / 2;
    qini = top.qini_height();
    uplift = top.uplift_height();
    under.qini += width * qini / 2;
    under.plain += width * uplift / 2;
    start = end;
  }
  const double square = top.rows * top.rows;
  return {.qini = (under.qini - top.rows * qini / 2) / square,
          .uplift = (under.plain - top.rows * uplift / 2) / square,
          .plain = under.plain / square};
}

std::vector<double> perfect_qini_scores(const Sample& sample) {
  std::vector<double> scores(sample.size());
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = (sample.treated[i] ? 1 : -1) * sample.outcomes[i];
  return scores;
}

std::vector<double> perfect_uplift_scores(const Sample& sample) {
  if (!sample.binary) return perfect_qini_scores(sample);
  ArmSums all;
  for (std::size_t i = 0; i < sample.size(); ++i) all.add_row(sample, i);
  const bool by_outcome = all.control_sum > all.treated - all.treated_sum;
  std::vector<double> scores(sample.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double treated = sample.treated[i];
    scores[i] = (sample.outcomes[i] == treated ? 2 : 0) + (by_outcome ? sample.outcomes[i] : treated);
  }
  return scores;
}

std::vector<double> exact_curve(const Sample& sample, const Order& order, double (ArmSums::*height)() const) {
  const auto rows = static_cast<double>(sample.size());
  std::vector<double> heights = {0};
  ArmSums top;
  for (const std::uint32_t end : block_ends(order)) {
    const ArmSums before = top;
    while (top.rows < end) top.add_row(sample, order.places[static_cast<std::size_t>(top.rows)]);
    while (heights.size() < curve_points) {
      const double cut = std::floor(rows * static_cast<double>(heights.size()) / 100);
      if (cut > end) break;
      heights.push_back(std::lerp((before.*height)(), (top.*height)(), (cut - before.rows) / (end - before.rows)) /
                        rows);
    }
  }
  return heights;
}

Places block_ends(const Order& order) {
  Places ends;
  const auto end_at = [&](std::uint32_t end) {
    if (ends.empty() || ends.back() < end) ends.push_back(end);
  };
  for (std::size_t percent = 1; percent < curve_points; ++percent) {
    const std::size_t cut = order.places.size() * percent / 100;
    const auto run = std::ranges::lower_bound(order.run_ends, cut);
    if (*run > cut && run != order.run_ends.begin()) end_at(*(run - 1));
    end_at(*run);
  }
  return ends;
}

std::vector<ArmSums> sums_by_percent(std::span<const ArmSums> blocks) {
  double rows = 0;
  for (const ArmSums& block : blocks) rows += block.rows;
  std::vector<ArmSums> tallies(curve_points);
  ArmSums passed;
  auto block = blocks.begin();
  for (std::size_t percent = 1; percent < curve_points; ++percent) {
    const double cut = std::floor(rows * static_cast<double>(percent) / 100);
    for (; block != blocks.end() && passed.rows + block->rows <= cut; ++block) passed.add(*block, 1);
    tallies[percent] = passed;
    if (block != blocks.end()) tallies[percent].add(*block, (cut - passed.rows) / block->rows);
  }
  return tallies;
}

}  // namespace assay::uplift
