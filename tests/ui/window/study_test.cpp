#include "tests/support/shapes.h"
#include "tests/ui/window/window_fixture.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "what the rows are stands on the first tab, and one click corrects it") {
  Project start;
  const Table table = repeated(yes_or_no_rows(60, 1, 0), 3);
  const ItemId id = start.add_table("copied", prepare_dataset({.table = table}));
  start.add_analysis({.name = "Copies",
                      .kind = "boost",
                      .inputs = {{table_role, id}},
                      .settings = {{"target", std::string("y")}, {"learners", Names{"tree"}}}});
  start_with(start);
  on_show<ui::Navigator>(window).select(project().analyses[0].id);
  click(window, "Run");
  CHECK_THAT(headline(), mentions("not clearly better than guessing"));
  const auto& card = on_show<QFrame>(window, "study");
  CHECK_THAT(on_show<QLabel>(card).text().toStdString(), mentions("120 rows are copies"));

  click(card, "They are unrelated");
  CHECK_THAT(headline(), mentions("The likeliest"));
  CHECK_THAT(on_show<QLabel>(card).text().toStdString(), mentions("as you asked"));
}

}  // namespace assay::test
