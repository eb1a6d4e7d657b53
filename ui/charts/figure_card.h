#pragma once

#include <QFrame>

#include "core/analysis/figure.h"

namespace assay::ui {

/// A plot with its title and tools.
class FigureCard : public QFrame {
  Q_OBJECT

 public:
  explicit FigureCard(QWidget* parent = nullptr);

  /// Cheap when nothing has changed, and safe in the middle of a drag.
  void show_figure(const Figure& figure, const FigureLook& look);

 Q_SIGNALS:
  /// A pick, as text, or a marker's place, which is not `finished` until it is let go.
  void view_changed(const std::string& key, const assay::Value& value, bool finished);

  /// Once for each gesture.
  void look_changed(const assay::FigureLook& look);
};

}  // namespace assay::ui
