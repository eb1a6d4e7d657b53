#pragma once

#include <QWidget>
#include <vector>

#include "core/analysis/findings.h"

class QLabel;

namespace assay::ui {

/// Numbers shown large, each with its label above and its interval below. Hidden while there are none.
class KeyFigureRow : public QWidget {
  Q_OBJECT

 public:
  explicit KeyFigureRow(QWidget* parent = nullptr);

  void show_figures(const std::vector<KeyFigure>& figures);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Tile {
    QWidget* card;
    QLabel* label;
    QLabel* value;
    QLabel* interval;
  };

  void rebuild(std::size_t count);

  /// Makes every label as tall as the one that wraps most.
  void align_values();

  std::vector<Tile> tiles_;
  std::size_t across_ = 1;
};

}  // namespace assay::ui
