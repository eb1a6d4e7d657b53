#include "ui/data/steps_tab.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/prepare/linked_data.h"
#include "core/server/address.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

QPushButton* named_button(const char* name, const QString& label, const QString& help) {
  auto* button = new QPushButton(label);
  button->setObjectName(name);
  button->setToolTip(tooltip_text(help));
  return button;
}

QVBoxLayout* card_layout(const QString& title) {
  auto* layout = new QVBoxLayout(with_role(new QFrame, "card"));
  layout->setContentsMargins(14, 12, 14, 12);
  layout->setSpacing(8);
  layout->addWidget(with_role(plain_label(title), "title"));
  return layout;
}

}  // namespace

StepsTab::StepsTab(QWidget* parent)
    : QWidget(parent),
      origin_(with_role(plain_label(), "muted")),
      import_notes_(plain_label()),
      reimport_(named_button("reimport", tr("Change import choices…"), {})),
      no_steps_(with_role(plain_label(tr("No steps yet. Use “Add step” to filter rows, derive columns, or "
                                         "bring in other tables.\nSteps never change your file, and they are replayed "
                                         "on new data.")),
                          "muted")),
      list_(new QTableWidget(0, 2)),
      edit_(named_button("edit", tr("Edit…"), tr("Change this step's settings"))),
      remove_(named_button("remove", tr("Remove"), tr("Take this step out, and apply the others again"))),
      up_(named_button("up", tr("Move up"), tr("Apply this step earlier"))),
      down_(named_button("down", tr("Move down"), tr("Apply this step later"))) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 12, 12, 12);
  layout->setSpacing(10);
  layout->addWidget(make_source_card(), 1);
  layout->addWidget(make_steps_card(), 2);

  const auto edit = [this] { Q_EMIT edit_requested(current_step()); };
  connect(reimport_, &QPushButton::clicked, this, &StepsTab::reimport_requested);
  connect(edit_, &QPushButton::clicked, this, edit);
  connect(list_, &QTableWidget::cellActivated, this, edit);
  connect(remove_, &QPushButton::clicked, this, [this] { Q_EMIT remove_requested(current_step()); });
  connect(new QShortcut(QKeySequence::Delete, list_, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
          remove_, &QPushButton::click);
  connect(up_, &QPushButton::clicked, this, [this] { move_current(-1); });
  connect(down_, &QPushButton::clicked, this, [this] { move_current(1); });
  connect(list_, &QTableWidget::currentCellChanged, this, &StepsTab::enable_buttons);
  connect(list_->horizontalHeader(), &QHeaderView::sectionResized, this, &StepsTab::fit_rows, Qt::QueuedConnection);
  enable_buttons();
}

QWidget* StepsTab::make_source_card() {
  import_notes_->setAlignment(Qt::AlignTop);
  auto* scroll = new QScrollArea;
  scroll->setAccessibleName(tr("Notes on reading the file"));
  scroll->setWidget(import_notes_);
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->viewport()->setAutoFillBackground(false);
  import_notes_->setAutoFillBackground(false);
  origin_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QVBoxLayout* layout = card_layout(tr("Where the rows come from"));
  layout->addWidget(origin_);
  layout->addWidget(scroll, 1);
  layout->addWidget(reimport_, 0, Qt::AlignLeft);
  return layout->parentWidget();
}

QWidget* StepsTab::make_steps_card() {
  list_->setObjectName("steps");
  list_->setAccessibleName(tr("Steps, in the order applied"));
  list_->setHorizontalHeaderLabels({tr("Step"), tr("What it did")});
  list_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  list_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
  list_->horizontalHeader()->setSectionsClickable(false);
  list_->setSelectionBehavior(QAbstractItemView::SelectRows);
  list_->setSelectionMode(QAbstractItemView::SingleSelection);
  list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  list_->setTabKeyNavigation(false);
  list_->setShowGrid(false);
  list_->setAlternatingRowColors(true);
  no_steps_->setAlignment(Qt::AlignCenter);
  auto* buttons = new QHBoxLayout;
  for (QPushButton* button : {edit_, remove_, up_, down_}) buttons->addWidget(button);
  buttons->addStretch();
  QVBoxLayout* layout = card_layout(tr("Preparation steps"));
  layout->addWidget(no_steps_, 1);
  layout->addWidget(list_, 1);
  layout->addLayout(buttons);
  return layout->parentWidget();
}

void StepsTab::show_dataset(const Dataset& dataset) {
  const Source& source = dataset.source;
  origin_->setText(tr("%1: %2, %3")
                       .arg(qt(source_name(source)), qt(rows_in_words(prepare_dataset(source))),
                            qt(counted(source.table.columns().size(), "column"))));
  origin_->setToolTip(tooltip_text(qt(source.path)));
  import_notes_->setText(source.notes.empty() ? tr("Nothing was set aside or changed.")
                                              : qt_list(source.notes).join("\n\n"));
  reimport_->setVisible(!source.path.empty());
  const QFileInfo place(qt(source.path));
  reimport_->setEnabled(server::names_a_server(source.path) || place.isFile() || place.isDir());
  reimport_->setToolTip(tooltip_text(reimport_->isEnabled()
                                         ? tr("Read the file again, to undo a guess or change a type")
                                         : tr("The file is not at %1.").arg(qt(source.path))));

  const auto count = static_cast<int>(dataset.steps.size());
  const int current = count > list_->rowCount() ? count - 1 : moved_to_.value_or(list_->currentRow());
  moved_to_.reset();
  list_->setRowCount(count);
  for (int row = 0; row < count; ++row) {
    const Step& step = dataset.steps[static_cast<std::size_t>(row)];
    list_->setItem(row, 0, new QTableWidgetItem(qt(describe_step(step))));
    list_->setItem(row, 1, new QTableWidgetItem(qt_list(step.notes).join(' ')));
  }
  list_->setCurrentCell(std::min(current, count - 1), 0);
  fit_rows();
  list_->setVisible(count > 0);
  no_steps_->setVisible(count == 0);
  enable_buttons();
}

void StepsTab::fit_rows() {
  list_->resizeRowsToContents();
  for (int row = 0; row < list_->rowCount(); ++row) list_->setRowHeight(row, list_->rowHeight(row) + 14);
}

std::size_t StepsTab::current_step() const { return static_cast<std::size_t>(list_->currentRow()); }

void StepsTab::move_current(int places) {
  moved_to_ = list_->currentRow() + places;
  Q_EMIT move_requested(current_step(), static_cast<std::size_t>(*moved_to_));
}

void StepsTab::enable_buttons() {
  const int row = list_->currentRow();
  edit_->setEnabled(row >= 0);
  remove_->setEnabled(row >= 0);
  up_->setEnabled(row > 0);
  down_->setEnabled(row >= 0 && row + 1 < list_->rowCount());
}

}  // namespace assay::ui
