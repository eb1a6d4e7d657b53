#pragma once

#include <filesystem>
#include <optional>

#include "core/import/preview.h"
#include "ui/data/import_form.h"
#include "ui/data/preview_dialog.h"

class QPlainTextEdit;
class QScrollArea;
class QTimer;

namespace assay::ui {

/// Shows how a file will be read, lets each guess be changed, and reads it. Accepted once the whole file is in.
class ImportDialog : public PreviewDialog {
  Q_OBJECT

 public:
  explicit ImportDialog(std::filesystem::path path, Values options = {}, QWidget* parent = nullptr);

  /// Valid once the dialog is accepted.
  const Source& source() const { return source_; }

 private:
  void add_query_editor();
  void add_type_chooser();
  void ask_for_zone(const std::string& column);
  void add_notes();
  void take_edit(const std::string& key, const Value& value);
  void take_query();

  void look_inside();
  void preview();
  void carry_on();
  void show_form();
  void show_preview(Preview preview);
  void show_notes(const Names& notes);
  void read_whole();
  void show_notice(const Refusal& refusal);
  void show_problem(const Refusal& refusal);
  void show_stopped() override;

  std::filesystem::path path_;
  Values options_;
  std::optional<SourceOutline> outline_;
  Names found_tables_;  ///< those that the preview found among the cells
  Source source_;       ///< the preview's, until the whole file is read
  bool importing_ = false;
  QPlainTextEdit* query_;
  QTimer* typing_;
  QScrollArea* notes_;
};

}  // namespace assay::ui
