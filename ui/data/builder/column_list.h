#pragma once

#include <QListWidget>

#include "core/table/table.h"

namespace assay::ui {

/// A table's columns, to click or to drag. Those in use are in bold.
class ColumnList : public QListWidget {
  Q_OBJECT

 public:
  explicit ColumnList(QWidget* parent = nullptr);

  void show_columns(const Table& table, const Names& in_use);
  void show_only(const QString& part_of_name);

  QSize sizeHint() const override { return minimumSizeHint(); }
  QSize minimumSizeHint() const override;

 Q_SIGNALS:
  void chosen(const std::string& column);
  void menu_requested(const std::string& column, const QPoint& on_screen);

 protected:
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  const std::string& name_of(const QListWidgetItem* entry) const;

  Table table_;
  QString sought_;
};

}  // namespace assay::ui
