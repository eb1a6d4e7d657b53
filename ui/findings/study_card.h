#pragma once

#include <QFrame>
#include <vector>

#include "core/analysis/findings.h"

namespace assay::ui {

/// What an analysis took the rows to be: a line for each premise, with its corrections beside it.
class StudyCard : public QFrame {
  Q_OBJECT

 public:
  explicit StudyCard(QWidget* parent = nullptr);

  /// Keeps its widgets while the lines read the same.
  void show_premises(const std::vector<Premise>& premises);

 Q_SIGNALS:
  void action_triggered(const assay::Action& action);

 private:
  void add_line(std::size_t premise);

  std::vector<Premise> premises_;
};

}  // namespace assay::ui
