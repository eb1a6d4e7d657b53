#pragma once

#include <QWidget>
#include <map>
#include <vector>

#include "core/analysis/findings.h"
#include "core/table/table.h"

class QGridLayout;
class QLabel;

namespace assay::ui {

class ActionRow;
class FigureCard;
class KeyFigureRow;
class ListingView;
class SettingsForm;

/// One Section. Its widgets are kept from one showing to the next wherever they still apply.
class SectionView : public QWidget {
  Q_OBJECT

 public:
  explicit SectionView(QWidget* parent = nullptr);

  void show_section(const Section& section, const FigureLooks& looks, const Table& table);

 Q_SIGNALS:
  void view_changed(const std::string& key, const assay::Value& value, bool finished);
  void look_changed(const std::string& figure_id, const assay::FigureLook& look);
  void action_triggered(const assay::Action& action);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Place {
    FigureCard* card;
    bool wide;

    bool operator==(const Place&) const = default;
  };

  void show_figures(const std::vector<Figure>& figures, const FigureLooks& looks);
  void show_listings(const std::vector<Listing>& listings);
  void arrange_figures();

  SettingsForm* controls_;
  QLabel* paragraphs_;
  KeyFigureRow* key_figures_;
  ActionRow* buttons_;
  QGridLayout* grid_;
  QLayout* listing_stack_;
  std::map<std::string, FigureCard*> cards_;
  std::vector<Place> places_;
  bool two_across_ = true;
  std::vector<std::pair<std::string, ListingView*>> listings_;
};

}  // namespace assay::ui
