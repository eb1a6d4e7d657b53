#include "core/explore/tabulate/repeated_rows.h"

#include <bit>
#include <map>

#include "core/base/random.h"
#include "core/evaluate/names.h"

namespace assay::explore {
namespace {

double id_at(const Column& ids, Row row) { return ids.is_category() ? ids.codes()[row] : ids.numbers()[row]; }

/// All the rows of as many people as have about 100,000 between them.
std::vector<Rows> rows_of_some_people(const Column& ids) {
  const double share = 100'000 / static_cast<double>(ids.size());
  std::vector<std::pair<double, Row>> drawn;
  for (Row row = 0; row < ids.size(); ++row) {
    if (ids.is_blank_at(row)) continue;
    const double id = id_at(ids, row);
    if (Random(std::bit_cast<std::uint64_t>(id)).chance(share)) drawn.emplace_back(id, row);
  }
  std::ranges::sort(drawn);
  std::vector<Rows> rows;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    if (i == 0 || drawn[i].first != drawn[i - 1].first) rows.emplace_back();
    rows.back().push_back(drawn[i].second);
  }
  return rows;
}

bool is_one_value_for_each(const Column& amounts, const Column& ids) {
  std::map<double, double> amount_of;
  std::size_t repeats = 0;
  std::size_t changes = 0;  // from one id to the next; without them, rows would agree anyway
  double last = blank;
  for (Row row = 0; row < std::min<std::size_t>(ids.size(), 50'000); ++row) {
    if (ids.is_blank_at(row) || amounts.is_blank_at(row)) continue;
    const double amount = amounts.numbers()[row];
    const auto [known, is_new] = amount_of.try_emplace(id_at(ids, row), amount);
    if (known->second != amount) return false;
    repeats += static_cast<std::size_t>(!is_new);
    changes += static_cast<std::size_t>(is_new && std::exchange(last, amount) != amount);
  }
  return repeats >= 10 && 2 * changes > amount_of.size();
}

double at_least_one(double ratio) { return std::isfinite(ratio) ? std::max(ratio, 1.0) : 1; }

}  // namespace

People people_in(const Table& table) {
  constexpr std::size_t fewest_people = 20;  // "customer" may also hold "new" and "returning"
  for (const Column& column : table.columns()) {
    if (column.type() == ColumnType::DateTime || column.levels().size() == column.size()) continue;
    if (!evaluate::is_named_like_person_id(column.name()) && !evaluate::is_named_like_person(column.name())) continue;
    std::vector<Rows> rows = rows_of_some_people(column);
    if (rows.size() >= fewest_people && std::ranges::any_of(rows, [](const Rows& own) { return own.size() > 1; })) {
      return {column.name(), std::move(rows)};
    }
  }
  return {};
}

std::string id_that_repeats(const Column& amounts, const Table& table) {
  for (const Column& ids : table.columns()) {
    if (ids != amounts && evaluate::is_named_like_id(ids.name()) && is_one_value_for_each(amounts, ids))
      return ids.name();
  }
  return {};
}

double design_effect(const People& people, std::size_t groups, const std::function<std::size_t(Row)>& group_of,
                     const std::function<double(Row)>& residual) {
  struct Squares {
    double people = 0;
    double by_person = 0;
    double by_row = 0;
  };
  if (people.rows.empty()) return 1;
  std::vector<Squares> squares(groups);
  for (const Rows& rows : people.rows) {
    std::map<std::size_t, double> sums;
    for (const Row row : rows) {
      const double own = residual(row);
      if (is_blank(own)) continue;
      sums[group_of(row)] += own;
      squares[group_of(row)].by_row += own * own;
    }
    for (const auto& [group, sum] : sums) {
      ++squares[group].people;
      squares[group].by_person += sum * sum;
    }
  }
  Squares all;
  for (const Squares& group : squares) {
    if (group.people < 2) continue;
    all.by_person += group.by_person * group.people / (group.people - 1);
    all.by_row += group.by_row;
  }
  return at_least_one(all.by_person / all.by_row);
}

double association_design_effect(const People& people, const Classes& one, const Classes& other) {
  std::vector<double> sizes(one.labels.count());
  std::vector<double> other_sizes(other.labels.count());
  double total = 0;
  for (const Rows& rows : people.rows) {
    for (const Row row : rows) {
      ++sizes[one.at(row)];
      ++other_sizes[other.at(row)];
      ++total;
    }
  }
  // What these rows would add to Pearson's statistic by themselves: their cells, less the two margins.
  const auto interaction = [&](std::span<const Row> rows) {
    std::map<std::pair<std::size_t, std::size_t>, double> cells;
    std::map<std::size_t, double> margin;
    std::map<std::size_t, double> other_margin;
    for (const Row row : rows) {
      ++cells[{one.at(row), other.at(row)}];
      ++margin[one.at(row)];
      ++other_margin[other.at(row)];
    }
    double squares = std::pow(static_cast<double>(rows.size()), 2) / total;
    for (const auto& [at, count] : cells) squares += count * count * total / sizes[at.first] / other_sizes[at.second];
    for (const auto& [at, count] : margin) squares -= count * count / sizes[at];
    for (const auto& [at, count] : other_margin) squares -= count * count / other_sizes[at];
    return squares;
  };
  double by_person = 0;
  double by_row = 0;
  for (const Rows& rows : people.rows) {
    by_person += interaction(rows);
    for (const Row row : rows)
      by_row += (total / sizes[one.at(row)] - 1) * (total / other_sizes[other.at(row)] - 1) / total;
  }
  return at_least_one(by_person / by_row);
}

}  // namespace assay::explore
