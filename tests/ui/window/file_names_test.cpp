#include "tests/ui/window/window_fixture.h"
#include "ui/data/import_dialog.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "a file whose name is not UTF-8 can be dropped, imported and saved with") {
  const auto path = scratch.write("ventes \xE9t\xE9.csv", "shop,sales\na,1\nb,2\n");
  QMimeData dragged;
  dragged.setUrls({QUrl::fromEncoded("file://" + QByteArray::fromStdString(path.native()).toPercentEncoding("/"))});
  QDragEnterEvent enter({}, Qt::CopyAction, &dragged, {}, {});
  QDropEvent drop({}, Qt::CopyAction, &dragged, {}, {});
  QCoreApplication::sendEvent(&window, &enter);
  QCoreApplication::sendEvent(&window, &drop);
  const auto& confirm = on_show<QPushButton>(on_show<ui::ImportDialog>(window), "confirm");
  click(window, confirm.text());
  wait_until([&] { return !project().tables.empty(); });

  const auto saved = scratch.path("\xE9t\xE9.assay");
  save_project(project(), saved);
  CHECK(open_project(saved).files() == std::vector{path});
  window.document().replace({});
  window.open_file(saved);
  wait_until([&] { return !project().tables.empty(); });
  CHECK(window.windowTitle().startsWith("\uFFFDt\uFFFD"));
}

}  // namespace assay::test
