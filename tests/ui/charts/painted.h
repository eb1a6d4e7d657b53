#pragma once

#include <QXmlStreamReader>

#include "tests/support/catch.h"
#include "ui/charts/drawings/drawing.h"
#include "ui/charts/picture.h"

namespace assay::test {

/// A figure that has been painted once, with what was painted.
class Painted {
 public:
  explicit Painted(Figure figure, const FigureLook& look = {}, QSize size = {420, 300},
                   const ui::Theme& theme = ui::light_theme())
      : figure_(std::move(figure)), drawing_(ui::Drawing::of(figure_)), image_(size, QImage::Format_RGB32) {
    QPainter painter(&image_);
    painter.setFont(ui::export_font(12));
    drawing_->paint(painter, image_.rect(), theme, look);
  }

  ui::Drawing& drawing() const { return *drawing_; }
  const QImage& image() const { return image_; }

  ui::Hit hit_at_stop(std::size_t stop) const { return drawing_->hit(drawing_->stops().at(stop)); }

  /// Pixels of exactly this colour in a row.
  int count_in_row(double y, const QColor& colour) const {
    int count = 0;
    for (int x = 0; x < image_.width(); ++x) count += image_.pixelColor(x, static_cast<int>(y)) == colour ? 1 : 0;
    return count;
  }

 private:
  Figure figure_;
  std::unique_ptr<ui::Drawing> drawing_;
  QImage image_;
};

/// Every piece of text that the figure writes, read back from its SVG, which must be well formed.
inline QStringList words_of(const Figure& figure, const FigureLook& look = {}, QSize size = {600, 300}) {
  QXmlStreamReader svg(ui::picture_svg({figure, look, size, false}));
  QStringList words;
  while (!svg.atEnd()) {
    if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text") words.append(svg.readElementText());
  }
  REQUIRE(svg.errorString().toStdString().empty());
  return words;
}

}  // namespace assay::test
