#include "ui/report/paragraph.h"

#include <QPainter>
#include <QTextLayout>

#include "ui/charts/picture.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

QFont font_of(TextStyle style) {
  QFont font = export_font(style.pixels);
  font.setBold(style.bold);
  return font;
}

void append_lines(QStringList& lines, const QString& text, const QFont& font, double width, qsizetype most_lines) {
  QTextLayout layout(text, font);
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  option.setUseDesignMetrics(true);
  layout.setTextOption(option);
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid() && lines.size() <= most_lines; line = layout.createLine()) {
    line.setLineWidth(width);
    lines.append(text.mid(line.textStart(), line.textLength()).trimmed());
  }
  layout.endLayout();
}

}  // namespace

double TextStyle::width_of(const QString& text) const { return QFontMetricsF(font_of(*this)).horizontalAdvance(text); }

Paragraph Paragraph::of(const QString& text, TextStyle style, double width, qsizetype most_lines) {
  Paragraph paragraph{.style = style, .width = width};
  if (text.isEmpty()) return paragraph;
  const QFont font = font_of(style);
  for (const QString& part : text.split('\n')) {
    append_lines(paragraph.lines, part.simplified(), font, width, most_lines);
  }
  if (paragraph.lines.size() > most_lines) {
    paragraph.lines.resize(most_lines);
    paragraph.lines.back() = QFontMetricsF(font).elidedText(paragraph.lines.back() + u'…', Qt::ElideRight, width);
  }
  return paragraph;
}

void Paragraph::paint(QPainter& painter, QPointF corner) const {
  painter.setFont(font_of(style));
  const QColor usual = style.muted ? light_theme().muted : light_theme().text;
  painter.setPen(colour.isValid() ? colour : usual);
  double baseline = corner.y() + style.line_height() / 2 + 0.35 * style.pixels;
  for (const QString& line : lines) {
    painter.drawText(QPointF(corner.x() + (align == Qt::AlignRight ? width - style.width_of(line) : 0), baseline),
                     line);
    baseline += style.line_height();
  }
}

}  // namespace assay::ui
