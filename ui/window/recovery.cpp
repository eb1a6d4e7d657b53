#include "ui/window/recovery.h"

#include <QtWidgets>
#include <mutex>

#include "core/project/recovery_file.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/window/activities.h"
#include "ui/window/project_commands.h"

namespace assay::ui {
namespace {

constexpr std::chrono::milliseconds pause_before_keeping(1000);

QDir recovery_folder() { return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery"; }

}  // namespace

/// The lock marks the file as a running window's. The mutex lets a stopped write end before the file is removed.
struct Recovery::LockedFile {
  explicit LockedFile(const QString& path) : lock(path + ".lock"), file(to_path(path)) {
    lock.setStaleLockTime(0);
    lock.tryLock(0);
  }

  QLockFile lock;
  std::mutex mutex;
  RecoveryFile file;
};

Recovery::Recovery(Document& document, Activities& activities, ProjectCommands& projects, QWidget* window)
    : QObject(window), document_(document), activities_(activities), projects_(projects), window_(window) {
  pause_.setSingleShot(true);
  pause_.setInterval(pause_before_keeping);
  connect(&pause_, &QTimer::timeout, this, &Recovery::write);
  connect(&document, &Document::changed, this, &Recovery::schedule);
  connect(&writing_, &Job::failed, this, [this](const Refusal& refusal) {
    Q_EMIT activities_.announced(tr("Unsaved work is not protected against a crash. %1").arg(refusal.what()));
  });
}

void Recovery::schedule() {
  if (!document_.is_modified()) return discard();
  if (!pause_.isActive() && !writing_.is_running()) pause_.start();
}

void Recovery::write() {
  if (!own_) {
    const QDir folder = recovery_folder();
    folder.mkpath(".");
    QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    own_ = std::make_shared<LockedFile>(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".assay"));
  }
  writing_.start(
      [own = own_, snapshot = document_.snapshot(), place = document_.place()](const Progress& progress) {
        const std::scoped_lock guard(own->mutex);
        progress.check();
        own->file.update(*snapshot, place, progress);
        return snapshot;
      },
      [this](const Snapshot& written) {
        if (written != document_.snapshot()) return schedule();
        Q_EMIT kept();
      });
}

void Recovery::discard() {
  pause_.stop();
  writing_.cancel();
  if (const auto own = std::exchange(own_, nullptr)) {
    const std::scoped_lock guard(own->mutex);
    own->file.remove();
  }
}

void Recovery::offer() {
  for (const QFileInfo& file : recovery_folder().entryInfoList({"*.assay"}, QDir::Files, QDir::Time)) {
    const auto orphan = std::make_shared<LockedFile>(file.filePath());
    if (!orphan->lock.isLocked()) continue;
    const QString when = QLocale().toString(file.lastModified(), QLocale::ShortFormat);
    return ask(window_, tr("Assay stopped with unsaved work, last kept on %1. Do you want it back?").arg(when),
               {{tr("Recover"), QMessageBox::AcceptRole, [this, orphan] { recover(orphan); }},
                {tr("Discard"), QMessageBox::DestructiveRole,
                 [this, orphan] {
                   orphan->file.remove();
                   offer();
                 }},
                {tr("Ask next time"), QMessageBox::RejectRole}});
  }
}

void Recovery::recover(const std::shared_ptr<LockedFile>& orphan) {
  projects_.load(
      tr("Recovering"), [orphan](const Progress& progress) { return orphan->file.recover(progress); },
      [this, orphan] {
        own_ = orphan;
        document_.mark_unsaved();
      });
}

}  // namespace assay::ui
