#pragma once

#include <QAbstractTableModel>
#include <optional>
#include <vector>

#include "core/analysis/brushing.h"
#include "core/table/table.h"

namespace assay::ui {

/// A table, or some of its rows in any order. Nothing here takes time in proportion to the rows, but a reset makes a
/// view's QHeaderView fill 8 bytes for each. Inserting them in slices stalls for longer, as it touches twice the pages.
class TableModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// A column heading's second line.
  static constexpr int type_role = Qt::UserRole;

  /// Qt adds up the heights of all rows in an int, so the grid ends here.
  static constexpr std::size_t most_rows = 30'000'000;

  using QAbstractTableModel::QAbstractTableModel;

  void set_table(Table table);

  /// With nothing, every row in the table's own order.
  void set_order(std::optional<Rows> order);

  /// Null, or the rows to light up.
  void set_lit(std::shared_ptr<const RowMask> mask) { lit_ = std::move(mask); }

  const Table& table() const { return table_; }
  std::size_t rows_in_order() const { return order_ ? order_->size() : table_.rows(); }
  Row row_at(int place) const;
  static QString type_label(ColumnType type);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  QString shown_text(std::size_t column, Row row) const;

  Table table_;
  std::optional<Rows> order_;
  std::shared_ptr<const RowMask> lit_;
  mutable std::vector<std::optional<int>> decimals_;  ///< by column, found when it is first shown
};

}  // namespace assay::ui
