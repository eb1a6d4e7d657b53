#pragma once

#include <QDialog>
#include <QTimer>
#include <memory>

#include "core/analysis/report.h"

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace assay::ui {

class ContentsTree;
class Job;
class PagePreview;

/// Previews a report, lets the user choose what goes into it, and exports it.
class ReportDialog : public QDialog {
  Q_OBJECT

 public:
  explicit ReportDialog(Report report, QWidget* parent = nullptr);
  ~ReportDialog() override;

  std::string title() const;
  std::string notes() const;

  /// Starts writing HTML or PDF, as the extension says. A failure is shown in the dialog.
  void export_to(const QString& path);

  /// Cancels an export that is under way, and otherwise closes. Does nothing while the finished file is written.
  void reject() override;

 Q_SIGNALS:
  void exported(const QString& path);

 private:
  struct Export;

  QWidget* make_choices();
  QLayout* make_buttons();
  std::shared_ptr<const Report> chosen_report() const;
  void continue_export();
  void write_file(const QString& path, const QByteArray& content);
  void end_export(const QString& message, const char* role);

  Report report_;
  QLineEdit* title_;
  QPlainTextEdit* notes_;
  ContentsTree* contents_;
  PagePreview* preview_;
  QLabel* status_;
  QProgressBar* progress_;
  QPushButton* close_;
  Job* writing_;
  std::vector<QWidget*> idle_only_;
  QTimer preview_delay_;
  QTimer export_turns_;
  std::unique_ptr<Export> export_;
};

}  // namespace assay::ui
