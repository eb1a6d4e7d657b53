#pragma once

#include <QWidget>

#include "ui/common/job.h"
#include "ui/common/messages.h"

namespace assay::ui {

/// The status bar's row of work on files, each with its progress and a way to cancel it.
class Activities : public QWidget {
  Q_OBJECT

 public:
  explicit Activities(QWidget* parent = nullptr);

  /// A job to start at once. It is shown until it ends, and so is its failure, whose remedies lead to `retry`.
  Job& add(const QString& label, const Retry& retry = {});

  bool is_busy() const;

 Q_SIGNALS:
  /// What has just been done, for the status bar.
  void announced(const QString& message);
};

}  // namespace assay::ui
