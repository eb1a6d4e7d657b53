#pragma once

#include <QStringList>

namespace assay::ui {

/// Projects and data files that still exist, and servers, newest first.
QStringList recent_files();
void remember_file(const QString& path);

}  // namespace assay::ui
