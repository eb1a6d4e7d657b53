#include "ui/data/explore_view.h"

namespace assay::ui {

ExploreView::ExploreView(Explore explore, Places places, QWidget* parent)
    : FindingsView(parent), explore_(std::move(explore)), places_(std::move(places)), job_(new Job(this)) {
  connect(this, &FindingsView::view_changed, this, [this](const std::string& key, const Value& value) {
    views_[owner_][key] = value;
    this->explore();
  });
  connect(job_, &Job::running_changed, this,
          [this](bool running) { setCursor(running ? Qt::BusyCursor : Qt::ArrowCursor); });
  connect(job_, &Job::failed, this, [this](const Refusal& refusal) { show_findings({.summary = {refusal.what()}}); });
}

void ExploreView::show_table(const Table& table, int owner) {
  const bool is_another = std::exchange(owner_, owner) != owner;
  if (table == explored_ && !is_another) return;
  explored_ = table;
  if (is_another) show_working();  // or its buttons would act on the wrong table
  explore();
}

void ExploreView::showEvent(QShowEvent* event) {
  FindingsView::showEvent(event);
  if (!is_stale_) return;
  show_working();
  explore();
}

void ExploreView::show_working() { show_findings({.summary = {tr("Working…").toStdString()}}); }

void ExploreView::explore() {
  is_stale_ = !isVisible();
  if (is_stale_) return job_->cancel();
  const Values& view = views_[owner_];
  PlaceFinder finder;
  if (places_)
    finder = [places = places_, table = explored_, view](const std::string& id) { return places(id, table, view); };
  job_->start(
      [work = explore_, table = explored_, view](const Progress& progress) { return work(table, view, progress); },
      [this, finder](Findings found) { show_findings(std::move(found), {}, explored_, finder); });
}

}  // namespace assay::ui
