#pragma once

#include <QWidget>
#include <vector>

#include "core/analysis/findings.h"

class QPushButton;

namespace assay::ui {

/// A button with the action's label, help and icon. It is not connected to anything.
QPushButton* action_button(const Action& action, QWidget* parent);

/// A button for each action, in lines that wrap. Hidden while there are none.
class ActionRow : public QWidget {
  Q_OBJECT

 public:
  enum class Weight { Plain, Main };

  explicit ActionRow(Weight weight = Weight::Plain, QWidget* parent = nullptr);

  /// Keeps its buttons, and so the focus, while they read the same.
  void show_actions(const std::vector<Action>& actions);

 Q_SIGNALS:
  void action_triggered(const assay::Action& action);

 private:
  Weight weight_;
  std::vector<Action> actions_;
};

}  // namespace assay::ui
