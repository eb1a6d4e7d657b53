#pragma once

#include <QObject>
#include <memory>

#include "core/analysis/brushing.h"
#include "core/table/table.h"

namespace assay::ui {

struct SelectedRows {
  Table table;
  std::shared_ptr<const RowMask> mask;  ///< null while nothing is selected
  std::size_t count = 0;
  Names columns;  ///< those that the plot names, by which a step may describe the rows

  static SelectedRows of(Table table, RowMask mask);

  /// Ascending.
  Rows rows() const;
};

/// The rows that are selected in a window. Every plot and grid of those rows lights them up.
class RowSelection : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  /// The one that is a child of the widget's window or of a parent of that, if any.
  static RowSelection* of(const QWidget& widget);

  const SelectedRows& selected() const { return selected_; }

  /// Null unless `table` has the same rows as the one that they were selected in.
  std::shared_ptr<const RowMask> mask_for(const Table& table) const;

  void select(SelectedRows rows);
  void clear() { select({}); }

  /// Whether a grid shows no other rows.
  bool is_isolated() const { return is_isolated_; }
  void isolate(bool is_isolated);

 Q_SIGNALS:
  void changed();

 private:
  SelectedRows selected_;
  bool is_isolated_ = false;
};

}  // namespace assay::ui
