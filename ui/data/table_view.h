#pragma once

#include <QTableView>

#include "ui/common/job.h"
#include "ui/data/table_model.h"

namespace assay::ui {

class PagingScrollBar;

/// A grid of cells under headings that give each column's name and type.
class TableView : public QTableView {
  Q_OBJECT

 public:
  explicit TableView(QWidget* parent = nullptr);

  /// Stays on the current column, if the new table has one of that name.
  void show_table(const Table& table);

  /// Stays on the current column, and goes to the top.
  void show_rows(std::optional<Rows> order);

  void light_up(std::shared_ptr<const RowMask> mask);

  /// Those of the selected cells, or of the current one.
  Rows chosen_rows() const;
  Row current_row() const { return model_->row_at(currentIndex().row()); }
  const Table& table() const { return model_->table(); }
  std::size_t rows_found() const { return model_->rows_in_order(); }
  const Column* current_column() const;
  void go_to_column(int column);

  /// Puts the selected cells on the clipboard, at full precision and with their headings if whole columns are selected.
  void copy();

 Q_SIGNALS:
  void current_column_changed();

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QItemSelectionRange chosen_range() const;
  void fit_columns();

  TableModel* model_;
  PagingScrollBar* scroll_bar_;
  Job* copying_;
  int column_ = 0;
};

}  // namespace assay::ui
