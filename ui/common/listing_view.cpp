#include "ui/common/listing_view.h"

#include <QtWidgets>

#include "core/analysis/listing_cells.h"
#include "core/import/csv_writer.h"
#include "core/import/xlsx_writer.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/icons.h"
#include "ui/common/listing_model.h"
#include "ui/common/messages.h"
#include "ui/common/tab_separated.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {
namespace {

constexpr int most_rows_in_sight = 14;
constexpr int most_lines_in_row = 4;
constexpr int cell_padding = 10;
constexpr int narrowest_text_column = 140;

/// Keeps a number at the right of its cell clear of the text that starts the next.
class PaddedCells : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QString displayText(const QVariant& value, const QLocale& /*locale*/) const override {
    constexpr QChar en_space(0x2002);
    return en_space + value.toString() + en_space;
  }
};

class TotalsLast : public QSortFilterProxyModel {
 public:
  explicit TotalsLast(ListingModel* model) : QSortFilterProxyModel(model), model_(model) {}

 protected:
  bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
    if (!model_->is_total_row(left.row()) && !model_->is_total_row(right.row())) {
      return QSortFilterProxyModel::lessThan(left, right);
    }
    return sortOrder() == Qt::AscendingOrder ? left.row() < right.row() : left.row() > right.row();
  }

 private:
  const ListingModel* model_;
};

}  // namespace

ListingView::ListingView(QWidget* parent)
    : QFrame(parent),
      model_(new ListingModel(this)),
      sorted_(new TotalsLast(model_)),
      title_(with_role(plain_label(), "title")),
      how_to_read_(with_role(plain_label(), "muted")),
      help_(icon_button("help", tr("How to read this"))),
      pin_(icon_button("pin", tr("Pin to the report"))),
      table_(new QTableView) {
  with_role(this, "card");
  sorted_->setSourceModel(model_);
  sorted_->setSortRole(ListingModel::sort_role);
  sorted_->setSortLocaleAware(true);

  with_role(table_, "listing")->setModel(sorted_);
  table_->setItemDelegate(new PaddedCells(this));
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setTabKeyNavigation(false);
  table_->setShowGrid(false);
  table_->setAlternatingRowColors(true);
  table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + cell_padding);
  table_->horizontalHeader()->setHighlightSections(false);
  table_->horizontalHeader()->setResizeContentsPrecision(100);
  table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  table_->horizontalHeader()->setSortIndicatorClearable(true);
  table_->setSortingEnabled(true);

  auto* copy_button = icon_button("copy", tr("Copy for a spreadsheet"));
  auto* export_button = icon_button("export", tr("Export as CSV or Excel"));
  help_->setCheckable(true);
  how_to_read_->hide();
  auto* heading = new QHBoxLayout;
  heading->setSpacing(0);
  heading->addWidget(title_, 1);
  add_widgets(heading, {help_, pin_, copy_button, export_button});
  pin_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 8, 8, 8);
  layout->setSpacing(4);
  layout->addLayout(heading);
  layout->addWidget(how_to_read_);
  layout->addWidget(table_, 1);

  new QShortcut(QKeySequence::Copy, table_, this, &ListingView::copy, Qt::WidgetShortcut);
  new QShortcut(Qt::Key_Return, table_, this, [this] { pick(table_->currentIndex()); }, Qt::WidgetShortcut);
  connect(help_, &QToolButton::toggled, how_to_read_, &QWidget::setVisible);
  connect(pin_, &QToolButton::clicked, this, [this] { Q_EMIT pin_requested(std::string(model_->listing().title)); });
  connect(copy_button, &QToolButton::clicked, this, &ListingView::copy);
  connect(export_button, &QToolButton::clicked, this, &ListingView::export_rows);
  connect(table_, &QTableView::clicked, this, &ListingView::pick);
}

void ListingView::offer_pin() { pin_->show(); }

