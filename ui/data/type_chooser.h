#pragma once

#include <QWidget>

#include "core/table/column.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace assay::ui {

class TableView;

/// Offers another type for a grid's current column, and a time zone for dates, here and in a menu under its heading.
/// Hidden while there is no such column.
class TypeChooser : public QWidget {
  Q_OBJECT

 public:
  explicit TypeChooser(TableView* grid, QWidget* parent = nullptr);

 Q_SIGNALS:
  void chosen(const std::string& column, assay::ColumnType type);
  void zone_requested(const std::string& column);

 private:
  void show_column();
  void show_menu(int column);
  void choose(ColumnType type);
  void request_zone();

  TableView* grid_;
  QLabel* label_;
  QComboBox* types_;
  QPushButton* zone_;
};

}  // namespace assay::ui
