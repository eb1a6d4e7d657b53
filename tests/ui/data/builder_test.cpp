#include "ui/data/builder/builder.h"

#include "tests/core/prepare/tables.h"
#include "tests/ui/data/driving.h"
#include "tests/ui/data/dropping.h"
#include "ui/data/builder/order_dialog.h"

namespace assay::test {
namespace {

/// Takes each edit back to the builder, as the window does.
struct BuilderDesk {
  ui::Builder builder;
  Table table = orders().table.with(Column::of_numbers("price", {1.5, 2.5, 1.5, 9, 2}));
  Values settings;
  int edits = 0;

  explicit BuilderDesk(const std::string& kind) {
    QObject::connect(&builder, &ui::Builder::changed, [this, kind](const Values& changes) {
      builder.show_settings(kind, settings = changed(settings, changes), table);
      ++edits;
    });
    builder.show_settings(kind, settings, table);
    builder.resize(260, 640);
    builder.show();
  }

  Names on(const std::string& zone) const { return explore::columns_on(settings, zone); }
  QToolButton& type(const QString& key) const { return on_show<QToolButton>(builder, key); }
};

}  // namespace

TEST_CASE("clicks fill a chart's zones, with the quantity on Y, and a second click takes a column off") {
  BuilderDesk desk("chart");
  for (const char* column : {"placed", "status", "price"}) click_column(desk.builder, column);
  CHECK(desk.on("x") == Names{"placed"});
  CHECK(desk.on("y") == Names{"price"});
  CHECK(desk.on("colour") == Names{"status"});
  click_column(desk.builder, "status");
  CHECK(desk.on("colour").empty());
  CHECK(desk.edits == 4);
}

TEST_CASE("a column is dropped on a zone, changes places with another, and is removed") {
  BuilderDesk desk("chart");
  drop_column(desk.builder, "status", "x");
  drop_column(desk.builder, "amount", "panels");
  drop_column(desk.builder, "status", "panels", "x");
  CHECK(desk.on("x") == Names{"amount"});
  CHECK(desk.on("panels") == Names{"status"});
  QTest::mouseClick(&on_show<QToolButton>(on_show<ui::DropZone>(desk.builder, "panels"), "remove"), Qt::LeftButton);
  CHECK(desk.on("panels").empty());
}

TEST_CASE("only the types and options that suit the columns are offered") {
  BuilderDesk desk("chart");
  click_column(desk.builder, "status");
  CHECK(desk.type("bar").isChecked());
  CHECK_FALSE(desk.type("box").isEnabled());
  click_column(desk.builder, "amount");
  CHECK(on_show<QComboBox>(desk.builder, "statistic").currentText() == "Sum");
  choose(&on_show<QComboBox>(desk.builder, "statistic"), "Median");
  CHECK(desk.settings.at("statistic") == Value("median"));
  QTest::mouseClick(&desk.type("box"), Qt::LeftButton);
  CHECK_FALSE(desk.type("bar").isChecked());
  click_column(desk.builder, "amount");
  CHECK(desk.type("bar").isChecked());
  CHECK(is_empty(desk.settings.at("statistic")));
}

TEST_CASE("a pivot's zones hold several columns, which can be searched for") {
  BuilderDesk desk("pivot");
  for (const char* column : {"customer", "price", "status"}) click_column(desk.builder, column);
  QTest::keyClicks(&on_show<QLineEdit>(desk.builder, "find-column"), "PLA");
  CHECK(on_show<ui::ColumnList>(desk.builder).isRowHidden(0));
  click_column(desk.builder, "placed");
  CHECK(desk.on("rows") == Names{"customer", "placed"});
  CHECK(desk.on("columns") == Names{"status"});
  CHECK(desk.on("values") == Names{"price"});
}

TEST_CASE("the order of a category's values is set from its zone, as a step") {
  BuilderDesk desk("chart");
  Action asked;
  QObject::connect(&desk.builder, &ui::Builder::step_requested, [&](const Action& action) { asked = action; });
  click_column(desk.builder, "status");
  QTest::mouseClick(&on_show<QToolButton>(desk.builder, "more"), Qt::LeftButton);
  trigger(desk.builder, "Order the values…");
  const auto& dialog = on_show<ui::OrderDialog>(desk.builder);
  click(dialog, "Move down");
  click(dialog, "Use this order");
  CHECK(asked.target == "order");
  CHECK(value_of<Names>(asked.changes, "values") == Names{"Paid", "Open", "Refunded"});
}

}  // namespace assay::test
