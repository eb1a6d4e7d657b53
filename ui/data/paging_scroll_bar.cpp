#include "ui/data/paging_scroll_bar.h"

#include <QtWidgets>

#include "ui/data/table_model.h"

namespace assay::ui {
namespace {

int last_page_start(const TableModel& model) { return static_cast<int>(model.rows_in_order()) - model.rowCount(); }

}  // namespace

PagingScrollBar::PagingScrollBar(QTableView& view, TableModel& model)
    : QScrollBar(Qt::Vertical), view_(view), model_(model) {
  QScrollBar* own = view.verticalScrollBar();
  own->setFixedHeight(0);
  view.addScrollBarWidget(this, Qt::AlignBottom);
  connect(own, &QScrollBar::rangeChanged, this, &PagingScrollBar::follow_view);
  connect(own, &QScrollBar::valueChanged, this, &PagingScrollBar::follow_view);
  connect(this, &QScrollBar::valueChanged, this, &PagingScrollBar::scroll_view_to);
}

void PagingScrollBar::follow_view() {
  if (is_turning_) return;
  const QScrollBar* own = view_.verticalScrollBar();
  const int top = static_cast<int>(model_.page_start()) + own->value();
  setPageStep(own->pageStep());
  setMaximum(last_page_start(model_) + own->maximum());
  setValue(top);
}

void PagingScrollBar::scroll_view_to(int top) {
  const QScopedValueRollback turning(is_turning_, true);
  const int page = model_.rowCount();
  const int on_page = top - static_cast<int>(model_.page_start());
  if (on_page < page / 10 || on_page > page - page / 10)
    turn_page(std::clamp(top - page / 2, 0, last_page_start(model_)));
  view_.verticalScrollBar()->setValue(top - static_cast<int>(model_.page_start()));
}

/// The current cell and the selection stay with their rows for as long as those are on the page.
void PagingScrollBar::turn_page(int start) {
  const int shift = start - static_cast<int>(model_.page_start());
  if (shift == 0) return;
  model_.set_page_start(static_cast<std::size_t>(start));
  const auto shifted = [&](const QModelIndex& cell) { return model_.index(cell.row() - shift, cell.column()); };
  QItemSelectionModel& chosen = *view_.selectionModel();
  QItemSelection kept;
  for (const QItemSelectionRange& range : chosen.selection()) {
    const bool is_whole_columns = range.height() == model_.rowCount();
    kept.select(is_whole_columns ? QModelIndex(range.topLeft()) : shifted(range.topLeft()),
                is_whole_columns ? QModelIndex(range.bottomRight()) : shifted(range.bottomRight()));
  }
  const QModelIndex current = chosen.currentIndex();
  const int row = std::clamp(current.row() - shift, 0, model_.rowCount() - 1);
  view_.setAutoScroll(false);
  view_.setCurrentIndex(model_.index(row, current.column()));
  view_.setAutoScroll(true);
  chosen.select(kept, QItemSelectionModel::ClearAndSelect);
  view_.viewport()->update();
  view_.verticalHeader()->viewport()->update();
}

}  // namespace assay::ui
