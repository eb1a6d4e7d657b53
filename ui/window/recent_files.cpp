#include "ui/window/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace assay::ui {
namespace {

constexpr auto recent_setting = "recent";
constexpr int most_recent_files = 8;

}  // namespace

QStringList recent_files() {
  QStringList paths = QSettings().value(recent_setting).toStringList();
  paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return paths;
}

void remember_file(const QString& path) {
  QStringList paths = recent_files();
  paths.prepend(QFileInfo(path).absoluteFilePath());
  paths.removeDuplicates();
  QSettings().setValue(recent_setting, paths.mid(0, most_recent_files));
}

}  // namespace assay::ui
