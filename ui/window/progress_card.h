#pragma once

#include <QFrame>
#include <QTimer>

#include "ui/window/runner.h"

class QLabel;
class QProgressBar;

namespace assay::ui {

class FigureCard;

/// How far a run has come, with its curve so far. Hidden while nothing runs.
class ProgressCard : public QFrame {
  Q_OBJECT

 public:
  explicit ProgressCard(QWidget* parent = nullptr);

  void show_state(const RunState& state);

 Q_SIGNALS:
  void cancel_requested();

 private:
  void draw_curve();

  QLabel* stage_;
  QProgressBar* bar_;
  FigureCard* plot_;
  std::optional<PartialCurve> curve_;
  QTimer redraw_;
};

}  // namespace assay::ui
