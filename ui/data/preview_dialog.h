#pragma once

#include <QDialog>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace assay::ui {

class Job;
class RefusalNotice;
class SettingsForm;
class TableView;

/// The frame that importing and editing a step share: choices at the left, and the table that they give at the right.
class PreviewDialog : public QDialog {
  Q_OBJECT

 public:
  void done(int result) override;

 protected:
  PreviewDialog(const QString& confirm_label, int panel_width, QWidget* parent);

  struct Parts {
    SettingsForm* form;
    QVBoxLayout* page;  ///< holds the notice, the status line and the grid
    RefusalNotice* notice;
    QHBoxLayout* status_line;
    QLabel* status;
    TableView* grid;
    QPushButton* confirm;
    Job* job;
  };

  const Parts& parts() const { return parts_; }
  void add_above_form(QWidget* widget);
  void add_below_form(QWidget* widget);

  /// Called when the user stops the job, which leaves the dialog open.
  virtual void show_stopped() = 0;

 private:
  QVBoxLayout* panel_;
  Parts parts_;
};

}  // namespace assay::ui
