#include <iostream>

#include "core/project/recovery_file.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/window/recovery.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "closing asks about unsaved work") {
  start_with(shop_project({"attribute"}));
  set_seed("5");
  CHECK_FALSE(window.close());
  click(on_show<QMessageBox>(window), "Cancel");
  CHECK(window.isVisible());

  window.close();
  click(on_show<QMessageBox>(window), "Save");
  answer_file_dialog(window, scratch.path("kept.assay"));
  wait_until([&] { return !window.isVisible(); });
  CHECK(value_of<double>(open_project(scratch.path("kept.assay")).analyses[0].settings, "seed") == 5);
}

TEST_CASE_METHOD(WindowFixture, "a file that another window changed is not overwritten in silence") {
  const auto path = scratch.path("shared.assay");
  save_project(shop_project({"attribute"}), path);
  window.open_file(path);
  settle();
  save_project(shop_project({}), path);
  const std::string theirs = content_of(path);

  click(window, "Save");
  CHECK(on_show<QMessageBox>(window).text().contains("another window"));
  CHECK((content_of(path) == theirs));
  click(window, "Overwrite it");
  wait_until([&] { return open_project(path).analyses.size() == 1; });
}

TEST_CASE_METHOD(WindowFixture, "a damaged project is a message, and the open one stays") {
  start_with(shop_project({"attribute"}));
  window.open_file(scratch.write("broken.assay", "nonsense"));
  CHECK(on_show<QMessageBox>(window).text().contains("broken.assay"));
  CHECK(project().analyses.size() == 1);
}

TEST_CASE_METHOD(WindowFixture, "recovering asks about the work that it would replace") {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery");
  REQUIRE(folder.mkpath("."));
  RecoveryFile orphan(folder.filePath("orphan.assay").toStdString());
  orphan.update(shop_project({}), {});
  start_with(shop_project({"attribute"}));
  set_seed("5");

  window.offer_recovery();
  click(window, "Recover");
  wait_until([&] {
    return std::ranges::any_of(window.findChildren<QMessageBox*>(),
                               [](const QMessageBox* box) { return box->text().contains("save the changes"); });
  });
  CHECK(project().analyses.size() == 1);
  orphan.remove();
}

// Hidden: the next test starts it as a process of its own, and kills it.
TEST_CASE_METHOD(WindowFixture, "unsaved work waits to be killed", "[.]") {
  const auto home = qEnvironmentVariable("ASSAY_TEST_DATA_HOME");
  REQUIRE_FALSE(home.isEmpty());
  qputenv("XDG_DATA_HOME", home.toUtf8());
  QObject::connect(window.findChild<ui::Recovery*>(), &ui::Recovery::kept,
                   [] { std::cout << "work is kept" << std::endl; });
  start_with(shop_project({"attribute"}));
  set_seed("5");
  wait_until([] { return false; });
}

TEST_CASE_METHOD(WindowFixture, "untitled work is offered back after a kill, and only then") {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("ASSAY_TEST_DATA_HOME", qEnvironmentVariable("XDG_DATA_HOME"));
  environment.insert("TMPDIR", QString::fromStdString(scratch.path()));
  QProcess other;
  other.setProcessEnvironment(environment);
  other.start(QCoreApplication::applicationFilePath(), {"unsaved work waits to be killed"});
  wait_until([&] { return other.peek(4096).contains("work is kept"); });
  window.offer_recovery();
  CHECK(window.findChild<QMessageBox*>() == nullptr);

  other.kill();
  other.waitForFinished();
  window.offer_recovery();
  click(window, "Recover");
  wait_until([&] { return !project().analyses.empty(); });
  CHECK(value_of<double>(project().analyses[0].settings, "seed") == 5);
  CHECK(project().analyses[0].run.has_value());
  CHECK(window.isWindowModified());

  window.close();
  click(window, "Discard");
  wait_until([&] { return !window.isVisible(); });
  CHECK(QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery").isEmpty());
}

TEST_CASE_METHOD(WindowFixture, "a project reopens at the item and the tab where it was left") {
  save_project(shop_project({"select", "attribute"}), scratch.path("shop.assay"));
  const auto open = [this] {
    window.open_file(scratch.path("shop.assay"));
    wait_until([this] { return project().analyses.size() == 2; });
    settle();
  };
  open();
  on_show<ui::Navigator>(window).select(project().analyses[1].id);
  settle();
  on_show<ui::FindingsView>(window, "findings").set_open_tab(2);
  CHECK(!window.isWindowModified());
  trigger(window, "New project");
  open();
  CHECK(on_show<ui::Navigator>(window).current() == project().analyses[1].id);
  CHECK(on_show<ui::FindingsView>(window, "findings").open_tab() == 2);
}

TEST_CASE_METHOD(WindowFixture, "a button that runs again is undone in one step") {
  start_with(shop_project({"attribute"}));
  const ResultPointer before = project().analyses[0].run->result;
  Q_EMIT on_show<ui::FindingsView>(window, "findings")
      .action_triggered({.kind = ActionKind::Rerun, .changes = {{"seed", 9.0}}});
  settle();
  REQUIRE(project().analyses[0].run->result != before);
  window.document().history().undo();
  CHECK(project().analyses[0].run->result == before);
  CHECK(!project().analyses[0].settings.contains("seed"));
}

}  // namespace assay::test
