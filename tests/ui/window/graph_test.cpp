#include "core/sqlite/database.h"
#include "tests/ui/data/driving.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/data/explore_view.h"
#include "ui/data/import_dialog.h"
#include "ui/data/step_dialog.h"

namespace assay::test {
namespace {

/// Simulated members, each with three purchases. Those who spend more renew.
void write_club(const std::filesystem::path& path, int members, int prospects) {
  Random random(static_cast<std::uint64_t>(members));
  std::string sql =
      "BEGIN; CREATE TABLE basket (member_id TEXT, amount REAL); CREATE TABLE member (member_id TEXT, age INT, renewed "
      "INT); CREATE TABLE prospect (member_id TEXT, amount REAL, age INT);";
  for (int i = 0; i < members + prospects; ++i) {
    const double usual = random.uniform(10, 90);
    const std::size_t age = 20 + random.below(50);
    if (i < members)
      sql += fmt::format("INSERT INTO member VALUES ('m{}', {}, {:d});", i, age,
                         random.chance(sigmoid((usual - 50) / 12)));
    for (int purchase = 0; purchase < 3; ++purchase) {
      const double amount = usual + random.uniform(-8, 8);
      sql += i < members ? fmt::format("INSERT INTO basket VALUES ('m{}', {:.2f});", i, amount)
                         : fmt::format("INSERT INTO prospect VALUES ('m{}', {:.2f}, {});", i, amount, age);
    }
  }
  sqlite::Database(path, sqlite::Access::ReadWrite).execute(sql + "COMMIT");
}

/// Waits for the menu to offer it.
void pick(QMenu& menu, const QString& text) {
  wait_until([&] { return contains(menu.actions(), text, &QAction::text); });
  trigger(menu, text);
  menu.close();
}

struct ClubFixture : WindowFixture {
  ui::Navigator& navigator() { return on_show<ui::Navigator>(window); }

  void click_line(const QString& text) {
    const QList<QListWidgetItem*> found = navigator().findItems(text, Qt::MatchExactly);
    REQUIRE(found.size() == 1);
    QTest::mouseClick(navigator().viewport(), Qt::LeftButton, {}, navigator().visualItemRect(found.front()).center());
  }

  void tick(const QWidget& form, const QString& key, const QStringList& columns) {
    auto& box = on_show<QComboBox>(form, key);
    box.showPopup();
    for (const QString& column : columns)
      child<QListWidget>(box)->findItems(column, Qt::MatchExactly).at(0)->setCheckState(Qt::Checked);
    child<QMenu>(box)->close();
  }

  void wait_for_tables(std::size_t count) {
    wait_until([&] { return project().tables.size() == count; });
  }

