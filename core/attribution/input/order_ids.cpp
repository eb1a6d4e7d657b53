#include "core/attribution/input/order_ids.h"

#include <algorithm>
#include <unordered_map>

#include "core/attribution/input/clock.h"
#include "core/attribution/input/column_sample.h"
#include "core/attribution/input/words.h"

namespace assay::attribution {
namespace {

/// An order may be seen from a second device, but hardly from a third.
constexpr std::size_t most_users_of_an_order = 2;

/// The id on each sale, or a blank where too many users share it.
std::vector<double> orders_of(const Column& ids, std::span<const Sale> sales) {
  struct Holders {
    Code last = blank_code;
    std::size_t count = 0;
  };
  std::unordered_map<double, Holders> holders;
  std::vector<double> orders;
  for (const Sale& sale : sales) {
    orders.push_back(id_at(ids, sale.row));
    if (is_blank(orders.back())) continue;
    Holders& of_order = holders[orders.back()];
    if (of_order.last != sale.user) of_order = {sale.user, of_order.count + 1};
  }
  for (double& order : orders) {
    if (!is_blank(order) && holders[order].count > most_users_of_an_order) order = blank;
  }
  return orders;
}

bool is_filled_only_on(const Column& column, std::span<const Sale> sales) {
  const auto is_filled = [&](const Sale& sale) { return !is_blank(id_at(column, sale.row)); };
  const auto on_sales = static_cast<std::size_t>(std::ranges::count_if(sales, is_filled));
  const std::size_t most = on_sales + on_sales / 20;
  std::size_t filled = 0;
  for (std::size_t row = 0; row < column.size() && filled <= most; ++row)
    filled += is_blank(id_at(column, row)) ? 0 : 1;
  return filled <= most && 2 * filled < column.size();
}

/// A buyer's address or login is on their purchases alone too, but it comes back with each of them.
bool changes_between_purchases(std::span<const Sale> sales, std::span<const double> orders) {
  std::size_t returns = 0;
  std::size_t same = 0;
  for (std::size_t i = 1; i < sales.size(); ++i) {
    const Sale& before = sales[i - 1];
    const Sale& sale = sales[i];
    if (sale.user != before.user || sale.is_refund || before.is_refund) continue;
    if (sale.value == before.value && sale.time - before.time < seconds_a_day) continue;
    if (sale.time == before.time) continue;
    ++returns;
    same += orders[i] == orders[i - 1] ? 1 : 0;
  }
  return 2 * same <= returns;
}

/// For a column whose name says nothing: filled on nearly every sale and nowhere else, and new with each purchase.
bool behaves_as_order_ids(const Column& column, std::span<const Sale> sales) {
  constexpr std::size_t fewest_sales = 20;
  const auto is_whole = [](double number) { return is_blank(number) || number == std::floor(number); };
  if (sales.size() < fewest_sales || column.type() == ColumnType::DateTime || names_a_value(column.name()))
    return false;
  const std::vector<double> orders = orders_of(column, sales);
  const auto without = static_cast<std::size_t>(std::ranges::count_if(orders, is_blank));
  return 20 * without <= sales.size() && changes_between_purchases(sales, orders) && is_filled_only_on(column, sales) &&
         std::ranges::all_of(column.numbers(), is_whole);
}

}  // namespace

const Column* find_order_ids(const Table& table, std::span<const Sale> sales, const Names& taken) {
  const auto is_named = [&](const Column& column) {
    return names_an_order(column.name()) && !std::ranges::all_of(orders_of(column, sales), is_blank);
  };
  const Column* unnamed = nullptr;
  for (const Column& column : table.columns()) {
    if (contains(taken, column.name())) continue;
    if (is_named(column)) return &column;
    if (!unnamed && behaves_as_order_ids(column, sales)) unnamed = &column;
  }
  return unnamed;
}

void assign_orders(const Column& ids, std::span<Sale> sales) {
  const std::vector<double> orders = orders_of(ids, sales);
  for (std::size_t i = 0; i < sales.size(); ++i) sales[i].order = orders[i];
}

}  // namespace assay::attribution
