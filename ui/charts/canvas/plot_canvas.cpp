#include "ui/charts/canvas/plot_canvas.h"

#include <QtWidgets>

#include "core/analysis/row_ids.h"
#include "ui/charts/axes/zoom.h"
#include "ui/charts/canvas/brush.h"
#include "ui/charts/canvas/readout.h"
#include "ui/charts/canvas/same_figure.h"

namespace assay::ui {
namespace {

/// A little smaller than the window's text.
QFont plot_font(QFont font) {
  font.setPixelSize(std::max(11, qRound(0.9 * QFontInfo(font).pixelSize())));
  return font;
}

}  // namespace

PlotCanvas::PlotCanvas(QWidget* parent) : QWidget(parent) {
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  wheel_rest_.setSingleShot(true);
  wheel_rest_.setInterval(350);
  connect(&wheel_rest_, &QTimer::timeout, this, &PlotCanvas::finish_gesture);
  set_figure({});
}

void PlotCanvas::show_figure(const Figure& figure, const FigureLook& look) {
  if (figure.id != figure_->id) {
    gesture_ = Gesture::None;
    marker_x_.reset();
    stop_ = -1;
  }
  if (!same_figure(figure, *figure_)) set_figure(figure);
  FigureLook merged = look;
  if (gesture_ == Gesture::Pan || gesture_ == Gesture::Zoom) merged.zoom = look_.zoom;
  set_look(merged);
}

void PlotCanvas::set_figure(Figure figure) {
  if (marker_x_ && marker_ < markers_of(figure).size()) markers_of(figure)[marker_].x = *marker_x_;
  drawing_.reset();
  figure_ = std::make_shared<const Figure>(std::move(figure));
  drawing_ = Drawing::of(*figure_);
  drawing_->search(search_);
  invalidate();
  updateGeometry();
}

void PlotCanvas::set_look(const FigureLook& look) {
  if (look == look_) return;
  if (look.toggled != look_.toggled) updateGeometry();
  look_ = look;
  invalidate();
}

void PlotCanvas::show_selected(std::optional<MarkShares> shares) {
  if (!shares && !selected_) return;
  selected_ = std::move(shares);
  invalidate();
}

void PlotCanvas::invalidate() {
  painted_ = {};
  update();
}

const Drawing& PlotCanvas::drawing() {
  const QSize pixels = (QSizeF(size()) * devicePixelRatioF()).toSize().expandedTo({1, 1});
  if (painted_.size() != pixels) {
    painted_ = QPixmap(pixels);
    painted_.setDevicePixelRatio(devicePixelRatioF());
    painted_.fill(current_theme().surface);
    QPainter painter(&painted_);
    painter.setFont(plot_font(font()));
    drawing_->paint(painter, rect(), current_theme(), look_);
    if (selected_) paint_selected(PaintContext(painter, current_theme()), *drawing_, *selected_, painted_.copy());
    hovered_ = pointer_ ? hit_at(*pointer_) : Hit();
  }
  return *drawing_;
}

Hit PlotCanvas::hit_at(QPointF place) const {
  Hit hit = drawing_->hit(place);
  if (hit.row && ids_ && *hit.row < ids_->size()) hit.title = one_line(row_in_words(&*ids_, *hit.row));
  return hit;
}

QRectF PlotCanvas::shown_window() { return window_of(look_, drawing().closest_zoom()); }

void PlotCanvas::set_window(const QRectF& window) { set_look(with_window(look_, window, drawing_->closest_zoom())); }

void PlotCanvas::change_look(const FigureLook& look) {
  finish_gesture();
  if (look == look_) return;
  set_look(look);
  Q_EMIT look_changed(look);
}

void PlotCanvas::zoom_by(double factor) {
  const QSizeF closest = drawing().closest_zoom();
  // Lists are ranked, so a first zoom keeps their head in view.
  const bool ranked = !look_.zoom && (closest.width() == 1 || closest.height() == 1);
  change_look(
      with_window(look_, magnified(shown_window(), factor, ranked ? QPointF() : QPointF(0.5, 0.5), closest), closest));
}

void PlotCanvas::reset_zoom() { change_look(with_window(look_, whole_window, {1, 1})); }

void PlotCanvas::toggle(const std::string& key) { change_look(drawing().toggled(look_, key)); }

std::size_t PlotCanvas::search(const QString& text) {
  if (std::exchange(search_, text) != text) invalidate();
  return drawing_->search(text);
}

void PlotCanvas::reveal(std::size_t match) {
  const std::size_t matches = drawing_->search(search_);
  if (matches > 0) change_look(drawing().revealing(match % matches, look_));
}

QSize PlotCanvas::sizeHint() const {
  const int nominal_width = figure_->width == FigureWidth::Full ? 820 : 400;
  return {400, qRound(drawing_->preferred_height(hint_width_ > 0 ? hint_width_ : nominal_width, look_))};
}

bool PlotCanvas::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::PaletteChange:
    case QEvent::FontChange:
      invalidate();
      break;
    case QEvent::Resize:
      // A scroll bar that comes or goes must not change the height that brought it.
      if (std::abs(width() - hint_width_) > 40) {
        hint_width_ = width();
        updateGeometry();
      }
      break;
    case QEvent::Hide:
    case QEvent::FocusOut:
      finish_gesture();
      [[fallthrough]];
    case QEvent::Leave:
      hover({});
      break;
    default:
      break;
  }
  return QWidget::event(event);
}

void PlotCanvas::paintEvent(QPaintEvent* /*event*/) {
  const QRectF area = drawing().area();
  QPainter painter(this);
  painter.drawPixmap(0, 0, painted_);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(plot_font(font()));
  const Theme& theme = current_theme();
  const PaintContext context(painter, theme);
  paint_window_bars(context, area, shown_window());
  if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
    context.rounded(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, Qt::NoBrush, QPen(theme.accent, 1));
  }
  if (gesture_ == Gesture::Box || gesture_ == Gesture::Brush) {
    context.rounded(dragged_box(), 0, translucent(theme.accent, 0.14), QPen(theme.accent, 1));
  } else if (pointer_) {
    paint_readout(context, hovered_, *pointer_, visibleRegion().boundingRect());
  }
}

void PlotCanvas::hover(std::optional<QPointF> place) {
  pointer_ = place;
  if (place) drawing();
  hovered_ = place ? hit_at(*place) : Hit();
  if (place) setCursor(cursor_at(*place));
  update();
}

Qt::CursorShape PlotCanvas::cursor_at(QPointF place) const {
  if (hovered_.marker) return Qt::SizeHorCursor;
  if (!hovered_.toggle.empty() || picks(hovered_)) return Qt::PointingHandCursor;
  if (!drawing_->area().contains(place)) return Qt::ArrowCursor;
  if (look_.zoom) return Qt::OpenHandCursor;
  return is_brushing_ ? Qt::CrossCursor : Qt::ArrowCursor;
}

}  // namespace assay::ui
