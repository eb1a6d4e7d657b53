#include "core/import/server/linked_table.h"

#include <cmath>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/limits.h"
#include "core/import/typing/dictionary.h"

namespace assay {
namespace {

constexpr std::size_t linked_rows_between_reports = 1 << 13;

/// A column whose type is settled.
class FetchedColumn {
 public:
  explicit FetchedColumn(const NamedValue& value) : name_(value.name), type_(value.value.type) {}

  void add(std::string_view cell) {
    if (type_ != ColumnType::Category) return numbers_.push_back(server::number_in(cell));
    codes_.push_back(valid_utf8_length(cell) == cell.size() ? levels_.code_of(cell)
                                                            : levels_.code_of(repaired_utf8(cell)));
  }

  std::size_t bytes() const {
    return numbers_.capacity() * sizeof(double) + codes_.capacity() * sizeof(Code) + levels_.bytes();
  }

  Column finish() {
    if (type_ == ColumnType::Category) return Column::of_codes(name_, std::move(codes_), levels_.take_levels());
    return type_ == ColumnType::Number ? Column::of_numbers(name_, std::move(numbers_))
                                       : Column::of_times(name_, std::move(numbers_));
  }

 private:
  std::string name_;
  ColumnType type_;
  std::vector<double> numbers_;
  std::vector<Code> codes_;
  reading::Dictionary levels_;
};

/// No column has such a name, for names are tidied of control characters.
std::string hidden_name(std::size_t number) { return fmt::format("\x01{}", number); }

}  // namespace

server::Dialect dialect_of(const ServerLink& link) {
  const bool is_trino = server::parse_locator(link.address).address.system == server::System::Trino;
  return is_trino ? server::Dialect::Trino : server::Dialect::PostgreSql;
}

std::string column_alias(std::size_t index) { return fmt::format("c{}", index); }

std::vector<NamedValue> values_of(const ServerLink& link) {
  std::vector<NamedValue> values;
  for (const LinkedColumn& column : link.columns) {
    values.push_back({column.name, {"t." + column_alias(values.size()), column.type}});
  }
  return values;
}

std::string select_list(const std::vector<NamedValue>& values) {
  Names items;
  for (const NamedValue& each : values) items.push_back(each.value.sql + " AS " + column_alias(items.size()));
  return "SELECT " + joined(items, ", ");
}

ServerLink selecting(ServerLink link, const std::vector<NamedValue>& values, const std::string& rest) {
  link.query = select_list(values) + " " + rest;
  link.columns.clear();
  for (const NamedValue& each : values) link.columns.push_back({each.name, each.value.type});
  return link;
}

LinkedTable::LinkedTable(ServerLink link, Progress progress)
    : link_(std::move(link)), progress_(std::move(progress)), sql_(dialect_of(link_)) {}

std::string LinkedTable::from() const { return fmt::format("FROM ({}) t", link_.query); }

server::SqlValue LinkedTable::column(const std::string& name) const {
  const auto found = std::ranges::find(link_.columns, name, &LinkedColumn::name);
  if (found == link_.columns.end()) refuse("The table on the server has no column named {}.", in_quotes(name));
  return {"t." + column_alias(static_cast<std::size_t>(found - link_.columns.begin())), found->type};
}

Table LinkedTable::select(const std::vector<NamedValue>& values, const std::string& rest) const {
  Names items;
  std::vector<FetchedColumn> fetched;
  for (const NamedValue& each : values) {
    // Named, so that no ORDER BY mistakes one for a column of the link.
    items.push_back(fmt::format("{} AS r{}", sql_.plain(each.value), items.size()));
    fetched.emplace_back(each);
  }
  const auto check_width = [&](const std::vector<server::ResultColumn>& columns) {
    if (columns.size() != fetched.size()) refuse("{} gives other columns than were asked for.", link_.address);
  };
  std::size_t rows = 0;
  const auto add = [&](server::Cells cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) fetched[i].add(cells[i].value_or(""));
    if (++rows % linked_rows_between_reports != 0) return;
    reading::TableSize size{.rows = rows};
    for (const FetchedColumn& each : fetched) size.bytes += each.bytes();
    reading::check_limits(link_.address, size);
    progress_.report(0, fmt::format("Fetched {}", counted(rows, "row")));
  };
  progress_.report(0, "Waiting for the server");
  if (!connection_) connection_ = server::connect(server::parse_locator(link_.address).address, progress_);
  connection_->query(fmt::format("SELECT {} {}", joined(items, ", "), rest), {check_width, add}, progress_);
  std::vector<Column> columns;
  for (FetchedColumn& each : fetched) columns.push_back(each.finish());
  return Table(std::move(columns));
}

