#pragma once

#include <QLockFile>
#include <QTimer>
#include <memory>

#include "ui/common/job.h"
#include "ui/window/document.h"

namespace assay::ui {

class Activities;

/// Keeps unsaved work in a recovery file, and offers what an earlier crash left behind.
class Recovery : public QObject {
  Q_OBJECT

 public:
  Recovery(Document& document, Activities& activities, QWidget* window);

  /// Asks about the newest file that no running window owns.
  void offer();

  /// Removes the file: the work is saved, or the user has let it go.
  void discard();

 Q_SIGNALS:
  /// The file now holds the document as it is.
  void kept();

 private:
  struct Keep;

  static std::shared_ptr<Keep> claim(const QString& path);
  void schedule();
  void write();
  void recover(const std::shared_ptr<Keep>& orphan);

  Document& document_;
  Activities& activities_;
  QWidget* window_;
  QTimer pause_;
  Job writing_;
  std::shared_ptr<Keep> keep_;
};

}  // namespace assay::ui
