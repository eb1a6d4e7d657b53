#include "ui/common/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include "ui/common/theme.h"

namespace assay::ui {
namespace {

class TintedIcon : public QIconEngine {
 public:
  explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

  QIconEngine* clone() const override { return new TintedIcon(svg_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QColor colour = mode == QIcon::Disabled ? current_theme().neutral : current_theme().text;
    QSvgRenderer renderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1()));
    renderer.setAspectRatioMode(Qt::KeepAspectRatio);
    renderer.render(painter, area);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    if (size.isEmpty()) return {};
    QPixmap image(size);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paint(&painter, image.rect(), mode, state);
    return image;
  }

 private:
  QByteArray svg_;
};

}  // namespace

QIcon icon(const QString& name) {
  QFile file(":/icons/" + name + ".svg");
  return file.open(QFile::ReadOnly) ? QIcon(new TintedIcon(file.readAll())) : QIcon();
}

QToolButton* icon_button(const QString& name, const QString& label, QWidget* parent) {
  auto* button = new QToolButton(parent);
  button->setIcon(icon(name));
  button->setToolTip(label);
  button->setAccessibleName(label);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

}  // namespace assay::ui
