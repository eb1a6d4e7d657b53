#pragma once

#include <QFrame>

#include "core/explore/building.h"

namespace assay::ui {

/// A box that columns are dropped on. Each of its columns is a button that can be dragged on, or opens a menu.
class DropZone : public QFrame {
  Q_OBJECT

 public:
  explicit DropZone(const Field& field, QWidget* parent = nullptr);

  void show_columns(const Names& columns);

 Q_SIGNALS:
  void move_requested(const assay::explore::Move& move);
  void menu_requested(const std::string& column, const QPoint& on_screen);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  QWidget* make_line(const std::string& column);
  void set_hovered(bool is_hovered);

  std::string key_;
  Names columns_;
  bool is_hovered_ = false;
};

}  // namespace assay::ui
