#pragma once

#include <QFontMetricsF>
#include <QPainter>
#include <QStringList>

#include "ui/charts/painting/colours.h"
#include "ui/charts/painting/plot_text.h"
#include "ui/common/theme.h"

namespace assay::ui {

struct Label {
  QString text;
  QRectF box;
  Qt::Alignment align = Qt::AlignLeft;  ///< centred vertically unless it says otherwise
  QColor colour;                        ///< the theme's text colour unless set
  bool bold = false;
  int lines = 1;                            ///< the most to wrap into
  Qt::TextElideMode cut = Qt::ElideMiddle;  ///< where what still does not fit is left out
};

/// A painter with the colours and font of a plot. It writes all text as plain text.
class PaintContext {
 public:
  PaintContext(QPainter& painter, const Theme& theme);

  QPainter& painter() const { return painter_; }
  const Theme& theme() const { return theme_; }

  double line_height() const { return line_height_; }
  double width_of(const QString& text, bool bold = false) const;

  /// Measures only the longest few, so that thousands cost little.
  double widest_of(const QStringList& texts, bool bold = false) const;

  /// The label's lines. Of its box, only the width counts.
  QStringList wrapped(const Label& label) const;
  double height_of(const Label& label) const { return static_cast<double>(wrapped(label).size()) * line_height_; }

  void write(const Label& label) const;

  /// Writes on a patch of the background, to stay legible over marks.
  void write_on_background(const Label& label) const;

  void line(QPointF from, QPointF to, const QPen& pen) const;
  void rounded(const QRectF& box, double radius, const QBrush& fill, const QPen& edge = Qt::NoPen) const;

  /// Paints the background over all of `rect` but `area`. Qt's SVG writer ignores clipping, so plots trim this way.
  void mask(const QRectF& rect, const QRectF& area) const;

  /// The ink's colour, faded if something else is being emphasised.
  QColor colour(Ink ink, bool faded = false) const;

  /// Pixels for each unit of a bitmap that should look sharp on this device.
  double bitmap_scale() const;

 private:
  QPainter& painter_;
  const Theme& theme_;
  QFont plain_;
  QFont bold_;
  QFontMetricsF plain_metrics_;
  QFontMetricsF bold_metrics_;
  double line_height_;
};

}  // namespace assay::ui
