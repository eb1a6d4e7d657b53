#include "tests/support/widgets.h"
#include "ui/common/listing_model.h"
#include "ui/common/listing_view.h"

namespace assay::test {
namespace {

Listing credit_listing() {
  return {.title = "Credit",
          .headings = {{"Channel"}, {"Share", NumberStyle::Percent}},
          .rows = {{"=Email", Estimate{0.1234567, 0.1, 0.2}}, {"Search", Estimate{0.09, -0.01, 0.3}}, {"Video", blank}},
          .pick_key = "channel"};
}

}  // namespace

TEST_CASE("the listing model keeps Qt's rules") {
  ui::ListingModel model;
  const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
  model.set_listing(credit_listing());
  CHECK(model.index(0, 1).data().toString() == "12.3% (10.0% to 20.0%)");
}

TEST_CASE("a listing sorts by number, and copies in that order at full precision") {
  ui::ListingView view;
  view.show_listing(credit_listing());
  view.findChild<QTableView*>()->sortByColumn(1, Qt::AscendingOrder);
  view.copy();
  CHECK(
      QGuiApplication::clipboard()->text().toStdString() ==
      "Channel\tShare\tShare, low\tShare, high\nVideo\t\t\t\nSearch\t0.09\t-0.01\t0.3\n'=Email\t0.1234567\t0.1\t0.2\n");
}

TEST_CASE("in a narrow listing a long explanation is cut before a figure that is given as text") {
  const std::string figure = "0.775 (0.743 to 0.805) on unseen rows";
  ui::ListingView view;
  view.resize(700, 200);
  view.show();
  view.show_listing({.headings = {{"Model"}, {"Meaning"}}, .rows = {{figure, std::string(300, 'x')}}});
  const auto& table = on_show<QTableView>(view);
  CHECK(table.columnWidth(0) > table.fontMetrics().horizontalAdvance(QString::fromStdString(figure)));
  CHECK(table.horizontalHeader()->length() <= table.width());
}

TEST_CASE("clicking a row picks it") {
  ui::ListingView view;
  view.show_listing(credit_listing());
  view.show();
  Values picked;
  QObject::connect(&view, &ui::ListingView::view_changed,
                   [&](const auto& key, const auto& value) { picked[key] = value; });
  const auto& table = on_show<QTableView>(view);
  QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(1, 1)).center());
  CHECK(value_of<std::string>(picked, "channel") == "Search");
}

TEST_CASE("a short listing wraps an explanation that does not fit") {
  const std::string meaning = QString("word ").repeated(40).toStdString();
  ui::ListingView view;
  view.resize(600, 300);
  view.show();
  view.show_listing({.headings = {{"Measure"}, {"Meaning"}}, .rows = {{"AUC", meaning}, {"MAE", "Short"}}});
  const auto& table = on_show<QTableView>(view);
  CHECK(table.rowHeight(0) > table.rowHeight(1));
  CHECK(table.height() > table.verticalHeader()->length());
}

}  // namespace assay::test
