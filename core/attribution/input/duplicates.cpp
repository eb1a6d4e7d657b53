#include "core/attribution/input/duplicates.h"

#include <algorithm>
#include <map>
#include <utility>

namespace assay::attribution {
namespace {

/// A tag that fires twice, or a reloaded page, follows within this many seconds.
constexpr double usual_delay = 60;

bool is_coarse(const DuplicateRule& rule) { return rule.tick > usual_delay; }

/// Whether nothing but their times could tell the two apart.
bool look_alike(const Sale& first, const Sale& second, const DuplicateRule& rule) {
  if (first.is_refund != second.is_refund || first.conversions != second.conversions) return false;
  if (first.has_order() && second.has_order() && first.order != second.order) return false;
  if (is_coarse(rule) && rule.channels[first.row] != rule.channels[second.row]) return false;
  return first.value == second.value || first.value == 0 || second.value == 0;
}

/// The latest earlier sale of the same user that looks like the one at `place`, within `seconds`.
Sale* earlier_twin(std::span<Sale> sales, std::size_t place, double seconds, const DuplicateRule& rule) {
  constexpr std::size_t furthest = 100;  // keeps a burst of thousands of sales from taking quadratic time
  const Sale& sale = sales[place];
  if (sale.user == blank_code) return nullptr;
  for (std::size_t i = place; i-- > place - std::min(place, furthest);) {
    if (sales[i].user != sale.user || !(sale.time - sales[i].time <= seconds)) break;
    if (!sales[i].is_duplicate && look_alike(sales[i], sale, rule)) return &sales[i];
  }
  return nullptr;
}

/// Duplicates pile up right after the original, whereas real purchases go on at much the same rate. So twins up to
/// `near` seconds apart are duplicates if they far outnumber those of the next three such stretches.
bool pile_up_within(double near, std::span<Sale> sales, const DuplicateRule& rule) {
  const double far = near + 3 * std::max(rule.tick, near);
  std::size_t at_once = 0;
  std::size_t later = 0;
  for (std::size_t i = 0; i < sales.size(); ++i) {
    const Sale* twin = earlier_twin(sales, i, far, rule);
    if (twin) ++(sales[i].time - twin->time <= near ? at_once : later);
  }
  return at_once > 2 * later;
}

/// How many seconds apart duplicates may be. Nothing if even twins at one time seem to be real.
std::optional<double> window_of(std::span<Sale> sales, const DuplicateRule& rule) {
  if (rule.seconds) return rule.seconds;
  if (is_coarse(rule)) return pile_up_within(0, sales, rule) ? std::optional(0.0) : std::nullopt;
  for (const double seconds : {usual_delay, usual_delay / 4, usual_delay / 12}) {
    if (pile_up_within(seconds, sales, rule)) return seconds;
  }
  return 0;
}

/// Each later purchase of a user under one order id, with the first.
std::vector<std::pair<Sale*, Sale*>> rows_of_one_order(std::span<Sale> sales) {
  std::vector<std::pair<Sale*, Sale*>> pairs;
  std::map<double, Sale*> first_of_order;
  Code user = blank_code;
  for (Sale& sale : sales) {
    if (std::exchange(user, sale.user) != sale.user) first_of_order.clear();
    if (sale.is_refund || !sale.has_order()) continue;
    const auto [first, is_new] = first_of_order.try_emplace(sale.order, &sale);
    if (!is_new) pairs.emplace_back(first->second, &sale);
  }
  return pairs;
}

void merge_orders(std::span<Sale> sales, Duplicates& found) {
  const auto pairs = rows_of_one_order(sales);
  // Where an order's rows mostly differ in value, the log has a row for each item, and two may cost the same.
  const auto differ = [](const auto& pair) {
    return pair.first->value != pair.second->value && pair.second->value > 0;
  };
  found.are_items = 2 * std::ranges::count_if(pairs, differ) > std::ssize(pairs);
  for (const auto& [first, later] : pairs) {
    later->is_duplicate = true;
    first->value = found.are_items ? first->value + later->value : std::max(first->value, later->value);
  }
  found.by_order = static_cast<double>(pairs.size());
}

}  // namespace

Duplicates mark_duplicates(std::span<Sale> sales, const DuplicateRule& rule) {
  Duplicates found;
  merge_orders(sales, found);
  const std::optional<double> window = window_of(sales, rule);
  found.seconds = window.value_or(0);
  for (std::size_t i = 0; i < sales.size(); ++i) {
    Sale& sale = sales[i];
    Sale* twin = sale.is_duplicate ? nullptr : earlier_twin(sales, i, found.seconds, rule);
    if (!twin || (found.are_items && sale.is_refund && sale.has_order())) continue;
    if (!sale.is_refund) ++(window ? found.by_time : found.taken_as_real);
    if (!window) continue;
    sale.is_duplicate = true;
    twin->value = std::max(twin->value, sale.value);
    if (!twin->has_order()) twin->order = sale.order;
  }
  return found;
}

}  // namespace assay::attribution
