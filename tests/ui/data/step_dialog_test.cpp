#include "ui/data/step_dialog.h"

#include "core/prepare/suggest.h"
#include "tests/core/prepare/tables.h"
#include "tests/ui/data/driving.h"

namespace assay::test {
namespace {

/// The dialog for a new step, opened as the page does with one column current.
struct StepForm {
  ui::StepDialog dialog;

  StepForm(const std::string& kind, const std::string& column, const Source& source = orders(),
           const std::vector<OtherTable>& others = {})
      : dialog(prepare_dataset(source), suggested_step(kind, source.table, column), std::nullopt, others) {
    dialog.show();
  }

  StepForm& pick(const QString& key, const QString& label) {
    choose(child<QComboBox>(dialog, key), label);
    return *this;
  }

  StepForm& tick(const QString& key, const QStringList& labels) {
    QTest::mouseClick(child<QWidget>(dialog, key), Qt::LeftButton);
    wait_until([] { return QApplication::activePopupWidget() != nullptr; });
    QWidget* popup = QApplication::activePopupWidget();
    auto* list = child<QListWidget>(*popup);
    for (const QString& label : labels) list->findItems(label, Qt::MatchExactly).at(0)->setCheckState(Qt::Checked);
    popup->close();
    return *this;
  }

  Table confirmed() {
    QTest::mouseClick(child<QPushButton>(dialog, "confirm"), Qt::LeftButton);
    wait_until([&] { return dialog.result() == QDialog::Accepted; });
    return dialog.dataset().table;
  }
};

}  // namespace

TEST_CASE("a history needs no typing") {
  const Table table = StepForm("history", "status").confirmed();
  CHECK(texts_of(table, "customer") == Names{"ann", "bob"});
  CHECK(texts_of(table, "sum amount") == Names{"30", "5"});
  CHECK(texts_of(table, "came back") == Names{"yes", "no"});
}

TEST_CASE("tables are reshaped by mouse") {
  CHECK(texts_of(StepForm("widen", "amount").tick("keys", {"customer"}).pick("names", "status").confirmed(),
                 "count Paid") == Names{"1", "1", "0"});
  CHECK(StepForm("lengthen", "amount").tick("columns", {"amount", "items"}).confirmed().rows() == 10);
  CHECK(StepForm("distinct", "amount").tick("columns", {"customer"}).confirmed().rows() == 3);
  CHECK(StepForm("pick", "amount").pick("id", "items").tick("rows", {"0", "8"}).confirmed().rows() == 3);
}

TEST_CASE("columns are made and changed by mouse") {
  CHECK(texts_of(StepForm("date-parts", "amount").confirmed(), "placed weekday")[1] == "Friday");
  CHECK(texts_of(StepForm("arithmetic", "amount").pick("right", "items").confirmed(), "amount times items")[0] == "40");
  CHECK(texts_of(StepForm("sequence", "amount").pick("what", "Running").tick("keys", {"customer"}).confirmed(),
                 "running total of amount")[2] == "60");
  CHECK(
      texts_of(StepForm("many", "status").tick("columns", {"customer"}).pick("change", "Write in capitals").confirmed(),
               "customer")[0] == "ANN");
  const Source mails = source_of({Column::of_texts("mail", {"a@b.org"})});
  CHECK(texts_of(StepForm("split", "mail", mails).pick("separator", "An @").confirmed(), "mail 2") == Names{"b.org"});

  StepForm correction("correct", "amount");
  correction.pick("id", "items").pick("row", "8");
  QTest::keyClicks(child<QLineEdit>(correction.dialog, "value"), "21");
  CHECK(texts_of(correction.confirmed(), "amount")[4] == "21");
}

TEST_CASE("an anti join on two keys is set up by mouse") {
  const Source seen = source_of({Column::of_texts("customer", {"ann"}), Column::of_texts("state", {"Open"})});
  StepForm form("join", "customer", orders(), {{7, "seen", seen}});
  child<QPushButton>(form.dialog, "other-table")->menu()->actions().front()->trigger();
  for (QPushButton* button : form.dialog.findChildren<QPushButton*>()) {
    if (button->text() == "Advanced") button->click();
  }
  form.pick("rows", "Only those without").pick("key-2", "status").pick("other-key-2", "state");
  CHECK(texts_of(form.confirmed(), "items") == Names{"4", "0", "3", "1"});
}

TEST_CASE("a joined column whose name is taken is called after its table") {
  const Source cards = source_of({Column::of_texts("customer", {"bob"}), Column::of_texts("status", {"Gold"})});
  StepForm form("join", "customer", orders(), {{7, "cards.csv", cards}});
  child<QPushButton>(form.dialog, "other-table")->menu()->actions().front()->trigger();
  CHECK(texts_of(form.confirmed(), "cards status") == Names{"", "Gold", "", "", ""});
}

TEST_CASE("values are arranged by moving them in a list") {
  StepForm form("order", "status");
  auto* list = child<QListWidget>(form.dialog, "levels");
  wait_until([&] { return list->count() == 3; });
  list->model()->moveRow({}, 2, {}, 0);
  CHECK(form.confirmed().column("status").levels() == Names{"Refunded", "Open", "Paid"});
}

TEST_CASE("a sum is offered only numbers") {
  StepForm form("summarise", "amount");
  QTest::mouseClick(child<QWidget>(form.dialog, "sum"), Qt::LeftButton);
  wait_until([] { return QApplication::activePopupWidget() != nullptr; });
  CHECK(child<QListWidget>(*QApplication::activePopupWidget())->count() == 2);
  QApplication::activePopupWidget()->close();
}

TEST_CASE("the list of completions leaves the help in view") {
  StepForm form("derive", "amount");
  auto* line = child<QLineEdit>(form.dialog, "expression");
  line->setFocus();
  QTest::keyClicks(line, "round(am");
  const QAbstractItemView* offers = child<QCompleter>(*line)->popup();
  const QLabel* hint = child<QLabel>(form.dialog, "hint");
  REQUIRE(offers->isVisible());
  CHECK_FALSE(offers->geometry().intersects(QRect(hint->mapToGlobal(QPoint()), hint->size())));
}

}  // namespace assay::test
