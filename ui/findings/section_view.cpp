#include "ui/findings/section_view.h"

#include <QtWidgets>

#include "ui/common/listing_view.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/findings/action_row.h"
#include "ui/findings/figure_grid.h"
#include "ui/findings/key_figure_row.h"
#include "ui/forms/settings_form.h"

namespace assay::ui {
namespace {

/// The first item, if any, and the rest.
template <class Item>
std::pair<std::vector<Item>, std::vector<Item>> first_and_rest(const std::vector<Item>& items) {
  const auto second = items.begin() + (items.empty() ? 0 : 1);
  return {{items.begin(), second}, {second, items.end()}};
}

void show_paragraphs(QLabel& label, const Names& paragraphs) {
  label.setText(qt(joined(paragraphs, "\n")));
  label.setVisible(!paragraphs.empty());
}

}  // namespace

SectionView::SectionView(QWidget* parent)
    : QWidget(parent),
      stack_(new QVBoxLayout(this)),
      top_(new QGridLayout),
      controls_(new SettingsForm(SettingsForm::Flow::Across, this)),
      lead_(plain_label()),
      main_button_(new ActionRow(ActionRow::Weight::Main, this)),
      key_figures_(new KeyFigureRow),
      figures_(new FigureGrid),
      paragraphs_(plain_label()),
      other_buttons_(new ActionRow),
      listing_stack_(new QVBoxLayout) {
  top_->setContentsMargins(0, 0, 0, 0);
  top_->setHorizontalSpacing(12);
  top_->setVerticalSpacing(8);
  top_->setColumnStretch(0, 1);
  top_->addWidget(lead_, 1, 0);
  stack_->setContentsMargins(0, 0, 0, 0);
  stack_->setSpacing(8);
  stack_->addLayout(top_);
  add_widgets(stack_, {key_figures_, figures_, paragraphs_, other_buttons_});
  stack_->addLayout(listing_stack_);
  stack_->addStretch();

  for (ActionRow* row : {main_button_, other_buttons_}) {
    connect(row, &ActionRow::action_triggered, this, &SectionView::action_triggered);
  }
  connect(figures_, &FigureGrid::action_triggered, this, &SectionView::action_triggered);
  connect(figures_, &FigureGrid::view_changed, this, &SectionView::view_changed);
  connect(figures_, &FigureGrid::look_changed, this, &SectionView::look_changed);
  connect(figures_, &FigureGrid::pin_requested, this, &SectionView::pin_requested);
  connect(controls_, &SettingsForm::changed, this,
          [this](const std::string& key, const Value& value) { Q_EMIT view_changed(key, value, true); });
}

void SectionView::offer_pins() {
  offers_pins_ = true;
  figures_->offer_pins();
}

void SectionView::show_section(const Section& section, const FigureLooks& looks, const RowSource& rows) {
  controls_->show_settings(section.controls, {}, rows.table);
  controls_->setVisible(!section.controls.empty());
  const auto [lead, later] = first_and_rest(section.paragraphs);
  show_paragraphs(*lead_, lead);
  show_paragraphs(*paragraphs_, later);
  const auto [main_action, other_actions] = first_and_rest(section.actions);
  main_button_->show_actions(main_action);
  // The button shares the paragraph's line, or else that of the controls.
  for (QWidget* part : std::initializer_list<QWidget*>{controls_, main_button_}) top_->removeWidget(part);
  top_->addWidget(controls_, 0, 0, 1, lead.empty() ? 1 : 2);
  top_->addWidget(main_button_, lead.empty() ? 0 : 1, 1, Qt::AlignBottom);
  // A paragraph that answers the controls may gain a line or a button, which must not move a plot under the pointer.
  const bool answers_controls = !section.controls.empty() && !lead.empty();
  top_->setRowMinimumHeight(1, answers_controls ? 2 * lead_->fontMetrics().lineSpacing() + 2 : 0);
  other_buttons_->show_actions(other_actions);
  key_figures_->show_figures(section.key_figures);
  figures_->show_figures(section.figures, looks, rows);
  const bool fills_page = !section.figures.empty() && !contains(section.figures, FigureWidth::Quarter, &Figure::width);
  stack_->setStretchFactor(figures_, fills_page ? 1 : 0);
  stack_->setStretch(stack_->count() - 1, fills_page ? 0 : 1);
  show_listings(section.listings);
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
      connect(view, &ListingView::pin_requested, this, &SectionView::pin_requested);
      if (offers_pins_) view->offer_pin();
      listing_stack_->addWidget(view);
      listings_.emplace_back(subject(listings[i]), view);
    }
    listings_[i].second->show_listing(listings[i]);
    listings_[i].second->show();
  }
}

}  // namespace assay::ui
