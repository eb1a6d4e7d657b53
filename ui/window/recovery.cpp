#include "ui/window/recovery.h"

#include <QtWidgets>
#include <mutex>

#include "ui/common/text.h"
#include "ui/window/activities.h"
#include "ui/window/questions.h"

namespace assay::ui {
namespace {

constexpr std::chrono::milliseconds pause_before_keeping(1000);

QDir recovery_folder() { return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery"; }

}  // namespace

/// The lock marks the file as a running window's. The mutex lets a stopped write end before the file is removed.
struct Recovery::Keep {
  explicit Keep(const QString& path) : lock(path + ".lock"), file(to_path(path)) { lock.setStaleLockTime(0); }

  QLockFile lock;
  std::mutex mutex;
  RecoveryFile file;
};

Recovery::Recovery(Document& document, Activities& activities, QWidget* window)
    : QObject(window), document_(document), activities_(activities), window_(window) {
  pause_.setSingleShot(true);
  pause_.setInterval(pause_before_keeping);
  connect(&pause_, &QTimer::timeout, this, &Recovery::write);
  connect(&document, &Document::changed, this, &Recovery::schedule);
  connect(&writing_, &Job::failed, this, [this](const Refusal& refusal) {
    Q_EMIT activities_.announced(tr("Unsaved work is not protected against a crash. %1").arg(refusal.what()));
  });
}

std::shared_ptr<Recovery::Keep> Recovery::claim(const QString& path) {
  auto keep = std::make_shared<Keep>(path);
  return keep->lock.tryLock(0) ? keep : nullptr;
}

void Recovery::schedule() {
  if (!document_.is_modified()) return discard();
  if (!pause_.isActive() && !writing_.is_running()) pause_.start();
}

void Recovery::write() {
  if (!keep_) {
    const QDir folder = recovery_folder();
    folder.mkpath(".");
    QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    keep_ = std::make_shared<Keep>(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".assay"));
    keep_->lock.tryLock(0);
  }
  writing_.start(
      [keep = keep_, snapshot = document_.snapshot(), place = document_.place()](const Progress& progress) {
        const std::scoped_lock guard(keep->mutex);
        progress.check();
        keep->file.update(*snapshot, place, progress);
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
  if (const auto keep = std::exchange(keep_, nullptr)) {
    const std::scoped_lock guard(keep->mutex);
    keep->file.remove();
  }
}

void Recovery::offer() {
  for (const QFileInfo& file : recovery_folder().entryInfoList({"*.assay"}, QDir::Files, QDir::Time)) {
    const auto orphan = claim(file.filePath());
    if (!orphan) continue;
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

void Recovery::recover(const std::shared_ptr<Keep>& orphan) {
  activities_.add(tr("Recovering"))
      .start([orphan](const Progress& progress) { return orphan->file.recover(progress); },
             [this, orphan](Recovered recovered) {
               document_.replace(std::move(recovered.project), std::move(recovered.place));
               keep_ = orphan;
               document_.mark_unsaved();
             });
}

}  // namespace assay::ui
