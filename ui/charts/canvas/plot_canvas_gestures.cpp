#include <QtWidgets>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/canvas/brush.h"
#include "ui/charts/canvas/plot_canvas.h"

namespace assay::ui {
namespace {

QPointF share_within(const QRectF& area, QPointF place) {
  return {std::clamp((place.x() - area.left()) / area.width(), 0.0, 1.0),
          std::clamp((place.y() - area.top()) / area.height(), 0.0, 1.0)};
}

QPoint direction_of(int key) {
  switch (key) {
    case Qt::Key_Left:
      return {-1, 0};
    case Qt::Key_Right:
      return {1, 0};
    case Qt::Key_Up:
      return {0, -1};
    case Qt::Key_Down:
      return {0, 1};
    default:
      return {};
  }
}

}  // namespace

void PlotCanvas::begin(Gesture gesture) {
  if (gesture_ == gesture) return;
  finish_gesture();
  gesture_ = gesture;
  look_before_ = look_;
}

void PlotCanvas::finish_gesture() {
  wheel_rest_.stop();
  const Gesture ended = std::exchange(gesture_, Gesture::None);
  const std::optional<double> x = std::exchange(marker_x_, std::nullopt);
  update();
  // Whoever listens may show another figure at once, so signals carry copies.
  if (x && marker_at(marker_)) {
    Q_EMIT view_changed(std::string(marker_at(marker_)->view_key), *x, true);
  } else if ((ended == Gesture::Pan || ended == Gesture::Zoom) && look_ != look_before_) {
    Q_EMIT look_changed(FigureLook(look_));
  }
}

void PlotCanvas::activate(const Hit& hit, QPointF place, Qt::KeyboardModifiers keys) {
  if (!hit.toggle.empty()) return toggle(hit.toggle);
  if (is_brushing_) Q_EMIT brushed(brush_at(*drawing_, place, hit), keys.testFlag(Qt::ControlModifier));
  if (!picks(hit)) return;
  Q_EMIT view_changed(std::string(figure_->pick_key), hit.pick == figure_->highlight ? std::string() : hit.pick, true);
}

const Marker* PlotCanvas::marker_at(std::size_t index) const {
  const std::span<const Marker> markers = markers_of(*figure_);
  return index < markers.size() && !markers[index].view_key.empty() ? &markers[index] : nullptr;
}

void PlotCanvas::move_marker(double x) {
  const Marker* marker = marker_at(marker_);
  if (!marker || !std::isfinite(x) || x == marker->x) return;
  const std::string key = marker->view_key;
  marker_x_ = x;
  set_figure(*figure_);
  Q_EMIT view_changed(key, x, false);
}

PlotCanvas::Gesture PlotCanvas::drag_gesture(Qt::KeyboardModifiers keys) const {
  if (keys.testFlag(Qt::ShiftModifier)) return Gesture::Box;
  if (is_brushing_ && (!look_.zoom || keys.testFlag(Qt::ControlModifier))) return Gesture::Brush;
  return look_.zoom ? Gesture::Pan : Gesture::Box;
}

/// A side that cannot zoom, or that was hardly dragged, spans the area.
QRectF PlotCanvas::dragged_box() {
  const QRectF area = drawing().area();
  QRectF box = QRectF(pressed_at_, dragged_to_).normalized().adjusted(0, 0, 0.5, 0.5) & area;
  constexpr double least = 8;
  const QSizeF closest = gesture_ == Gesture::Box ? drawing_->closest_zoom() : QSizeF(0, 0);
  if (closest.width() == 1 || box.width() < least) {
    box = {area.left(), box.top(), area.width(), box.height()};
  }
  if (closest.height() == 1 || box.height() < least) {
    box = {box.left(), area.top(), box.width(), area.height()};
  }
  return box;
}

void PlotCanvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return event->ignore();
  window()->setAttribute(Qt::WA_KeyboardFocusChange, false);
  finish_gesture();
  hover(event->position());
  pressed_at_ = dragged_to_ = event->position();
  begin(hovered_.marker ? Gesture::Marker : Gesture::Press);
  if (hovered_.marker) {
    marker_ = *hovered_.marker;
    grip_ = pressed_at_.x() - drawing_->markers().pixel(marker_);
  }
}

