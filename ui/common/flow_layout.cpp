#include "ui/common/flow_layout.h"

#include <QWidget>

namespace assay::ui {

FlowLayout::FlowLayout(QWidget* parent) : QLayout(parent) {
  setContentsMargins(0, 0, 0, 0);
  setSpacing(8);
}

QLayoutItem* FlowLayout::itemAt(int index) const {
  return index >= 0 && index < count() ? items_[static_cast<std::size_t>(index)].get() : nullptr;
}

QLayoutItem* FlowLayout::takeAt(int index) {
  if (!itemAt(index)) return nullptr;
  QLayoutItem* item = items_[static_cast<std::size_t>(index)].release();
  items_.erase(items_.begin() + index);
  return item;
}

std::vector<QRect> FlowLayout::places(int width) const {
  std::vector<QRect> found;
  QPoint next;
  int bottom = 0;
  for (const auto& item : items_) {
    if (item->isEmpty()) {
      found.emplace_back();
      continue;
    }
    QSize size = item->sizeHint().boundedTo({width, QWIDGETSIZE_MAX});
    if (item->hasHeightForWidth()) size.setHeight(item->heightForWidth(size.width()));
    if (next.x() > 0 && next.x() + size.width() > width) next = {0, bottom + spacing()};
    found.emplace_back(next, size);
    bottom = std::max(bottom, next.y() + size.height());
    next.rx() += size.width() + spacing();
  }
  return found;
}

int FlowLayout::heightForWidth(int width) const {
  QRect whole;
  for (const QRect& place : places(width)) whole |= place;
  return whole.height();
}

QSize FlowLayout::sizeHint() const {
  QSize largest(0, 0);
  for (const auto& item : items_) largest = largest.expandedTo(item->sizeHint());
  return largest;
}

void FlowLayout::setGeometry(const QRect& area) {
  QLayout::setGeometry(area);
  const std::vector<QRect> found = places(area.width());
  for (std::size_t i = 0; i < items_.size(); ++i) items_[i]->setGeometry(found[i].translated(area.topLeft()));
}

}  // namespace assay::ui
