#include "ui/charts/painting/paint_context.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <QRegularExpression>
#include <QTextLayout>
#include <algorithm>
#include <cmath>

namespace assay::ui {
namespace {

QFont emboldened(QFont font) {
  font.setWeight(QFont::DemiBold);
  return font;
}

}  // namespace

PaintContext::PaintContext(QPainter& painter, const Theme& theme)
    : painter_(painter),
      theme_(theme),
      plain_(painter.font()),
      bold_(emboldened(plain_)),
      plain_metrics_(plain_),
      bold_metrics_(bold_),
      line_height_(std::round(1.25 * QFontInfo(plain_).pixelSize())) {}

double PaintContext::width_of(const QString& text, bool bold) const {
  return std::ceil((bold ? bold_metrics_ : plain_metrics_).horizontalAdvance(text));
}

double PaintContext::widest_of(const QStringList& texts, bool bold) const {
  // Bytes rather than characters, since scripts of wide glyphs take three for each.
  std::vector<std::pair<qsizetype, qsizetype>> lengths;
  for (qsizetype i = 0; i < texts.size(); ++i) lengths.emplace_back(texts[i].toUtf8().size(), i);
  std::ranges::sort(lengths, std::greater());
  lengths.resize(std::min<std::size_t>(lengths.size(), 40));
  double widest = 0;
  for (const auto& length : lengths) widest = std::max(widest, width_of(texts[length.second], bold));
  return widest;
}

QStringList PaintContext::wrapped(const Label& label) const {
  const QString& text = label.text;
  const double width = label.box.width();
  const bool bold = label.bold;
  if (width_of(text, bold) <= width + 0.5) return {text};
  QStringList lines;
  int rest = 0;
  if (label.lines > 1) {
    // Laid out with hyphens for underscores, so that column_names break between their words. A hyphen is
    // narrower, so each line is measured again.
    QTextLayout layout(QString(text).replace('_', '-'), bold ? bold_ : plain_);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    while (lines.size() + 1 < label.lines && rest < text.size()) {
      QTextLine line = layout.createLine();
      const auto content = [&] { return text.mid(rest, line.textLength()).trimmed(); };
      double allowed = width;
      do {
        line.setLineWidth(allowed);
        allowed -= 4;
      } while (allowed > 0 && width_of(content(), bold) > width + 0.5);
      lines.append(content());
      rest += line.textLength();
    }
    layout.endLayout();
  }
  if (rest < text.size()) {
    // Names often differ only at their ends, but digits joined across a gap would read as another number.
    const QFontMetricsF& metrics = bold ? bold_metrics_ : plain_metrics_;
    static const QRegularExpression split_number(R"([\d.,] ?….*\d)");
    const QString last = metrics.elidedText(text.mid(rest), label.cut, width + 0.5);
    const bool misleads = text.contains(' ') && last.contains(split_number);
    lines.append(misleads ? metrics.elidedText(text.mid(rest), Qt::ElideRight, width + 0.5) : last);
  }
  return lines;
}

void PaintContext::write(const Label& label) const {
  if (label.text.isEmpty() || label.box.width() < 4) return;
  const QStringList lines = wrapped(label);
  const auto share = [&](Qt::Alignment start, Qt::Alignment end) {
    return label.align & start ? 0.0 : label.align & end ? 1.0 : 0.5;
  };
  const double height = static_cast<double>(lines.size()) * line_height();
  // Fonts disagree about their ascent, so capitals are centred in the line instead.
  double baseline = label.box.top() + (label.box.height() - height) * share(Qt::AlignTop, Qt::AlignBottom) +
                    (line_height_ + plain_metrics_.capHeight()) / 2;
  painter_.setFont(label.bold ? bold_ : plain_);
  painter_.setPen(label.colour.isValid() ? label.colour : theme_.text);
  for (const QString& text : lines) {
    const double spare = label.box.width() - width_of(text, label.bold);
    painter_.drawText(QPointF(label.box.left() + spare * share(Qt::AlignLeft, Qt::AlignRight), baseline), text);
    baseline += line_height();
  }
  if (label.bold) painter_.setFont(plain_);
}

void PaintContext::write_on_background(const Label& label) const {
  if (label.text.isEmpty()) return;
  QRectF patch(0, 0, std::min(width_of(label.text, label.bold), label.box.width()), line_height());
  patch.moveCenter(label.box.center());
  if (label.align & Qt::AlignLeft) patch.moveLeft(label.box.left());
  if (label.align & Qt::AlignRight) patch.moveRight(label.box.right());
  rounded(patch.adjusted(-3, 0, 3, 0), 3, translucent(theme_.surface, 0.92));
  write(label);
}

void PaintContext::line(QPointF from, QPointF to, const QPen& pen) const {
  // A hairline along an axis is sharp only in the middle of a pixel.
  const auto centred = [](double place) { return std::floor(place) + 0.5; };
  if (pen.widthF() == 1 && from.x() == to.x()) from.rx() = to.rx() = centred(from.x());
  if (pen.widthF() == 1 && from.y() == to.y()) from.ry() = to.ry() = centred(from.y());
  painter_.setPen(pen);
  painter_.drawLine(from, to);
}

void PaintContext::rounded(const QRectF& box, double radius, const QBrush& fill, const QPen& edge) const {
  painter_.setPen(edge);
  painter_.setBrush(fill);
  painter_.drawRoundedRect(box, radius, radius);
}

void PaintContext::mask(const QRectF& rect, const QRectF& area) const {
  QPainterPath margin;
  margin.addRect(rect.adjusted(-1, -1, 1, 1));
  margin.addRect(area);
  painter_.fillPath(margin, theme_.surface);
}

QColor PaintContext::colour(Ink ink, bool faded) const {
  return faded ? mixed(theme_.colour(ink), theme_.surface, 0.68) : theme_.colour(ink);
}

double PaintContext::bitmap_scale() const {
  return painter_.paintEngine()->type() == QPaintEngine::Raster ? painter_.device()->devicePixelRatioF() : 2;
}

}  // namespace assay::ui
