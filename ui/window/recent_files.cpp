#include "ui/window/recent_files.h"

#include <QFileInfo>
#include <QSettings>

#include "core/server/address.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

constexpr auto recent_setting = "recent";
constexpr int most_recent_files = 8;

}  // namespace

QStringList recent_files() {
  QStringList paths = QSettings().value(recent_setting).toStringList();
  paths.removeIf(
      [](const QString& path) { return !server::names_a_server(path.toStdString()) && !QFileInfo::exists(path); });
  return paths;
}

void remember_file(const QString& path) {
  QStringList paths = recent_files();
  const std::string locator = path.toStdString();
  paths.prepend(server::names_a_server(locator) ? qt(server::without_password(locator))
                                                : QFileInfo(path).absoluteFilePath());
  paths.removeDuplicates();
  QSettings().setValue(recent_setting, paths.mid(0, most_recent_files));
}

}  // namespace assay::ui
