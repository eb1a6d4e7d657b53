#include "ui/data/servers/connect_dialog.h"

#include "core/import/import.h"
#include "core/server/access.h"
#include "tests/servers/support.h"
#include "tests/support/widgets.h"
#include "ui/common/job.h"
#include "ui/data/servers/permission_prompt.h"
#include "ui/forms/refusal_notice.h"
#include "ui/window/recent_files.h"

namespace assay::test {

TEST_CASE("The dialog connects, browses and previews") {
  postgresql().execute("CREATE SCHEMA browsed; CREATE TABLE browsed.visits AS SELECT generate_series(1, 7) AS n");
  const QString pasted = QString("postgresql://guarded:mistyped@127.0.0.1:%1/postgres").arg(postgresql().port());
  ui::ConnectDialog dialog;
  Source source;
  QObject::connect(&dialog, &ui::ConnectDialog::chosen,
                   [&](const std::string& locator, const Values& options) { source = import_file(locator, options); });
  dialog.show();
  type_into(on_show<QLineEdit>(dialog, "host"), pasted);
  CHECK(on_show<ui::RefusalNotice>(dialog).message().contains("password"));
  CHECK(on_show<QLineEdit>(dialog, "host").text() == "127.0.0.1");

  type_into(on_show<QLineEdit>(dialog, "password"), "open sesame@/");
  auto& tree = on_show<QTreeWidget>(dialog);
  wait_until([&] { return tree.topLevelItemCount() > 0; });
  QTest::keyClicks(&on_show<QLineEdit>(dialog, "search"), "browsed.vis");
  QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                    tree.visualItemRect(tree.findItems("visits", Qt::MatchRecursive).value(0)).center());
  wait_until([&] { return on_show<QLabel>(dialog, "status").text() == "7 rows"; });
  click(dialog, "Import…");
  CHECK(source.table.rows() == 7);

  ui::remember_file(pasted);
  CHECK(ui::recent_files().front().toStdString() == source.path);
  CHECK_THAT(source.path, !mentions("mistyped") && !mentions("sesame"));
}

TEST_CASE("Work on a project's server waits for the user's leave") {
  const std::string address = fmt::format("postgresql://analyst@localhost:{}/postgres", postgresql().port());
  QWidget window;
  window.show();
  ui::ask_before_connecting(&window);
  ui::Job job;
  std::string outcome;
  QObject::connect(&job, &ui::Job::failed, [&](const Refusal& refusal) { outcome = refusal.what(); });
  for (const auto& [answer, expected] : {std::pair("Do not connect", "only to those"), std::pair("Connect", "read")}) {
    job.start([address](const Progress& progress) { return list_tables(address, progress); },
              [&](const auto&) { outcome = "read"; });
    on_show<QDialog>(window);
    CHECK(!server::is_permitted(address));
    click(window, answer);
    wait_until([&] { return !job.is_running(); });
    CHECK_THAT(outcome, mentions(expected));
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
}

}  // namespace assay::test
