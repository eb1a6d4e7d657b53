#pragma once

#include <QApplication>
#include <QTemporaryDir>
#include <optional>

namespace assay::test {

/// An application that needs no display, and touches none of the user's settings or recovery files.
class PrivateDesktop {
 public:
  PrivateDesktop(int& argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* place : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
      qputenv(place, home_.path().toUtf8());
    }
    application_.emplace(argc, argv);
    QApplication::setOrganizationName("Assay");
    QApplication::setApplicationName("Assay");
  }

 private:
  QTemporaryDir home_;
  std::optional<QApplication> application_;
};

}  // namespace assay::test
