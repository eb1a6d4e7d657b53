#include "ui/data/grid_tab.h"

#include <QtWidgets>

#include "core/explore/column_findings.h"
#include "core/explore/ordering.h"
#include "core/prepare/step_kind.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/busy_bar.h"
#include "ui/data/explore_view.h"
#include "ui/data/table_view.h"

namespace assay::ui {
namespace {

Findings profile_of_only_column(const Table& table, const Values& /*view*/, const Progress& progress) {
  return table.columns().empty() ? Findings() : explore::column_findings(table.columns().front(), progress);
}

RowPlaces places_in_only_column(const std::string& /*figure_id*/, const Table& table, const Values& /*view*/) {
  return explore::column_places(table.columns().front());
}

Names steps_for(ColumnType type) {
  std::string own = "merge";
  if (type == ColumnType::Number) own = "bands";
  if (type == ColumnType::DateTime) own = "days";
  return {"filter", own, "fill", "retype", "rename", "remove"};
}

}  // namespace

GridTab::GridTab(QWidget* parent)
    : QWidget(parent),
      grid_(new TableView),
      search_(new QLineEdit),
      typing_(new QTimer(this)),
      count_(with_role(plain_label(), "muted")),
      only_selected_(new QCheckBox(tr("Only the selected rows"))),
      profile_(new ExploreView(profile_of_only_column, places_in_only_column)),
      arranging_(new Job(this)) {
  profile_->setObjectName("profile");
  profile_->setAccessibleName(tr("Profile of the current column"));
  profile_->setMinimumWidth(300);
  auto* splitter = new QSplitter;
  splitter->addWidget(make_grid_pane());
  splitter->addWidget(profile_);
  splitter->setHandleWidth(1);
  splitter->setCollapsible(0, false);
  splitter->setStretchFactor(0, 1);
  splitter->setSizes({760, 360});
  (new QVBoxLayout(this))->addWidget(splitter);
  layout()->setContentsMargins(0, 0, 0, 0);

  connect_grid();
}

QWidget* GridTab::make_grid_pane() {
  grid_->setObjectName("grid");
  grid_->setAccessibleName(tr("The table's rows"));
  search_->setObjectName("search");
  search_->setPlaceholderText(tr("Search all columns"));
  search_->setAccessibleName(tr("Search all columns"));
  search_->setToolTip(tooltip_text(tr("Shows the rows that contain this text. Analyses still use every row.")));
  search_->setClearButtonEnabled(true);
  search_->setFixedWidth(240);
  count_->setObjectName("count");
  count_->setWordWrap(false);

  auto* busy = new BusyBar(arranging_, tr("Arranging rows"));
  connect(busy, &BusyBar::stopped, this, [this] {
    search_->clear();
    sort_by(-1, Qt::AscendingOrder);
  });
  auto* tools = new QHBoxLayout;
  tools->setContentsMargins(10, 8, 10, 8);
  tools->setSpacing(10);
  tools->addWidget(search_);
  tools->addWidget(count_);
  tools->addStretch();
  tools->addWidget(only_selected_);
  only_selected_->hide();
  tools->addWidget(busy);
  auto* pane = new QWidget;
  auto* stack = new QVBoxLayout(pane);
  stack->setContentsMargins(0, 0, 0, 0);
  stack->setSpacing(0);
  stack->addLayout(tools);
  stack->addWidget(grid_);
  return pane;
}

void GridTab::connect_grid() {
  typing_->setSingleShot(true);
  typing_->setInterval(200);
  QHeaderView* header = grid_->horizontalHeader();
  header->setSortIndicatorShown(true);
  header->setSortIndicatorClearable(true);
  for (QAbstractItemView* view : std::initializer_list<QAbstractItemView*>{grid_, header}) {
    view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(view, &QWidget::customContextMenuRequested, this, [this, view, header](const QPoint& point) {
      if (view == header && header->logicalIndexAt(point) >= 0) grid_->go_to_column(header->logicalIndexAt(point));
      show_menu(view->viewport()->mapToGlobal(point));
    });
  }
  connect(header, &QHeaderView::sortIndicatorChanged, this, &GridTab::arrange_rows);
  connect(search_, &QLineEdit::textChanged, typing_, qOverload<>(&QTimer::start));
  connect(grid_, &QTableView::doubleClicked, this, &GridTab::correct_cell);
  connect(typing_, &QTimer::timeout, this, &GridTab::arrange_rows);
  connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] { search_->setFocus(); });
  connect(grid_, &TableView::current_column_changed, this,
          [this] { profile_->show_table(grid_->current_column() ? Table({*grid_->current_column()}) : Table()); });
  connect(arranging_, &Job::failed, this, [this](const Refusal& refusal) { show_failure(this, refusal); });
}

void GridTab::show_table(const Table& table, int owner) {
  const bool is_another = std::exchange(owner_, owner) != owner;
  if (table == grid_->table()) return;
  search_->clear();
  grid_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  typing_->stop();
  arranging_->cancel();
  grid_->show_table(table);
  if (is_another) grid_->go_to_column(0);
  isolated_.reset();
  show_count();
  follow_selection();
}

