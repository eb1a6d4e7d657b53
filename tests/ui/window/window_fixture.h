#pragma once

#include "core/import/csv_writer.h"
#include "core/project/project_file.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"
#include "tests/support/widgets.h"
#include "ui/findings/findings_view.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

namespace assay::test {

struct WindowFixture {
  WindowFixture() { window.show(); }

  ~WindowFixture() {
    window.document().replace({});
    ui::Job::wait_for_all();
  }

  const Project& project() { return window.document().project(); }
  void settle() {
    wait_until([this] { return !window.is_busy(); });
  }

  /// Shows the project's first analysis.
  void start_with(Project given) {
    window.document().replace(std::move(given));
    settle();
  }

  std::string headline() {
    settle();
    return on_show<ui::FindingsView>(window, "findings").findings().headline;
  }

  void set_seed(const QString& seed) {
    const auto& form = on_show<QWidget>(window, "settings");
    if (!form.findChild<QLineEdit*>("seed")->isVisible()) click(form, "Advanced");
    type_into(on_show<QLineEdit>(form, "seed"), seed);
    settle();
  }

  Scratch scratch;
  ui::MainWindow window;
};

}  // namespace assay::test
