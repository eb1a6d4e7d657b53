#pragma once

#include <QLockFile>
#include <QTimer>
#include <memory>

#include "ui/common/job.h"
#include "ui/window/document.h"

namespace assay::ui {

class Activities;
class ProjectCommands;

/// Keeps unsaved work in a recovery file, and offers what an earlier crash left behind.
class Recovery : public QObject {
  Q_OBJECT

 public:
  Recovery(Document& document, Activities& activities, ProjectCommands& projects, QWidget* window);

  /// Asks about the newest file that no running window owns.
  void offer();

 Q_SIGNALS:
  /// The file now holds the document as it is.
  void kept();

 private:
  struct LockedFile;

  void schedule();
  void write();

  /// Removes the file: the work is saved, or the user has let it go.
  void discard();

  void recover(const std::shared_ptr<LockedFile>& orphan);

  Document& document_;
  Activities& activities_;
  ProjectCommands& projects_;
  QWidget* window_;
  QTimer pause_;
  Job writing_;
  std::shared_ptr<LockedFile> own_;
};

}  // namespace assay::ui
