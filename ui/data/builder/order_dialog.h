#pragma once

#include <QDialog>

#include "core/table/column.h"

class QListWidget;

namespace assay::ui {

/// Puts the values of a category in order, by dragging or with buttons.
class OrderDialog : public QDialog {
  Q_OBJECT

 public:
  static constexpr std::size_t most_values = 200;

  explicit OrderDialog(const Column& column, QWidget* parent = nullptr);

  Names order() const;

 private:
  void move_current(int places);

  QListWidget* list_;
};

}  // namespace assay::ui
