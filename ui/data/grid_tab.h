#pragma once

#include <QWidget>

#include "ui/findings/row_selection.h"

class QCheckBox;
class QLabel;
class QLineEdit;
class QTimer;

namespace assay::ui {

class ExploreView;
class Job;
class TableView;

/// The grid with its search box, and the current column's profile beside it. Sorting and searching change only what
/// is shown.
class GridTab : public QWidget {
  Q_OBJECT

 public:
  explicit GridTab(QWidget* parent = nullptr);

  /// Stays on the current column only while the `owner`, an item of the project, is the same.
  void show_table(const Table& table, int owner = 0);
  std::string current_column() const;

 Q_SIGNALS:
  /// For the current column.
  void step_requested(const std::string& kind);
  void correction_requested(assay::Row row, const std::string& column, const std::string& typed);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void follow_selection();
  void select_chosen_rows();
  void correct_cell();
  QWidget* make_grid_pane();
  void connect_grid();
  void sort_by(int column, Qt::SortOrder order);
  void arrange_rows();
  void show_count();
  void show_menu(const QPoint& on_screen);

  TableView* grid_;
  QLineEdit* search_;
  QTimer* typing_;
  QLabel* count_;
  QCheckBox* only_selected_;
  RowSelection* selection_ = nullptr;
  std::shared_ptr<const RowMask> isolated_;  ///< null, or the only rows to show
  ExploreView* profile_;
  Job* arranging_;
  int owner_ = 0;
};

}  // namespace assay::ui
