#include "ui/window/kind_button.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

constexpr int kind_icon_size = 20;
constexpr int kind_margin = 5;
constexpr int kind_text_left = kind_icon_size + 2 * kind_margin;

}  // namespace

KindButton::KindButton(const AnalysisKind& kind, QAction* action, QWidget* parent)
    : QToolButton(parent),
      verb_(qt(kind.verb)),
      method_(kind.title.starts_with(kind.verb) ? QString() : qt(kind.title)) {
  setDefaultAction(action);
  setFocusPolicy(Qt::TabFocus);
  setAccessibleName(qt(kind.question));
  setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

QFont KindButton::method_font() const {
  QFont small = font();
  small.setPixelSize(QFontInfo(small).pixelSize() - 2);
  return small;
}

QSize KindButton::sizeHint() const {
  const int under = kind_text_left + QFontMetrics(method_font()).horizontalAdvance(method_) + kind_margin + 2;
  return minimumSizeHint().expandedTo({under, 0});
}

QSize KindButton::minimumSizeHint() const {
  return {kind_text_left + fontMetrics().horizontalAdvance(verb_) + kind_margin + 2, 2 * fontMetrics().height() + 2};
}

void KindButton::paintEvent(QPaintEvent* /*event*/) {
  QStylePainter painter(this);
  QStyleOptionToolButton frame;
  initStyleOption(&frame);
  frame.text.clear();
  frame.icon = {};
  painter.drawComplexControl(QStyle::CC_ToolButton, frame);

  painter.setOpacity(isEnabled() ? 1 : 0.4);
  icon().paint(&painter, {kind_margin, (height() - kind_icon_size) / 2, kind_icon_size, kind_icon_size});
  const QRect words = rect().adjusted(kind_text_left, 2, -2, -2);
  const QString method = QFontMetrics(method_font()).elidedText(method_, Qt::ElideRight, words.width());
  painter.setPen(current_theme().text);
  painter.drawText(words, method.isEmpty() ? Qt::AlignVCenter : Qt::AlignTop, verb_);
  painter.setFont(method_font());
  painter.setPen(current_theme().muted);
  painter.drawText(words, Qt::AlignBottom, method);
}

}  // namespace assay::ui
