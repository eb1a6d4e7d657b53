#pragma once

#include <QMenu>
#include <QWidget>
#include <vector>

#include "core/prepare/dataset.h"

namespace assay::ui {

struct NamedTable {
  std::string name;
  Table table;
};

/// One dataset: its grid, plots and preparation steps. It changes nothing itself, but proposes edits.
class DataPage : public QWidget {
  Q_OBJECT

 public:
  explicit DataPage(QWidget* parent = nullptr);

  void set_dataset(const Dataset& dataset);

  /// The project's other tables, which a join or an append can use.
  void set_other_tables(std::vector<NamedTable> tables);

  /// An action for each kind of step.
  QMenu* step_menu() const;

 Q_SIGNALS:
  void edited(const assay::Dataset& dataset, const QString& undo_label);
  void export_requested();
};

}  // namespace assay::ui
