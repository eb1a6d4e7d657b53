#pragma once

#include <QWidget>

#include "core/table/column.h"

class QComboBox;
class QLabel;

namespace assay::ui {

class TableView;

/// Offers another type for a grid's current column, here and in a menu under its heading. Hidden while there is none.
class TypeChooser : public QWidget {
  Q_OBJECT

 public:
  explicit TypeChooser(TableView* grid, QWidget* parent = nullptr);

 Q_SIGNALS:
  void chosen(const std::string& column, assay::ColumnType type);

 private:
  void show_column();
  void show_menu(int column);
  void choose(ColumnType type);

  TableView* grid_;
  QLabel* label_;
  QComboBox* types_;
};

}  // namespace assay::ui
