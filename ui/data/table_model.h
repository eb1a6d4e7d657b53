#pragma once

#include <QAbstractTableModel>
#include <optional>
#include <vector>

#include "core/analysis/brushing.h"
#include "core/table/table.h"

namespace assay::ui {

/// A table, or some of its rows in any order. A view's QHeaderView takes time and memory for each row of its model, so
/// the model holds only a page of them, which the view moves as it scrolls.
class TableModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// A column heading's second line.
  static constexpr int type_role = Qt::UserRole;

  static constexpr std::size_t page_rows = 200'000;

  using QAbstractTableModel::QAbstractTableModel;

  void set_table(Table table);

  /// With nothing, every row in the table's own order.
  void set_order(std::optional<Rows> order);

  /// Null, or the rows to light up.
  void set_lit(std::shared_ptr<const RowMask> mask) { lit_ = std::move(mask); }

  const Table& table() const { return table_; }
  std::size_t rows_in_order() const { return order_ ? order_->size() : table_.rows(); }

  /// The place in the order of the model's first row. Moving it sends no signal: the view repaints.
  std::size_t page_start() const { return page_start_; }
  void set_page_start(std::size_t place) { page_start_ = place; }

  Row row_in_order(std::size_t place) const { return order_ ? (*order_)[place] : static_cast<Row>(place); }
  Row row_at(int place_on_page) const { return row_in_order(page_start_ + static_cast<std::size_t>(place_on_page)); }
  QString shown_text(std::size_t column, Row row) const;
  static QString type_label(ColumnType type);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  Table table_;
  std::optional<Rows> order_;
  std::size_t page_start_ = 0;
  std::shared_ptr<const RowMask> lit_;
  mutable std::vector<std::optional<int>> decimals_;  ///< by column, found when it is first shown
};

}  // namespace assay::ui
