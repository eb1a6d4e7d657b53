#include "ui/window/main_window.h"

#include <QtWidgets>

#include "core/base/currency.h"
#include "core/catalogue/catalogue.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/picked_steps.h"
#include "core/project/presentation.h"
#include "core/project/project_file.h"
#include "core/project/update.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/icons.h"
#include "ui/common/tab_order.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/data/data_page.h"
#include "ui/data/grid_tab.h"
#include "ui/findings/row_selection.h"
#include "ui/report/editor/report_page.h"
#include "ui/window/activities.h"
#include "ui/window/analysis_page.h"
#include "ui/window/appearance.h"
#include "ui/window/data_commands.h"
#include "ui/window/last_place.h"
#include "ui/window/navigator.h"
#include "ui/window/project_commands.h"
#include "ui/window/recovery.h"
#include "ui/window/report_commands.h"
#include "ui/window/selection_bar.h"
#include "ui/window/server_commands.h"
#include "ui/window/welcome_page.h"

namespace assay::ui {
namespace {

constexpr int announcement_milliseconds = 8000;

}  // namespace

MainWindow::MainWindow() {
  apply_saved_theme();  // first, or every widget would be styled twice
  activities_ = new Activities(this);
  projects_ = new ProjectCommands(document_, *activities_, this);
  data_ = new DataCommands(document_, runner_, *activities_, this);
  reports_ = new ReportCommands(document_, *activities_, this);
  servers_ = new ServerCommands(document_, *activities_, this);
  selection_ = new RowSelection(this);
  recovery_ = new Recovery(document_, *activities_, *projects_, this);
  setWindowIcon(icon("assay"));
  setAcceptDrops(true);
  setMinimumSize(900, 500);  // a laptop of 1920 by 1080 at 200%
  qApp->installEventFilter(new TabOrderKeeper(this));
  arrange_pages();
  connect_pages();
  add_menus();
  new LastPlace(document_, *navigator_, *analysis_page_);

  const QSettings settings;
  resize((screen()->availableSize() * 0.9).boundedTo({1560, 960}));
  if (screen()->availableSize().height() < 900) setWindowState(Qt::WindowMaximized);
  restoreGeometry(settings.value("geometry").toByteArray());
  splitter_->restoreState(settings.value("navigator").toByteArray());
  analysis_page_->restoreState(settings.value("settings-panel").toByteArray());
  show_current();
}

MainWindow::~MainWindow() {
  // The pages refer to members, which go before child widgets do.
  document_.disconnect();
  runner_.disconnect();
  delete takeCentralWidget();
}

void MainWindow::arrange_pages() {
  navigator_ = new Navigator(document_, runner_);
  welcome_ = new WelcomePage;
  data_page_ = new DataPage;
  analysis_page_ = new AnalysisPage(document_, runner_);
  pages_ = new QStackedWidget;
  for (QWidget* page : std::initializer_list<QWidget*>{welcome_, data_page_, analysis_page_, reports_->page()}) {
    pages_->addWidget(page);
  }

  splitter_ = new QSplitter;
  splitter_->addWidget(navigator_);
  selection_bar_ = new SelectionBar(*selection_, document_);
  auto* centre = new QWidget;
  auto* stack = new QVBoxLayout(centre);
  stack->setContentsMargins(0, 0, 0, 0);
  stack->setSpacing(0);
  stack->addWidget(pages_, 1);
  stack->addWidget(selection_bar_);
  splitter_->addWidget(centre);
  splitter_->setHandleWidth(1);
  splitter_->setChildrenCollapsible(false);
  splitter_->setStretchFactor(1, 1);
  splitter_->setSizes({205, 1160});
  setCentralWidget(splitter_);

  size_ = with_role(plain_label(), "muted");
  size_->setWordWrap(false);
  size_->setContentsMargins(8, 2, 8, 2);
  size_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(size_, 1);
  statusBar()->addPermanentWidget(activities_);
}

void MainWindow::connect_pages() {
  connect(&document_, &Document::changed, this, &MainWindow::show_current);
  connect(navigator_, &Navigator::selected, this, &MainWindow::show_current);
  connect(&runner_, &Runner::created, analysis_page_, &AnalysisPage::focus_run);
  connect(&runner_, &Runner::interrupted, this,
          [this](const Refusal& refusal, const Retry& retry) { show_failure(this, refusal, retry); });
  connect(&runner_, &Runner::state_changed, this, &MainWindow::show_table_state);
  connect(navigator_, &Navigator::table_requested, data_, &DataCommands::import_table);
  connect(activities_, &Activities::announced, this,
          [this](const QString& message) { statusBar()->showMessage(message, announcement_milliseconds); });
  connect(navigator_, &Navigator::selected, data_, &DataCommands::note_move);
  connect(data_, &DataCommands::added, navigator_, &Navigator::select);
  connect(data_, &DataCommands::added, data_page_, &DataPage::show_grid);

  connect(welcome_, &WelcomePage::open_requested, this, &MainWindow::choose_file);
  connect(welcome_, &WelcomePage::connection_requested, this, [this] { servers_->connect_to(); });
  connect(servers_, &ServerCommands::import_requested, data_, &DataCommands::import);
  connect(welcome_, &WelcomePage::file_chosen, this, [this](const QString& path) { open_file(to_path(path)); });
  connect(welcome_, &WelcomePage::samples_chosen, projects_, &ProjectCommands::open_samples);

  connect(analysis_page_, &AnalysisPage::export_requested, data_, &DataCommands::export_result);
  connect(analysis_page_, &AnalysisPage::step_requested, this, [this](ItemId table, const Action& action) {
    data_->add_step(table, qt(action.label), [action](const Table&) { return Step{action.target, action.changes}; });
  });
  connect(data_page_->findChild<GridTab*>(), &GridTab::correction_requested, this,
          [this](Row row, const std::string& column, const std::string& typed) {
            data_->add_step(table_on_show_.id, tr("Correct a cell"),
                            [=](const Table& table) { return correction_step(table, row, column, typed); });
          });
  connect(selection_bar_, &SelectionBar::step_requested, data_, &DataCommands::add_step);
  connect(selection_bar_, &SelectionBar::show_requested, this, [this](ItemId table) {
    navigator_->select(table);
    data_page_->show_grid();
  });
  connect(analysis_page_, &AnalysisPage::score_requested, data_, &DataCommands::score);
  connect(analysis_page_, &AnalysisPage::pin_requested, reports_, &ReportCommands::pin);
  connect(reports_, &ReportCommands::wanted, navigator_, &Navigator::select);
  connect(reports_->page(), &ReportPage::copy_requested, projects_, &ProjectCommands::save_copy_without_rows);

  connect(data_page_, &DataPage::export_requested, this, [this] { data_->export_table(current_table()); });
  connect(data_page_, &DataPage::edited, this, [this](const Dataset& edited, const QString& label) {
    const ItemId table = table_on_show_.id;
    if (!document_.project().find_table(table)) return;
    document_.edit(label, [&](Project& project) { project.set_data(table, edited); });
  });
  connect(data_page_, &DataPage::derived, this, [this](const Dataset& derived, const QString& label) {
    data_->add_derived(table_on_show_.id, derived, label);
  });
  connect(data_page_, &DataPage::analysis_requested, this, [this](const Action& action) {
    runner_.create(analysis_kind(action.target), table_on_show_.id, action.changes);
  });
  connect(data_page_, &DataPage::update_requested, this, [this] { runner_.run(table_on_show_.id); });
  connect(data_page_, &DataPage::cancel_requested, this, [this] { runner_.cancel(table_on_show_.id); });
}

ItemId MainWindow::current_table() const {
  const Analysis* analysis = document_.project().find_analysis(navigator_->current());
  return analysis ? analysis->table() : navigator_->current();
}

void MainWindow::show_current() {
  const Project& project = document_.project();
  const ItemId item = navigator_->current();
  const ProjectTable* table = project.find_table(current_table());
  set_currency(project.currency);
  setWindowTitle(document_.name() + "[*] – Assay");
  setWindowModified(document_.is_modified());
  protect_inputs(this, project.files());
  navigator_->setVisible(project.has(item));
  size_->setText(table ? tr("%1 · %2 · %3")
                             .arg(qt(table->name), qt(rows_in_words(table->data)),
                                  qt(counted(table->data.table.columns().size(), "column")))
                       : QString());

  selection_bar_->set_current_table(current_table());
  analysis_page_->show_analysis(item);
  reports_->show_item(item);
  if (project.find_report(item)) {
    pages_->setCurrentWidget(reports_->page());
  } else if (project.find_analysis(item)) {
    pages_->setCurrentWidget(analysis_page_);
  } else if (table) {
    show_table(*table);
  } else {
    pages_->setCurrentWidget(welcome_);
  }
  enable_commands();
}

void MainWindow::show_table(const ProjectTable& table) {
  std::vector<OtherTable> others;
  for (const ItemId id : document_.project().candidates(table.id, InputRole())) {
    others.push_back(other_table(*document_.project().find_table(id)));
  }
  data_page_->set_other_tables(std::move(others));
  const ProjectTable before = std::exchange(table_on_show_, table);
  if (before.id != table.id || before.data != table.data) data_page_->set_dataset(table.data, table.id);
  show_table_state();
  pages_->setCurrentWidget(data_page_);
}

void MainWindow::show_table_state() {
  const ItemId id = table_on_show_.id;
  if (!document_.project().find_table(id)) return;
  if (runner_.state(id).running) return data_page_->show_updating();
  const Staleness staleness = document_.project().staleness(id);
  data_page_->show_out_of_date(staleness == Staleness::Fresh ? QString() : qt(staleness_cause(staleness)));
}

void MainWindow::choose_file() {
  const QString everything = tr("Data files and projects (%1 *.assay)").arg(data_patterns);
  ask_open_path(this, tr("Open"), {everything, tr("All files (*)")}, [this](const auto& path) { open_file(path); });
}

void MainWindow::open_file(const std::filesystem::path& path) {
  if (server::names_a_server(path.native())) {
    servers_->connect_to(path.native());
  } else if (is_project_file(path)) {
    projects_->open(path);
  } else {
    data_->import(path);
  }
}

void MainWindow::offer_recovery() { recovery_->offer(); }

bool MainWindow::is_busy() const {
  return runner_.is_busy() || activities_->is_busy() || analysis_page_->is_busy() || reports_->is_busy();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (document_.is_modified() && !may_close_) {
    event->ignore();
    return projects_->when_safe_to_leave([this] {
      may_close_ = true;
      close();
    });
  }
  document_.replace({});  // stops every run, and removes the recovery file
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("navigator", splitter_->saveState());
  settings.setValue("settings-panel", analysis_page_->saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  const QList<QUrl> urls = event->mimeData()->urls();
  if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  for (const QUrl& url : event->mimeData()->urls()) {
    // As bytes, for a name need not be UTF-8.
    open_file(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
  }
}

}  // namespace assay::ui