std::vector<double> LinkedTable::numbers(const Names& aggregates, const std::string& rest) const {
  constexpr std::size_t most_at_once = 1000;  // PostgreSQL allows 1,664
  std::vector<double> found;
  while (found.size() < aggregates.size()) {
    std::vector<NamedValue> values;
    for (std::size_t i = found.size(); i < aggregates.size() && values.size() < most_at_once; ++i) {
      values.push_back({hidden_name(i), {aggregates[i]}});
    }
    const Table row = select(values, rest.empty() ? from() : rest);
    for (const Column& cell : row.columns()) found.push_back(row.rows() == 0 ? blank : cell.numbers().front());
  }
  return found;
}

Drawn LinkedTable::drawn_by(const std::string& hash, const Draw& how, const std::string& limit) const {
  const std::string share = how.favoured ? fmt::format("CASE WHEN {} THEN {} ELSE {} END", how.favoured->condition,
                                                       sql_.number(how.favoured->share), sql_.number(how.share))
                                         : sql_.number(how.share);
  std::vector<NamedValue> values = values_of(link_);
  Names order{"u"};
  for (const NamedValue& each : values) order.push_back(sql_.sortable(each.value));
  append(values, {{hidden_name(0), {"share"}}, {hidden_name(1), {"u"}}});
  std::vector<Column> columns =
      select(values, fmt::format("FROM (SELECT t.*, {} AS u, {} AS share {}) t WHERE u < share ORDER BY {}{}", hash,
                                 share, from(), joined(order, ", "), limit))
          .columns();
  const auto added = columns.end() - 2;
  return {Table({columns.begin(), added}), added[0], added[1]};
}

Drawn LinkedTable::draw(const Draw& how) const {
  std::vector<server::SqlValue> cells;
  for (const NamedValue& each : values_of(link_)) cells.push_back(each.value);
  const std::string of_row = sql_.uniform_hash(cells, link_.seed);
  if (how.share >= 1) return drawn_by(sql_.number(0), how, {});
  if (how.unit) {
    return drawn_by(fmt::format("CASE WHEN {} IS NULL THEN {} ELSE {} END", how.unit->sql, of_row,
                                sql_.uniform_hash({*how.unit}, link_.seed)),
                    how, {});
  }
  // A row's hash takes one pass and no sorting, but copies of a row then come all or none. Where that shows, the
  // copies are numbered first.
  const double expected = how.share * link_.rows;
  const double slack = 5 * std::sqrt(expected) + 10;
  const std::string limit = how.favoured ? "" : fmt::format(" LIMIT {:.0f}", expected + slack + 1);
  Drawn drawn = drawn_by(of_row, how, limit);
  const auto rows = static_cast<double>(drawn.table.rows());
  const auto hashes = drawn.hashes.numbers();
  double copies = 0;
  for (std::size_t row = 1; row < hashes.size(); ++row) copies += hashes[row] == hashes[row - 1] ? 1 : 0;
  if (copies < 0.1 * rows && (how.favoured || std::abs(rows - expected) <= slack)) return drawn;
  Names order;
  for (const server::SqlValue& cell : cells) order.push_back(sql_.sortable(cell));
  const std::string copy = fmt::format("row_number() OVER (PARTITION BY {} ORDER BY {})", of_row, joined(order, ", "));
  cells.push_back({sql_.to_number(copy)});
  return drawn_by(sql_.uniform_hash(cells, link_.seed), how, {});
}

Table rows_to_hold(ServerLink& link, const Progress& progress) {
  const int wanted = link.sample > 0 ? link.sample : rows_to_look_at;
  link.is_sample = link.rows > wanted;
  return LinkedTable(link, progress).draw({.share = link.is_sample ? wanted / link.rows : 1}).table;
}

}  // namespace assay
