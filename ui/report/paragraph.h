#pragma once

#include <QColor>
#include <QStringList>
#include <cmath>

class QPainter;

namespace assay::ui {

struct TextStyle {
  int pixels = 15;
  bool bold = false;
  bool muted = false;

  double line_height() const { return std::round(1.38 * pixels); }
  double width_of(const QString& text) const;
};

/// Plain text broken into lines, for a printed page.
struct Paragraph {
  QStringList lines;
  TextStyle style;
  double width = 0;
  Qt::Alignment align = Qt::AlignLeft;
  QColor colour;  ///< in place of the style's

  /// Text beyond `most_lines` gives way to an ellipsis.
  static Paragraph of(const QString& text, TextStyle style, double width, qsizetype most_lines = 1'000'000);

  double height() const { return static_cast<double>(lines.size()) * style.line_height(); }
  void paint(QPainter& painter, QPointF corner) const;
};

}  // namespace assay::ui
