#pragma once

#include <QWidget>
#include <vector>

#include "core/prepare/step_kind.h"

class QLabel;
class QMenu;

namespace assay::ui {

class Job;
class RefusalNotice;

/// Chooses what a join or an append brings in: the project's other tables, more from their databases, or files.
class TableChooser : public QWidget {
  Q_OBJECT

 public:
  /// Files to append are read as `own` was.
  TableChooser(OtherTables wanted, Source own, std::vector<OtherTable> chosen,
               const std::vector<OtherTable>& in_project, QWidget* parent = nullptr);

  const std::vector<OtherTable>& chosen() const { return chosen_; }
  void read_files(const QStringList& paths);

 Q_SIGNALS:
  void changed();

 private:
  QMenu* make_menu(const std::vector<OtherTable>& in_project);
  void ask_for_files();
  void read(const std::vector<std::filesystem::path>& paths, const Values& options);
  void add(std::vector<OtherTable> tables);
  void show_chosen();

  OtherTables wanted_;
  Source own_;
  std::vector<OtherTable> chosen_;
  std::vector<std::filesystem::path> pending_;
  Values pending_options_;
  QLabel* names_;
  RefusalNotice* notice_;
  Job* reading_;
};

}  // namespace assay::ui
