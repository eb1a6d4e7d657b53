#include "ui/report/page_preview.h"

#include <QtWidgets>

#include "ui/common/theme.h"

namespace assay::ui {
namespace {

constexpr int page_gap = 14;

}  // namespace

PagePreview::PagePreview(QWidget* parent) : QAbstractScrollArea(parent) {
  setAccessibleName(tr("Preview of the report"));
  setFrameShape(QFrame::NoFrame);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setMinimumWidth(320);
  verticalScrollBar()->setSingleStep(40);
}

void PagePreview::show_report(std::shared_ptr<const Report> report) {
  pages_.reset();
  if (report) pages_.emplace(outline_of(*report, report->design.detail));
  report_ = std::move(report);
  fit_scroll_bar();
}

void PagePreview::scroll_to_part(std::size_t part) {
  const std::optional<double> place = pages_ ? pages_->place_of(part) : std::nullopt;
  if (place) verticalScrollBar()->setValue(qRound(*place * (page_size().height() + page_gap)));
}

QSize PagePreview::page_size() const {
  return Pages::size().scaled(std::clamp(viewport()->width() - 2 * page_gap, 100, 1000), 10'000, Qt::KeepAspectRatio);
}

void PagePreview::fit_scroll_bar() {
  const int length = static_cast<int>(page_count()) * (page_size().height() + page_gap) + page_gap;
  verticalScrollBar()->setRange(0, std::max(0, length - viewport()->height()));
  verticalScrollBar()->setPageStep(viewport()->height());
  in_view_.clear();
  viewport()->update();
}

void PagePreview::resizeEvent(QResizeEvent* /*event*/) { fit_scroll_bar(); }

QPixmap PagePreview::rendered(std::size_t page) const {
  QPixmap sheet(page_size() * devicePixelRatioF());
  sheet.setDevicePixelRatio(devicePixelRatioF());
  sheet.fill(Qt::white);
  QPainter painter(&sheet);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  const double scale = static_cast<double>(page_size().width()) / Pages::size().width();
  painter.scale(scale, scale);
  for (const Painting& painting : pages_->paintings(page)) painting(painter);
  return sheet;
}

void PagePreview::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), current_theme().line);
  QRect sheet(QPoint((viewport()->width() - page_size().width()) / 2, page_gap - verticalScrollBar()->value()),
              page_size());
  for (std::size_t page = 0; page < page_count(); ++page, sheet.translate(0, sheet.height() + page_gap)) {
    if (!sheet.intersects(viewport()->rect())) {
      in_view_.erase(page);
      continue;
    }
    if (!in_view_.contains(page)) in_view_[page] = rendered(page);
    painter.drawPixmap(sheet.topLeft(), in_view_[page]);
  }
}

}  // namespace assay::ui
