#include "tests/ui/window/window_fixture.h"
#include "ui/charts/canvas/plot_canvas.h"
#include "ui/data/grid_tab.h"
#include "ui/data/table_view.h"

namespace assay::test {
namespace {

/// Bars of three towns and a cloud, over one table of six rows, beside its grid.
struct LinkedPlots {
  const Table table{{Column::of_texts("ref", {"a1", "a2", "a3", "a4", "a5", "a6"}),
                     Column::of_numbers("age", {10, 20, 30, 40, 50, 60})}};
  QWidget window;
  ui::RowSelection* selection = new ui::RowSelection(&window);
  ui::FindingsView* findings = new ui::FindingsView;
  ui::GridTab* grid = new ui::GridTab;

  LinkedPlots() {
    const std::vector<double> ages = {10, 20, 30, 40, 50, 60};
    const Figure bars{
        .id = "towns", .plot = BarPlot{{"Ayr", "Ely", "Rye"}, {}, {{.values = {2, 3, 1}}}}, .leads_to_rows = true};
    const Figure cloud{.id = "ages", .plot = CloudPlot{.xs = ages, .ys = ages, .rows = all_rows(6)}};
    findings->show_findings({.sections = {{.figures = {bars, cloud}}}}, {}, table,
                            [](const std::string&) { return RowPlaces{all_rows(6), {0, 1, 1, 0, 1, 2}}; });
    grid->show_table(table);
    auto* layout = new QVBoxLayout(&window);
    layout->addWidget(findings, 1);
    layout->addWidget(grid, 1);
    window.resize(1000, 900);
    window.show();
    REQUIRE(QTest::qWaitForWindowExposed(&window));
  }

  ~LinkedPlots() { ui::Job::wait_for_all(); }

  ui::PlotCanvas& plot(const QString& id) const { return on_show<ui::PlotCanvas>(on_show<QWidget>(window, id)); }
  QPoint mark(const QString& id, std::size_t index) const {
    return plot(id).drawing().marks().at(index).box.center().toPoint();
  }
  void expect(const Rows& rows) const {
    wait_until([&] { return selection->selected().rows() == rows; });
  }
};

TEST_CASE_METHOD(LinkedPlots, "a clicked bar lights up its rows in the other plot and the grid") {
  QTest::mouseClick(&plot("towns"), Qt::LeftButton, {}, mark("towns", 0));
  expect({0, 3});
  wait_until([&] { return plot("ages").selected().has_value(); });
  CHECK(plot("ages").selected()->shares == std::vector<double>{1, 0, 0, 1, 0, 0});
  const QAbstractItemModel& cells = *on_show<ui::TableView>(window, "grid").model();
  CHECK(cells.index(3, 0).data(Qt::BackgroundRole).isValid());
  CHECK(!cells.index(2, 0).data(Qt::BackgroundRole).isValid());

  QTest::mouseClick(&plot("towns"), Qt::LeftButton, Qt::ControlModifier, mark("towns", 2));
  expect({0, 3, 5});
  selection->isolate(true);
  wait_until([&] { return cells.rowCount() == 3; });
  CHECK(cells.index(2, 0).data().toString().toStdString() == "a6");

  wait_until([&] { return plot("towns").selected().has_value(); });
  QTest::keyClick(&plot("towns"), Qt::Key_Escape);
  wait_until([&] { return cells.rowCount() == 6 && !plot("ages").selected(); });
}

TEST_CASE_METHOD(LinkedPlots, "a drag over dots fills each bar by its share of them") {
  const QPoint end = mark("ages", 2) + QPoint(4, -4);
  QTest::mousePress(&plot("ages"), Qt::LeftButton, {}, mark("ages", 0) + QPoint(-2, 2));
  QMouseEvent move(QEvent::MouseMove, end, end, Qt::NoButton, Qt::LeftButton, {});
  QApplication::sendEvent(&plot("ages"), &move);
  QTest::mouseRelease(&plot("ages"), Qt::LeftButton, {}, end);
  expect({0, 1, 2});
  wait_until([&] { return plot("towns").selected().has_value(); });
  CHECK(plot("towns").selected()->shares == std::vector<double>{1.0 / 2, 2.0 / 3, 0});
  CHECK(!plot("ages").look().zoom);
  CHECK(!selection->mask_for(table.take(all_rows(6))));
}

TEST_CASE_METHOD(WindowFixture, "a chart's bar is shown, excluded and kept, and a cell is corrected") {
  Project shop;
  const ItemId table = shop.add_table("shop", prepare_dataset({.table = shop_table()}));
  shop.add_analysis({.name = "Groups", .kind = "chart", .inputs = {{table_role, table}}, .settings = {{"x", "group"}}});
  start_with(shop);
  const auto rows = [this] { return project().tables[0].data.table.rows(); };
  const auto click_first_bar = [this] {
    settle();
    auto& plot = on_show<ui::PlotCanvas>(on_show<QWidget>(window, "findings"));
    QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.drawing().marks().at(0).box.center().toPoint());
    return &on_show<QWidget>(window, "selection");
  };
  click(*click_first_bar(), "Exclude");
  wait_until([&] { return rows() == 120; });
  CHECK_THAT(describe_step(project().tables[0].data.steps.at(0)), mentions("“group”"));
  const std::string left = project().tables[0].data.table.column("group").text(0);
  settle();
  window.document().history().undo();
  CHECK(rows() == 240);

  on_show<ui::Navigator>(window).select(project().analyses[0].id);
  click(*click_first_bar(), "Show");
  auto& grid = on_show<ui::TableView>(window, "grid");
  wait_until([&] { return grid.rows_found() == 120; });
  click(window, "Keep");
  wait_until([&] { return rows() == 120; });
  CHECK(project().tables[0].data.table.column("group").text(0) != left);

  const QPoint cell = grid.visualRect(grid.model()->index(2, 0)).center();
  QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, cell);
  QTest::mouseDClick(grid.viewport(), Qt::LeftButton, {}, cell);
  type_into(on_show<QLineEdit>(on_show<QInputDialog>(window)), "1234");
  wait_until([&] { return project().tables[0].data.table.column("spend").numbers()[2] == 1234; });
}

}  // namespace
}  // namespace assay::test
