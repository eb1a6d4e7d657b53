#include "ui/charts/picture.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/refusal.h"
#include "ui/charts/drawings/drawing.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

QByteArray picture_pdf(const Picture& picture) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(one_line(title_of(picture.figure, picture.look)));
  writer.setCreator("Assay");
  writer.setResolution(96);
  writer.setPageSize(QPageSize(QSizeF(picture.size) / 96, QPageSize::Inch, {}, QPageSize::ExactMatch));
  writer.setPageMargins({});
  QPainter painter(&writer);
  paint_picture(painter, picture);
  painter.end();
  return buffer.data();
}

QByteArray picture_png(const Picture& picture) {
  QBuffer buffer;
  picture_image(picture).save(&buffer, "PNG");
  return buffer.data();
}

}  // namespace

QFont export_font(int pixels) {
  QFont font(QStringList{"Arial", "Liberation Sans", "Helvetica", "Nimbus Sans"});
  font.setStyleHint(QFont::SansSerif);
  font.setPixelSize(pixels);
  font.setHintingPreference(QFont::PreferNoHinting);
  font.setLetterSpacing(QFont::AbsoluteSpacing, 1.0 / 64);  // turns off ligatures, which a search in a PDF would miss
  return font;
}

int picture_height(const Figure& figure, const FigureLook& look, int width) {
  return qRound(Drawing::of(figure)->preferred_height(width, look));
}

void paint_picture(QPainter& painter, const Picture& picture) {
  const QRectF whole(QPointF(), picture.size);
  const QRectF plot = picture.titled ? whole.adjusted(12, 40, -12, -12) : whole;
  painter.save();
  painter.setFont(export_font(12));
  const std::unique_ptr<Drawing> drawing = Drawing::of(picture.figure);
  drawing->markers().hide_handles();
  drawing->paint(painter, plot, light_theme(), picture.look);
  if (picture.titled) {
    painter.setFont(export_font(15));
    const PaintContext context(painter, light_theme());
    context.mask(whole, plot);
    context.write(
        {.text = one_line(title_of(picture.figure, picture.look)), .box = {12, 8, plot.width(), 26}, .bold = true});
  }
  painter.restore();
}

QImage picture_image(const Picture& picture) {
  QImage image(2 * picture.size, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  image.fill(light_theme().surface);
  QPainter painter(&image);
  paint_picture(painter, picture);
  return image;
}

QString picture_svg(const Picture& picture) {
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setSize(picture.size);
  QPainter painter(&generator);
  paint_picture(painter, picture);
  painter.end();

  // Qt opens a group, with every attribute, at each change of state. What does nothing is most of the file.
  static const QRegularExpression idle(
      R"re(<g [^>]*>\s*</g>\s*| transform="matrix\(1,0,0,1,0,0\)"|\sfont-family="[^"]*"| font-style="normal")re"
      R"re(| vector-effect="none"| xml:space="preserve")re");
  static const QRegularExpression group_font(R"((<g [^>]*?)\s+font-size="[^>]*>)");
  QString body = QString::fromUtf8(buffer.data());
  body = body.section("</defs>", 1).remove(idle).replace(group_font, "\\1>");
  const QString title = one_line(title_of(picture.figure, picture.look)).toHtmlEscaped();
  return QString(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%1" )"
                 R"(height="%2" viewBox="0 0 %1 %2" role="img" aria-label="%3" )"
                 R"(font-family="Arial, 'Liberation Sans', Helvetica, sans-serif">)")
             .arg(QString::number(picture.size.width()), QString::number(picture.size.height()), title) +
         body;
}

QByteArray picture_file(const Picture& picture, const std::filesystem::path& path) {
  const QString extension = from_path(path.extension()).toLower();
  if (extension == ".png") return picture_png(picture);
  if (extension == ".svg") return picture_svg(picture).toUtf8();
  if (extension == ".pdf") return picture_pdf(picture);
  refuse("Cannot write {}: the name of a plot must end in .png, .svg or .pdf.", path.string());
}

}  // namespace assay::ui
