#include "tests/ui/window/window_fixture.h"
#include "ui/report/page_preview.h"
#include "ui/window/analysis_page.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "a report is pinned to, written in, reordered, undone and exported") {
  start_with(shop_project({"attribute"}));
  const std::string figure = on_show<ui::FindingsView>(window, "findings").findings().sections.at(0).figures.at(0).id;
  Q_EMIT on_show<ui::AnalysisPage>(window).pin_requested(project().analyses[0].id, figure);
  const auto design = [&] { return project().reports.at(0).design; };
  REQUIRE(design().parts.size() == 2);

  trigger(window, "Report");
  QTest::keyClicks(&on_show<QPlainTextEdit>(window, "recommendation"), "Spend more");
  settle();
  CHECK(design().recommendation == "Spend more");
  CHECK(on_show<ui::PagePreview>(window).page_count() >= 2);

  on_show<QTabWidget>(window).setCurrentIndex(1);
  auto& headline = on_show<QPlainTextEdit>(window, "part-headline");
  headline.setPlainText("Search wins.");
  click(window, "Down");
  CHECK(design().parts[0].pinned == figure);
  CHECK(design().parts[1].headline == "Search wins.");

  window.document().edit("Change", [](Project& edited) { edited.reports[0].design.parts[1].basis = "of last month"; });
  click(window, "Keep mine");
  CHECK(design().parts[1].basis != "of last month");
  click(window, "Remove");
  CHECK(design().parts.size() == 1);
  window.document().history().undo();

  trigger(window, "Web page…");
  answer_file_dialog(window, scratch.path("out"));
  wait_until([&] { return std::filesystem::exists(scratch.path("out.html")); });
  CHECK_THAT(content_of(scratch.path("out.html")),
             mentions("Spend more") && mentions("Search wins.") && !mentions("have changed"));
}

TEST_CASE_METHOD(WindowFixture, "a copy without rows is saved beside the project, which keeps its own") {
  start_with(shop_project({"attribute"}));
  trigger(window, "Save a copy without rows…");
  answer_file_dialog(window, scratch.path("bare"));
  CHECK_THAT(on_show<QMessageBox>(window).text().toStdString(), mentions("fewer than 10 rows"));
  CHECK(project().tables[0].data.table.rows() == 240);
  const std::string before = headline();
  start_with(open_project(scratch.path("bare.assay")));
  CHECK(project().tables[0].data.table.rows() == 0);
  CHECK(headline() == before);
}

}  // namespace assay::test
