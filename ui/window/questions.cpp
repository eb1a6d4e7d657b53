#include "ui/window/questions.h"

#include <QPushButton>

namespace assay::ui {

void ask(QWidget* parent, const QString& text, const std::vector<Answer>& answers) {
  const auto icon = answers.size() > 1 ? QMessageBox::Question : QMessageBox::Information;
  auto* box = new QMessageBox(icon, "Assay", text, QMessageBox::NoButton, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  for (const Answer& answer : answers) {
    QPushButton* button = box->addButton(answer.label, answer.role);
    if (!box->defaultButton()) box->setDefaultButton(button);
    // Queued, so that the box has closed before its answer opens another or closes the window.
    if (answer.act) QObject::connect(button, &QPushButton::clicked, parent, answer.act, Qt::QueuedConnection);
  }
  box->open();
}

}  // namespace assay::ui
