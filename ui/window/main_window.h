#pragma once

#include <QMainWindow>

#include "ui/window/document.h"
#include "ui/window/runner.h"

class QLabel;
class QSplitter;
class QStackedWidget;

namespace assay::ui {

class Activities;
class AnalysisPage;
class DataCommands;
class DataPage;
class Navigator;
class ProjectCommands;
class Recovery;
class ReportCommands;
class RowSelection;
class SelectionBar;
class ServerCommands;
class WelcomePage;

/// Puts the parts together and shows the page of the chosen item. The menus are in main_window_menus.cpp.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  /// A project replaces the open one, and anything else is imported into it.
  void open_file(const std::filesystem::path& path);
  void offer_recovery();

  Document& document() { return document_; }
  bool is_busy() const;

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  /// What must be there for an action to make sense.
  enum class Needs { Nothing, Item, Data, Table, Analysis, Model, Result, Source, OutOfDate };

  void arrange_pages();
  void connect_pages();
  void show_current();
  void show_table(const ProjectTable& table);
  void show_table_state();
  void choose_file();
  ItemId current_table() const;

  QAction* add_command(QMenu* menu, const QString& text, const QKeySequence& keys, Needs needs,
                       const std::function<void()>& command);
  void add_file_menu(QToolBar* tools);
  void add_edit_menu(QToolBar* tools);
  void add_data_menu();
  void add_analyse_menu(QToolBar* tools);
  void add_view_menu(QToolBar* tools);
  void add_help_menu();
  void add_menus();
  void enable_commands();
  QString manual_page() const;

  Document document_;
  Runner runner_{document_};
  Activities* activities_;
  ProjectCommands* projects_;
  DataCommands* data_;
  ReportCommands* reports_;
  ServerCommands* servers_;
  Recovery* recovery_;
  RowSelection* selection_;
  SelectionBar* selection_bar_;
  Navigator* navigator_;
  WelcomePage* welcome_;
  DataPage* data_page_;
  AnalysisPage* analysis_page_;
  QStackedWidget* pages_;
  QSplitter* splitter_;
  QLabel* size_;
  std::vector<std::pair<QAction*, Needs>> commands_;
  ProjectTable table_on_show_;
  bool may_close_ = false;
};

}  // namespace assay::ui
