#pragma once

#include <QWidget>
#include <vector>

#include "core/prepare/step_kind.h"

class QLabel;

namespace assay::ui {

class Job;
class RefusalNotice;

struct NamedTable {
  std::string name;
  Table table;
};

/// Chooses what a join or an append brings in: files, or the project's other tables.
class TableChooser : public QWidget {
  Q_OBJECT

 public:
  /// Files to append are read as `own` was.
  TableChooser(OtherTables wanted, Source own, std::vector<Source> chosen, const std::vector<NamedTable>& in_project,
               QWidget* parent = nullptr);

  const std::vector<Source>& chosen() const { return chosen_; }
  void read_files(const QStringList& paths, const Values& options = {});

 Q_SIGNALS:
  void changed();

 private:
  void ask_for_files();
  void add(std::vector<Source> sources);
  void show_chosen();

  OtherTables wanted_;
  Source own_;
  std::vector<Source> chosen_;
  QStringList pending_;
  Values pending_options_;
  QLabel* names_;
  RefusalNotice* notice_;
  Job* reading_;
};

}  // namespace assay::ui
