#include "ui/report/report_export.h"

namespace assay::ui {

ReportExport::ReportExport(Report report, const std::filesystem::path& path, QWidget* parent)
    : QProgressDialog(tr("Drawing the report…"), tr("Cancel"), 0, 0, parent),
      report_(std::move(report)),
      composition_(Composition::of(report_, path)) {
  setMaximum(static_cast<int>(composition_->steps()) + 1);
  setMinimumDuration(500);
  connect(this, &QProgressDialog::canceled, &turns_, &QTimer::stop);
  connect(this, &QProgressDialog::canceled, this, &QObject::deleteLater);
  connect(&turns_, &QTimer::timeout, this, &ReportExport::take_step);
  turns_.start();
}

void ReportExport::take_step() {
  if (step_ < composition_->steps()) {
    setValue(static_cast<int>(step_));
    return composition_->take_step(step_++);
  }
  turns_.stop();
  Q_EMIT drawn(composition_->finish());
  deleteLater();
}

}  // namespace assay::ui
