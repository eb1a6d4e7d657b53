#pragma once

#include <QObject>
#include <QTemporaryDir>

#include "core/project/scoring.h"
#include "core/table/namesakes.h"
#include "ui/common/messages.h"
#include "ui/window/document.h"

namespace assay::ui {

class Activities;
class Job;
class Runner;

/// Tables in and out: importing, replacing, exporting and scoring.
class DataCommands : public QObject {
  Q_OBJECT

 public:
  DataCommands(Document& document, Runner& runner, Activities& activities, QWidget* window);

  static QStringList data_filters();

  void import(const std::filesystem::path& path);
  void paste();
  void replace_and_rerun(ItemId table);
  void export_table(ItemId table);
  void export_result(ItemId analysis, const Action& action);
  void score(ItemId analysis);

 Q_SIGNALS:
  void imported(assay::ItemId table);

 private:
  void read_replacement(ItemId table, const std::filesystem::path& path, const Values& options);
  void match_columns(ItemId table, const Source& source);
  void replay(ItemId table, const Source& source, const Renaming& old_names, const Values& answers);
  void save_csv(const QString& name, const std::function<Table(const Progress&)>& make);
  void write_scores(const Run& run, const ScoringJob& job);

  /// A job whose outcome would be an edit, and so must not outlast the project.
  Job& editing_job(const QString& label, const Retry& retry = {});

  Document& document_;
  Runner& runner_;
  Activities& activities_;
  QWidget* window_;
  std::vector<QTemporaryDir> pastes_;
};

}  // namespace assay::ui
