#pragma once

#include <QScrollArea>

#include "core/analysis/findings.h"
#include "ui/findings/row_link.h"

class QLabel;
class QTabBar;

namespace assay::ui {

class ActionRow;
class KeyFigureRow;
class SectionView;
class StudyCard;

/// Any Findings as a scrolling page under tabs that stay put. The first tab has the whole answer, and the others one
/// line of it. With one section and no notes, no tabs.
class FindingsView : public QScrollArea {
  Q_OBJECT

 public:
  explicit FindingsView(QWidget* parent = nullptr);

  /// Updates in place, so that a drag, the focus and the open tab survive. `table` feeds controls that name columns.
  void show_findings(Findings findings, const FigureLooks& looks = {}, const Table& table = {},
                     PlaceFinder places = {});
  const Findings& findings() const { return findings_; }

  /// Gives figures and listings a button for pin_requested(). Call it before showing any.
  void offer_pins();

  /// Moves the study from under the first tab's plots to under the headline, with this title.
  void lead_with_study(const QString& title);

  int open_tab() const;
  void set_open_tab(int tab);

 Q_SIGNALS:
  /// `finished` is false in the course of a drag.
  void view_changed(const std::string& key, const assay::Value& value, bool finished);
  void look_changed(const std::string& figure_id, const assay::FigureLook& look);
  void action_triggered(const assay::Action& action);
  void tab_opened(int tab);

  /// By a figure's id, or a listing's title.
  void pin_requested(const std::string& id);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void place_tabs();
  void show_answer();
  void show_tabs();
  void show_open_tab();
  void add_notes(const QString& title, const Names& sentences);

  Findings findings_;
  FigureLooks looks_;
  RowSource rows_;
  QLabel* headline_;
  QLabel* one_line_headline_;
  QLabel* summary_;
  ActionRow* actions_;
  StudyCard* study_;
  KeyFigureRow* key_figures_;
  QTabBar* tabs_;
  SectionView* section_;
  QWidget* notes_;
};

}  // namespace assay::ui
