#include "core/attribution/judging/held_out.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include "core/base/random.h"

namespace assay::attribution {
namespace {

constexpr std::size_t fold_count = 5;
constexpr std::size_t most_entries_for_all_folds = 50'000;
using Dealt = std::array<double, fold_count>;

/// Deals `count` journeys at random. An even deal would make each fold a mirror of the rest, and flatter every model.
Dealt deal(double count, Random& random) {
  constexpr double most_dealt_singly = 200;
  Dealt dealt{};
  if (count <= most_dealt_singly) {
    for (; count > 0; count -= 1) dealt[random.below(fold_count)] += std::min(count, 1.0);
    return dealt;
  }
  for (std::size_t fold = 0; fold < fold_count; ++fold) {
    const double chance = 1 / static_cast<double>(fold_count - fold);
    dealt[fold] = std::clamp(random.normal(count * chance, std::sqrt(count * chance * (1 - chance))), 0.0, count);
    count -= dealt[fold];
  }
  return dealt;
}

HeldOut::Loss loss_at(double chance) {
  chance = std::clamp(chance, 1e-15, 1 - 1e-15);
  return {-std::log(chance), -std::log1p(-chance)};
}

}  // namespace

HeldOut::HeldOut(const Journeys& journeys, int seed, const Progress& progress)
    : folds_(journeys.entry_count() > most_entries_for_all_folds ? 1 : fold_count) {
  Random random(static_cast<std::uint64_t>(seed));
  Code user = blank_code;
  std::size_t users_fold = 0;
  for (const Batch& batch : journeys.batches) {
    progress.check();
    for (std::size_t i = 0; i < batch.entries.size(); ++i) {
      const Entry& entry = batch.entries[i];
      if (journeys.from_log) {
        if (std::exchange(user, entry.user) != entry.user) users_fold = random.below(fold_count);
        if (users_fold >= folds_.size()) continue;
        folds_[users_fold].push_back({batch.path_ids[i], user, entry.tally.conversions, entry.tally.nulls});
        continue;
      }
      const Dealt conversions = deal(entry.tally.conversions, random);
      const Dealt nulls = deal(entry.tally.nulls, random);
      for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
        if (conversions[fold] + nulls[fold] == 0) continue;
        folds_[fold].push_back({batch.path_ids[i], blank_code, conversions[fold], nulls[fold]});
      }
    }
  }
  const JourneyTotals all = sum_of(journeys.tallies);
  for (const Fold& fold : folds_) {
    JourneyTotals held;
    for (const Cell& cell : fold) held += {.conversions = cell.conversions, .nulls = cell.nulls};
    const double conversions = std::max(0.0, all.conversions - held.conversions) + 0.5;
    const double nulls = std::max(0.0, all.nulls - held.nulls) + 0.5;
    base_rates_.push_back(std::min(conversions / (conversions + nulls), 1 - 1e-15));
    held_ += held;
  }
}

TotalsList HeldOut::training(std::size_t fold, const Grouping& grouping, TotalsList totals) const {
  const auto take = [](double& total, double part) { total = total - part > 1e-9 * total ? total - part : 0; };
  for (const Cell& cell : folds_[fold]) {
    JourneyTotals& total = totals[grouping.group_of[cell.path]];
    take(total.conversions, cell.conversions);
    take(total.nulls, cell.nulls);
  }
  return totals;
}

std::vector<HeldOut::Loss> HeldOut::losses(std::size_t fold, const Grouping& grouping,
                                           std::span<const double> chances) const {
  std::vector<Loss> by_group(chances.size());
  std::ranges::transform(chances, by_group.begin(), loss_at);
  std::vector<Loss> by_cell(folds_[fold].size());
  std::ranges::transform(folds_[fold], by_cell.begin(),
                         [&](const Cell& cell) { return by_group[grouping.group_of[cell.path]]; });
  return by_cell;
}

double HeldOut::mean_loss(const Losses& model) const {
  double sum = 0;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    for (std::size_t i = 0; const Cell& cell : folds_[fold]) {
      const Loss& loss = model[fold][i++];
      sum += cell.conversions * loss.if_converted + cell.nulls * loss.if_not;
    }
  }
  return share_of(sum, held_.journeys());
}

Estimate HeldOut::difference(const Losses& a, const Losses& b) const {
  const double mean = mean_loss(a) - mean_loss(b);
  double squares = 0;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    const Fold& cells = folds_[fold];
    double of_user = 0;  // a user's journeys are not independent, so they make one observation
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const double if_converted = a[fold][i].if_converted - b[fold][i].if_converted - mean;
      const double if_not = a[fold][i].if_not - b[fold][i].if_not - mean;
      if (cells[i].user == blank_code) {
        squares += cells[i].conversions * if_converted * if_converted + cells[i].nulls * if_not * if_not;
        continue;
      }
      of_user += cells[i].conversions * if_converted + cells[i].nulls * if_not;
      if (i + 1 < cells.size() && cells[i + 1].user == cells[i].user) continue;
      squares += of_user * of_user;
      of_user = 0;
    }
  }
  return normal_interval(mean, share_of(std::sqrt(squares), held_.journeys()));
}

/// Compares journeys only within a fold, for the folds' models differ. The error is Hanley and McNeil's.
Estimate HeldOut::auc(const Losses& model) const {
  double ordered = 0;
  double pairs = 0;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    KeyIndex scores;
    std::vector<std::pair<double, JourneyTotals>> tied;
    for (std::size_t i = 0; const Cell& cell : folds_[fold]) {
      const double score = model[fold][i++].if_not;
      const std::uint32_t id = scores.id_of(std::bit_cast<std::uint64_t>(score));
      if (id == tied.size()) tied.emplace_back(score, JourneyTotals());
      tied[id].second += {.conversions = cell.conversions, .nulls = cell.nulls};
    }
    std::ranges::sort(tied, {}, &std::pair<double, JourneyTotals>::first);
    JourneyTotals below;
    for (const auto& [score, tally] : tied) {
      ordered += tally.conversions * (below.nulls + tally.nulls / 2);
      below += tally;
    }
    pairs += below.conversions * below.nulls;
  }
  if (pairs == 0) return {};
  const double area = std::min(ordered / pairs, 1.0);
  const double spread = area * (1 - area) + held_.conversions * area * (1 / (2 - area) - area) +
                        held_.nulls * area * area * (2 / (1 + area) - 1);
  const double half_width = z_95 * std::sqrt(std::max(0.0, spread) / held_.conversions / held_.nulls);
  return {area, std::max(0.0, area - half_width), std::min(1.0, area + half_width)};
}

Skill HeldOut::skill(const Losses& model, const Losses& no_skill) const {
  const double most = mean_loss(no_skill);
  if (!(most > 0)) return {};
  const Estimate saved = difference(no_skill, model);
  return {.loss = mean_loss(model), .gain = {saved.value / most, saved.low / most, std::min(1.0, saved.high / most)}};
}

Skill HeldOut::skill(const Losses& model) const {
  Losses no_skill;
  for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
    no_skill.emplace_back(folds_[fold].size(), loss_at(base_rates_[fold]));
  }
  Skill result = skill(model, no_skill);
  result.auc = auc(model);
  return result;
}

}  // namespace assay::attribution
