#include "tests/support/widgets.h"
#include "ui/forms/field_choices.h"
#include "ui/forms/settings_form.h"

namespace assay::test {

TEST_CASE("a picker offers only the columns that its setting can use") {
  const Table table(
      {Column::of_texts("address", {"1 High St"}), Column::of_numbers("paid", {5}), Column::of_times("on", {0})});
  const auto offered = [&](ColumnsOffered offers) {
    return keys_of(ui::choices_for({.kind = FieldKind::Columns, .offers = offers}, {}, table));
  };
  CHECK(offered(ColumnsOffered::Numbers) == Names{"paid"});
  CHECK(offered(ColumnsOffered::NumbersAndDates) == Names{"paid", "on"});
  CHECK(offered(ColumnsOffered::Any).size() == 3);
}

TEST_CASE("what is typed into an open picker searches it, and Enter ticks the first that is found") {
  std::vector<Column> columns;
  for (char name = 'a'; name <= 'z'; ++name) columns.push_back(Column::of_numbers({name}, {1}));
  ui::SettingsForm form;
  form.show_settings({{.key = "some", .kind = FieldKind::Columns}}, {}, Table(columns));
  form.show();
  on_show<QComboBox>(form, "some").showPopup();
  auto& menu = on_show<QMenu>(form);
  REQUIRE(menu.focusWidget() == &on_show<QLineEdit>(menu));
  QTest::keyClicks(menu.focusWidget(), "q");
  QTest::keyClick(menu.focusWidget(), Qt::Key_Return);
  click(menu, "Done");
  CHECK(value_of<Names>(form.values(), "some") == Names{"q"});
}

}  // namespace assay::test
