#include "ui/data/builder/drop_zone.h"

#include <QtWidgets>

#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/builder/column_drag.h"

namespace assay::ui {
namespace {

/// A column's name, cut short to fit.
class ColumnChip : public QAbstractButton {
 public:
  ColumnChip(std::string column, std::string zone) : column_(std::move(column)), zone_(std::move(zone)) {
    setText(button_text(qt(column_)));
    setToolTip(tooltip_text(qt(column_)));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setCursor(Qt::OpenHandCursor);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setPen(hasFocus() ? current_theme().accent : current_theme().text);
    const QRect area = rect().adjusted(6, 0, 0, 0);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(qt(column_), Qt::ElideRight, area.width()));
  }

  void mousePressEvent(QMouseEvent* event) override {
    pressed_at_ = event->pos();
    QAbstractButton::mousePressEvent(event);
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    if ((event->pos() - pressed_at_).manhattanLength() < QApplication::startDragDistance()) return;
    setDown(false);
    auto* drag = new QDrag(window());  // which outlives the chip
    drag->setMimeData(column_drag(column_, zone_));
    drag->setPixmap(grab());
    drag->setHotSpot(pressed_at_);
    drag->exec(Qt::CopyAction);
  }

 private:
  std::string column_;
  std::string zone_;
  QPoint pressed_at_;
};

}  // namespace

DropZone::DropZone(const Field& field, QWidget* parent) : QFrame(parent), key_(field.key) {
  setObjectName(qt(field.key));
  setAccessibleName(qt(field.label));
  setToolTip(tooltip_text(qt(field.help)));
  setAcceptDrops(true);
  setMinimumHeight(fontMetrics().height() + 12);
  auto* lines = new QVBoxLayout(this);
  lines->setContentsMargins(1, 1, 1, 1);
  lines->setSpacing(0);
}

void DropZone::show_columns(const Names& columns) {
  if (std::exchange(columns_, columns) == columns) return;
  clear_layout(layout());
  for (const std::string& column : columns) layout()->addWidget(make_line(column));
  update();
}

QWidget* DropZone::make_line(const std::string& column) {
  auto* chip = new ColumnChip(column, key_);
  QToolButton* more = icon_button("collapse", tr("Move or order %1").arg(qt(column)));
  QToolButton* remove = icon_button("remove", tr("Remove %1").arg(qt(column)));
  remove->setObjectName("remove");
  more->setObjectName("more");
  auto* line = new QWidget;
  auto* across = new QHBoxLayout(line);
  across->setContentsMargins(0, 0, 0, 0);
  across->setSpacing(0);
  across->addWidget(chip, 1);
  for (QToolButton* button : {more, remove}) {
    button->setIconSize({13, 13});
    across->addWidget(button);
  }
  for (QAbstractButton* opener : std::initializer_list<QAbstractButton*>{chip, more}) {
    connect(opener, &QAbstractButton::clicked, this,
            [this, column, line] { Q_EMIT menu_requested(column, line->mapToGlobal(line->rect().bottomLeft())); });
  }
  connect(remove, &QToolButton::clicked, this, [this, column] { Q_EMIT move_requested({column, key_, {}}); });
  return line;
}

void DropZone::set_hovered(bool is_hovered) {
  is_hovered_ = is_hovered;
  update();
}

void DropZone::dragEnterEvent(QDragEnterEvent* event) {
  if (!move_on_drop(*event->mimeData(), key_)) return;
  event->acceptProposedAction();
  set_hovered(true);
}

void DropZone::dragLeaveEvent(QDragLeaveEvent* /*event*/) { set_hovered(false); }

void DropZone::dropEvent(QDropEvent* event) {
  set_hovered(false);
  event->acceptProposedAction();
  if (const auto dropped = move_on_drop(*event->mimeData(), key_)) Q_EMIT move_requested(*dropped);
}

void DropZone::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = current_theme();
  const bool is_filled = !columns_.empty() || is_hovered_;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(is_hovered_ ? theme.accent
                      : is_filled ? theme.selection
                                  : theme.neutral,
                      1, is_filled ? Qt::SolidLine : Qt::DashLine));
  painter.setBrush(is_filled ? QBrush(theme.selection) : Qt::NoBrush);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
  painter.setPen(theme.muted);
  if (columns_.empty()) painter.drawText(rect().adjusted(7, 0, 0, 0), Qt::AlignVCenter, tr("Drop a column"));
}

}  // namespace assay::ui
