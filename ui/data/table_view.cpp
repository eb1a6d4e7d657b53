#include "ui/data/table_view.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "ui/common/messages.h"
#include "ui/common/tab_separated.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/paging_scroll_bar.h"

namespace assay::ui {
namespace {

constexpr int cell_padding = 8;
constexpr qint64 most_cells_copied = 2'000'000;

QFont heading_font(QFont font) {
  font.setWeight(QFont::DemiBold);
  return font;
}

class ColumnHeader : public QHeaderView {
 public:
  explicit ColumnHeader(TableView* view) : QHeaderView(Qt::Horizontal, view), view_(view) {
    setSectionsClickable(true);
    setSortIndicator(-1, Qt::AscendingOrder);
    setTextElideMode(Qt::ElideRight);
  }

  QSize sizeHint() const override { return {0, 2 * fontMetrics().height() + 12}; }

 protected:
  void paintSection(QPainter* painter, const QRect& area, int section) const override {
    const Theme& theme = current_theme();
    const auto heading = [&](int role) { return model()->headerData(section, Qt::Horizontal, role); };
    const QString name = heading(Qt::DisplayRole).toString();
    const bool is_current = view_->current_column() && qt(view_->current_column()->name()) == name;
    painter->fillRect(area, theme.surface);
    painter->fillRect(QRect(area.right(), area.top(), 1, area.height()), theme.line);
    painter->fillRect(area.adjusted(0, area.height() - 2, 0, 0), is_current ? theme.accent : theme.line);

    const int alignment = heading(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine;
    const int line = fontMetrics().height();
    const QRect text(area.left() + cell_padding, area.top() + 4, area.width() - 2 * cell_padding - 1, line);
    painter->setFont(heading_font(font()));
    painter->setPen(theme.text);
    painter->drawText(text, alignment, painter->fontMetrics().elidedText(name, Qt::ElideRight, text.width()));
    QString type = heading(TableModel::type_role).toString();
    const bool is_sorted = section == sortIndicatorSection() && isSortIndicatorShown();
    if (is_sorted) type += sortIndicatorOrder() == Qt::AscendingOrder ? " ↑" : " ↓";
    painter->setFont(font());
    painter->setPen(is_sorted ? theme.accent : theme.muted);
    painter->drawText(text.translated(0, line + 1), alignment, type);
  }

 private:
  const TableView* view_;
};

class CellDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const Theme& theme = current_theme();
    painter->save();
    if (const QVariant ground = index.data(Qt::BackgroundRole); ground.isValid())
      painter->fillRect(option.rect, ground.value<QColor>());
    if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, theme.selection);
    painter->setPen(theme.accent);
    if (option.state.testFlag(QStyle::State_HasFocus)) painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    const QVariant colour = index.data(Qt::ForegroundRole);
    const QRect area = option.rect.adjusted(cell_padding, 0, -cell_padding, 0);
    painter->setPen(colour.isValid() ? colour.value<QColor>() : theme.text);
    painter->drawText(area, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, area.width()));
    painter->restore();
  }

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return option.fontMetrics.size(Qt::TextSingleLine, index.data().toString()) + QSize(2 * cell_padding + 2, 0);
  }
};

}  // namespace

TableView::TableView(QWidget* parent)
    : QTableView(parent),
      model_(new TableModel(this)),
      scroll_bar_(new PagingScrollBar(*this, *model_)),
      copying_(new Job(this)) {
  setHorizontalHeader(new ColumnHeader(this));
  setModel(model_);
  setItemDelegate(new CellDelegate(this));
  setCornerWidget(new QWidget);
  verticalHeader()->setStyleSheet("::section { background: palette(alternate-base); }");
  // A header asks its selection about every row of a selected column, which takes seconds. These stay empty.
  for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
    header->setSelectionModel(new QItemSelectionModel(model_, header));
  }
  disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
  disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
  connect(horizontalHeader(), &QHeaderView::sectionPressed, this, &TableView::go_to_column);
  horizontalHeader()->setResizeContentsPrecision(100);
  verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
  setSelectionMode(ContiguousSelection);
  setHorizontalScrollMode(ScrollPerPixel);
  setVerticalScrollMode(ScrollPerItem);
  setTabKeyNavigation(false);
  setWordWrap(false);
  connect(copying_, &Job::failed, this, [this](const Refusal& refusal) { show_failure(this, refusal); });
}

void TableView::show_table(const Table& table) {
  const Names names = table.names();
  const auto kept = current_column() ? std::ranges::find(names, current_column()->name()) : names.begin();
  column_ = kept == names.end() ? 0 : static_cast<int>(kept - names.begin());
  model_->set_table(table);
  const int digits = static_cast<int>(QString::number(table.rows()).size());
  verticalHeader()->setFixedWidth(std::max(digits, 2) * fontMetrics().horizontalAdvance('0') + 2 * cell_padding + 4);
  fit_columns();
  updateGeometries();  // or scrolling would stop where the columns ended before they were fitted
  scroll_bar_->follow_view();
  go_to_column(column_);
}

