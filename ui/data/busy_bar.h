#pragma once

#include <QWidget>

#include "ui/common/job.h"

namespace assay::ui {

/// A job's progress, with a button that stops it. Seen only while the job has been running for a moment.
class BusyBar : public QWidget {
  Q_OBJECT

 public:
  BusyBar(Job* job, const QString& activity, QWidget* parent = nullptr);

 Q_SIGNALS:
  void stopped();
};

}  // namespace assay::ui
