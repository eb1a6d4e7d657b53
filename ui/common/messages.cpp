#include "ui/common/messages.h"

#include <QPushButton>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

QMessageBox* message_box(QWidget* parent, const QString& text) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, "Assay", text, QMessageBox::NoButton, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  return box;
}

QPushButton* add_answer(QMessageBox& box, const Answer& answer) {
  QPushButton* button = box.addButton(button_text(answer.label), answer.role);
  // Queued, so that the box has closed before its answer opens another or closes the window.
  if (answer.act) QObject::connect(button, &QPushButton::clicked, box.parent(), answer.act, Qt::QueuedConnection);
  return button;
}

}  // namespace

void ask(QWidget* parent, const QString& text, const std::vector<Answer>& answers) {
  QMessageBox* box = message_box(parent, text);
  for (const Answer& answer : answers) {
    QPushButton* button = add_answer(*box, answer);
    if (!box->defaultButton()) box->setDefaultButton(with_role(button, "primary"));
  }
  box->open();
}

void inform(QWidget* parent, const QString& text) { message_box(parent, text)->open(); }

void show_failure(QWidget* parent, const Refusal& refusal, const Retry& retry) {
  QMessageBox* box = message_box(parent, refusal.what());
  if (retry && !refusal.remedies().empty()) {
    box->setStandardButtons(QMessageBox::Cancel);
    for (const Remedy& remedy : refusal.remedies()) {
      add_answer(*box, {.label = qt(remedy.label), .act = [retry, changes = remedy.changes] { retry(changes); }});
    }
  }
  box->open();
}

}  // namespace assay::ui
