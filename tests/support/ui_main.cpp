#include <QApplication>
#include <QTemporaryDir>

#include "tests/support/catch.h"

int main(int argc, char** argv) {
  // Tests need no display, and must not touch the user's settings or recovery files.
  const QTemporaryDir home;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  for (const char* place : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
    qputenv(place, home.path().toUtf8());

  const QApplication application(argc, argv);
  QApplication::setOrganizationName("Assay");
  QApplication::setApplicationName("Assay");
  return assay::test::run_tests(argc, argv);
}
