#include "ui/data/data_page.h"

#include "tests/core/prepare/tables.h"
#include "tests/support/scratch.h"
#include "tests/ui/data/driving.h"
#include "ui/data/explore_view.h"
#include "ui/data/step_dialog.h"
#include "ui/data/table_view.h"
#include "ui/forms/refusal_notice.h"

namespace assay::test {
namespace {

using namespace ui;

/// Takes each edit back to the page, as the window does.
struct Desk {
  DataPage page;
  Dataset dataset;
  int edits = 0;

  explicit Desk(const std::vector<Step>& steps = {}) : dataset(prepare_dataset(orders(), steps)) {
    QObject::connect(&page, &DataPage::edited, [this](const Dataset& edited) {
      page.set_dataset(dataset = edited);
      ++edits;
    });
    page.set_dataset(dataset);
    page.resize(1130, 640);
    page.show();
  }

  TableView* grid() const { return child<TableView>(page, "grid"); }

  StepDialog& new_step(const QString& kind) const {
    child<QAction>(*page.step_menu(), kind)->trigger();
    return *child<StepDialog>(page);
  }

  void press(const QObject& holder, const QString& button) const {
    const int before = edits;
    child<QPushButton>(holder, button)->click();
    wait_until([&] { return edits > before; });
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
};

void wait_for_status(const StepDialog& dialog, const QString& text) {
  wait_until([&] { return child<QLabel>(dialog, "status")->text().contains(text); });
}

}  // namespace

TEST_CASE("the grid ends before the height of its rows overflows an int") {
  TableModel model;
  model.set_table(Table({Column::of_numbers("a", {1})}));
  model.set_order(Rows(TableModel::most_rows + 1));
  constexpr std::int64_t tallest_row = 64;
  CHECK(model.rowCount() == 30'000'000);
  CHECK(model.rowCount() * tallest_row < std::numeric_limits<int>::max());
  CHECK(model.rows_in_order() == 30'000'001);
}

TEST_CASE("the table model keeps Qt's rules, and lines up decimals") {
  TableModel model;
  const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
  model.set_table(Table({Column::of_numbers("x", {1.5, 2, blank}), Column::of_numbers("y", {1 / 3.0, 1e-9, 2})}));
  model.set_order(Rows{2, 1, 0});
  CHECK(model.index(1, 0).data() == "2.0");
  CHECK(model.index(2, 1).data() == "0.3333");
  CHECK(model.index(1, 1).data() == "1e-09");
  model.set_order(Rows{2});
  CHECK(model.headerData(0, Qt::Vertical, Qt::DisplayRole) == "3");
}

TEST_CASE("a click on a heading sorts the grid and profiles that column, and edits nothing") {
  const Desk desk;
  const QHeaderView* header = desk.grid()->horizontalHeader();
  QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 20, 10});
  wait_until([&] { return desk.grid()->model()->index(0, 1).data() == "5"; });
  wait_until([&] { return child<ExploreView>(desk.page, "profile")->findings().headline == "amount"; });
  CHECK(desk.edits == 0);
}

