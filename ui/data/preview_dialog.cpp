#include "ui/data/preview_dialog.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/busy_bar.h"
#include "ui/data/table_view.h"
#include "ui/forms/refusal_notice.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {

PreviewDialog::PreviewDialog(const QString& confirm_label, int panel_width, QWidget* parent)
    : QDialog(parent),
      panel_(new QVBoxLayout(new QWidget)),
      parts_{.form = new SettingsForm,
             .page = new QVBoxLayout,
             .notice = new RefusalNotice,
             .status_line = new QHBoxLayout,
             .status = plain_label(),
             .grid = new TableView,
             .confirm = with_role(new QPushButton(confirm_label), "primary"),
             .job = new Job(this)} {
  panel_->setContentsMargins(0, 0, 12, 0);
  panel_->setSpacing(10);
  panel_->addWidget(parts_.form);
  panel_->addStretch(1);
  auto* scroll = new QScrollArea;
  scroll->setWidget(panel_->parentWidget());
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setFocusPolicy(Qt::NoFocus);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll->setFixedWidth(panel_width);

  parts_.status->setObjectName("status");
  parts_.grid->setAccessibleName(tr("Preview"));
  auto* card = with_role(new QFrame, "card");
  (new QVBoxLayout(card))->addWidget(parts_.grid);
  card->layout()->setContentsMargins(4, 4, 4, 4);
  parts_.page->setSpacing(8);
  parts_.page->addWidget(parts_.notice);
  parts_.status_line->addWidget(parts_.status, 1);
  parts_.page->addLayout(parts_.status_line);
  parts_.page->addWidget(card, 1);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  buttons->addButton(parts_.confirm, QDialogButtonBox::AcceptRole);
  auto* busy = new BusyBar(parts_.job, tr("Working"));
  auto* foot = new QHBoxLayout;
  foot->addWidget(busy);
  foot->addWidget(buttons, 1);

  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(16, 16, 16, 12);
  layout->setVerticalSpacing(12);
  layout->addWidget(scroll, 0, 0);
  layout->addLayout(parts_.page, 0, 1);
  layout->addLayout(foot, 1, 0, 1, 2);
  parts_.confirm->setObjectName("confirm");
  parts_.confirm->setDefault(true);
  resize(QSize(1040, 660).boundedTo(screen()->availableSize() * 0.9));
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(busy, &BusyBar::stopped, this, &PreviewDialog::show_stopped);
}

void PreviewDialog::add_above_form(QWidget* widget) { panel_->insertWidget(panel_->indexOf(parts_.form), widget); }

void PreviewDialog::add_below_form(QWidget* widget) { panel_->insertWidget(panel_->indexOf(parts_.form) + 1, widget); }

void PreviewDialog::done(int result) {
  // Closing takes the focus from a field, and its last edit must start nothing.
  parts_.form->disconnect(this);
  parts_.job->cancel();
  QDialog::done(result);
}

}  // namespace assay::ui
