#include "ui/common/tab_order.h"

#include <QKeyEvent>
#include <QLayout>
#include <QWidget>

namespace assay::ui {
namespace {

void add_laid_out(const QLayout* layout, QWidgetList& widgets) {
  for (int i = 0; layout && i < layout->count(); ++i) {
    if (QWidget* widget = layout->itemAt(i)->widget()) widgets.append(widget);
    add_laid_out(layout->itemAt(i)->layout(), widgets);
  }
}

void add_tab_stops(QWidget* widget, QWidgetList& stops) {
  if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy()) stops.append(widget);
  QWidgetList children;
  add_laid_out(widget->layout(), children);
  if (children.isEmpty()) {
    children = widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    std::ranges::stable_sort(children, {}, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
  }
  for (QWidget* child : children) {
    if (child->isVisible() && !child->isWindow()) add_tab_stops(child, stops);
  }
}

}  // namespace

bool TabOrderKeeper::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::KeyPress || !watched->isWidgetType()) return false;
  const int key = static_cast<QKeyEvent*>(event)->key();
  if (key != Qt::Key_Tab && key != Qt::Key_Backtab) return false;
  QWidgetList stops;
  add_tab_stops(static_cast<QWidget*>(watched)->window(), stops);
  for (qsizetype i = 1; i < stops.size(); ++i) QWidget::setTabOrder(stops[i - 1], stops[i]);
  return false;
}

}  // namespace assay::ui
