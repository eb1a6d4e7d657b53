#include "ui/forms/refusal_notice.h"

#include <QtWidgets>

#include "ui/common/flow_layout.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

RefusalNotice::RefusalNotice(QWidget* parent) : QFrame(parent), message_(plain_label()), remedies_(new FlowLayout) {
  with_role(this, "notice");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 10, 12, 10);
  layout->addWidget(message_);
  layout->addLayout(remedies_);
  hide();
}

void RefusalNotice::show_refusal(const Refusal& refusal) {
  message_->setText(refusal.what());
  setAccessibleName(refusal.what());
  clear_layout(remedies_);
  for (const Remedy& remedy : refusal.remedies()) {
    auto* button = new QPushButton(button_text(qt(remedy.label)), this);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, changes = remedy.changes] { Q_EMIT remedy_chosen(changes); });
    remedies_->addWidget(button);
  }
  show();
}

QString RefusalNotice::message() const { return message_->text(); }

}  // namespace assay::ui
