#include "ui/findings/figure_grid.h"

#include <QtWidgets>

#include "ui/charts/figure_card.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/findings/action_row.h"

namespace assay::ui {
namespace {

/// Divisible by every number of cards that a row can have.
constexpr int grid_columns = 12;

}  // namespace

FigureGrid::FigureGrid(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this)) {
  grid_->setContentsMargins(0, 0, 0, 0);
  grid_->setSpacing(8);
  for (int column = 0; column < grid_columns; ++column) grid_->setColumnStretch(column, 1);
}

FigureGrid::Card FigureGrid::make_card(const std::string& id) {
  auto* card = new FigureCard(this);
  const Card made{card, new RowLink(*card), new ActionRow};
  card->setObjectName(qt(id));
  card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
  card->layout()->addWidget(made.buttons);
  if (offers_pins_) card->belong_to_project();
  connect(card, &FigureCard::view_changed, this, &FigureGrid::view_changed);
  connect(card, &FigureCard::look_changed, this, [this, id](const FigureLook& look) { Q_EMIT look_changed(id, look); });
  connect(card, &FigureCard::pin_requested, this, [this, id] { Q_EMIT pin_requested(id); });
  connect(made.buttons, &ActionRow::action_triggered, this, &FigureGrid::action_triggered);
  return made;
}

void FigureGrid::show_figures(const std::vector<Figure>& figures, const FigureLooks& looks, const RowSource& rows) {
  std::map<std::string, Card> unused = std::exchange(cards_, {});
  std::vector<std::pair<FigureCard*, FigureWidth>> order;
  for (const Figure& figure : figures) {
    cards_.insert(unused.extract(figure.id));
    Card& own = cards_[figure.id];
    if (!own.card) own = make_card(figure.id);
    const auto look = looks.find(figure.id);
    own.card->show_figure(figure, look == looks.end() ? FigureLook() : look->second);
    own.link->set_source(rows);
    own.buttons->show_actions(figure.actions);
    order.emplace_back(own.card, figure.width);
  }
  for (const auto& [id, old] : unused) retire(old.card);
  if (std::exchange(order_, order) != order) arrange();
  setVisible(!figures.empty());
}

int FigureGrid::most_across(FigureWidth figure_width) const {
  if (figure_width == FigureWidth::Quarter) return std::clamp(width() / 240, 1, 4);
  return figure_width == FigureWidth::Half && width() >= 700 ? 2 : 1;
}

void FigureGrid::arrange() {
  arranged_for_ = {most_across(FigureWidth::Quarter), most_across(FigureWidth::Half)};
  while (const QLayoutItem* item = grid_->takeAt(0)) delete item;
  int row = 0;
  for (auto first = order_.begin(); first != order_.end(); ++row) {
    const FigureWidth figure_width = first->second;
    const auto alike = std::find_if(first, order_.end(), [&](const auto& next) { return next.second != figure_width; });
    const int count = std::min(most_across(figure_width), static_cast<int>(alike - first));
    // Small multiples keep one size, where a half that is left alone takes its whole row.
    const int span = grid_columns / (figure_width == FigureWidth::Quarter ? most_across(figure_width) : count);
    for (int i = 0; i < count; ++i, ++first) grid_->addWidget(first->first, row, i * span, 1, span);
  }
  for (const auto& placed : order_) placed.first->show();
}

void FigureGrid::resizeEvent(QResizeEvent* event) {
  QWidget::resizeEvent(event);
  if (arranged_for_ != std::pair(most_across(FigureWidth::Quarter), most_across(FigureWidth::Half))) arrange();
}

}  // namespace assay::ui
