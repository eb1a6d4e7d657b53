#include <QtTest>
#include <QtWidgets>

#include "core/samples/samples.h"
#include "tests/support/private_desktop.h"
#include "ui/window/appearance.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

namespace assay::ui {
namespace {

void settle(MainWindow& window) {
  constexpr int time_to_draw_milliseconds = 900;
  while (window.is_busy()) QTest::qWait(10);
  QTest::qWait(time_to_draw_milliseconds);
}

void save_screenshot(MainWindow& window, const QString& name) {
  settle(window);
  const QString path = "docs/images/" + name + ".png";
  if (!window.grab().toImage().convertToFormat(QImage::Format_RGB888).save(path, nullptr, 0))
    qFatal("Cannot write %s", qUtf8Printable(path));
}

void open_tab(MainWindow& window, const QString& title) {
  for (QTabBar* tabs : window.findChildren<QTabBar*>()) {
    for (int tab = 0; tab < tabs->count() && tabs->isVisible(); ++tab) {
      if (tabs->tabText(tab) == title) return tabs->setCurrentIndex(tab);
    }
  }
  qFatal("No tab is called %s", qUtf8Printable(title));
}

struct Shot {
  const char* name;
  std::string_view kind;
  const char* tab;
};

constexpr std::array shots = {Shot{"select", "select", "Drivers"},
                              Shot{"boost", "boost", "Decision"},
                              Shot{"why", "boost", "Why"},
                              Shot{"what-if", "boost", "What if"},
                              Shot{"scorecard", "uplift", "Scorecard"},
                              Shot{"uplift", "uplift", "Decision"},
                              Shot{"attribute", "attribute", "Credit"},
                              Shot{"budget", "attribute", "Money"},
                              Shot{"survive", "survive", "Staying"},
                              Shot{"forecast", "forecast", "Forecast"}};

/// The window on the sample project, for the manual and the README.
void save_screenshots() {
  choose_theme(false);
  MainWindow window;
  window.setWindowState(Qt::WindowNoState);
  window.resize(1280, 800);
  window.show();
  const Project samples = sample_project();
  window.document().replace(samples);
  auto* navigator = window.findChild<Navigator*>();
  for (const Shot& shot : shots) {
    navigator->select(std::ranges::find(samples.analyses, shot.kind, &Analysis::kind)->id);
    settle(window);
    open_tab(window, shot.tab);
    save_screenshot(window, shot.name);
  }

  QTest::keyClick(&window, Qt::Key_E, Qt::ControlModifier);
  save_screenshot(window, "report");
  const ItemId customers = samples.analyses.at(1).table();
  navigator->select(customers);
  save_screenshot(window, "data");
  open_tab(window, "Overview");
  save_screenshot(window, "overview");

  const auto save_new = [&](const char* name, const std::string& kind, const Inputs& inputs, const Values& settings) {
    ItemId id = 0;
    window.document().edit({}, [&](Project& project) {
      id = project.add_analysis({.name = name, .kind = kind, .inputs = inputs, .settings = settings});
    });
    navigator->select(id);
    save_screenshot(window, QString::fromStdString(kind));
  };
  save_new("Churn by contract", "chart", {{table_role, customers}},
           {{"x", "contract"}, {"y", "churned"}, {"colour", "region"}});
  save_new("The next test", "sample-size", {}, {{"rate", 0.05}, {"lift", 0.1}});
  window.document().replace({});
  Job::wait_for_all();
}

}  // namespace
}  // namespace assay::ui

int main(int argc, char** argv) {
  const assay::test::PrivateDesktop desktop(argc, argv);
  assay::ui::save_screenshots();
}
