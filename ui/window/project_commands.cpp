#include "ui/window/project_commands.h"

#include <QtWidgets>

#include "core/project/privacy/without_rows.h"
#include "core/project/project_file.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/window/activities.h"
#include "ui/window/recent_files.h"

namespace assay::ui {

ProjectCommands::ProjectCommands(Document& document, Activities& activities, QWidget* window)
    : QObject(window), document_(document), activities_(activities), window_(window) {
  connect(&document, &Document::about_to_be_replaced, this, [this] {
    if (saving_) saving_->cancel();
  });
}

void ProjectCommands::when_safe_to_leave(const Then& then) {
  if (!document_.is_modified()) return then();
  ask(window_, tr("Do you want to save the changes to “%1”?").arg(document_.name()),
      {{tr("Save"), QMessageBox::AcceptRole, [this, then] { save([this, then] { when_safe_to_leave(then); }); }},
       {tr("Discard"), QMessageBox::DestructiveRole, then},
       {tr("Cancel"), QMessageBox::RejectRole}});
}

void ProjectCommands::start_afresh() {
  when_safe_to_leave([this] { document_.replace({}); });
}

void ProjectCommands::load(const QString& label, const std::function<PlacedProject(const Progress&)>& work,
                           const Then& then) {
  // The question comes once the new project is in hand, so that it covers edits made in the meantime.
  activities_.add(label).start(work, [this, then](const PlacedProject& loaded) {
    when_safe_to_leave([this, loaded, then] {
      if (!loaded.place.path.empty()) remember_file(qt(loaded.place.path));
      document_.replace(loaded.project, loaded.place);
      if (then) then();
    });
  });
}

void ProjectCommands::open(const std::filesystem::path& path) {
  load(tr("Opening"), [path](const Progress& progress) {
    const SavedPlace place = SavedPlace::of(path);
    return PlacedProject{open_project(path, progress), place};
  });
}

void ProjectCommands::open_samples(std::span<const Sample> chosen) {
  load(tr("Simulating and analysing the sample data"),
       [chosen](const Progress& progress) { return PlacedProject{sample_project(chosen, progress)}; });
}

void ProjectCommands::save(const Then& then) {
  if (saving_ && saving_->is_running()) {
    connect(saving_, &QObject::destroyed, this, [this, then] { save(then); }, Qt::QueuedConnection);
    return;
  }
  const std::filesystem::path path = document_.place().path;
  if (path.empty()) return save_as(then);
  if (!document_.place().has_changed_on_disk()) return write(path, then);
  ask(window_, tr("“%1” has been changed by another window or program since it was opened here.").arg(document_.name()),
      {{tr("Save under another name…"), QMessageBox::AcceptRole, [this, then] { save_as(then); }},
       {tr("Overwrite it"), QMessageBox::DestructiveRole, [this, path, then] { write(path, then); }},
       {tr("Cancel"), QMessageBox::RejectRole}});
}

void ProjectCommands::save_as(const Then& then) {
  const auto& tables = document_.project().tables;
  const bool untitled = document_.place().path.empty() && !tables.empty();
  const QString name = untitled ? QFileInfo(qt(tables.front().name)).completeBaseName() : document_.name();
  ask_save_path(window_, tr("Save project"), name + qt(project_extension), {tr("Assay project (*.assay)")},
                [this, then](const auto& path) { write(path, then); });
}

void ProjectCommands::write(const std::filesystem::path& path, const Then& then) {
  if (saving_) saving_->cancel();
  saving_ = &activities_.add(tr("Saving"));
  saving_->start(
      [path, snapshot = document_.snapshot()](const Progress& progress) {
        save_project(*snapshot, path, progress);
        return SavedPlace::of(path);
      },
      [this, then, snapshot = document_.snapshot()](const SavedPlace& place) {
        remember_file(qt(place.path));
        document_.mark_saved(snapshot, place);
        Q_EMIT activities_.announced(tr("Saved %1").arg(qt(place.path)));
        if (then) then();
      });
}

void ProjectCommands::save_copy_without_rows() {
  const auto write_copy = [this](const std::filesystem::path& path) {
    const auto work = [path, own = document_.place().path, snapshot = document_.snapshot()](const Progress& progress) {
      if (std::error_code absent; std::filesystem::equivalent(path, own, absent)) {
        refuse("The copy cannot replace the project itself, whose rows would be lost. Choose another name.");
      }
      return save_without_rows(*snapshot, path, progress);
    };
    activities_.add(tr("Saving a copy without rows")).start(work, [this, path](const Names& notes) {
      inform(window_,
             tr("“%1” has the findings, models and reports, and no row, id, or category or group of fewer than %2 "
                "rows.\n\n"
                "It still shows the columns' names, the common categories, your steps and your own words. Open it and "
                "look "
                "before you pass it on.\n\n%3")
                 .arg(from_path(path.filename()), QString::number(smallest_shared_group), qt(joined(notes, "\n")))
                 .trimmed());
    });
  };
  ask_save_path(window_, tr("Save a copy without rows"),
                tr("%1 without rows").arg(document_.name()) + qt(project_extension), {tr("Assay project (*.assay)")},
                write_copy);
}

}  // namespace assay::ui
