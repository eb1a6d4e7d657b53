#include "ui/forms/settings_form.h"

#include "tests/support/widgets.h"
#include "ui/forms/amounts_dialog.h"

namespace assay::test {
namespace {

struct FormFixture {
  FormFixture() {
    form.show_settings({{.key = "arm", .label = "Arm", .kind = FieldKind::Column, .required = true},
                        {.key = "control", .kind = FieldKind::Level, .level_of = "arm", .required = true},
                        {.key = "ignore", .kind = FieldKind::Columns},
                        {.key = "rate", .label = "Rate", .kind = FieldKind::Number, .max = 1, .advanced = true}},
                       {{"arm", "group"}},
                       Table({Column::of_texts("group", {"b", "a"}), Column::of_numbers("dose", {10, 2})}));
    form.show();
  }

  bool says(const QString& part) const {
    return std::ranges::any_of(form.findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->isVisible() && label->text().contains(part); });
  }

  ui::SettingsForm form;
};

}  // namespace

TEST_CASE_METHOD(FormFixture, "a level is chosen among the values of its column") {
  const auto& control = on_show<QComboBox>(form, "control");
  CHECK(control.itemText(1) == "a");
  QTest::keyClick(&on_show<QComboBox>(form, "arm"), Qt::Key_Down);
  CHECK(value_of<std::string>(form.values(), "arm") == "dose");
  CHECK(control.itemText(1) == "2");
}

TEST_CASE_METHOD(FormFixture, "a number is taken with either decimal mark, and a bad one is explained") {
  click(form, "Advanced");
  auto& rate = on_show<QLineEdit>(form, "rate");
  type_into(rate, "0,250");
  CHECK(value_of<double>(form.values(), "rate") == 0.25);
  type_into(rate, "7");
  CHECK(value_of<double>(form.values(), "rate") == 0.25);
  CHECK(says("between 0 and 1"));
}

TEST_CASE_METHOD(FormFixture, "a selected value stays selected while other fields change") {
  click(form, "Advanced");
  auto& rate = on_show<QLineEdit>(form, "rate");
  type_into(rate, "1");
  rate.selectAll();
  QTest::keyClick(&on_show<QComboBox>(form, "arm"), Qt::Key_Down);
  CHECK(rate.selectedText() == "1");
}

TEST_CASE_METHOD(FormFixture, "a refusal unfolds the field that it blames") {
  CHECK(form.show_refusal(Refusal("Too high.", "rate")));
  CHECK(says("Too high."));
  CHECK_FALSE(form.show_refusal(Refusal("Elsewhere.", "other")));
}

TEST_CASE_METHOD(FormFixture, "ticking several columns is one edit") {
  int edits = 0;
  QObject::connect(&form, &ui::SettingsForm::changed, [&] { ++edits; });
  QTest::keyClick(&on_show<QComboBox>(form, "ignore"), Qt::Key_Space);
  const QMenu* menu = &on_show<QMenu>(form);
  const auto& list = on_show<QListWidget>(*menu);
  for (const int row : {1, 0})
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
  click(*menu, "Done");
  CHECK(value_of<Names>(form.values(), "ignore") == Names{"group", "dose"});
  CHECK(edits == 1);
}

TEST_CASE("amounts load from a file by name, whatever its letter case") {
  const Field spend{.choices = {{"Email"}, {"Search"}}, .headings = {"Total cost", "Cost per touch"}};
  const Table file(
      {Column::of_texts("channel", {"search", "Search", "Radio"}), Column::of_numbers("cost_per_click", {1, 2, 9})});
  const ui::AmountsDialog dialog(spend, file, nullptr);
  CHECK(dialog.laid_over({}) == Grid{{"Search", {0, 3}}});
  // What was typed under the other heading stays.
  CHECK(dialog.laid_over({{"Email", {500, 7}}}) == Grid{{"Email", {500, 0}}, {"Search", {0, 3}}});
}

TEST_CASE("a file's amounts are taken only if they could have been typed") {
  const auto is_taken = [](double cost) {
    const Table file({Column::of_texts("channel", {"Email"}), Column::of_numbers("cost", {cost})});
    const ui::AmountsDialog dialog({.choices = {{"Email"}}, .headings = {"Cost"}}, file, nullptr);
    return dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled();
  };
  CHECK(is_taken(5));
  CHECK_FALSE(is_taken(-5));
  CHECK_FALSE(is_taken(blank));
}

}  // namespace assay::test
