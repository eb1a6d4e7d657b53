#include "ui/data/builder/order_dialog.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {

OrderDialog::OrderDialog(const Column& column, QWidget* parent) : QDialog(parent), list_(new QListWidget) {
  setWindowTitle(tr("Order the values"));
  list_->setAccessibleName(tr("Values"));
  list_->addItems(qt_list(column.levels()));
  if (column.level_order() == LevelOrder::Incidental) list_->sortItems();
  list_->setDragDropMode(QAbstractItemView::InternalMove);
  list_->setCurrentRow(0);

  auto* movers = new QHBoxLayout;
  for (const auto& [label, places] : {std::pair(tr("Move &up"), -1), std::pair(tr("Move &down"), 1)}) {
    auto* button = new QPushButton(label);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, by = places] { move_current(by); });
    movers->addWidget(button);
  }
  movers->addStretch();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  with_role(buttons->addButton(tr("Use this order"), QDialogButtonBox::AcceptRole), "primary");
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  auto* layout = new QVBoxLayout(this);
  layout->addWidget(plain_label(
      tr("Drag the values of “%1” into order. This adds a step to the table, and every chart and pivot follows it.")
          .arg(qt(column.name()))));
  layout->addWidget(list_, 1);
  layout->addLayout(movers);
  layout->addWidget(buttons);
  resize(360, 380);
}

Names OrderDialog::order() const {
  Names values;
  for (int place = 0; place < list_->count(); ++place) values.push_back(list_->item(place)->text().toStdString());
  return values;
}

void OrderDialog::move_current(int places) {
  const int from = list_->currentRow();
  const int to = std::clamp(from + places, 0, list_->count() - 1);
  list_->insertItem(to, list_->takeItem(from));
  list_->setCurrentRow(to);
}

}  // namespace assay::ui
