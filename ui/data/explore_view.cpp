#include "ui/data/explore_view.h"

#include "ui/charts/figure_card.h"

namespace assay::ui {

ExploreView::ExploreView(Explore explore, QWidget* parent)
    : FindingsView(parent), explore_(std::move(explore)), job_(new Job(this)) {
  connect(this, &FindingsView::view_changed, this, [this](const std::string& key, const Value& value) {
    // What was suggested stays as it is when another control changes.
    for (const Section& section : findings().sections) {
      for (const Field& control : section.controls) view_.try_emplace(control.key, control.initial);
    }
    view_[key] = value;
    this->explore();
  });
  connect(job_, &Job::running_changed, this,
          [this](bool running) { setCursor(running ? Qt::BusyCursor : Qt::ArrowCursor); });
  connect(job_, &Job::failed, this, [this](const Refusal& refusal) { show_findings({.summary = {refusal.what()}}); });
}

void ExploreView::show_table(const Table& table) {
  if (table == explored_) return;
  explored_ = table;
  explore();
}

void ExploreView::showEvent(QShowEvent* event) {
  FindingsView::showEvent(event);
  if (!is_stale_) return;
  show_findings({.summary = {tr("Working…").toStdString()}});
  explore();
}

void ExploreView::resizeEvent(QResizeEvent* event) {
  FindingsView::resizeEvent(event);
  fill_height();
}

/// Plots with nothing below them take the rest of the page.
void ExploreView::fill_height() {
  if (findings().sections.empty() || !findings().sections.front().listings.empty()) return;
  const int above = 8 * fontMetrics().height() + 10;
  for (FigureCard* card : findChildren<FigureCard*>()) card->setMinimumHeight(std::max(height() - above, 320));
}

void ExploreView::explore() {
  is_stale_ = !isVisible();
  if (is_stale_) return job_->cancel();
  job_->start([work = explore_, table = explored_,
               view = view_](const Progress& progress) { return work(table, view, progress); },
              [this](Findings found) {
                show_findings(std::move(found));
                fill_height();
              });
}

}  // namespace assay::ui
