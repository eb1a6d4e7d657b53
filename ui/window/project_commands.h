#pragma once

#include <QObject>
#include <QPointer>
#include <span>

#include "core/samples/samples.h"
#include "ui/common/job.h"
#include "ui/window/document.h"

namespace assay::ui {

class Activities;

/// Opening and saving the project. Nothing here lets unsaved work go without asking.
class ProjectCommands : public QObject {
  Q_OBJECT

 public:
  using Then = std::function<void()>;

  ProjectCommands(Document& document, Activities& activities, QWidget* window);

  void start_afresh();
  void open(const std::filesystem::path& path);
  void open_samples(std::span<const Sample> chosen);
  void save(const Then& then = {});
  void save_as(const Then& then = {});
  void save_copy_without_rows();

  /// Puts what `work` returns in place of the open project.
  void load(const QString& label, const std::function<PlacedProject(const Progress&)>& work, const Then& then = {});

  /// Goes on at once if all is saved, and otherwise once the user has saved or discarded it.
  void when_safe_to_leave(const Then& then);

 private:
  void write(const std::filesystem::path& path, const Then& then);

  Document& document_;
  Activities& activities_;
  QWidget* window_;
  QPointer<Job> saving_;
};

}  // namespace assay::ui