TEST_CASE("the rows that a search finds are copied in the order shown") {
  const Desk desk;
  TableView* grid = desk.grid();
  const int width = grid->columnWidth(4);
  grid->horizontalHeader()->setSortIndicator(1, Qt::AscendingOrder);
  QTest::keyClicks(child<QLineEdit>(desk.page, "search"), "PAID");
  wait_until([&] { return child<QLabel>(desk.page, "count")->text() == "Found in 2 of 5 rows"; });
  CHECK(grid->columnWidth(4) == width);
  QApplication::clipboard()->clear();
  QTest::keyClick(grid, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(grid, Qt::Key_C, Qt::ControlModifier);
  wait_until([] { return !QApplication::clipboard()->text().isEmpty(); });
  CHECK(QApplication::clipboard()->text() ==
        "customer\tamount\titems\tstatus\tplaced\nbob\t5\t0\tPaid\t2024-03-01\nann\t10\t4\tPaid\t2024-03-03\n");
}

TEST_CASE("the plot follows its controls") {
  const Desk desk;
  child<QTabWidget>(desk.page)->setCurrentIndex(1);
  auto* plot = child<ExploreView>(desk.page, "plot");
  wait_until([&] { return !plot->findings().sections.empty(); });
  choose(child<QComboBox>(*plot, "y"), "none");
  wait_until([&] { return plot->findings().sections[0].figures.size() == 1; });
}

TEST_CASE("a step is previewed as it is typed, and then added") {
  Desk desk;
  desk.grid()->go_to_column(1);
  const StepDialog& dialog = desk.new_step("filter");
  wait_for_status(dialog, "Fill in “Value”");
  CHECK(child<TableView>(dialog)->current_column()->name() == "amount");
  QTest::keyClicks(child<QLineEdit>(dialog, "value"), "20");
  wait_for_status(dialog, "Kept 2 of 5 rows");
  desk.press(dialog, "confirm");
  CHECK(texts_of(desk.grid()->table(), "amount") == Names{"30", "20"});
}

TEST_CASE("steps are edited, moved and removed, and the later ones applied again") {
  Desk desk({derive_step("items", "items + 1"), derive_step("items", "items * 10")});
  child<QTableWidget>(desk.page, "steps")->setCurrentCell(0, 0);
  child<QPushButton>(desk.page, "edit")->click();
  QTest::keyClicks(child<QLineEdit>(*child<StepDialog>(desk.page), "expression"), "00");
  desk.press(*child<StepDialog>(desk.page), "confirm");
  CHECK(texts_of(desk.dataset.table, "items")[0] == "1040");
  desk.press(desk.page, "down");
  CHECK(texts_of(desk.dataset.table, "items")[0] == "140");
  desk.press(desk.page, "remove");
  CHECK(texts_of(desk.dataset.table, "items")[0] == "40");
}

TEST_CASE("the expression editor completes names, and explains the function being typed") {
  Desk desk;
  StepDialog& dialog = desk.new_step("derive");
  QTest::keyClicks(child<QLineEdit>(dialog, "name"), "when");
  auto* line = child<QLineEdit>(dialog, "expression");
  line->setFocus();
  QAbstractItemView* offers = child<QCompleter>(*line)->popup();
  QTest::keyClicks(line, "week");
  REQUIRE(offers->isVisible());
  QTest::keyClick(offers, Qt::Key_Tab);
  CHECK(child<QLabel>(dialog, "hint")->text().contains("1 for Sunday"));
  QTest::keyClicks(line, "pla");
  QTest::keyClick(offers, Qt::Key_Return);
  QTest::keyClicks(line, ")");
  CHECK(line->text() == "weekday(placed)");
  CHECK_FALSE(offers->isVisible());

  line->selectAll();
  trigger(dialog, "sqrt(x)");
  CHECK(line->text() == "sqrt(weekday(placed))");
  desk.press(dialog, "confirm");
  CHECK(texts_of(desk.dataset.table, "when")[0] == "1");
}

TEST_CASE("a join with another table of the project asks before rows multiply") {
  Desk desk;
  desk.page.set_other_tables(
      {{7, "cards", source_of({Column::of_texts("Customer", {"bob", "bob"}), Column::of_numbers("card", {1, 2})})}});
  const StepDialog& dialog = desk.new_step("join");
  CHECK(dialog.focusWidget() == child<QPushButton>(dialog, "other-table"));
  child<QPushButton>(dialog, "other-table")->menu()->actions().front()->trigger();
  auto* notice = dialog.findChild<RefusalNotice*>({}, Qt::FindDirectChildrenOnly);
  wait_until([&] { return notice->isVisible(); });
  child<QPushButton>(*notice)->click();
  wait_for_status(dialog, "Matched 1 of 5 rows");
  desk.press(dialog, "confirm");
  CHECK(texts_of(desk.dataset.table, "card") == Names{"", "1", "", "", ""});
  CHECK(desk.dataset.steps.back().others.at(0).id == 7);
}

TEST_CASE("appended files go through the steps that are already there") {
  const Scratch scratch;
  Desk desk({derive_step("twice", "2 * items")});
  const StepDialog& dialog = desk.new_step("append");
  child<TableChooser>(dialog)->read_files({scratch.write("april.csv", "customer,items\ndee,50\n").c_str()});
  wait_for_status(dialog, "Added 1 row");
  desk.press(dialog, "confirm");
  CHECK(texts_of(desk.dataset.table, "twice").back() == "100");
}

}  // namespace assay::test
