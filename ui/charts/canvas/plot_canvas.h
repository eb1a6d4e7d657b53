#pragma once

#include <QPixmap>
#include <QTimer>
#include <QWidget>

#include "core/base/values.h"
#include "core/table/column.h"
#include "ui/charts/drawings/drawing.h"

namespace assay::ui {

/// A drawing that answers the mouse and the keyboard.
class PlotCanvas : public QWidget {
  Q_OBJECT

 public:
  explicit PlotCanvas(QWidget* parent = nullptr);

  /// A gesture under way keeps its marker and its zoom.
  void show_figure(const Figure& figure, const FigureLook& look);

  const Figure& figure() const { return *figure_; }
  std::shared_ptr<const Figure> shared_figure() const { return figure_; }
  const FigureLook& look() const { return look_; }

  /// Brought up to date with the figure, look and size.
  const Drawing& drawing();

  /// Each of these is one gesture.
  void change_look(const FigureLook& look);
  void zoom_by(double factor);
  void reset_zoom();
  void toggle(const std::string& key);

  /// Marks what holds `text`, in this figure and later ones, and counts it.
  std::size_t search(const QString& text);
  void reveal(std::size_t match);

  /// If so, a click or a drag selects marks, and it takes Shift to drag a zoom.
  void set_brushing(bool is_on) { is_brushing_ = is_on; }

  /// Fades all but the selected part of each mark, or with nothing, none.
  void show_selected(std::optional<MarkShares> shares);
  const std::optional<MarkShares>& selected() const { return selected_; }
  void name_rows_by(std::optional<Column> ids) { ids_ = std::move(ids); }

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override { return {160, 130}; }

 Q_SIGNALS:
  void view_changed(const std::string& key, const assay::Value& value, bool finished);
  void look_changed(const assay::FigureLook& look);

  /// A brush without marks asks to select nothing.
  void brushed(const assay::Brush& brush, bool adds);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;

 private:
  enum class Gesture { None, Press, Box, Brush, Pan, Zoom, Marker };

  void set_figure(Figure figure);
  void set_look(const FigureLook& look);
  void set_window(const QRectF& window);
  QRectF shown_window();
  void invalidate();

  void begin(Gesture gesture);
  void finish_gesture();
  void hover(std::optional<QPointF> place);
  Qt::CursorShape cursor_at(QPointF place) const;
  bool picks(const Hit& hit) const { return !hit.pick.empty() && !figure_->pick_key.empty(); }
  Hit hit_at(QPointF place) const;
  void activate(const Hit& hit, QPointF place, Qt::KeyboardModifiers keys);
  Gesture drag_gesture(Qt::KeyboardModifiers keys) const;
  QRectF dragged_box();

  const Marker* marker_at(std::size_t index) const;
  void move_marker(double x);
  bool nudge_marker(int steps);
  void walk(int steps);

  std::shared_ptr<const Figure> figure_;
  std::unique_ptr<Drawing> drawing_;
  FigureLook look_;
  QString search_;
  QPixmap painted_;  ///< null while it is out of date
  int hint_width_ = 0;
  bool is_brushing_ = false;
  std::optional<MarkShares> selected_;
  std::optional<Column> ids_;

  std::optional<QPointF> pointer_;
  Hit hovered_;    ///< what the pointer, or the keyboard's cursor, is on
  int stop_ = -1;  ///< the keyboard's place among the drawing's stops

  Gesture gesture_ = Gesture::None;
  FigureLook look_before_;
  QPointF pressed_at_;
  QPointF dragged_to_;
  std::size_t marker_ = 0;  ///< the one that is, or was last, moved
  double grip_ = 0;         ///< pixels from the marker to where it was seized
  std::optional<double> marker_x_;
  QTimer wheel_rest_;
};

}  // namespace assay::ui
