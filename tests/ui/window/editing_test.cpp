#include "tests/ui/window/window_fixture.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "changed settings leave the result on show, marked out of date, until undone") {
  start_with(shop_project({"attribute"}));
  const std::string before = headline();
  set_seed("5");
  CHECK(window.findChild<QWidget*>("stale")->isVisible());
  CHECK(headline() == before);

  window.document().history().undo();
  CHECK_FALSE(window.findChild<QWidget*>("stale")->isVisible());
  CHECK_FALSE(window.isWindowModified());

  window.document().history().redo();
  click(window, "Run again");
  settle();
  CHECK(value_of<double>(project().analyses[0].run->settings, "seed") == 5);
  CHECK_FALSE(window.findChild<QWidget*>("stale")->isVisible());
}

TEST_CASE_METHOD(WindowFixture, "renaming, duplicating, moving and deleting can all be undone") {
  start_with(shop_project({"attribute"}));
  const auto names = [&] {
    Names all;
    for (const Analysis& analysis : project().analyses) all.push_back(analysis.name);
    return all;
  };
  trigger(window, "Rename");
  type_into(on_show<QLineEdit>(on_show<ui::Navigator>(window)), "<b>R&D");
  wait_until([&] { return names() == Names{"<b>R&D"}; });
  trigger(window, "Duplicate");
  trigger(window, "Move up");
  CHECK(names() == Names{"<b>R&D (2)", "<b>R&D"});
  trigger(window, "Delete");
  CHECK(names() == Names{"<b>R&D"});

  for (const Names& earlier :
       {Names{"<b>R&D (2)", "<b>R&D"}, Names{"<b>R&D", "<b>R&D (2)"}, Names{"<b>R&D"}, Names{"attribute"}}) {
    window.document().history().undo();
    CHECK(names() == earlier);
  }
}

TEST_CASE_METHOD(WindowFixture, "one drag is one undo step") {
  start_with(shop_project({"boost"}));
  auto& findings = on_show<ui::FindingsView>(window, "findings");
  for (int drag = 0; drag < 2; ++drag) {
    for (const double threshold : {0.2, 0.3, 0.4})
      Q_EMIT findings.view_changed("threshold", threshold, threshold == 0.4);
  }
  CHECK(window.document().history().count() == 2);
  CHECK(project().staleness(project().analyses[0].id) == Staleness::Fresh);
}

TEST_CASE_METHOD(WindowFixture, "a run that is cancelled, deleted or closed leaves no trace") {
  Project unrun = shop_project({"boost"});
  unrun.analyses[0].run.reset();
  start_with(unrun);
  click(window, "Run");
  REQUIRE(window.is_busy());
  SECTION("cancelled") { QTest::mouseClick(window.findChild<QPushButton*>("cancel"), Qt::LeftButton); }
  SECTION("deleted") { trigger(window, "Delete"); }
  SECTION("closed") { CHECK(window.close()); }
  CHECK_FALSE(window.is_busy());
  ui::Job::wait_for_all();
  QCoreApplication::processEvents();
  CHECK(std::ranges::none_of(project().analyses, [](const Analysis& analysis) { return analysis.run.has_value(); }));
}

TEST_CASE_METHOD(WindowFixture, "a refusal names its cause, and goes with the setting that caused it") {
  Project given = shop_project({"boost"});
  given.analyses[0].settings["target"] = "gone";
  start_with(given);
  click(window, "Run");
  CHECK(on_show<QLabel>(on_show<QWidget>(window, "refusal")).text().contains("gone"));
  QTest::keyClick(&on_show<QComboBox>(window, "target"), Qt::Key_Home);
  CHECK_FALSE(window.findChild<QWidget*>("refusal")->isVisible());
}

TEST_CASE_METHOD(WindowFixture, "Tab goes through the settings in the order they are shown") {
  start_with(shop_project({"uplift"}));
  REQUIRE(QTest::qWaitForWindowActive(&window));
  on_show<QComboBox>(window, "treatment").setFocus();
  for (const char* next : {"control", "outcome"}) {
    QTest::keyClick(window.focusWidget(), Qt::Key_Tab);
    CHECK(window.focusWidget()->objectName().toStdString() == next);
  }
}

TEST_CASE("a document never gives an id twice, and keeps two analyses' notes apart") {
  ui::Document document;
  const auto add = [&] {
    ItemId id = 0;
    document.edit("Add", [&](Project& edited) { id = edited.add_analysis({.name = "Chart", .kind = "chart"}); });
    return id;
  };
  const ItemId undone = add();
  document.history().undo();
  const ItemId deleted = add();
  document.edit("Delete", [&](Project& edited) { edited.remove(deleted); });
  const ItemId first = add();
  CHECK(undone < deleted);
  CHECK(deleted < first);

  const ItemId second = add();
  const int steps = document.history().count();
  for (const ItemId id : {first, first, second}) {
    document.edit_analysis(
        id, "Write notes", [](Analysis& analysis) { analysis.comment += "a"; }, ui::Document::Gesture::Continuing);
  }
  CHECK(document.history().count() == steps + 2);
}

}  // namespace assay::test
