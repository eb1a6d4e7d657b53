#pragma once

#include <QAbstractTableModel>
#include <QTimer>
#include <optional>
#include <vector>

#include "core/table/table.h"

namespace assay::ui {

/// A table, or some of its rows in any order. A QHeaderView takes memory and time for every row, so a long table's
/// rows are announced to views a slice at a time, over several turns of the event loop.
class TableModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// A column heading's second line.
  static constexpr int type_role = Qt::UserRole;

  explicit TableModel(QObject* parent = nullptr);

  void set_table(Table table);

  /// With nothing, every row in the table's own order.
  void set_order(std::optional<Rows> order);

  const Table& table() const { return table_; }

  /// Those in the order, announced or not.
  int ordered_rows() const { return static_cast<int>(order_ ? order_->size() : table_.rows()); }

  Row row_at(int place) const;
  QString shown_text(std::size_t column, Row row) const;
  static QString type_label(ColumnType type);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  void finish_reset();
  void announce_slice();

  Table table_;
  std::optional<Rows> order_;
  int announced_rows_ = 0;
  QTimer announcing_;
  mutable std::vector<std::optional<int>> decimals_;  ///< by column, found when it is first shown
};

}  // namespace assay::ui
