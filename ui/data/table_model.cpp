#include "ui/data/table_model.h"

#include <fmt/format.h>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

constexpr int most_aligned_decimals = 6;
constexpr qsizetype longest_cell = 300;

bool has_at_most(double number, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(number * scale) / scale == number;
}

/// How many decimals line up the column's first rows. A ratio has no such number, and is rounded.
int usual_decimals(std::span<const double> numbers) {
  int decimals = 0;
  double largest = 0;
  for (const double number : numbers.first(std::min<std::size_t>(numbers.size(), 500))) {
    if (is_blank(number)) continue;
    while (decimals <= most_aligned_decimals && !has_at_most(number, decimals)) ++decimals;
    largest = std::max(largest, std::abs(number));
  }
  if (decimals <= most_aligned_decimals) return decimals;
  return largest >= 1000 ? 2 : 4;
}

std::string aligned_number(double number, int decimals) {
  const double size = std::abs(number);
  if (size >= 1e16) return fmt::format("{:.6g}", number);
  if (has_at_most(number, decimals) || (decimals >= 2 && size >= std::pow(10, 2 - decimals))) {
    return fmt::format("{:.{}f}", number, decimals);
  }
  return size >= 1 ? fmt::format("{:.12g}", number) : fmt::format("{:.4g}", number);
}

}  // namespace

void TableModel::set_table(Table table) {
  beginResetModel();
  table_ = std::move(table);
  order_.reset();
  page_start_ = 0;
  lit_.reset();
  decimals_.assign(table_.columns().size(), std::nullopt);
  endResetModel();
}

void TableModel::set_order(std::optional<Rows> order) {
  const int rows = rowCount();
  page_start_ = 0;
  if ((order ? order->size() : table_.rows()) != rows_in_order()) {
    beginResetModel();
    order_ = std::move(order);
    endResetModel();
  } else if (rows > 0) {
    order_ = std::move(order);
    Q_EMIT dataChanged(index(0, 0), index(rows - 1, columnCount() - 1));
  }
}

QString TableModel::type_label(ColumnType type) {
  if (type == ColumnType::Number) return tr("number");
  return type == ColumnType::Category ? tr("category") : tr("date");
}

int TableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(std::min(rows_in_order(), page_rows));
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.columns().size());
}

QString TableModel::shown_text(std::size_t column, Row row) const {
  const Column& cells = table_.columns()[column];
  if (cells.is_blank_at(row)) return "–";
  if (cells.type() != ColumnType::Number) return qt(cells.text(row)).left(longest_cell).replace('\n', ' ');
  if (!decimals_[column]) decimals_[column] = usual_decimals(cells.numbers());
  return qt(aligned_number(cells.numbers()[row], *decimals_[column]));
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const auto place = static_cast<std::size_t>(index.column());
  const Column& column = table_.columns()[place];
  const Row row = row_at(index.row());
  switch (role) {
    case Qt::DisplayRole:
      return shown_text(place, row);
    case Qt::ToolTipRole:
      return tooltip_text(column.is_blank_at(row) ? tr("blank") : qt(column.text(row)).left(10 * longest_cell));
    case Qt::BackgroundRole:
      return lit_ && (*lit_)[row] != 0 ? QVariant(current_theme().tint(0.5)) : QVariant();
    case Qt::ForegroundRole:
      return column.is_blank_at(row) ? QVariant(current_theme().neutral) : QVariant();
    case Qt::TextAlignmentRole:
      return headerData(index.column(), Qt::Horizontal, role);
    default:
      return {};
  }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  const int to_the_right = (Qt::AlignRight | Qt::AlignVCenter).toInt();
  if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount())) return {};
  if (orientation == Qt::Vertical) {
    if (role == Qt::TextAlignmentRole) return to_the_right;
    return role == Qt::DisplayRole ? QString::number(row_at(section) + 1) : QVariant();
  }
  const Column& column = table_.columns()[static_cast<std::size_t>(section)];
  switch (role) {
    case Qt::DisplayRole:
      return qt(column.name());
    case Qt::ToolTipRole:
      return tooltip_text(qt(column.name()));
    case type_role:
      return type_label(column.type());
    case Qt::TextAlignmentRole:
      return column.type() == ColumnType::Number ? to_the_right : (Qt::AlignLeft | Qt::AlignVCenter).toInt();
    default:
      return {};
  }
}

}  // namespace assay::ui
