#pragma once

#include <QCompleter>
#include <functional>

#include "core/base/values.h"

class QLineEdit;
class QStandardItemModel;

namespace assay::ui {

/// Offers the columns and functions that fit the name being typed in `expression`. Enter, Tab or a click takes one.
class ExpressionCompleter : public QCompleter {
  Q_OBJECT

 public:
  /// The list opens under `hint`, so that the help stays in view.
  ExpressionCompleter(QLineEdit* expression, const QWidget* hint, std::function<Names()> column_names);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void offer();
  void take(const QModelIndex& index);

  QLineEdit* expression_;
  const QWidget* hint_;
  std::function<Names()> column_names_;
  QStandardItemModel* offers_;
  int typed_length_ = 0;  ///< of the name before the cursor
};

}  // namespace assay::ui
