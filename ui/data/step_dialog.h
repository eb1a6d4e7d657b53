#pragma once

#include <optional>

#include "ui/data/preview_dialog.h"
#include "ui/data/table_chooser.h"

class QListWidget;
class QTimer;

namespace assay::ui {

/// Adds or edits one step, with a preview of what it does to the whole table.
class StepDialog : public PreviewDialog {
  Q_OBJECT

 public:
  /// `step` takes the place of the dataset's step `replacing`, or else is a new one.
  StepDialog(Dataset dataset, Step step, std::optional<std::size_t> replacing,
             const std::vector<OtherTable>& in_project, QWidget* parent = nullptr);

  /// With the step and all later ones applied. Valid once the dialog is accepted.
  const Dataset& dataset() const { return dataset_; }

 private:
  void add_table_chooser(const std::vector<OtherTable>& in_project);
  void add_placing();
  void add_level_list();
  void show_levels(const Table& table);
  void focus_first_gap();
  const StepKind& kind() const { return step_kind(step_.kind); }
  bool lacks_table() const { return kind().others != OtherTables::None && step_.others.empty(); }
  const Table& table_before() const { return before_ ? before_->table : dataset_.table; }
  void go_to_place(std::size_t place);
  void show_form();
  void take_edit(const std::string& key);
  Step step_as_typed() const;
  void preview();
  void prepare_before();
  void show_preview(Dataset after);
  void show_table(const Table& table);
  void confirm();
  void show_problem(const Refusal& refusal);
  void show_stopped() override;

  Dataset dataset_;
  Step step_;
  bool is_new_;
  std::size_t place_ = 0;          ///< among the dataset's steps
  std::optional<Dataset> before_;  ///< with the steps before that place, once they have been applied
  std::optional<Dataset> previewed_;
  bool confirming_ = false;
  QTimer* typing_;
  QListWidget* levels_ = nullptr;  ///< where the step orders a category
};

}  // namespace assay::ui
