#include "ui/data/zone_dialog.h"

#include <QtWidgets>

#include "core/import/time_zones.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {

ZoneDialog::ZoneDialog(const std::string& column, const ZoneChoice& current, QWidget* parent)
    : QDialog(parent), zones_(new QListWidget), in_utc_(new QRadioButton(tr("In &UTC, and must be converted"))) {
  setWindowTitle(tr("Time zone of “%1”").arg(qt(column)));
  QLabel* purpose = plain_label();
  purpose->setText(tr("Hours and days in plots, filters and models will go by this zone's clock."));
  auto* search = new QLineEdit;
  search->setObjectName("zone-search");
  search->setPlaceholderText(tr("Search for a city, such as New York"));
  search->setAccessibleName(tr("Search the time zones"));
  search->setClearButtonEnabled(true);
  zones_->setAccessibleName(tr("Time zones"));

  QLabel* question = plain_label();
  question->setText(tr("Times that the file gives without a zone are:"));
  auto* in_zone = new QRadioButton(tr("&Already on this clock"));
  (current.is_written_in_utc ? in_utc_ : in_zone)->setChecked(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QPushButton* confirm = with_role(buttons->button(QDialogButtonBox::Ok), "primary");

  auto* layout = new QVBoxLayout(this);
  for (QWidget* part : std::initializer_list<QWidget*>{purpose, search, zones_, question, in_zone, in_utc_, buttons}) {
    layout->addWidget(part);
  }
  resize(400, 480);

  connect(search, &QLineEdit::textChanged, this, &ZoneDialog::show_matches);
  connect(zones_, &QListWidget::currentRowChanged, this, [=, this](int row) {
    confirm->setEnabled(row >= 0);
    for (QWidget* part : std::initializer_list<QWidget*>{question, in_zone, in_utc_}) part->setEnabled(row > 0);
  });
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  list_zones(current.zone);
}

void ZoneDialog::list_zones(const std::string& current) {
  Names names = time_zone_names();
  if (!current.empty() && !contains(names, current)) names.push_back(current);
  zones_->addItem(tr("As written in the file"));
  zones_->setCurrentRow(0);
  for (const std::string& name : names) {
    auto* item = new QListWidgetItem(qt(name).replace('_', ' '), zones_);
    item->setData(Qt::UserRole, qt(name));
    if (name == current) zones_->setCurrentItem(item);
  }
}

void ZoneDialog::show_matches(const QString& sought) {
  int first_match = -1;
  for (int row = 0; row < zones_->count(); ++row) {
    const bool matches = zones_->item(row)->text().contains(sought.trimmed(), Qt::CaseInsensitive);
    zones_->setRowHidden(row, !matches);
    if (matches && first_match < 0) first_match = row;
  }
  if (!zones_->currentItem() || zones_->currentItem()->isHidden()) zones_->setCurrentRow(first_match);
}

ZoneChoice ZoneDialog::choice() const {
  const QListWidgetItem* item = zones_->currentItem();
  const std::string zone = item ? item->data(Qt::UserRole).toString().toStdString() : "";
  return {zone, !zone.empty() && in_utc_->isChecked()};
}

}  // namespace assay::ui
