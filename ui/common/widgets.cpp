#include "ui/common/widgets.h"

#include <QLineEdit>
#include <memory>

namespace assay::ui {

void add_widgets(QLayout* layout, std::initializer_list<QWidget*> widgets) {
  for (QWidget* widget : widgets) layout->addWidget(widget);
}

void retire(QWidget* widget) {
  widget->hide();
  widget->deleteLater();
}

void clear_layout(QLayout* layout) {
  while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
    if (QWidget* widget = item->widget()) retire(widget);
  }
}

void finish_typing(const QWidget& form) {
  auto* typing = qobject_cast<QLineEdit*>(form.focusWidget());
  if (typing && typing->isModified()) Q_EMIT typing->editingFinished();
}

}  // namespace assay::ui
