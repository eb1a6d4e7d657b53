#pragma once

#include <QDialog>

#include "core/project/project.h"

class QCheckBox;
class QComboBox;

namespace assay::ui {

/// Asks which table a model is to score, or to be checked on.
class ScoreDialog : public QDialog {
  Q_OBJECT

 public:
  ScoreDialog(const Project& project, const Analysis& analysis, QWidget* parent = nullptr);

  /// Its table is zero for a file that is yet to be chosen.
  Recipe recipe() const;

 private:
  ItemId analysis_;
  QComboBox* table_;
  QCheckBox* as_list_;
  QCheckBox* contributions_;
  bool checks_model_ = false;
};

}  // namespace assay::ui