void ListingView::show_listing(const Listing& listing) {
  if (listing == model_->listing()) return;
  const int scrolled = table_->verticalScrollBar()->value();
  const QModelIndex current = table_->currentIndex();
  const auto [row, column] = std::pair(current.row(), current.column());
  model_->set_listing(listing);
  table_->selectionModel()->setCurrentIndex(sorted_->index(row, column), QItemSelectionModel::NoUpdate);
  table_->verticalScrollBar()->setValue(scrolled);

  title_->setText(qt(listing.title));
  table_->setAccessibleName(qt(listing.title));
  table_->viewport()->setCursor(listing.pick_key.empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
  how_to_read_->setText(qt(listing.how_to_read));
  help_->setVisible(!listing.how_to_read.empty());
  fit_table();
}

void ListingView::resizeEvent(QResizeEvent* event) {
  QFrame::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) fit_table();
}

void ListingView::fit_table() {
  QHeaderView* header = table_->horizontalHeader();
  const int columns = header->count();
  const bool scrolls_down = model_->rowCount() > most_rows_in_sight;
  const int bar = table_->verticalScrollBar()->sizeHint().width();
  const int room = table_->width() - (scrolls_down ? bar : 0);
  table_->setWordWrap(false);  // to measure each text on one line
  table_->resizeColumnsToContents();
  const bool wraps = header->length() > room && !scrolls_down;

  // The longest text gives way first, for it can wrap, and its tooltip shows it all; a number cut short would mislead.
  std::vector<int> text_columns;
  for (int column = 0; column < columns; ++column) {
    if (!holds_numbers(model_->listing(), static_cast<std::size_t>(column))) text_columns.push_back(column);
  }
  std::ranges::sort(text_columns, std::greater(), [header](int column) { return header->sectionSize(column); });
  for (const int column : text_columns) {
    if (header->length() <= room) break;
    const int width = header->sectionSize(column);
    header->resizeSection(column, std::max(std::min(width, narrowest_text_column), width + room - header->length()));
  }
  const int spare = room - header->length();
  for (int column = 0; column < columns && spare > 0; ++column) {
    header->resizeSection(column, header->sectionSize(column) + spare / columns);
  }
  table_->setFixedHeight(header->sizeHint().height() + fit_rows(wraps) + (spare < 0 ? bar : 0) + 2);
}

int ListingView::fit_rows(bool wraps) {
  const int one_line = table_->verticalHeader()->defaultSectionSize();
  const int tallest = most_lines_in_row * fontMetrics().lineSpacing() + cell_padding;
  table_->setWordWrap(wraps);
  int total = 0;
  for (int row = 0; row < std::min(model_->rowCount(), most_rows_in_sight); ++row) {
    if (wraps) table_->resizeRowToContents(row);
    const int needed = wraps ? table_->rowHeight(row) : 0;
    table_->setRowHeight(row, needed > one_line ? std::min(needed + cell_padding / 2, tallest) : one_line);
    total += table_->rowHeight(row);
  }
  return std::max(total, one_line);
}

Table ListingView::rows_in_order(bool only_selected) const {
  Rows rows;
  for (int row = 0; row < sorted_->rowCount(); ++row) {
    if (only_selected && !table_->selectionModel()->isRowSelected(row)) continue;
    rows.push_back(static_cast<Row>(sorted_->mapToSource(sorted_->index(row, 0)).row()));
  }
  return listing_table(model_->listing(), rows);
}

void ListingView::copy() const {
  const Table table = rows_in_order(table_->selectionModel()->hasSelection());
  QGuiApplication::clipboard()->setText(qt(tab_separated(table.columns(), all_rows(table.rows()), true)));
}

void ListingView::pick(const QModelIndex& index) {
  const Listing& listing = model_->listing();
  if (listing.pick_key.empty() || !index.isValid()) return;
  const std::string name = index.siblingAtColumn(0).data().toString().toStdString();
  Q_EMIT view_changed(listing.pick_key, name == listing.highlight ? std::string() : name);
}

void ListingView::export_rows() {
  ask_save_path(this, tr("Export table"), title_->text(), table_filters(), [this](const auto& path) {
    try {
      write_table(rows_in_order(false), path);
    } catch (const Refusal& refusal) {
      show_failure(this, refusal);
    }
  });
}

}  // namespace assay::ui
