#pragma once

#include "tests/support/widgets.h"
#include "ui/data/builder/column_drag.h"
#include "ui/data/builder/column_list.h"
#include "ui/data/builder/drop_zone.h"

/// Driving the builder of charts and pivots.
namespace assay::test {

inline void click_column(const QWidget& parent, const QString& name) {
  auto& list = on_show<ui::ColumnList>(parent);
  const QList<QListWidgetItem*> found = list.findItems(name, Qt::MatchExactly);
  REQUIRE(found.size() == 1);
  list.scrollToItem(found.front());
  QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(found.front()).center());
}

/// Without a display no drag can run, so the zone is sent what one would send.
inline void drop_column(const QWidget& parent, const std::string& column, const QString& zone,
                        const std::string& from = {}) {
  const std::unique_ptr<QMimeData> dragged(ui::column_drag(column, from));
  QDragEnterEvent entering({5, 5}, Qt::CopyAction, dragged.get(), Qt::LeftButton, {});
  QApplication::sendEvent(&on_show<ui::DropZone>(parent, zone), &entering);
  REQUIRE(entering.isAccepted());
  QDropEvent dropping({5, 5}, Qt::CopyAction, dragged.get(), Qt::LeftButton, {});
  QApplication::sendEvent(&on_show<ui::DropZone>(parent, zone), &dropping);
}

}  // namespace assay::test
