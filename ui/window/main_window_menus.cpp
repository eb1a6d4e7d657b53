#include <QtWidgets>

#include "core/base/version.h"
#include "core/catalogue/catalogue.h"
#include "core/project/replacement.h"
#include "core/project/scoring.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/icons.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/data/data_page.h"
#include "ui/window/analysis_page.h"
#include "ui/window/appearance.h"
#include "ui/window/data_commands.h"
#include "ui/window/kind_button.h"
#include "ui/window/main_window.h"
#include "ui/window/manual.h"
#include "ui/window/navigator.h"
#include "ui/window/project_commands.h"
#include "ui/window/recent_files.h"
#include "ui/window/report_commands.h"
#include "ui/window/server_commands.h"

namespace assay::ui {
namespace {

/// With no `label`, the button shows its icon alone.
void add_tool(QToolBar* tools, QAction* action, const QString& icon_name, const QString& label = {}) {
  action->setIcon(icon(icon_name));
  action->setIconText(label);
  if (label.isEmpty()) action->setPriority(QAction::LowPriority);
  tools->addAction(action);
  tools->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
}

}  // namespace

QAction* MainWindow::add_command(QMenu* menu, const QString& text, const QKeySequence& keys, Needs needs,
                                 const std::function<void()>& command) {
  QAction* action = menu->addAction(text, keys, this, [this, command] {
    finish_typing(*this);  // a shortcut leaves the focus where it is
    command();
  });
  commands_.emplace_back(action, needs);
  return action;
}

void MainWindow::add_menus() {
  QToolBar* tools = addToolBar(tr("Toolbar"));
  tools->setMovable(false);
  tools->setIconSize({20, 20});
  tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  tools->toggleViewAction()->setVisible(false);
  add_file_menu(tools);
  add_edit_menu(tools);
  add_data_menu();
  add_analyse_menu(tools);
  add_view_menu(tools);
  add_help_menu();
}

void MainWindow::add_file_menu(QToolBar* tools) {
  QMenu* menu = menuBar()->addMenu(tr("&File"));
  add_command(menu, tr("&New project"), QKeySequence::New, Needs::Nothing, [this] { projects_->start_afresh(); });
  QAction* open =
      add_command(menu, tr("&Open data or project…"), QKeySequence::Open, Needs::Nothing, [this] { choose_file(); });
  add_command(menu, tr("Open a &folder of like files…"), {}, Needs::Nothing, [this] {
    ask_folder(this, tr("Open a folder as one table"), [this](const auto& path) { data_->import(path); });
  });
  add_command(menu, tr("&Connect to a server…"), {}, Needs::Nothing, [this] { servers_->connect_to(); });
  QMenu* recent = menu->addMenu(tr("Open &recent"));
  connect(menu, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString& path : recent_files()) {
      recent->addAction(button_text(path), this, [this, path] { open_file(to_path(path)); });
    }
    recent->setEnabled(!recent->isEmpty());
  });
  add_command(menu, tr("Open the sample &project"), {}, Needs::Nothing, [this] { projects_->open_samples(samples()); });
  menu->addSeparator();
  QAction* save = add_command(menu, tr("&Save"), QKeySequence::Save, Needs::Item, [this] { projects_->save(); });
  add_command(menu, tr("Save &as…"), tr("Ctrl+Shift+S"), Needs::Item, [this] { projects_->save_as(); });
  add_command(menu, tr("Save a copy &without rows…"), {}, Needs::Result,
              [this] { projects_->save_copy_without_rows(); });
  menu->addSeparator();
  QAction* report = add_command(menu, tr("R&eport"), tr("Ctrl+E"), Needs::Result, [this] { reports_->open(); });
  add_command(menu, tr("New repor&t"), {}, Needs::Result, [this] { reports_->add(); });
  menu->addSeparator();
  add_command(menu, tr("&Quit"), tr("Ctrl+Q"), Needs::Nothing, [this] { close(); });

  add_tool(tools, open, "open");
  add_tool(tools, save, "save");
  add_tool(tools, report, "report", tr("Report"));
  tools->addSeparator();
}

void MainWindow::add_edit_menu(QToolBar* tools) {
  QMenu* menu = menuBar()->addMenu(tr("&Edit"));
  QAction* undo = document_.history().createUndoAction(this, tr("&Undo"));
  QAction* redo = document_.history().createRedoAction(this, tr("&Redo"));
  undo->setShortcut(QKeySequence::Undo);
  redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
  menu->addActions({undo, redo});
  menu->addSeparator();
  add_command(menu, tr("&Paste as a new table"), QKeySequence::Paste, Needs::Nothing, [this] { data_->paste(); });
  menu->addSeparator();
  const QList<QAction*> on_item = {
      add_command(menu, tr("Re&name"), Qt::Key_F2, Needs::Item, [this] { navigator_->rename_current(); }),
      add_command(menu, tr("Dup&licate"), tr("Ctrl+D"), Needs::Item, [this] { navigator_->duplicate_current(); }),
      add_command(menu, tr("&Move up"), tr("Alt+Up"), Needs::Item, [this] { navigator_->move_current(-1); }),
      add_command(menu, tr("Move do&wn"), tr("Alt+Down"), Needs::Item, [this] { navigator_->move_current(1); }),
      add_command(menu, tr("&Delete"), QKeySequence::Delete, Needs::Item, [this] { navigator_->delete_current(); })};
  navigator_->addActions(on_item);
  // Elsewhere these keys belong to the grid, the steps and the plots.
  for (QAction* action : on_item.sliced(2)) action->setShortcutContext(Qt::WidgetShortcut);

  add_tool(tools, undo, "undo");
  add_tool(tools, redo, "redo");
  tools->addSeparator();
}

