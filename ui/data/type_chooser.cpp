#include "ui/data/type_chooser.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/table_view.h"

namespace assay::ui {

TypeChooser::TypeChooser(TableView* grid, QWidget* parent)
    : QWidget(parent),
      grid_(grid),
      label_(with_role(plain_label(), "muted")),
      types_(new QComboBox),
      zone_(new QPushButton(tr("Time zone…"))) {
  label_->setWordWrap(false);
  types_->setObjectName("type");
  types_->setAccessibleName(tr("Type of the current column"));
  types_->setToolTip(tooltip_text(tr("Click a column in the preview to change its type.")));
  types_->setMinimumWidth(110);
  for (const ColumnType type : column_types) types_->addItem(TableModel::type_label(type), QVariant::fromValue(type));
  zone_->setAutoDefault(false);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(label_);
  layout->addWidget(types_);
  layout->addWidget(zone_);
  hide();

  connect(types_, &QComboBox::activated, this,
          [this](int index) { choose(types_->itemData(index).value<ColumnType>()); });
  connect(zone_, &QPushButton::clicked, this, &TypeChooser::request_zone);
  connect(grid->horizontalHeader(), &QHeaderView::sectionClicked, this, &TypeChooser::show_menu);
  connect(grid, &TableView::current_column_changed, this, &TypeChooser::show_column);
}

void TypeChooser::show_column() {
  const Column* column = grid_->current_column();
  setVisible(column != nullptr);
  if (!column) return;
  types_->setCurrentIndex(types_->findData(QVariant::fromValue(column->type())));
  zone_->setVisible(column->type() == ColumnType::DateTime);
  label_->setText(tr("Read “%1” as").arg(fontMetrics().elidedText(qt(column->name()), Qt::ElideRight, 180)));
}

void TypeChooser::show_menu(int column) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const ColumnType type : column_types) {
    QAction* action =
        menu->addAction(tr("Read as %1").arg(TableModel::type_label(type)), this, [this, type] { choose(type); });
    action->setCheckable(true);
    action->setChecked(type == types_->currentData().value<ColumnType>());
  }
  if (!zone_->isHidden()) {
    menu->addSeparator();
    menu->addAction(zone_->text(), this, &TypeChooser::request_zone);
  }
  const QHeaderView* header = grid_->horizontalHeader();
  menu->popup(header->mapToGlobal(QPoint(header->sectionViewportPosition(column), header->height())));
}

void TypeChooser::choose(ColumnType type) {
  if (const Column* column = grid_->current_column()) Q_EMIT chosen(column->name(), type);
}

void TypeChooser::request_zone() {
  if (const Column* column = grid_->current_column()) Q_EMIT zone_requested(column->name());
}

}  // namespace assay::ui
