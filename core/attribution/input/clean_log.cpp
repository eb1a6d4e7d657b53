#include "core/attribution/input/clean_log.h"

#include <algorithm>
#include <tuple>

#include "core/attribution/input/duplicates.h"
#include "core/attribution/input/order_ids.h"
#include "core/attribution/input/refunds.h"
#include "core/attribution/input/robots.h"
#include "core/attribution/input/words.h"
#include "core/base/parallel.h"

namespace assay::attribution {
namespace {

/// What an event called “refund” pays back, where the column of values leaves it out.
Amounts refund_amounts(const Table& table) {
  for (const Column& column : table.columns()) {
    const bool is_named = names_a_value(column.name()) && std::ranges::any_of(words_of(column.name()), means_refund);
    if (is_named && column.type() == ColumnType::Number) return Amounts::of_values(column);
  }
  return {};
}

Amounts refund_events(const Column& column) {
  Names events;
  std::ranges::copy_if(column.levels(), std::back_inserter(events), means_refund);
  return events.empty() ? Amounts() : Amounts::of_events(column, events);
}

/// The few rows that may be a purchase or a refund.
Rows eventful_rows(const RawLog& log, const Amounts& is_called_refund) {
  constexpr std::size_t rows_a_block = 1 << 18;
  std::vector<Rows> blocks(log.users.size() / rows_a_block + 1);
  parallel_blocks(log.users.size(), rows_a_block, [&](std::size_t begin, std::size_t end) {
    for (auto row = static_cast<Row>(begin); row < end; ++row) {
      const double signs =
          log.conversions[row] + log.conversions.below_zero(row) + log.values.below_zero(row) + is_called_refund[row];
      if (signs > 0) blocks[begin / rows_a_block].push_back(row);
    }
  });
  Rows rows;
  for (const Rows& block : blocks) append(rows, block);
  return rows;
}

/// Negative values on far more rows than there are purchases are the costs of touches, or stand for a blank.
bool are_negatives_refunds(const RawLog& log, const Rows& eventful) {
  const auto negatives = std::ranges::count_if(eventful, [&](Row row) { return log.values.below_zero(row) > 0; });
  return negatives <= 2 * std::ranges::count_if(eventful, [&](Row row) { return log.conversions[row] > 0; });
}

/// By user and time, with a refund after the purchase of its instant.
std::vector<Sale> sales_of(const Table& table, const RawLog& log, const Settings& settings) {
  const Amounts is_called_refund = refund_events(table.column(settings.converted));
  const Amounts paid_back = settings.value.empty() ? Amounts() : refund_amounts(table);
  const Rows eventful = eventful_rows(log, is_called_refund);
  const bool has_refunds = are_negatives_refunds(log, eventful);
  std::vector<Sale> sales;
  for (const Row row : eventful) {
    Sale sale{.user = log.users[row], .time = log.clock[row], .row = row};
    if (is_blank(sale.time)) sale.time = for_ever;
    if ((has_refunds && log.values.below_zero(row) > 0) || log.conversions.below_zero(row) > 0) {
      sale.is_refund = true;
      sale.conversions = log.conversions.below_zero(row);
      sale.value = log.values.below_zero(row) + log.values[row];
    } else if (log.conversions[row] > 0) {
      sale.conversions = log.conversions[row];
      sale.value = log.values[row];
    } else if (is_called_refund[row] > 0) {
      sale.is_refund = true;
      sale.value = log.values[row] > 0 ? log.values[row] : paid_back[row] + paid_back.below_zero(row);
    } else {
      continue;
    }
    sales.push_back(sale);
  }
  std::ranges::sort(sales, {},
                    [](const Sale& sale) { return std::tie(sale.user, sale.time, sale.is_refund, sale.row); });
  return sales;
}

const Column* order_ids_of(const Table& table, std::span<const Sale> sales, const Settings& settings) {
  if (!settings.order_id.empty()) return &table.column(settings.order_id, "order-id");
  return find_order_ids(table, sales, {settings.user, settings.time, settings.channel, settings.value});
}

/// `amounts`, with the purchases' own and none on a duplicate or a refund.
Amounts settled(const Amounts& amounts, std::size_t rows, std::span<const Sale> sales, double Sale::* amount) {
  std::vector<double> numbers(rows);
  for (std::size_t row = 0; row < rows; ++row) numbers[row] = amounts[row];
  for (const Sale& sale : sales) {
    numbers[sale.row] = sale.is_refund || sale.is_duplicate || sale.conversions == 0 ? 0 : sale.*amount;
  }
  return Amounts::of_values(Column::of_numbers("settled", std::move(numbers)));
}

void settle_sales(const Table& table, const RawLog& log, const Settings& settings, CleanLog& clean,
                  const Progress& progress) {
  std::vector<Sale> sales = sales_of(table, log, settings);
  progress.check();
  const Column* ids = order_ids_of(table, sales, settings);
  if (ids) assign_orders(*ids, sales);
  progress.check();

  std::vector<Sale> marked = sales;
  clean.found.duplicates = mark_duplicates(marked, {log.channel_codes, log.clock.tick(), settings.duplicate_seconds});
  if (ids) clean.found.duplicates.order_column = ids->name();
  if (!settings.keep_duplicates) sales = std::move(marked);
  clean.found.refunds = net_refunds(sales);

  bool has_changed = false;
  for (const Sale& sale : sales) {
    if (!sale.is_refund && !sale.is_duplicate) continue;
    clean.kinds[sale.row] = sale.is_refund ? RowKind::Refund : RowKind::Duplicate;
    has_changed = true;
  }
  if (!has_changed) return;
  clean.conversions = settled(log.conversions, table.rows(), sales, &Sale::conversions);
  clean.values = settled(log.values, table.rows(), sales, &Sale::value);
}

void set_robots_aside(const Table& table, const RawLog& log, const Settings& settings, CleanLog& clean) {
  constexpr std::size_t most_named = 3;
  const std::vector<UserActivity> robots = find_robots(log.users, log.user_count, clean.conversions);
  if (robots.empty()) return;
  Robots& found = clean.found.robots;
  std::vector<bool> is_robot(log.user_count);
  for (const UserActivity& robot : robots) {
    is_robot[static_cast<std::size_t>(robot.user)] = true;
    ++found.count;
    found.rows += static_cast<double>(robot.rows);
    found.conversions += robot.conversions;
    if (found.busiest.size() == most_named) continue;
    const auto first_row = std::ranges::find(log.users, robot.user) - log.users.begin();
    found.busiest.push_back(table.column(settings.user).text(static_cast<std::size_t>(first_row)));
  }
  found.share = found.rows / static_cast<double>(table.rows());
  if (settings.keep_robots) return;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const bool is_theirs = log.users[row] != blank_code && is_robot[static_cast<std::size_t>(log.users[row])];
    if (is_theirs && clean.kinds[row] == RowKind::Ordinary) clean.kinds[row] = RowKind::Robot;
  }
}

}  // namespace

CleanLog clean_log(const Table& table, const RawLog& log, const Settings& settings, const Progress& progress) {
  CleanLog clean{std::vector(table.rows(), RowKind::Ordinary), log.conversions, log.values};
  settle_sales(table, log, settings, clean, progress);
  progress.check();
  set_robots_aside(table, log, settings, clean);
  return clean;
}

}  // namespace assay::attribution