void MainWindow::add_data_menu() {
  QMenu* menu = menuBar()->addMenu(tr("&Data"));
  QAction* steps = menu->addMenu(data_page_->step_menu());
  steps->setText(tr("Add a &step"));
  commands_.emplace_back(steps, Needs::Table);
  add_command(menu, tr("&Replace data and rerun…"), {}, Needs::Source,
              [this] { data_->replace_and_rerun(source_table_of(document_.project(), navigator_->current())); });
  add_command(menu, tr("&Profile all rows…"), {}, Needs::Data, [this] { servers_->profile(current_table()); });
  add_command(menu, tr("&Export table…"), {}, Needs::Data, [this] { data_->export_table(current_table()); });
}

void MainWindow::add_analyse_menu(QToolBar* tools) {
  QMenu* menu = menuBar()->addMenu(tr("&Analyse"));
  for (int number = 1; const AnalysisKind* kind : catalogue()) {
    const QKeySequence keys = number <= 9 ? tr("Ctrl+%1").arg(number++) : QKeySequence();
    QAction* action = add_command(menu, qt(kind->title), keys,
                                  contains(kind->inputs, true, &InputRole::required) ? Needs::Data : Needs::Nothing,
                                  [this, kind] { runner_.create(*kind, current_table()); });
    action->setToolTip(qt(kind->question));
    action->setIcon(icon(qt(kind->key)));
    if (!kind->verb.empty()) tools->addWidget(new KindButton(*kind, action));
  }
  menu->setToolTipsVisible(true);
  menu->addSeparator();
  add_command(menu, tr("&Run"), {}, Needs::Analysis, [this] {
    analysis_page_->run();
  })->setShortcuts({tr("Ctrl+R"), Qt::Key_F5});
  add_command(menu, tr("&Cancel the run"), tr("Ctrl+."), Needs::Analysis,
              [this] { runner_.cancel(navigator_->current()); });
  add_command(menu, tr("&Score another table…"), {}, Needs::Model, [this] { data_->score(navigator_->current()); });
  add_command(menu, tr("Score a &large table into a file…"), {}, Needs::Model,
              [this] { servers_->score_into_file(navigator_->current()); });
  add_command(menu, tr("Export as S&QL…"), {}, Needs::Model, [this] { servers_->export_sql(navigator_->current()); });
  menu->addSeparator();
  QAction* update =
      add_command(menu, tr("&Update all"), tr("Ctrl+Shift+R"), Needs::OutOfDate, [this] { runner_.update_all(); });
  update->setToolTip(tr("Compute every table and analysis that is out of date"));
  tools->addSeparator();
  add_tool(tools, update, "update", tr("Update all"));
}

void MainWindow::add_view_menu(QToolBar* tools) {
  QMenu* menu = menuBar()->addMenu(tr("&View"));
  QAction* settings = add_command(menu, tr("&Settings panel"), Qt::Key_F9, Needs::Analysis, [] {});
  settings->setCheckable(true);
  settings->setChecked(true);
  connect(settings, &QAction::toggled, analysis_page_, &AnalysisPage::show_settings);
  add_command(menu, tr("Go to the &list of tables and analyses"), Qt::Key_F6, Needs::Item,
              [this] { navigator_->setFocus(); });
  menu->addSeparator();
  QAction* dark = menu->addAction(tr("&Dark theme"), this, choose_theme);
  dark->setCheckable(true);
  dark->setChecked(&current_theme() == &dark_theme());

  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  tools->addWidget(gap);
  add_tool(tools, settings, "panel");
}

void MainWindow::add_help_menu() {
  QMenu* menu = menuBar()->addMenu(tr("&Help"));
  add_command(menu, tr("&Help for this screen"), Qt::Key_F1, Needs::Nothing,
              [this] { open_manual(this, manual_page()); });
  add_command(menu, tr("Ten-minute &tour"), {}, Needs::Nothing, [this] { open_manual(this, "tour"); });
  add_command(menu, tr("&About Assay"), {}, Needs::Nothing, [this] {
    inform(this, tr("Assay %1\n\nFrom a table to a decision, by point and click.\n\n"
                    "Free software under the GNU General Public License, version 3 or later, with no warranty.")
                     .arg(qt(version())));
  });
}

QString MainWindow::manual_page() const {
  if (const Analysis* analysis = document_.project().find_analysis(navigator_->current())) {
    return qt(analysis_kind(analysis->kind).manual_page);
  }
  if (document_.project().find_report(navigator_->current())) return "plots-and-reports";
  return navigator_->current() == 0 ? "tour" : "preparing";
}

void MainWindow::enable_commands() {
  const Project& project = document_.project();
  const Analysis* analysis = project.find_analysis(navigator_->current());
  const std::map<Needs, bool> met = {{Needs::Nothing, true},
                                     {Needs::Item, navigator_->current() != 0},
                                     {Needs::Data, project.find_table(current_table()) != nullptr},
                                     {Needs::Table, project.find_table(navigator_->current()) != nullptr},
                                     {Needs::Analysis, analysis != nullptr},
                                     {Needs::Source, source_table_of(project, navigator_->current()) != 0},
                                     {Needs::OutOfDate, !project.out_of_date().empty()},
                                     {Needs::Model, analysis && can_score(*analysis)},
                                     {Needs::Result, std::ranges::any_of(project.analyses, [](const Analysis& each) {
                                        return each.run.has_value();
                                      })}};
  for (const auto& [action, needs] : commands_) action->setEnabled(met.at(needs));
}

}  // namespace assay::ui
