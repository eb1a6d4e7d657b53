#include "core/attribution/input/refunds.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

namespace assay::attribution {
namespace {

/// Leaves in `refund` what `purchase` could not cover.
void take_off(Sale& refund, Sale& purchase) {
  const double value = std::min(refund.value, purchase.value);
  const double conversions = std::min(refund.conversions, purchase.conversions);
  refund.value -= value;
  purchase.value -= value;
  refund.conversions -= conversions;
  purchase.conversions -= conversions;
}

bool is_settled(const Sale& sale) { return sale.value == 0 && sale.conversions == 0; }

/// `purchases` are the user's, up to the refund.
void take_off_latest(Sale& refund, std::span<Sale* const> purchases) {
  constexpr std::size_t furthest = 1000;  // keeps an id that pools many buyers from taking quadratic time
  const auto latest = purchases.last(std::min(purchases.size(), furthest));
  const auto take_where = [&](auto fits) {
    for (auto purchase = latest.rbegin(); purchase != latest.rend() && !is_settled(refund); ++purchase) {
      if (fits(**purchase)) take_off(refund, **purchase);
    }
  };
  take_where([&](const Sale& purchase) { return purchase.value == refund.value; });
  take_where([&](const Sale& purchase) { return purchase.value >= refund.value; });
  take_where([](const Sale&) { return true; });
}

}  // namespace

Refunds net_refunds(std::span<Sale> sales) {
  Refunds found;
  if (!contains(sales, true, &Sale::is_refund)) return found;
  std::unordered_map<double, Sale*> purchase_of_order;
  for (Sale& sale : sales) {
    if (!sale.is_refund && !sale.is_duplicate && sale.has_order()) purchase_of_order.try_emplace(sale.order, &sale);
  }

  // A refund may bear its purchase's id, which is then missing if the purchase is, or a credit note's own.
  const bool bear_purchase_ids = std::ranges::any_of(sales, [&](const Sale& sale) {
    return sale.is_refund && sale.has_order() && purchase_of_order.contains(sale.order);
  });

  std::vector<Sale*> purchases;
  Code user = blank_code;
  for (Sale& sale : sales) {
    if (std::exchange(user, sale.user) != sale.user || user == blank_code) purchases.clear();
    if (sale.is_duplicate) continue;
    if (!sale.is_refund) {
      purchases.push_back(&sale);
      continue;
    }
    const double value = sale.value;
    const auto own = sale.has_order() ? purchase_of_order.find(sale.order) : purchase_of_order.end();
    if (own != purchase_of_order.end()) {
      take_off(sale, *own->second);
    } else if (!sale.has_order() || !bear_purchase_ids) {
      take_off_latest(sale, purchases);
    }
    ++found.rows;
    found.netted += value - sale.value;
    found.unmatched += sale.value;
  }
  return found;
}

}  // namespace assay::attribution
