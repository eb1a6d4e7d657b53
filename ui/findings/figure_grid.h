#pragma once

#include <QWidget>
#include <map>

#include "ui/findings/row_link.h"

class QGridLayout;

namespace assay::ui {

class ActionRow;

/// Figures on cards, as many to a row as their widths allow. A card is kept for as long as its figure's id is.
class FigureGrid : public QWidget {
  Q_OBJECT

 public:
  explicit FigureGrid(QWidget* parent = nullptr);

  void show_figures(const std::vector<Figure>& figures, const FigureLooks& looks, const RowSource& rows);
  void offer_pins() { offers_pins_ = true; }

 Q_SIGNALS:
  void view_changed(const std::string& key, const assay::Value& value, bool finished);
  void look_changed(const std::string& figure_id, const assay::FigureLook& look);
  void action_triggered(const assay::Action& action);
  void pin_requested(const std::string& figure_id);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Card {
    FigureCard* card = nullptr;
    RowLink* link = nullptr;
    ActionRow* buttons = nullptr;
  };

  Card make_card(const std::string& id);
  int most_across(FigureWidth figure_width) const;
  void arrange();

  QGridLayout* grid_;
  std::map<std::string, Card> cards_;
  std::vector<std::pair<FigureCard*, FigureWidth>> order_;
  std::pair<int, int> arranged_for_;  ///< how many quarters, and how many halves, fitted a row
  bool offers_pins_ = false;
};

}  // namespace assay::ui
