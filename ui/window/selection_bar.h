#pragma once

#include <QFrame>

#include "ui/window/data_commands.h"

class QLabel;
class QPushButton;

namespace assay::ui {

class RowSelection;

/// Says how many rows are selected, and offers to show, keep or exclude them. Hidden while there are none.
class SelectionBar : public QFrame {
  Q_OBJECT

 public:
  SelectionBar(RowSelection& selection, const Document& document, QWidget* parent = nullptr);

  void set_current_table(ItemId table);

 Q_SIGNALS:
  void show_requested(assay::ItemId table);
  void step_requested(assay::ItemId table, const QString& label, const assay::ui::StepMaker& make);

 private:
  QPushButton* add_button(const QString& text, const QString& help);
  void refresh();

  RowSelection& selection_;
  const Document& document_;
  ItemId table_ = 0;
  QLabel* count_;
};

}  // namespace assay::ui