  void join_and_summarise() {
    window.open_file(scratch.path("april.db"));
    auto& reading = on_show<ui::ImportDialog>(window);
    wait_until([&] { return child<QLabel>(reading, "status")->text().contains("450 rows"); });
    click(reading, "Import");
    wait_for_tables(1);

    trigger(window, "Join a table…");
    auto& join = on_show<ui::StepDialog>(window);
    pick(*child<QMenu>(join, "database"), "member");
    wait_until([&] { return child<QLabel>(join, "status")->text().contains("Matched 450 of 450"); });
    click(join, "Add step");
    wait_for_tables(2);

    trigger(window, "Summarise by key…");
    auto& summary = on_show<ui::StepDialog>(window);
    tick(summary, "keys", {"member_id"});
    tick(summary, "sum", {"amount"});
    tick(summary, "max", {"age", "renewed"});
    click(summary, "Make the table");
    wait_for_tables(3);
  }
};

}  // namespace

TEST_CASE_METHOD(ClubFixture, "join, summarise, select, boost, score, plot, replace the data and update all") {
  write_club(scratch.path("april.db"), 150, 25);
  write_club(scratch.path("may.db"), 170, 30);
  window.showNormal();
  window.resize(1280, 720);
  join_and_summarise();
  CHECK(project().tables[0].data.table.rows() == 450);
  CHECK(project().tables[1].name == "member");
  CHECK(project().tables[2].name == "basket by member_id");

  click(window, "Feature selection");
  settle();
  choose(&on_show<QComboBox>(window, "target"), "max renewed");
  click(window, "Run");
  settle();
  on_show<ui::FindingsView>(window, "findings").set_open_tab(0);
  click(window, "Predict with these columns");
  settle();
  CHECK(project().analyses.at(1).name == "Max renewed in basket by member_id with selection");
  CHECK(on_show<QLabel>(window, "columns-in-use").text() == "Uses 1 column: sum amount.");
  const ItemId model = project().analyses[1].id;

  click_line("More from april.db…");
  pick(on_show<QMenu>(navigator(), "database"), "prospect");
  wait_for_tables(4);
  navigator().select(model);
  click(window, "Score another table…");
  choose(&on_show<QComboBox>(window, "scored-table"), "prospect");
  click(window, "Score");
  wait_for_tables(5);
  on_show<QMessageBox>(window).close();
  CHECK(project().tables[4].name == "prospect scored");
  CHECK(project().tables[4].data.table.column("prediction").size() == 25);

  on_show<QTabWidget>(window).setCurrentIndex(1);
  on_show<QWidget>(on_show<ui::ExploreView>(window, "overview"), "column prediction");

  trigger(window, "Replace data and rerun…");
  answer_file_dialog(window, scratch.path("may.db"));
  wait_until([&] { return project().tables[0].data.table.rows() == 510; });
  settle();
  const auto check_is_updated = [&] {
    CHECK(project().out_of_date().empty());
    CHECK(project().find_analysis(model)->run->data.table.rows() == 170);
    CHECK(project().tables[4].data.table.rows() == 30);
  };
  check_is_updated();

  window.document().history().undo();
  CHECK(project().out_of_date().size() == 4);
  click_line("prospect scored");
  CHECK(window.findChild<QWidget*>("stale-table")->isVisible());
  click(window, "Update all");
  settle();
  check_is_updated();
  CHECK_FALSE(window.findChild<QWidget*>("stale-table")->isVisible());
}

TEST_CASE_METHOD(WindowFixture, "a table that an analysis gives follows it, and goes with it") {
  start_with(shop_project({"select"}));
  const ItemId selection = project().analyses[0].id;
  auto& findings = on_show<ui::FindingsView>(window, "findings");
  findings.set_open_tab(0);
  click(window, "Export reduced table");
  click(window, "Open as a table");
  wait_until([&] { return project().tables.size() == 2; });
  CHECK(on_show<QMessageBox>(window).text().contains("may look too good"));
  on_show<QMessageBox>(window).close();

  window.document().edit_analysis(selection, {}, [](Analysis& analysis) { analysis.view["size"] = 1.0; });
  click(window, "Update");
  settle();
  CHECK(project().tables[1].data.table.names() == Names{"spend", "bought"});

  on_show<ui::Navigator>(window).select(selection);
  trigger(window, "Delete");
  CHECK(on_show<QMessageBox>(window).text().contains("“Reduced: select”"));
  click(on_show<QMessageBox>(window), "Delete");
  wait_until([&] { return project().ids().size() == 1; });
}

TEST_CASE_METHOD(WindowFixture, "Run brings an input up to date first, and says so if it cannot") {
  Project given = shop_project({"select", "boost"});
  given.analyses[0].settings["target"] = "gone";
  start_with(given);
  on_show<ui::Navigator>(window).select(given.analyses[1].id);
  choose(&on_show<QComboBox>(window, "selection"), "select");
  settle();
  click(window, "Run");
  CHECK(on_show<QMessageBox>(window).text().contains("“select” cannot be updated"));
  on_show<QMessageBox>(window).close();
  CHECK_FALSE(window.is_busy());

  window.document().edit_analysis(given.analyses[0].id, {}, [](Analysis& analysis) {
    analysis.settings["target"] = "bought";
    analysis.run.reset();
  });
  click(window, "Run");
  settle();
  CHECK(project().out_of_date().empty());
  CHECK(project().analyses[1].run->used.contains("selection"));
}

TEST_CASE_METHOD(ClubFixture, "a table that another joins is not deleted") {
  write_club(scratch.path("april.db"), 150, 25);
  join_and_summarise();
  navigator().select(project().tables[1].id);
  trigger(window, "Delete");
  CHECK(on_show<QMessageBox>(window).text().contains("Remove that step first"));
  on_show<QMessageBox>(window).close();
  CHECK(project().tables.size() == 3);
}

}  // namespace assay::test