void TableView::show_rows(std::optional<Rows> order) {
  const QByteArray layout = horizontalHeader()->saveState();
  const int across = horizontalScrollBar()->value();
  model_->set_order(std::move(order));
  horizontalHeader()->restoreState(layout);
  selectionModel()->setCurrentIndex(model_->index(0, column_), QItemSelectionModel::Clear);
  scrollToTop();
  scroll_bar_->follow_view();
  horizontalScrollBar()->setValue(across);
  verticalHeader()->viewport()->update();
}

void TableView::light_up(std::shared_ptr<const RowMask> mask) {
  model_->set_lit(std::move(mask));
  viewport()->update();
}

QItemSelectionRange TableView::chosen_range() const {
  const QItemSelection selection = selectionModel()->selection();
  return selection.isEmpty() ? QItemSelectionRange(currentIndex()) : selection.front();
}

Rows TableView::chosen_rows() const {
  const QItemSelectionRange range = chosen_range();
  if (!range.isValid()) return {};
  // The whole of the page stands for all the rows.
  const bool is_all = range.height() == model_->rowCount();
  Rows rows(is_all ? rows_found() : static_cast<std::size_t>(range.height()));
  const std::size_t first = is_all ? 0 : model_->page_start() + static_cast<std::size_t>(range.top());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = model_->row_in_order(first + i);
  return rows;
}

const Column* TableView::current_column() const {
  return column_ < model_->columnCount() ? &table().columns()[static_cast<std::size_t>(column_)] : nullptr;
}

void TableView::go_to_column(int column) {
  column_ = column;
  const QModelIndex cell = model_->index(std::max(rowAt(0), 0), column);
  selectionModel()->setCurrentIndex(cell, QItemSelectionModel::Clear);
  scrollTo(cell);
  horizontalHeader()->viewport()->update();
  Q_EMIT current_column_changed();
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  if (!current.isValid() || std::exchange(column_, current.column()) == current.column()) return;
  horizontalHeader()->viewport()->update();
  Q_EMIT current_column_changed();
}

void TableView::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) return copy();
  if (event->matches(QKeySequence::MoveToStartOfDocument)) scroll_bar_->setValue(0);
  if (event->matches(QKeySequence::MoveToEndOfDocument)) scroll_bar_->setValue(scroll_bar_->maximum());
  // Typing would search every row on this thread, and Ctrl+Space would ask about each.
  const bool is_typing = !event->text().isEmpty() && event->text().front().isPrint();
  if (!event->matches(QKeySequence::SelectAll) && (is_typing || event->key() == Qt::Key_Space)) return event->ignore();
  QTableView::keyPressEvent(event);
}

void TableView::fit_columns() {
  constexpr int most_measured = 300;
  const std::size_t probes = model_->columnCount() > 50 ? 4 : 30;
  const QFontMetrics bold(heading_font(font()));
  for (int column = 0; column < std::min(model_->columnCount(), most_measured); ++column) {
    const auto heading = [&](int role) { return model_->headerData(column, Qt::Horizontal, role).toString(); };
    int widest = std::max(bold.horizontalAdvance(heading(Qt::DisplayRole)),
                          fontMetrics().horizontalAdvance(heading(TableModel::type_role) + " ↑"));
    // From all through the table, for row numbers and totals grow.
    for (std::size_t i = 0; i <= probes && rows_found() > 0; ++i) {
      const QString text =
          model_->shown_text(static_cast<std::size_t>(column), model_->row_in_order((rows_found() - 1) * i / probes));
      widest = std::max(widest, fontMetrics().horizontalAdvance(text) + 6);
    }
    setColumnWidth(column, std::min(widest + 2 * cell_padding + 3, 280));
  }
}

void TableView::copy() {
  const QItemSelectionRange range = chosen_range();
  if (!range.isValid()) return;
  Rows chosen = chosen_rows();
  if (range.width() * std::ssize(chosen) > most_cells_copied) {
    return show_failure(this, Refusal(tr("That is more than %1 cells, too many to copy. Export the table instead.")
                                          .arg(qt(in_words(most_cells_copied)))
                                          .toStdString()));
  }
  const auto first = table().columns().begin() + range.left();
  const bool with_headings = range.height() == model_->rowCount() && selectionModel()->hasSelection();
  copying_->start([columns = std::vector(first, first + range.width()), rows = std::move(chosen), with_headings](
                      const Progress& progress) { return qt(tab_separated(columns, rows, with_headings, progress)); },
                  [](const QString& text) { QApplication::clipboard()->setText(text); });
}

}  // namespace assay::ui
