#include "ui/data/data_page.h"

#include "core/explore/overview/problems.h"
#include "tests/core/prepare/tables.h"
#include "tests/support/scratch.h"
#include "tests/ui/data/driving.h"
#include "ui/data/explore_view.h"
#include "ui/data/grid_tab.h"
#include "ui/data/paging_scroll_bar.h"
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

TEST_CASE("a long table scrolls a page at a time, and the selection stays with its rows") {
  constexpr int rows = 3 * TableModel::page_rows;
  TableView grid;
  grid.show_table(Table({Column::of_numbers("a", std::vector<double>(rows))}));
  grid.show();
  auto& bar = on_show<PagingScrollBar>(grid);
  const auto top_row = [&] { return grid.model()->headerData(grid.rowAt(0), Qt::Vertical).toInt() - 1; };
  CHECK(grid.model()->rowCount() == TableModel::page_rows);
  bar.setValue(rows / 2);
  CHECK(top_row() == rows / 2);

  QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, {10, 5});
  for (int turn = 0; turn < 9; ++turn) grid.verticalScrollBar()->setValue(grid.verticalScrollBar()->value() + 10'000);
  CHECK(top_row() == rows / 2 + 90'000);
  CHECK(bar.value() == top_row());
  CHECK(grid.chosen_rows() == Rows{rows / 2});

  QTest::keyClick(&grid, Qt::Key_End, Qt::ControlModifier);
  CHECK(grid.chosen_rows() == Rows{rows - 1});
  QTest::keyClick(&grid, Qt::Key_A, Qt::ControlModifier);
  CHECK(grid.chosen_rows().size() == rows);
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

TEST_CASE("the overview's button mends a problem by a step") {
  Desk desk;
  child<QTabWidget>(desk.page)->setCurrentIndex(1);
  REQUIRE(desk.dataset.table.column("amount").is_blank_at(3));
  click(on_show<QWidget>(desk.page, "column amount"), "Fill the blanks");
  const StepDialog& dialog = on_show<StepDialog>(desk.page);
  wait_for_status(dialog, "Filled 1 blank");
  desk.press(dialog, "confirm");
  CHECK(desk.dataset.table.column("amount").numbers()[3] == 15);
}

TEST_CASE("the overview's steps leave a messy table with nothing to check") {
  std::vector<double> fees;
  std::vector<double> dates;
  Names notes;
  for (int row = 0; row < 200; ++row) {
    fees.push_back(row == 7 ? -1e6 : row == 8 ? blank : row * 0.37);
    dates.push_back(row == 9 ? 0 : first_of_march + row * day + 61);
    notes.emplace_back(row == 11 ? "" : row % 2 == 0 ? "early" : "late");
  }
  Rows with_copies = all_rows(200);
  append(with_copies, Rows(9, 20));
  const Table messy({Column::of_numbers("the \"net\" fee", fees), Column::of_times("due", dates),
                     Column::of_texts("note", notes), Column::of_numbers("year", std::vector(200, 2024.0))});
  Dataset dataset = prepare_dataset({.table = messy.take(with_copies)});
  const std::vector<explore::Problem> problems = explore::problems_of(dataset.table, profile_table(dataset.table));
  CHECK(problems.size() == 6);
  for (const explore::Problem& problem : problems)
    dataset = with_step(dataset, {problem.mends.front().target, problem.mends.front().changes});
  CHECK(dataset.table.rows() == 198);
  CHECK(explore::problems_of(dataset.table, profile_table(dataset.table)).empty());
}

TEST_CASE("each table keeps its own ranking in the overview") {
  Desk desk;
  child<QTabWidget>(desk.page)->setCurrentIndex(1);
  const auto ranking = [&] { return &on_show<QComboBox>(desk.page, "rank-by"); };
  const auto* overview = child<ExploreView>(desk.page, "overview");
  const auto shows = [&](std::string_view words) {
    wait_until([&] { return overview->findings().headline.find(words) != std::string::npos; });
  };
  choose(ranking(), "status");
  shows("with status");
  desk.page.set_dataset(desk.dataset, 2);
  shows("5 rows");
  desk.page.set_dataset(desk.dataset, 0);
  shows("with status");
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

TEST_CASE("the grid keeps its column through a step, and opens another table at its first") {
  const auto table_of = [](const std::string& first) {
    return Table({Column::of_numbers(first, {1, 2}), Column::of_numbers("rooms", {3, 4})});
  };
  GridTab tab;
  tab.show_table(table_of("age"), 1);
  tab.findChild<TableView*>()->go_to_column(1);
  tab.show_table(table_of("years"), 1);
  CHECK(tab.current_column() == "rooms");
  tab.show_table(table_of("prediction"), 2);
  CHECK(tab.current_column() == "prediction");
}

TEST_CASE("a table that was read from a folder can have its import choices changed") {
  const Scratch scratch;
  const std::filesystem::path folder = scratch.write("may.csv", "a\n1\n").parent_path();
  DataPage page;
  page.set_dataset(prepare_dataset(Source{.path = folder.string(), .table = Table({Column::of_numbers("a", {1})})}), 1);
  CHECK(child<QPushButton>(page, "reimport")->isEnabled());
}

}  // namespace assay::test
