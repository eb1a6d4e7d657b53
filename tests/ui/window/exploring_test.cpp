#include "core/project/reporting.h"
#include "tests/core/explore/fixtures.h"
#include "tests/ui/data/dropping.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/data/builder/builder.h"
#include "ui/data/builder/order_dialog.h"

namespace assay::test {
namespace {

Project sales_project() {
  Project project;
  project.add_table("sales", prepare_dataset({.table = shop_sales()}));
  return project;
}

}  // namespace

TEST_CASE_METHOD(WindowFixture,
                 "a chart is named, undone a click at a time, updated with its data, saved and reported") {
  start_with(sales_project());
  trigger(window, "Chart");
  for (const char* column : {"shop", "amount"}) {
    click_column(window, column);
    settle();
  }
  CHECK(project().analyses.at(0).name == "Amount by shop in sales");
  CHECK(headline().starts_with("Sum of amount is highest for “York”, at 80.00"));
  window.document().history().undo();
  CHECK(headline().starts_with("The number of rows is highest for “York”, at 4"));
  window.document().history().redo();

  window.document().edit("Filter", [](Project& edited) {
    const ProjectTable& table = edited.tables.front();
    edited.set_data(table.id, with_step(table.data, {"where", {{"expression", "paid = 'card'"}}}));
  });
  wait_until([&] { return headline().starts_with("Sum of amount is highest for “Bath”, at 50"); });
  save_project(project(), scratch.path("sales.assay"));
  const Project opened = open_project(scratch.path("sales.assay"));
  CHECK(compose_report(opened, default_design(opened)).chapters.at(0).findings.headline == headline());
}

TEST_CASE_METHOD(WindowFixture, "an order that is set in a chart is followed by it, and by a pivot") {
  start_with(sales_project());
  trigger(window, "Chart");
  click_column(window, "shop");
  settle();
  const auto shown = [&] { return on_show<ui::FindingsView>(window, "findings").findings(); };
  CHECK(plot_in<BarPlot>(shown()).categories == Names{"York", "Bath", "Hull"});
  QTest::mouseClick(&on_show<QToolButton>(on_show<ui::DropZone>(window, "x"), "more"), Qt::LeftButton);
  trigger(on_show<ui::Builder>(window), "Order the values…");
  click(on_show<ui::OrderDialog>(window), "Move down");
  click(on_show<ui::OrderDialog>(window), "Use this order");
  wait_until([&] { return plot_in<BarPlot>(shown()).categories == Names{"Hull", "Bath", "York"}; });

  trigger(window, "Pivot table");
  drop_column(window, "shop", "rows");
  settle();
  CHECK(shown().sections.at(0).listings.at(0).rows.at(0).at(0) == Cell("Hull"));
}

TEST_CASE_METHOD(WindowFixture, "a pivot is made by dropping columns") {
  start_with(sales_project());
  trigger(window, "Pivot table");
  drop_column(window, "shop", "rows");
  settle();
  drop_column(window, "paid", "columns");
  settle();
  CHECK(project().analyses.at(0).name == "Shop against paid in sales");
  const Listing listing = on_show<ui::FindingsView>(window, "findings").findings().sections.at(0).listings.at(0);
  CHECK(listing.rows.back() == std::vector<Cell>{"Total", 5.0, 3.0, 8.0});
}

TEST_CASE_METHOD(WindowFixture, "a plot of the overview becomes a chart of the project") {
  start_with(sales_project());
  on_show<QTabWidget>(window).setCurrentIndex(1);
  click(on_show<QWidget>(window, "column paid"), "Chart");
  CHECK(headline().starts_with("The number of rows is highest for “card”"));
}

}  // namespace assay::test
