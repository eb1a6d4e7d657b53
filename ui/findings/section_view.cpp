#include "ui/findings/section_view.h"

#include <QtWidgets>

#include "ui/charts/figure_card.h"
#include "ui/common/listing_view.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/findings/action_row.h"
#include "ui/findings/key_figure_row.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

constexpr int narrowest_for_two_figures = 700;

}  // namespace

SectionView::SectionView(QWidget* parent)
    : QWidget(parent),
      controls_(new SettingsForm(SettingsForm::Flow::Across)),
      paragraphs_(plain_label()),
      key_figures_(new KeyFigureRow),
      buttons_(new ActionRow),
      grid_(new QGridLayout),
      listing_stack_(new QVBoxLayout) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(8);
  layout->addWidget(controls_);
  layout->addWidget(paragraphs_);
  layout->addWidget(key_figures_);
  layout->addWidget(buttons_);
  layout->addLayout(grid_);
  layout->addLayout(listing_stack_);
  grid_->setColumnStretch(0, 1);
  grid_->setColumnStretch(1, 1);
  connect(buttons_, &ActionRow::action_triggered, this, &SectionView::action_triggered);
  connect(controls_, &SettingsForm::changed, this,
          [this](const std::string& key, const Value& value) { Q_EMIT view_changed(key, value, true); });
}

void SectionView::show_section(const Section& section, const FigureLooks& looks, const Table& table) {
  controls_->show_settings(section.controls, {}, table);
  controls_->setVisible(!section.controls.empty());
  paragraphs_->setText(qt(joined(section.paragraphs, "\n")));
  paragraphs_->setVisible(!section.paragraphs.empty());
  key_figures_->show_figures(section.key_figures);
  buttons_->show_actions(section.actions);
  show_figures(section.figures, looks);
  show_listings(section.listings);
}

void SectionView::show_figures(const std::vector<Figure>& figures, const FigureLooks& looks) {
  std::map<std::string, FigureCard*> unused = std::exchange(cards_, {});
  std::vector<Place> places;
  for (const Figure& figure : figures) {
    cards_.insert(unused.extract(figure.id));
    FigureCard*& card = cards_[figure.id];
    if (!card) {
      card = new FigureCard(this);
      card->setObjectName(qt(figure.id));
      card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
      connect(card, &FigureCard::view_changed, this, &SectionView::view_changed);
      connect(card, &FigureCard::look_changed, this,
              [this, id = figure.id](const FigureLook& look) { Q_EMIT look_changed(id, look); });
    }
    const auto look = looks.find(figure.id);
    card->show_figure(figure, look == looks.end() ? FigureLook() : look->second);
    places.push_back({card, figure.width == FigureWidth::Full});
  }
  for (const auto& [id, card] : unused) retire(card);
  if (std::exchange(places_, places) != places) arrange_figures();
}

void SectionView::arrange_figures() {
  while (const QLayoutItem* item = grid_->takeAt(0)) delete item;
  int row = 0;
  for (std::size_t i = 0; i < places_.size(); ++i, ++row) {
    if (two_across_ && i + 1 < places_.size() && !places_[i].wide && !places_[i + 1].wide) {
      grid_->addWidget(places_[i].card, row, 0);
      grid_->addWidget(places_[++i].card, row, 1);
    } else {
      grid_->addWidget(places_[i].card, row, 0, 1, 2);
    }
  }
  for (const Place& place : places_) place.card->show();
}

void SectionView::resizeEvent(QResizeEvent* event) {
  QWidget::resizeEvent(event);
  const bool fits_two = width() >= narrowest_for_two_figures;
  if (std::exchange(two_across_, fits_two) != fits_two) arrange_figures();
}

void SectionView::show_listings(const std::vector<Listing>& listings) {
  // A view is kept while its first heading is, so that its order and scrolling outlast a click or a drag.
  const auto subject = [](const Listing& listing) { return listing.headings.empty() ? "" : listing.headings[0].title; };
  std::size_t kept = 0;
  while (kept < std::min(listings.size(), listings_.size()) && listings_[kept].first == subject(listings[kept])) ++kept;
  for (; listings_.size() > kept; listings_.pop_back()) retire(listings_.back().second);

  for (std::size_t i = 0; i < listings.size(); ++i) {
    if (i == listings_.size()) {
      auto* view = new ListingView(this);
      connect(view, &ListingView::view_changed, this,
              [this](const std::string& key, const Value& value) { Q_EMIT view_changed(key, value, true); });
      listing_stack_->addWidget(view);
      listings_.emplace_back(subject(listings[i]), view);
    }
    listings_[i].second->show_listing(listings[i]);
    listings_[i].second->show();
  }
}

}  // namespace assay::ui
