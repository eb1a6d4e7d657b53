#include "ui/data/import_dialog.h"

#include "core/sqlite/database.h"
#include "tests/support/scratch.h"
#include "tests/ui/data/driving.h"
#include "ui/data/renamed_columns.h"
#include "ui/data/table_view.h"
#include "ui/data/zone_dialog.h"
#include "ui/forms/refusal_notice.h"

namespace assay::test {
namespace {

using namespace ui;

const Table& previewed(const ImportDialog& dialog) { return child<TableView>(dialog)->table(); }

void open_with_preview(ImportDialog& dialog) {
  dialog.open();
  wait_until([&] { return previewed(dialog).rows() > 0; });
}

const Source& imported_by_enter(ImportDialog& dialog) {
  QTest::keyClick(&dialog, Qt::Key_Return);
  wait_until([&] { return dialog.result() == QDialog::Accepted; });
  return dialog.source();
}

}  // namespace

TEST_CASE("one press of Enter imports a clean file, even before its preview") {
  const Scratch scratch;
  ImportDialog dialog(scratch.write("clean.csv", "a,b\n1,x\n2,y\n"));
  dialog.open();
  CHECK(imported_by_enter(dialog).table.rows() == 2);
}

TEST_CASE("a guess is shown, and it and a column's type can be changed") {
  const Scratch scratch;
  ImportDialog dialog(scratch.write("codes.csv", "code;n\n1;5\n2;-999\n"));
  open_with_preview(dialog);
  CHECK(child<QComboBox>(dialog, "separator")->currentText().toLower() == "semicolon (guessed)");
  choose(child<QComboBox>(dialog, "type"), "category");
  wait_until([&] { return previewed(dialog).column("code").is_category(); });
  child<QLineEdit>(dialog, "missing")->setFocus();
  QTest::keyClicks(child<QLineEdit>(dialog, "missing"), "-999; none");
  const Source& source = imported_by_enter(dialog);
  CHECK(source.table.column("code").is_category());
  CHECK(source.table.column("n").is_blank_at(1));
  CHECK(value_of<Names>(source.options, "as-category") == Names{"code"});
}

TEST_CASE("a question is answered with one click") {
  const Scratch scratch;
  ImportDialog dialog(scratch.write("dates.csv", "seen,n\n03/04/2024,1\n05/06/2024,2\n"));
  open_with_preview(dialog);
  child<QPushButton>(*child<RefusalNotice>(dialog))->click();
  wait_until([&] { return child<RefusalNotice>(dialog)->isHidden(); });
  CHECK(imported_by_enter(dialog).table.column("seen").text(0) == "2024-04-03");
}

TEST_CASE("a column's time zone is chosen from a list, and can be withdrawn") {
  const Scratch scratch;
  ImportDialog dialog(scratch.write("log.csv", "seen,n\n2024-07-01 02:00,1\n"));
  open_with_preview(dialog);
  const auto choose_zone = [&](const QString& sought, const std::string& shown) {
    click(dialog, "Time zone…");
    auto& zones = on_show<ZoneDialog>(dialog);
    QTest::keyClicks(child<QLineEdit>(zones, "zone-search"), sought);
    if (sought == "new york") zones.findChildren<QRadioButton*>().last()->click();
    click(zones, "OK");
    wait_until([&] { return previewed(dialog).column("seen").text(0) == shown; });
  };
  choose_zone("tokyo", "2024-07-01 02:00:00+09:00");
  choose_zone("as written", "2024-07-01 02:00:00");
  choose_zone("new york", "2024-06-30 22:00:00-04:00");
  CHECK(value_of<Names>(imported_by_enter(dialog).options, "time-zone") == Names{"seen=America/New_York"});
}

TEST_CASE("the tables of a text file are offered as buttons, and then in the form") {
  const Scratch scratch;
  ImportDialog dialog(scratch.write("export.csv", "city,n\nRome,1\nOslo,2\n\nweek,m\n1,5\n2,6\n3,7\n"));
  open_with_preview(dialog);
  click(dialog, "week");
  wait_until([&] { return previewed(dialog).find("m") != nullptr; });
  CHECK(child<QComboBox>(dialog, "table")->currentText() == "week");
  choose(child<QComboBox>(dialog, "table"), "city");
  CHECK(imported_by_enter(dialog).table.rows() == 2);
}

TEST_CASE("a database offers its tables and a query, which can be stopped") {
  const Scratch scratch;
  sqlite::Database(scratch.path("shop.db"), sqlite::Access::ReadWrite)
      .execute("CREATE TABLE a(x); INSERT INTO a VALUES (1); CREATE VIEW b AS SELECT 2 AS y");
  ImportDialog dialog(scratch.path("shop.db"));
  open_with_preview(dialog);
  choose(child<QComboBox>(dialog, "table"), "b (view)");
  wait_until([&] { return previewed(dialog).find("y") != nullptr; });

  choose(child<QComboBox>(dialog, "table"), "Write a query");
  auto* query = child<QPlainTextEdit>(dialog, "query");
  query->setPlainText("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n");
  QTest::keyClick(&dialog, Qt::Key_Return);
  const auto buttons = dialog.findChildren<QPushButton*>();
  const auto stop = std::ranges::find(buttons, QString("Stop"), &QPushButton::text);
  wait_until([&] { return (*stop)->isVisible(); });
  (*stop)->click();
  CHECK(child<QLabel>(dialog, "status")->text() == "Stopped.");

  query->setPlainText("SELECT x + 40 AS z FROM a");
  CHECK(imported_by_enter(dialog).table.column("z").text(0) == "41");
}

TEST_CASE("a query that fails offers no column's type") {
  const Scratch scratch;
  sqlite::Database(scratch.path("shop.db"), sqlite::Access::ReadWrite)
      .execute("CREATE TABLE a(x); INSERT INTO a VALUES (1)");
  ImportDialog dialog(scratch.path("shop.db"), {{"query", "SELECT x FROM a"}});
  open_with_preview(dialog);
  CHECK(child<QComboBox>(dialog, "type")->isVisible());
  child<QPlainTextEdit>(dialog, "query")->setPlainText("SELECT nothing_there FROM a");
  wait_until([&] { return child<RefusalNotice>(dialog)->isVisible(); });
  CHECK_FALSE(child<QComboBox>(dialog, "type")->isVisible());
}

TEST_CASE("a file that cannot be read leaves the dialog open, saying why") {
  const Scratch scratch;
  ImportDialog dialog(scratch.path("gone.csv"));
  dialog.open();
  wait_until([&] { return child<RefusalNotice>(dialog)->isVisible(); });
  CHECK(child<RefusalNotice>(dialog)->message().contains("gone.csv"));
}

TEST_CASE("a renamed column is offered under its likely new name") {
  const Dataset dataset = prepare_dataset({.table = Table({Column::of_numbers("Order Total", {1})})});
  QWidget window;
  std::optional<Renaming> answer;
  const auto take = [&](const Renaming& old_names) { answer = old_names; };
  ask_about_renamed_columns(dataset, dataset.source, &window, take);
  CHECK(std::exchange(answer, std::nullopt) == Renaming());
  ask_about_renamed_columns(dataset, {.table = Table({Column::of_numbers("total", {2})})}, &window, take);
  CHECK_FALSE(answer);
  child<QDialog>(window)->accept();
  CHECK(answer == Renaming{{"total", "Order Total"}});
}

}  // namespace assay::test
