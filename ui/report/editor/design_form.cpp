#include "ui/report/editor/design_form.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {

DesignForm::DesignForm(QWidget* parent) : QWidget(parent) {}

void DesignForm::show_design(const ReportDesign& design) {
  design_ = design;
  refresh();
}

void DesignForm::edit(const QString& label, const std::function<void(ReportDesign&)>& change, bool is_typing) {
  ReportDesign after = design_;
  change(after);
  if (after != design_) Q_EMIT edited(after, label, is_typing);
}

QWidget* DesignForm::add_field(QVBoxLayout* layout, const QString& label, QWidget* field, int stretch) {
  QLabel* title = with_role(new QLabel(label), "title");
  title->setBuddy(field);
  field->setAccessibleName(label);
  if (auto* text = qobject_cast<QPlainTextEdit*>(field)) text->setTabChangesFocus(true);
  layout->addWidget(title);
  layout->addWidget(field, stretch);
  return title;
}

void DesignForm::show_text(QLineEdit* field, const std::string& text) {
  if (field->text() == qt(text)) return;
  field->setText(qt(text));
  field->setCursorPosition(0);
}

void DesignForm::show_text(QPlainTextEdit* field, const std::string& text) {
  const QSignalBlocker quiet(field);
  if (field->toPlainText() != qt(text)) field->setPlainText(qt(text));
}

}  // namespace assay::ui
