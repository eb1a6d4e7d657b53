#pragma once

#include <QSplitter>

#include "ui/window/runner.h"

class QLabel;
class QPushButton;

namespace assay::ui {

class FindingsView;
class ProgressCard;
class RefusalNotice;
class SettingsPanel;

/// One analysis: its findings beside its settings.
class AnalysisPage : public QSplitter {
  Q_OBJECT

 public:
  AnalysisPage(Document& document, Runner& runner, QWidget* parent = nullptr);

  /// Zero, or an id that has gone, shows nothing.
  void show_analysis(ItemId id);
  void run();
  void focus_run();
  void show_settings(bool shown);
  int open_tab() const { return open_tabs_.contains(id_) ? open_tabs_.at(id_) : 0; }

  /// For when the analysis is next shown.
  void remember_tab(ItemId id, int tab) { open_tabs_[id] = tab; }
  bool is_busy() const { return describing_.is_running(); }

 Q_SIGNALS:
  void export_requested(assay::ItemId id, const assay::Action& action);
  void step_requested(assay::ItemId table, const assay::Action& action);
  void tab_opened();

  /// `part` is a figure's id, or a listing's title.
  void pin_requested(assay::ItemId id, const std::string& part);
  void score_requested(assay::ItemId id);

 private:
  /// What findings are made from.
  struct Subject {
    ResultPointer result;
    Values view;
    FigureLooks looks;
    std::string currency;

    bool operator==(const Subject&) const = default;
  };

  QWidget* make_invitation();
  void connect_findings();
  void show_state();
  void describe();
  void act(const Action& action);

  Document& document_;
  Runner& runner_;
  ItemId id_ = 0;
  std::map<ItemId, int> open_tabs_;
  Subject described_;
  Job describing_;
  ProgressCard* progress_;
  RefusalNotice* refusal_;
  RefusalNotice* stale_;
  QLabel* question_;
  QWidget* invitation_;
  FindingsView* findings_;
  SettingsPanel* panel_;
};

}  // namespace assay::ui
