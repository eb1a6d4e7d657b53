#include <QtTest>
#include <QtWidgets>

#include "core/samples/samples.h"
#include "tests/support/private_desktop.h"
#include "ui/window/appearance.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

namespace assay::ui {
namespace {

constexpr int time_to_draw_milliseconds = 400;

void save_screenshot(MainWindow& window, const QString& name) {
  while (window.is_busy()) QTest::qWait(10);
  QTest::qWait(time_to_draw_milliseconds);
  const QString path = "docs/images/" + name + ".png";
  if (!window.grab().save(path)) qFatal("Cannot write %s", qUtf8Printable(path));
}

/// The window on the sample project, for the manual and the README.
void save_screenshots() {
  choose_theme(false);
  MainWindow window;
  window.setWindowState(Qt::WindowNoState);
  window.resize(1366, 860);
  window.show();
  window.document().replace(sample_project());
  auto* navigator = window.findChild<Navigator*>();
  for (const Analysis& analysis : window.document().project().analyses) {
    navigator->select(analysis.id);
    save_screenshot(window, QString::fromStdString(analysis.kind));
  }
  navigator->select(window.document().project().analyses.at(1).table());
  save_screenshot(window, "data");
}

}  // namespace
}  // namespace assay::ui

int main(int argc, char** argv) {
  const assay::test::PrivateDesktop desktop(argc, argv);
  assay::ui::save_screenshots();
}