void PlotCanvas::mouseMoveEvent(QMouseEvent* event) {
  const QPointF place = event->position();
  if (!event->buttons().testFlag(Qt::LeftButton)) return hover(place);
  const QRectF area = drawing().area();
  if (gesture_ == Gesture::Press) {
    if ((place - pressed_at_).manhattanLength() < 6 || !area.contains(pressed_at_)) return;
    begin(drag_gesture(event->modifiers()));
  }
  const QPointF moved = place - std::exchange(dragged_to_, place);
  hover({});
  if (gesture_ == Gesture::Marker) {
    move_marker(drawing().markers().value_at(place.x() - grip_));
  } else if (gesture_ == Gesture::Pan) {
    setCursor(Qt::ClosedHandCursor);
    set_window(part_of(shown_window(), {-moved.x() / area.width(), -moved.y() / area.height(), 1, 1}));
  }
}

void PlotCanvas::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  const Gesture ended = gesture_;
  if (ended == Gesture::Box) {
    const QRectF box = dragged_box();
    const QRectF area = drawing_->area();
    begin(Gesture::Zoom);
    set_window(part_of(shown_window(), {share_within(area, box.topLeft()), share_within(area, box.bottomRight())}));
  } else if (ended == Gesture::Brush) {
    Q_EMIT brushed(brush_in(drawing(), dragged_box()), event->modifiers().testFlag(Qt::ControlModifier));
  }
  finish_gesture();
  hover(event->position());
  if (ended == Gesture::Press) activate(drawing().hit(pressed_at_), pressed_at_, event->modifiers());
}

void PlotCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  const Hit hit = drawing().hit(event->position());
  if (!hit.toggle.empty() || hit.marker) return mousePressEvent(event);
  if (!picks(hit)) reset_zoom();
}

void PlotCanvas::wheelEvent(QWheelEvent* event) {
  const bool free = gesture_ == Gesture::None || gesture_ == Gesture::Zoom;
  // A bare wheel is left to the page.
  if (!event->modifiers().testFlag(Qt::ControlModifier) || !free || drawing().area().isEmpty()) return event->ignore();
  begin(Gesture::Zoom);
  const double factor = std::pow(1.3, event->angleDelta().y() / 120.0);
  set_window(
      magnified(shown_window(), factor, share_within(drawing_->area(), event->position()), drawing_->closest_zoom()));
  wheel_rest_.start();
  event->accept();
}

bool PlotCanvas::nudge_marker(int steps) {
  if (hovered_.marker) marker_ = *hovered_.marker;
  for (std::size_t i = 0; i < markers_of(*figure_).size() && !marker_at(marker_); ++i) marker_ = i;
  if (!marker_at(marker_)) return false;
  begin(Gesture::Marker);
  hover({});
  move_marker(drawing().markers().nudged(marker_, steps));
  return true;
}

void PlotCanvas::walk(int steps) {
  const std::vector<QPointF> stops = drawing().stops();
  if (stops.empty()) return;
  stop_ = std::clamp(stop_ + steps, 0, static_cast<int>(stops.size()) - 1);
  hover(stops[stop_]);
  setAccessibleDescription(hovered_.text());
}

void PlotCanvas::keyPressEvent(QKeyEvent* event) {
  if (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) return event->ignore();
  const int key = event->key();
  const QPoint direction = direction_of(key);
  if (!direction.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    begin(Gesture::Pan);
    set_window(part_of(shown_window(), {QPointF(direction) / 5, QSizeF(1, 1)}));
  } else if (!direction.isNull()) {
    if (direction.x() == 0 || !nudge_marker(direction.x())) walk(direction.x() + direction.y());
  } else if (key == Qt::Key_Home || key == Qt::Key_End) {
    walk(key == Qt::Key_Home ? -1'000'000 : 1'000'000);
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
    activate(Hit(hovered_), pointer_.value_or(QPointF()), event->modifiers());
  } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
    zoom_by(key == Qt::Key_Minus ? 1 / zoom_step : zoom_step);
  } else if (key == Qt::Key_0) {
    reset_zoom();
  } else if (key == Qt::Key_Escape && (gesture_ == Gesture::Box || gesture_ == Gesture::Brush)) {
    finish_gesture();
  } else if (key == Qt::Key_Escape && selected_) {
    Q_EMIT brushed({}, false);
  } else {
    event->ignore();
  }
}

void PlotCanvas::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat() && !direction_of(event->key()).isNull()) finish_gesture();
}

}  // namespace assay::ui
