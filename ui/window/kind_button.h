#pragma once

#include <QToolButton>

#include "core/analysis/analysis.h"

namespace assay::ui {

/// Starts an analysis from the toolbar: what the analyst wants to do, over the method's name.
class KindButton : public QToolButton {
  Q_OBJECT

 public:
  KindButton(const AnalysisKind& kind, QAction* action, QWidget* parent = nullptr);

  QSize sizeHint() const override;

  /// Without the method's name, for a narrow window.
  QSize minimumSizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QFont method_font() const;

  QString verb_;
  QString method_;  ///< empty if it only repeats the verb
};

}  // namespace assay::ui
