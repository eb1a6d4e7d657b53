#pragma once

#include <QProgressDialog>
#include <QTimer>

#include "ui/report/composition.h"

namespace assay::ui {

/// Draws a report's file a step at a time, between which the window stays alive. It deletes itself when it is done or
/// cancelled, and writes nothing.
class ReportExport : public QProgressDialog {
  Q_OBJECT

 public:
  /// Refuses a name of no format.
  ReportExport(Report report, const std::filesystem::path& path, QWidget* parent);

 Q_SIGNALS:
  void drawn(const assay::ui::Saving& saving);

 private:
  void take_step();

  Report report_;
  std::unique_ptr<Composition> composition_;
  std::size_t step_ = 0;
  QTimer turns_;
};

}  // namespace assay::ui
