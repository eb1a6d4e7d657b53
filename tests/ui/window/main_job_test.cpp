#include "core/catalogue/catalogue.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/data/import_dialog.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "from a file through each analysis to a report, a project and back") {
  write_csv(shop_table(), scratch.path("shop.csv"));
  click(window, "Open a file…");
  answer_file_dialog(window, scratch.path("shop.csv"));
  click(on_show<ui::ImportDialog>(window), "Import");
  wait_until([&] { return project().tables.size() == 1; });

  Names headlines;
  for (const AnalysisKind* kind : catalogue()) {
    if (!shop_settings().contains(kind->key)) continue;
    CAPTURE(kind->key);
    trigger(window, QString::fromStdString(kind->title));
    settle();
    for (const auto roles = shop_settings().at(kind->key); const auto& [key, value] : roles) {
      auto& choice = on_show<QComboBox>(window, QString::fromStdString(key));
      Q_EMIT choice.activated(choice.findText(QString::fromStdString(std::get<std::string>(value))));
      settle();
    }
    click(window, "Run");
    settle();
    REQUIRE(project().analyses.back().run);
    headlines.push_back(headline());
    auto& tabs = on_show<QTabBar>(on_show<ui::FindingsView>(window, "findings"));
    for (int tab = tabs.count() - 1; tab >= 0; --tab) {
      tabs.setCurrentIndex(tab);
      CHECK_FALSE(window.grab().isNull());
    }
  }

  click(window, "Report");
  trigger(window, "Web page…");
  answer_file_dialog(window, scratch.path("shop.html"));
  wait_until([&] { return std::filesystem::exists(scratch.path("shop.html")); });
  const std::string page = content_of(scratch.path("shop.html"));
  for (const Analysis& analysis : project().analyses) CHECK(page.find(analysis.name) != std::string::npos);
  CHECK(page.find("<svg") != std::string::npos);

  click(window, "Save");
  answer_file_dialog(window, scratch.path("shop"));
  wait_until([&] { return !window.isWindowModified(); });
  trigger(window, "New project");
  CHECK(project().tables.empty());

  std::filesystem::remove(scratch.path("shop.csv"));
  click(window, "shop.assay");
  settle();
  REQUIRE(project().analyses.size() == headlines.size());
  for (std::size_t i = 0; i < headlines.size(); ++i) {
    on_show<ui::Navigator>(window).select(project().analyses[i].id);
    CHECK(headline() == headlines[i]);
  }
}

TEST_CASE_METHOD(WindowFixture, "cells pasted from a spreadsheet become a table") {
  QGuiApplication::clipboard()->setText("city\tsales\nOslo\t3\nLima\t4\n");
  trigger(window, "Paste as a new table");
  click(on_show<ui::ImportDialog>(window), "Import");
  wait_until([&] { return !project().tables.empty(); });
  CHECK(project().tables[0].data.table.column("sales").numbers()[1] == 4);
}

TEST_CASE_METHOD(WindowFixture, "a dropped file is imported") {
  QMimeData dropped;
  dropped.setUrls({QUrl::fromLocalFile(QString::fromStdString(scratch.write("a.csv", "x,y\n1,2\n3,4\n")))});
  QDragEnterEvent enter({}, Qt::CopyAction, &dropped, {}, {});
  QDropEvent drop({}, Qt::CopyAction, &dropped, {}, {});
  QApplication::sendEvent(&window, &enter);
  QApplication::sendEvent(&window, &drop);
  click(on_show<ui::ImportDialog>(window), "Import");
  wait_until([&] { return !project().tables.empty(); });
  CHECK(project().tables[0].name == "a.csv");
}

TEST_CASE_METHOD(WindowFixture, "new data is put through the steps and the analyses") {
  start_with(shop_project({"attribute"}));
  write_csv(shop_table(100), scratch.path("april.csv"));
  trigger(window, "Replace data and rerun…");
  answer_file_dialog(window, scratch.path("april.csv"));
  settle();
  const Run& run = *project().analyses[0].run;
  CHECK(run.data.table.rows() == 100);
  CHECK(run.data.table.find("half") != nullptr);
  CHECK(project().staleness(project().analyses[0].id) == Staleness::Fresh);
}

TEST_CASE_METHOD(WindowFixture, "a step's question about new data is answered with a button") {
  start_with(joined_shop_project());
  trigger(window, "Replace data and rerun…");
  answer_file_dialog(window, scratch.write("may.csv", shop_rows_in_both));
  click(window, "Keep every match");
  wait_until([&] { return project().tables[0].data.table.rows() < 240; });
  CHECK(project().tables[0].data.table.rows() == 3);
}

TEST_CASE_METHOD(WindowFixture, "a model scores another table") {
  start_with(shop_project({"boost"}));
  write_csv(shop_table(20), scratch.path("new.csv"));
  click(window, "Score another table…");
  click(window, "Add each feature's contribution");
  click(window, "Score");
  answer_file_dialog(window, scratch.path("new.csv"));
  wait_until([&] { return project().tables.size() == 3; });
  CHECK(project().tables[2].name == "new scored");
  click(window, "Export…");
  answer_file_dialog(window, scratch.path("scored.csv"));
  settle();
  CHECK(import_file(scratch.path("scored.csv")).table.column("contribution_spend").size() == 20);
}

TEST_CASE_METHOD(WindowFixture, "one click boosts on the selected features, and exports them") {
  start_with(shop_project({"select"}));
  on_show<ui::FindingsView>(window, "findings").set_open_tab(0);
  click(window, "Export reduced table");
  click(window, "Save as a file…");
  answer_file_dialog(window, scratch.path("reduced.csv"));
  settle();
  CHECK(import_file(scratch.path("reduced.csv")).table.find("spend") != nullptr);

  click(window, "Predict with these columns");
  settle();
  REQUIRE(project().analyses.size() == 2);
  REQUIRE(project().analyses[1].run);
  CHECK(project().analyses[1].inputs.at("selection") == project().analyses[0].id);
}

TEST_CASE_METHOD(WindowFixture, "help opens at the page of the analysis on show") {
  start_with(shop_project({"attribute"}));
  trigger(window, "Help for this screen");
  CHECK(on_show<QTextBrowser>(window).toPlainText().contains("channels"));
  CHECK(on_show<QListWidget>(on_show<QDialog>(window, "manual")).currentIndex().data().toString() ==
        "Which channels earn it?");
  type_into(on_show<QLineEdit>(window, "manual-search"), "defensive SQLITE");
  CHECK(on_show<QTextBrowser>(window).toPlainText().contains("defensive mode"));
  CHECK(!on_show<QTextBrowser>(window).extraSelections().isEmpty());
}

}  // namespace assay::test
