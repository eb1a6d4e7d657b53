#include "ui/data/data_page.h"

#include <QtWidgets>

#include "core/explore/correlation_findings.h"
#include "core/explore/overview/overview.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/suggest.h"
#include "ui/common/icons.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/data/busy_bar.h"
#include "ui/data/explore_view.h"
#include "ui/data/grid_tab.h"
#include "ui/data/import_dialog.h"
#include "ui/data/step_dialog.h"
#include "ui/data/step_menu.h"
#include "ui/data/steps_tab.h"
#include "ui/forms/refusal_notice.h"

namespace assay::ui {

DataPage::DataPage(QWidget* parent)
    : QWidget(parent),
      step_menu_(new QMenu(tr("Add &step"), this)),
      stale_(new RefusalNotice),
      updating_(new RefusalNotice),
      sampled_(new RefusalNotice),
      tabs_(new QTabWidget),
      grid_(new GridTab),
      overview_(new ExploreView(explore::overview_findings, explore::overview_places)),
      correlations_(new ExploreView(explore::correlation_findings)),
      steps_(new StepsTab),
      applying_(new Job(this)) {
  fill_with_steps(step_menu_, [this](const std::string& kind) { add_step(kind); });
  stale_->setObjectName("stale-table");
  overview_->setObjectName("overview");
  overview_->lead_with_study(tr("To check"));
  correlations_->setObjectName("correlations");
  tabs_->tabBar()->setAccessibleName(tr("Views of the data"));
  tabs_->addTab(grid_, tr("Table"));
  tabs_->addTab(overview_, tr("Overview"));
  tabs_->addTab(correlations_, tr("Correlations"));
  tabs_->addTab(steps_, tr("Steps"));
  tabs_->setCornerWidget(make_corner());
  tabs_->tabBar()->setStyleSheet("::tab { padding: 10px 13px; }");  // as tall as the buttons beside it
  auto* busy = new BusyBar(applying_, tr("Applying the steps"));
  busy->setContentsMargins(12, 2, 12, 2);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(stale_);
  layout->addWidget(updating_);
  layout->addWidget(sampled_);
  layout->addWidget(tabs_, 1);
  layout->addWidget(busy);

  connect(stale_, &RefusalNotice::remedy_chosen, this, &DataPage::update_requested);
  connect(updating_, &RefusalNotice::remedy_chosen, this, &DataPage::cancel_requested);
  connect(grid_, &GridTab::step_requested, this, &DataPage::add_step);
  connect(overview_, &FindingsView::action_triggered, this, [this](const Action& action) {
    if (action.kind == ActionKind::AddStep) return open_step({action.target, action.changes}, std::nullopt);
    Q_EMIT analysis_requested(action);
  });
  connect(steps_, &StepsTab::edit_requested, this, [this](std::size_t step) { open_step(dataset_.steps[step], step); });
  connect(steps_, &StepsTab::remove_requested, this, &DataPage::remove_step);
  connect(steps_, &StepsTab::move_requested, this, &DataPage::move_step);
  connect(steps_, &StepsTab::reimport_requested, this, &DataPage::import_again);
  connect(applying_, &Job::failed, this, [this](const Refusal& refusal) {
    show_failure(this, Refusal(tr("Nothing was changed. %1").arg(refusal.what()).toStdString()));
  });
}

QWidget* DataPage::make_corner() {
  auto* add = new QPushButton(tr("Add step"));
  add->setToolTip(tooltip_text(tr("Filter rows, derive a column, summarise, append or join")));
  add->setMenu(step_menu_);
  add->setMinimumWidth(add->sizeHint().width() + 12);
  auto* save = new QPushButton(icon("export"), tr("Export…"));
  save->setObjectName("export");
  save->setToolTip(tooltip_text(tr("Save the table as the steps leave it, as CSV or a workbook")));
  connect(save, &QPushButton::clicked, this, &DataPage::export_requested);
  auto* corner = new QWidget;
  auto* layout = new QHBoxLayout(corner);
  layout->setContentsMargins(0, 2, 10, 4);
  layout->addWidget(add);
  layout->addWidget(save);
  return corner;
}

void DataPage::set_dataset(const Dataset& dataset, int id) {
  const bool drops_edit = std::exchange(id_, id) != id && applying_->is_running();
  applying_->cancel();
  if (drops_edit) inform(this, tr("You left the table before its steps had been applied, so it was not changed."));
  dataset_ = dataset;
  sampled_->hide();
  if (holds_sample(dataset)) sampled_->show_refusal(Refusal(sample_notice(dataset)));
  grid_->show_table(dataset.table, id);
  overview_->show_table(dataset.table, id);
  correlations_->show_table(dataset.table, id);
  steps_->show_dataset(dataset);
  tabs_->setTabText(tabs_->indexOf(steps_),
                    dataset.steps.empty() ? tr("Steps") : tr("Steps (%1)").arg(dataset.steps.size()));
}

void DataPage::show_grid() { tabs_->setCurrentWidget(grid_); }

void DataPage::show_out_of_date(const QString& cause) {
  updating_->hide();
  if (cause.isEmpty()) return stale_->hide();
  const QString message = tr("Out of date: %1.").arg(cause);
  if (!stale_->isHidden() && stale_->message() == message) return;
  stale_->show_refusal(Refusal(message.toStdString(), {}, {{tr("Update").toStdString()}}));
}

void DataPage::show_updating() {
  stale_->hide();
  if (!updating_->isHidden()) return;
  updating_->show_refusal(Refusal(tr("Updating this table…").toStdString(), {}, {{tr("Cancel").toStdString()}}));
}

void DataPage::add_step(const std::string& kind) {
  if (dataset_.table.columns().empty()) return;
  open_step(suggested_step(kind, dataset_.table, grid_->current_column()), std::nullopt);
}

void DataPage::open_step(Step step, std::optional<std::size_t> replacing) {
  QString title;
  try {
    title = qt(step_kind(step.kind).title).toLower();
  } catch (const Refusal& refusal) {
    return show_failure(this, refusal);  // from a later version
  }
  applying_->cancel();
  const bool derives = !replacing && step_kind(step.kind).name_result != nullptr;
  auto* dialog = new StepDialog(derives ? prepare_dataset(source_from({}, dataset_)) : dataset_, std::move(step),
                                replacing, other_tables_, this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  const QString label = (replacing ? tr("Edit step: %1") : tr("Add step: %1")).arg(title);
  connect(dialog, &QDialog::accepted, this, [this, dialog, label, derives] {
    if (derives) return Q_EMIT derived(dialog->dataset(), label);
    Q_EMIT edited(dialog->dataset(), label);
  });
  dialog->open();
}

void DataPage::remove_step(std::size_t step) {
  std::vector<Step> steps = dataset_.steps;
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(step));
  apply(dataset_.source, std::move(steps), tr("Remove step"));
}

void DataPage::move_step(std::size_t step, std::size_t to) {
  std::vector<Step> steps = dataset_.steps;
  std::swap(steps[step], steps[to]);
  apply(dataset_.source, std::move(steps), tr("Move step"));
}

void DataPage::import_again() {
  auto* dialog = new ImportDialog(dataset_.source.path, dataset_.source.options, this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this,
          [this, dialog] { apply(dialog->source(), dataset_.steps, tr("Change import choices")); });
  dialog->open();
}

void DataPage::apply(Source source, std::vector<Step> steps, const QString& undo_label) {
  applying_->start([source = std::move(source), steps = std::move(steps)](
                       const Progress& progress) { return prepare_dataset(source, steps, progress); },
                   [this, undo_label](const Dataset& dataset) { Q_EMIT edited(dataset, undo_label); });
}

}  // namespace assay::ui
