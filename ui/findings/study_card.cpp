#include "ui/findings/study_card.h"

#include <QtWidgets>

#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/findings/action_row.h"

namespace assay::ui {

StudyCard::StudyCard(QWidget* parent) : QFrame(parent) {
  with_role(this, "card");
  setObjectName("study");
  setAccessibleName(tr("What the rows are"));
  auto* lines = new QVBoxLayout(this);
  lines->setContentsMargins(12, 10, 6, 6);
  lines->setSpacing(0);
}

void StudyCard::show_premises(const std::vector<Premise>& premises) {
  const auto read_alike = [](const Premise& one, const Premise& other) {
    return one.text == other.text &&
           std::ranges::equal(one.corrections, other.corrections, {}, &Action::label, &Action::label);
  };
  const bool same_lines = std::ranges::equal(premises, premises_, read_alike);
  premises_ = premises;
  if (same_lines) return;
  clear_layout(layout());
  layout()->addWidget(with_role(plain_label(accessibleName()), "title"));
  for (std::size_t premise = 0; premise < premises.size(); ++premise) add_line(premise);
}

void StudyCard::add_line(std::size_t premise) {
  auto* line = new QWidget(this);
  auto* across = new QHBoxLayout(line);
  across->setContentsMargins(0, 0, 0, 0);
  QLabel* label = plain_label(qt(premises_[premise].text));
  label->setContentsMargins(0, 3, 0, 3);
  across->addWidget(label, 1);
  // Many are stacked, to leave room for the sentence.
  const bool are_many = premises_[premise].corrections.size() > 2;
  auto* buttons = new QBoxLayout(are_many ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  across->addLayout(buttons);
  for (std::size_t i = 0; i < premises_[premise].corrections.size(); ++i) {
    QPushButton* button = with_role(action_button(premises_[premise].corrections[i], line), "quiet");
    connect(button, &QPushButton::clicked, this, [this, premise, i] {
      const Action action = premises_[premise].corrections[i];  // acting on it may replace the list
      Q_EMIT action_triggered(action);
    });
    buttons->addWidget(button, 0, Qt::AlignRight);
  }
  layout()->addWidget(line);
  line->show();
}

}  // namespace assay::ui
