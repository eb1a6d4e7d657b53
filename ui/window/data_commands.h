#pragma once

#include <QObject>
#include <QTemporaryDir>

#include "core/project/replacement.h"
#include "ui/common/messages.h"
#include "ui/window/document.h"

namespace assay::ui {

class Activities;
class Job;
class Runner;

/// Gets the table's rows, on another thread.
using StepMaker = std::function<Step(const Table&)>;

/// Tables in and out: importing, deriving, scoring, replacing and exporting.
class DataCommands : public QObject {
  Q_OBJECT

 public:
  DataCommands(Document& document, Runner& runner, Activities& activities, QWidget* window);

  static QStringList data_filters();

  void import(const std::filesystem::path& path, const Values& options = {});
  void paste();

  /// Without the import dialog, for a further table of a database that is open.
  void import_table(const std::filesystem::path& path, const Values& options);

  void add_step(ItemId table, const QString& label, const StepMaker& make);

  /// `data` starts from the parent's table.
  void add_derived(ItemId parent, Dataset data, const QString& label);
  void replace_and_rerun(ItemId table);
  void export_table(ItemId table);
  void export_result(ItemId analysis, const Action& action);
  void score(ItemId analysis);

  /// The user has gone to another item, so a table that is being made must not take over the window.
  void note_move() { ++moves_; }

 Q_SIGNALS:
  void added(assay::ItemId table);

 private:
  void read_replacement(ItemId table, const std::filesystem::path& path, const Values& options);
  void match_columns(const Replacements& replacements);
  void replay(const Replacements& replacements, const Renaming& old_names, const Values& answers);
  ItemId add_table(const QString& label, const std::string& name, Dataset data, Recipe recipe = {});
  void add_computed(const Recipe& recipe, const Values& answers);
  void read_and_score(const std::filesystem::path& path, const Values& options, const Recipe& recipe);
  void save_table(const QString& name, const std::function<Table(const Progress&)>& make);

  /// A job whose outcome would be an edit, and so must not outlast the project.
  Job& editing_job(const QString& label, const Retry& retry = {});

  Document& document_;
  Runner& runner_;
  Activities& activities_;
  QWidget* window_;
  std::vector<QTemporaryDir> pastes_;
  int moves_ = 0;
};

}  // namespace assay::ui
