#pragma once

#include <QWidget>
#include <vector>

#include "core/analysis/findings.h"
#include "ui/findings/row_link.h"

class QGridLayout;
class QLabel;
class QVBoxLayout;

namespace assay::ui {

class ActionRow;
class FigureGrid;
class KeyFigureRow;
class ListingView;
class SettingsForm;

/// One Section. So that a plot is in view, only the first paragraph and the main button stand above the figures.
/// Its widgets are kept from one showing to the next wherever they still apply.
class SectionView : public QWidget {
  Q_OBJECT

 public:
  explicit SectionView(QWidget* parent = nullptr);

  void show_section(const Section& section, const FigureLooks& looks, const RowSource& rows);
  void offer_pins();

 Q_SIGNALS:
  void view_changed(const std::string& key, const assay::Value& value, bool finished);
  void look_changed(const std::string& figure_id, const assay::FigureLook& look);
  void action_triggered(const assay::Action& action);

  /// By a figure's id, or a listing's title.
  void pin_requested(const std::string& id);

 private:
  void show_listings(const std::vector<Listing>& listings);

  QVBoxLayout* stack_;
  QGridLayout* top_;
  SettingsForm* controls_;
  QLabel* lead_;
  ActionRow* main_button_;
  KeyFigureRow* key_figures_;
  FigureGrid* figures_;
  QLabel* paragraphs_;
  ActionRow* other_buttons_;
  QLayout* listing_stack_;
  std::vector<std::pair<std::string, ListingView*>> listings_;
  bool offers_pins_ = false;
};

}  // namespace assay::ui
