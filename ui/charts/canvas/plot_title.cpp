#include "ui/charts/canvas/plot_title.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {

PlotTitle::PlotTitle(QWidget* parent)
    : QWidget(parent), label_(with_role(plain_label(), "title")), field_(new QLineEdit) {
  label_->setTextInteractionFlags(Qt::NoTextInteraction);
  label_->setMinimumWidth(40);
  field_->setAccessibleName(tr("Title of the plot"));
  field_->setPlaceholderText(tr("Leave empty for the original title"));
  field_->hide();
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(label_);
  layout->addWidget(field_);
  connect(field_, &QLineEdit::editingFinished, this, [this] { close_field(true); });
  connect(qApp, &QApplication::focusChanged, this, [this](QWidget* from, QWidget* to) {
    if (from == field_ && to) close_field(true);
  });
}

void PlotTitle::set_text(const QString& text) { label_->setText(text); }

void PlotTitle::allow_edits() {
  is_editable_ = true;
  label_->setToolTip(tr("Double-click to change the title"));
}

void PlotTitle::edit() {
  if (!is_editable_) return;
  editing_ = true;
  field_->setText(label_->text());
  field_->selectAll();
  label_->hide();
  field_->show();
  field_->setFocus();
}

void PlotTitle::close_field(bool keep) {
  if (!std::exchange(editing_, false)) return;
  if (field_->hasFocus()) Q_EMIT closed();
  field_->hide();
  label_->show();
  if (keep && field_->text() != label_->text()) Q_EMIT edited(field_->text().simplified());
}

void PlotTitle::mouseDoubleClickEvent(QMouseEvent* /*event*/) { edit(); }

void PlotTitle::keyPressEvent(QKeyEvent* event) {
  // The field passes on Enter and Escape, which must not go on to close a dialog.
  if (event->key() == Qt::Key_Escape) return close_field(false);
  event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

}  // namespace assay::ui
