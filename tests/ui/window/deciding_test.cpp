#include "core/import/csv_writer.h"
#include "tests/ui/window/window_fixture.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "costs that are typed reach a ranked list of another file, with reasons") {
  start_with(shop_project({"boost"}));
  type_into(on_show<QLineEdit>(window, "cost"), "2");
  type_into(on_show<QLineEdit>(window, "gain"), "50");
  type_into(on_show<QLineEdit>(window, "capacity"), "3");
  wait_until([&] { return headline().find("the likeliest 3 of") != std::string::npos; });

  write_csv(shop_table(40), scratch.path("next.csv"));
  click(window, "Score another table…");
  click(window, "Score");
  answer_file_dialog(window, scratch.path("next.csv"));
  wait_until([&] { return project().tables.size() == 3; });
  const Table list = project().tables.back().data.table;
  CHECK(list.column("chosen").text(2) + list.column("chosen").text(3) == "yesno");
  CHECK_THAT(list.column("reason_1").text(0), mentions(" points"));
}

TEST_CASE_METHOD(WindowFixture, "a model is checked on a file, and refreshed from it") {
  start_with(shop_project({"boost"}));
  write_csv(shop_table(60), scratch.path("next.csv"));
  click(window, "Score another table…");
  click(window, "Check the model on it");
  answer_file_dialog(window, scratch.path("next.csv"));
  wait_until([&] { return project().analyses.size() == 2 && project().analyses[1].run; });
  CHECK(project().analyses[1].name == "Check on next");
  click(on_show<ui::FindingsView>(window, "findings"), "Refresh the model");
  wait_until([&] { return project().analyses[1].run->result->summary().contains("refresh"); });
  CHECK_FALSE(project().analyses[1].run->result->inputs().empty());
}

TEST_CASE_METHOD(WindowFixture, "one click compares a model with its peer") {
  Project given = shop_project({"boost"});
  given.duplicate(given.analyses[0].id);
  start_with(std::move(given));
  auto& findings = on_show<ui::FindingsView>(window, "findings");
  findings.set_open_tab(static_cast<int>(findings.findings().sections.size()) - 1);
  click(findings, "Compare my models");
  wait_until([&] { return project().analyses.size() == 3 && project().analyses[2].run; });
  CHECK(project().analyses[2].run->result->summary()["leaderboard"].size() == 2);
}

}  // namespace assay::test
