#pragma once

#include <QDialog>

#include "core/project/project.h"

class QCheckBox;
class QComboBox;

namespace assay::ui {

/// Asks which table a model is to score.
class ScoreDialog : public QDialog {
  Q_OBJECT

 public:
  ScoreDialog(const Project& project, const Analysis& analysis, QWidget* parent = nullptr);

  /// Zero for a file that is yet to be chosen.
  ItemId table() const;
  bool wants_contributions() const;

 private:
  QComboBox* table_;
  QCheckBox* contributions_;
};

}  // namespace assay::ui
