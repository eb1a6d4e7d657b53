#include "ui/findings/action_row.h"

#include <QtWidgets>

#include "ui/common/flow_layout.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"

namespace assay::ui {

QPushButton* action_button(const Action& action, QWidget* parent) {
  auto* button = new QPushButton(button_text(qt(action.label)), parent);
  button->setToolTip(tooltip_text(qt(action.help)));
  if (action.kind == ActionKind::Export) button->setIcon(icon("export"));
  if (action.kind == ActionKind::Start) button->setIcon(icon(qt(action.target)));
  return button;
}

ActionRow::ActionRow(Weight weight, QWidget* parent) : QWidget(parent), weight_(weight) {
  setLayout(weight == Weight::Main ? static_cast<QLayout*>(new QHBoxLayout) : new FlowLayout);
  layout()->setContentsMargins(0, 0, 0, 0);
  hide();
}

void ActionRow::show_actions(const std::vector<Action>& actions) {
  const auto face = [](const Action& action) { return std::tie(action.label, action.help); };
  const bool same_buttons = std::ranges::equal(actions, actions_, {}, face, face);
  actions_ = actions;
  setVisible(!actions.empty());
  if (same_buttons) return;
  clear_layout(layout());
  for (std::size_t i = 0; i < actions.size(); ++i) {
    QPushButton* button = action_button(actions[i], this);
    if (weight_ == Weight::Main) with_role(button, "primary")->setIcon({});
    connect(button, &QPushButton::clicked, this, [this, i] {
      const Action action = actions_[i];  // acting on it may replace the list
      Q_EMIT action_triggered(action);
    });
    layout()->addWidget(button);
    button->show();
  }
}

}  // namespace assay::ui
