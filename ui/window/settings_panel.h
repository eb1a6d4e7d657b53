#pragma once

#include <QFrame>

#include "ui/window/runner.h"

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QScrollArea;

namespace assay::ui {

class Builder;
class SettingsForm;

/// An analysis's inputs, settings and notes, and its Run button.
class SettingsPanel : public QFrame {
  Q_OBJECT

 public:
  SettingsPanel(Document& document, Runner& runner, QWidget* parent = nullptr);

  void show_analysis(const Analysis& analysis);
  void show_state(const RunState& state);

  /// Takes in what is being typed first.
  void run();

 Q_SIGNALS:
  void score_requested();
  void action_triggered(const assay::Action& action);

 private:
  Document& document_;
  Runner& runner_;
  ItemId id_ = 0;
  QScrollArea* scroll_;
  QLabel* title_;
  SettingsForm* inputs_;
  QLabel* columns_in_use_;
  SettingsForm* form_;
  Builder* builder_;  ///< in place of the form, for a chart or a pivot
  SettingsForm* currency_;
  QPlainTextEdit* comment_;
  QPushButton* score_;
  QPushButton* run_;
};

}  // namespace assay::ui
