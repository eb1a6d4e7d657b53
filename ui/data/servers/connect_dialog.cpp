#include "ui/data/servers/connect_dialog.h"

#include <QtWidgets>

#include "core/base/wording.h"
#include "core/import/preview.h"
#include "core/server/access.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/busy_bar.h"
#include "ui/data/servers/password_field.h"
#include "ui/data/servers/server_form.h"
#include "ui/data/table_view.h"
#include "ui/forms/refusal_notice.h"

namespace assay::ui {

ConnectDialog::ConnectDialog(const server::Address& address, QWidget* parent)
    : QDialog(parent),
      form_(new ServerForm),
      connect_(new QPushButton(tr("Connect"))),
      query_(new QPushButton(tr("Write a query…"))),
      next_(with_role(new QPushButton(tr("Import…")), "primary")),
      search_(new QLineEdit),
      tree_(new QTreeWidget),
      status_(plain_label()),
      grid_(new TableView),
      notice_(new RefusalNotice),
      job_(new Job(this)) {
  setWindowTitle(tr("Connect to a server"));
  auto* side = new QWidget;
  side->setFixedWidth(310);
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins(0, 0, 8, 0);
  add_widgets(column, {form_, connect_,
                       with_role(plain_label(tr("Assay only reads, and never changes a database.")), "muted")});
  column->addStretch(1);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(query_, QDialogButtonBox::ActionRole);
  buttons->addButton(next_, QDialogButtonBox::AcceptRole);
  for (QPushButton* button : buttons->findChildren<QPushButton*>()) button->setAutoDefault(false);
  auto* busy = new BusyBar(job_, tr("Waiting for the server"));
  auto* foot = new QHBoxLayout;
  foot->addWidget(busy);
  foot->addWidget(buttons, 1);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(16, 16, 16, 12);
  layout->addWidget(side, 0, 0);
  layout->addWidget(make_browser(), 0, 1);
  layout->addLayout(foot, 1, 0, 1, 2);
  resize(QSize(1100, 620).boundedTo(screen()->availableSize() * 0.9));

  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(connect_, &QPushButton::clicked, this, &ConnectDialog::open_connection);
  connect(form_, &ServerForm::edited, this, [this] { show_tables({}); });
  connect(job_, &Job::failed, notice_, &RefusalNotice::show_refusal);
  connect(job_, &Job::failed, status_, &QLabel::clear);
  connect(busy, &BusyBar::stopped, this, [this] { status_->setText(tr("Stopped.")); });
  connect(next_, &QPushButton::clicked, this, [this] { choose({{"table", current_table()->short_name()}}); });
  connect(query_, &QPushButton::clicked, this,
          [this] { choose({{"query", current_table() ? "SELECT * FROM " + current_table()->sql : "SELECT 1"}}); });
  form_->show_address(address);
  show_tables({});
}

QWidget* ConnectDialog::make_browser() {
  search_->setObjectName("search");
  search_->setPlaceholderText(tr("Find a table"));
  search_->setAccessibleName(search_->placeholderText());
  search_->setClearButtonEnabled(true);
  search_->setFixedWidth(220);
  tree_->setAccessibleName(tr("Schemas and tables"));
  tree_->setHeaderHidden(true);
  tree_->setFixedWidth(220);
  status_->setObjectName("status");
  grid_->setAccessibleName(tr("Preview"));
  auto* card = with_role(new QFrame, "card");
  (new QVBoxLayout(card))->addWidget(grid_);
  card->layout()->setContentsMargins(4, 4, 4, 4);

  auto* browser = new QWidget;
  auto* layout = new QGridLayout(browser);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(notice_, 0, 0, 1, 2);
  layout->addWidget(search_, 1, 0);
  layout->addWidget(status_, 1, 1);
  layout->addWidget(tree_, 2, 0);
  layout->addWidget(card, 2, 1);
  layout->setRowStretch(2, 1);
  connect(search_, &QLineEdit::textChanged, this, &ConnectDialog::narrow_tables);
  connect(tree_, &QTreeWidget::currentItemChanged, this, &ConnectDialog::preview);
  connect(tree_, &QTreeWidget::itemDoubleClicked, next_, &QPushButton::click);
  return browser;
}

void ConnectDialog::open_connection() {
  try {
    const server::Locator locator = form_->locator();
    show_tables({});
    server::permit(locator);
    address_ = locator.address;
  } catch (const Refusal& refusal) {
    return notice_->show_refusal(refusal);
  }
  status_->setText(tr("Connecting…"));
  job_->start(
      [address = address_](const Progress& progress) { return server::connect(address, progress)->tables(progress); },
      [this](std::vector<server::ServerTable> tables) {
        form_->password().settle(address_, parentWidget() ? parentWidget() : this);
        show_tables(std::move(tables));
        query_->setEnabled(true);
        status_->setText(tables_.empty() ? tr("Connected, but this user can read no table here.")
                                         : tr("Connected: %1. Choose one.").arg(qt(counted(tables_.size(), "table"))));
      });
}

void ConnectDialog::show_tables(std::vector<server::ServerTable> tables) {
  tree_->clear();
  tables_ = std::move(tables);
  QTreeWidgetItem* schema = nullptr;
  for (int index = 0; const server::ServerTable& table : tables_) {
    if (!schema || schema->text(0) != qt(table.schema)) schema = new QTreeWidgetItem(tree_, {qt(table.schema)});
    auto* item = new QTreeWidgetItem(schema, {table.is_view ? tr("%1 (view)").arg(qt(table.name)) : qt(table.name)});
    item->setData(0, Qt::UserRole, index++);
    if (table.is_in_default_schema) schema->setExpanded(true);
  }
  if (tree_->topLevelItemCount() == 1) tree_->expandAll();
  search_->clear();
  search_->setEnabled(!tables_.empty());
  query_->setEnabled(false);
  preview();
  status_->setText(tr("Connect, and the server's tables appear here."));
}

void ConnectDialog::narrow_tables() {
  for (int i = 0; i < tree_->topLevelItemCount(); ++i) {
    QTreeWidgetItem* schema = tree_->topLevelItem(i);
    bool has_match = false;
    for (int j = 0; j < schema->childCount(); ++j) {
      QTreeWidgetItem* table = schema->child(j);
      table->setHidden(!(schema->text(0) + '.' + table->text(0)).contains(search_->text(), Qt::CaseInsensitive));
      has_match = has_match || !table->isHidden();
    }
    schema->setHidden(!has_match);
    if (!search_->text().isEmpty()) schema->setExpanded(true);
  }
}

const server::ServerTable* ConnectDialog::current_table() const {
  const QTreeWidgetItem* item = tree_->currentItem();
  return item && item->parent() ? &tables_.at(item->data(0, Qt::UserRole).toUInt()) : nullptr;
}

void ConnectDialog::preview() {
  const server::ServerTable* table = current_table();
  job_->cancel();
  notice_->hide();
  status_->clear();
  grid_->show_table({});
  next_->setEnabled(table != nullptr);
  (table ? next_ : connect_)->setDefault(true);
  if (!table) return;
  job_->start([locator = address_.text(), name = table->short_name()](
                  const Progress& progress) { return preview_file(locator, {{"table", name}}, progress); },
              [this](const Preview& found) {
                const QString rows = qt(counted(found.source.table.rows(), "row"));
                status_->setText(found.is_whole ? rows : tr("The first %1").arg(rows));
                grid_->show_table(found.source.table);
              });
}

void ConnectDialog::choose(const Values& options) {
  accept();
  Q_EMIT chosen(address_.text(), options);
}

void ConnectDialog::offer_only_tables(const QString& confirm_label) {
  query_->hide();
  next_->setText(confirm_label);
}

void ConnectDialog::done(int result) {
  job_->cancel();
  QDialog::done(result);
}

}  // namespace assay::ui
