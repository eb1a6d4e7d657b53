#pragma once

#include <QDialog>
#include <filesystem>
#include <vector>

#include "core/analysis/report.h"

namespace assay::ui {

/// Previews a report, lets the user choose what goes into it, and exports it.
class ReportDialog : public QDialog {
  Q_OBJECT

 public:
  /// `inputs` are the files that the report must never overwrite.
  ReportDialog(Report report, std::vector<std::filesystem::path> inputs, QWidget* parent = nullptr);

  std::string title() const;
  std::string notes() const;

  /// Starts writing HTML or PDF, as the extension says. A failure is shown in the dialog.
  void export_to(const QString& path);

 Q_SIGNALS:
  void exported(const QString& path);
};

}  // namespace assay::ui