void GridTab::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  if (!selection_ && RowSelection::of(*this)) {
    selection_ = RowSelection::of(*this);
    connect(selection_, &RowSelection::changed, this, &GridTab::follow_selection);
    connect(only_selected_, &QCheckBox::clicked, selection_, &RowSelection::isolate);
  }
  follow_selection();
}

void GridTab::follow_selection() {
  if (!selection_ || !isVisible()) return;
  const auto mask = selection_->mask_for(grid_->table());
  const auto isolated = selection_->is_isolated() ? mask : nullptr;
  grid_->light_up(isolated ? nullptr : mask);
  only_selected_->setVisible(mask != nullptr);
  only_selected_->setChecked(isolated != nullptr);
  if (std::exchange(isolated_, isolated) != isolated) arrange_rows();
}

void GridTab::select_chosen_rows() {
  RowMask mask(grid_->table().rows());
  for (const Row row : grid_->chosen_rows()) mask[row] = 1;
  selection_->select(SelectedRows::of(grid_->table(), std::move(mask)));
}

void GridTab::correct_cell() {
  if (!grid_->currentIndex().isValid()) return;
  const Column column = *grid_->current_column();
  const Row row = grid_->current_row();
  auto* dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Correct a cell"));
  dialog->setLabelText(tr("<p>%1 in row %2. The correction becomes a step, and the file is not changed.</p>")
                           .arg(qt(in_quotes(column.name())).toHtmlEscaped(), qt(in_words(row + 1.0))));
  dialog->setTextValue(qt(column.text(row)));
  connect(dialog, &QInputDialog::textValueSelected, this, [this, column, row](const QString& typed) {
    if (typed != qt(column.text(row))) Q_EMIT correction_requested(row, column.name(), typed.toStdString());
  });
  dialog->open();
}

std::string GridTab::current_column() const { return grid_->current_column() ? grid_->current_column()->name() : ""; }

void GridTab::sort_by(int column, Qt::SortOrder order) { grid_->horizontalHeader()->setSortIndicator(column, order); }

void GridTab::arrange_rows() {
  const QHeaderView* header = grid_->horizontalHeader();
  const auto sorted = static_cast<std::size_t>(header->sortIndicatorSection());
  const auto direction =
      header->sortIndicatorOrder() == Qt::AscendingOrder ? Direction::Ascending : Direction::Descending;
  arranging_->start(
      [table = grid_->table(), sought = search_->text().trimmed().toStdString(), sorted, direction,
       isolated = isolated_](const Progress& progress) -> std::optional<Rows> {
        const bool is_sorted = sorted < table.columns().size();
        if (sought.empty() && !is_sorted && !isolated) return std::nullopt;
        Rows rows = sought.empty() ? all_rows(table.rows()) : search_rows(table, sought, progress);
        if (isolated) std::erase_if(rows, [&](Row row) { return (*isolated)[row] == 0; });
        if (is_sorted) rows = sorted_rows(table.columns()[sorted], std::move(rows), direction, progress);
        return rows;
      },
      [this](std::optional<Rows> rows) {
        grid_->show_rows(std::move(rows));
        show_count();
      });
}

void GridTab::show_count() {
  const Table& table = grid_->table();
  const QString rows = qt(counted(table.rows(), "row"));
  const std::size_t found = grid_->rows_found();
  const QString count =
      search_->text().trimmed().isEmpty() && !isolated_
          ? tr("%1, %2").arg(rows, qt(counted(table.columns().size(), "column")))
          : (isolated_ ? tr("%1 of %2") : tr("Found in %1 of %2")).arg(qt(in_words(static_cast<double>(found))), rows);
  count_->setText(count);
}

void GridTab::show_menu(const QPoint& on_screen) {
  const Column* column = grid_->current_column();
  if (!column) return;
  const auto place = static_cast<int>(column - grid_->table().columns().data());
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(tr("&Copy"), grid_, &TableView::copy);
  menu->addAction(tr("Co&rrect this cell…"), this, &GridTab::correct_cell);
  if (selection_) menu->addAction(tr("&Select these rows in the plots"), this, &GridTab::select_chosen_rows);
  menu->addSeparator();
  menu->addAction(tr("Sort &ascending"), this, [this, place] { sort_by(place, Qt::AscendingOrder); });
  menu->addAction(tr("Sort &descending"), this, [this, place] { sort_by(place, Qt::DescendingOrder); });
  menu->addAction(tr("&Original order"), this, [this] { sort_by(-1, Qt::AscendingOrder); })
      ->setEnabled(grid_->horizontalHeader()->sortIndicatorSection() >= 0);
  menu->addSeparator();
  for (const std::string& kind : steps_for(column->type())) {
    menu->addAction(qt(step_kind(kind).title) + "…", this, [this, kind] { Q_EMIT step_requested(kind); });
  }
  menu->popup(on_screen);
}

}  // namespace assay::ui
