#pragma once

#include <QDialog>

#include "core/project/items.h"

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace assay::ui {

class Job;
class RefusalNotice;

/// Writes a model as a query, and says what that loses.
class SqlDialog : public QDialog {
  Q_OBJECT

 public:
  /// The analysis has been run.
  explicit SqlDialog(const Analysis& analysis, QWidget* parent = nullptr);

 private:
  void write_query();
  void save();

  Analysis analysis_;
  Values settings_;
  QLabel* notes_;
  QPlainTextEdit* text_;
  QPushButton* copy_;
  QPushButton* save_;
  RefusalNotice* notice_;
  Job* job_;
};

}  // namespace assay::ui
