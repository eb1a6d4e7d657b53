#include "ui/data/builder/column_list.h"

#include <QtWidgets>

#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/data/builder/column_drag.h"

namespace assay::ui {

ColumnList::ColumnList(QWidget* parent) : QListWidget(parent) {
  setAccessibleName(tr("Columns"));
  setToolTip(tooltip_text(tr("Click a column to use it, or drag it to a box below.")));
  setUniformItemSizes(true);
  setIconSize({14, 14});
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setDragDropMode(DragOnly);
  connect(this, &QListWidget::itemClicked, this,
          [this](const QListWidgetItem* entry) { Q_EMIT chosen(name_of(entry)); });
}

void ColumnList::show_columns(const Table& table, const Names& in_use) {
  if (table != table_) {
    table_ = table;
    clear();
    std::map<ColumnType, QIcon> icons;
    for (const ColumnType type : column_types) icons[type] = icon("column-" + qt(type_name(type)));
    for (const Column& column : table.columns()) new QListWidgetItem(icons[column.type()], qt(column.name()), this);
    show_only(sought_);
  }
  for (int place = 0; place < count(); ++place) {
    QFont own = item(place)->font();
    const bool is_used = contains(in_use, table_.columns()[static_cast<std::size_t>(place)].name());
    if (own.bold() == is_used) continue;
    own.setBold(is_used);
    item(place)->setFont(own);
  }
}

void ColumnList::show_only(const QString& part_of_name) {
  sought_ = part_of_name;
  for (int place = 0; place < count(); ++place)
    setRowHidden(place, !item(place)->text().contains(sought_, Qt::CaseInsensitive));
}

QSize ColumnList::minimumSizeHint() const { return {100, 11 * fontMetrics().height()}; }

const std::string& ColumnList::name_of(const QListWidgetItem* entry) const {
  return table_.columns()[static_cast<std::size_t>(row(entry))].name();
}

QMimeData* ColumnList::mimeData(const QList<QListWidgetItem*>& items) const {
  return column_drag(name_of(items.front()));
}

void ColumnList::keyPressEvent(QKeyEvent* event) {
  const bool chooses = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space;
  if (!chooses || !currentItem()) return QListWidget::keyPressEvent(event);
  Q_EMIT chosen(name_of(currentItem()));
}

void ColumnList::contextMenuEvent(QContextMenuEvent* event) {
  const QListWidgetItem* entry = event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem();
  if (entry) Q_EMIT menu_requested(name_of(entry), event->globalPos());
}

}  // namespace assay::ui
