#pragma once

#include <QMenu>
#include <QWidget>
#include <optional>
#include <vector>

#include "core/analysis/action.h"
#include "core/prepare/dataset.h"

class QTabWidget;

namespace assay::ui {

class ExploreView;
class GridTab;
class Job;
class RefusalNotice;
class StepsTab;

/// One dataset: its grid, overview, correlations and preparation steps. It changes nothing itself, but proposes edits.
class DataPage : public QWidget {
  Q_OBJECT

 public:
  explicit DataPage(QWidget* parent = nullptr);

  /// The `id` tells the project's tables apart, so that each keeps its own controls.
  void set_dataset(const Dataset& dataset, int id = 0);
  void show_grid();

  /// With no `cause`, the table is up to date.
  void show_out_of_date(const QString& cause);
  void show_updating();

  /// The project's other tables, which a join or an append can use.
  void set_other_tables(std::vector<OtherTable> tables) { other_tables_ = std::move(tables); }

  /// An action for each kind of step.
  QMenu* step_menu() const { return step_menu_; }

 Q_SIGNALS:
  void edited(const assay::Dataset& dataset, const QString& undo_label);

  /// A step gives a new table, whose source is this one's table.
  void derived(const assay::Dataset& dataset, const QString& undo_label);

  /// An ActionKind::Start, on this table.
  void analysis_requested(const assay::Action& action);
  void export_requested();
  void update_requested();
  void cancel_requested();

 private:
  QWidget* make_corner();
  void add_step(const std::string& kind);
  void open_step(Step step, std::optional<std::size_t> replacing);
  void remove_step(std::size_t step);
  void move_step(std::size_t step, std::size_t to);
  void import_again();
  void apply(Source source, std::vector<Step> steps, const QString& undo_label);

  Dataset dataset_;
  int id_ = 0;
  std::vector<OtherTable> other_tables_;
  QMenu* step_menu_;
  RefusalNotice* stale_;
  RefusalNotice* updating_;
  RefusalNotice* sampled_;
  QTabWidget* tabs_;
  GridTab* grid_;
  ExploreView* overview_;
  ExploreView* correlations_;
  StepsTab* steps_;
  Job* applying_;
};

}  // namespace assay::ui
