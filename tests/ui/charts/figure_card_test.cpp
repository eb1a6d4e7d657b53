#include "ui/charts/figure_card.h"

#include <QtTest>
#include <QtWidgets>

#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/support/widgets.h"
#include "tests/ui/charts/sample_figures.h"
#include "ui/charts/canvas/plot_canvas.h"
#include "ui/charts/canvas/plot_title.h"
#include "ui/common/listing_view.h"

namespace assay::test {
namespace {

struct ViewChange {
  std::string key;
  Value value;
  bool finished = false;

  bool operator==(const ViewChange&) const = default;
};

/// A card on show, and what it has sent.
struct ShownCard {
  ui::FigureCard card;
  ui::PlotCanvas* canvas = card.findChild<ui::PlotCanvas*>();
  std::vector<ViewChange> changes;
  std::vector<FigureLook> looks;

  explicit ShownCard(const Figure& figure, QSize size = {440, 340}) {
    QObject::connect(&card, &ui::FigureCard::view_changed,
                     [this](const std::string& key, const Value& value, bool finished) {
                       changes.push_back({key, value, finished});
                     });
    QObject::connect(&card, &ui::FigureCard::look_changed, [this](const FigureLook& look) { looks.push_back(look); });
    card.show_figure(figure, {});
    card.resize(size);
    card.show();
    REQUIRE(QTest::qWaitForWindowExposed(&card));
  }

  QPoint stop(std::size_t index) const { return canvas->drawing().stops().at(index).toPoint(); }

  QPoint within(double x, double y) const {
    const QRectF area = canvas->drawing().area();
    return QPointF(area.left() + x * area.width(), area.top() + y * area.height()).toPoint();
  }

  void click(QPoint place) const { QTest::mouseClick(canvas, Qt::LeftButton, {}, place); }
  void press(QPoint place) const { QTest::mousePress(canvas, Qt::LeftButton, {}, place); }
  void release(QPoint place) const { QTest::mouseRelease(canvas, Qt::LeftButton, {}, place); }

  void drag_to(QPoint place) const {
    QMouseEvent move(QEvent::MouseMove, place, place, Qt::NoButton, Qt::LeftButton, {});
    QApplication::sendEvent(canvas, &move);
  }

  void drag(QPoint from, QPoint to) const {
    press(from);
    drag_to((from + to) / 2);
    drag_to(to);
    release(to);
  }

  bool turn_wheel(Qt::KeyboardModifiers keys) const {
    QWheelEvent wheel(within(0.5, 0.5), {}, {}, {0, 120}, Qt::NoButton, keys, Qt::NoScrollPhase, false);
    QApplication::sendEvent(canvas, &wheel);
    return wheel.isAccepted();
  }

  void trigger(const QString& text) const {
    for (QAction* action : card.findChildren<QAction*>()) {
      if (action->text().remove('&').startsWith(text)) return action->trigger();
    }
    FAIL("no such action");
  }

  void push(const QString& name) const {
    for (QToolButton* button : card.findChildren<QToolButton*>()) {
      if (button->accessibleName() == name) return button->click();
    }
    FAIL("no such button");
  }
};

}  // namespace

TEST_CASE("a click picks, and a click on what is highlighted lets it go") {
  Figure figure = bar_figure({"Email", "Search"}, {2, 1});
  ShownCard shown(figure);
  shown.click(shown.stop(1));
  figure.highlight = "Search";
  shown.card.show_figure(figure, {});
  shown.click(shown.stop(1));
  CHECK(shown.changes == std::vector<ViewChange>{{"channel", "Search", true}, {"channel", "", true}});
}

TEST_CASE("a marker's drag outlives the figures that arrive during it") {
  ShownCard shown(curve_figure());
  const int y = shown.within(0, 0.6).y();
  shown.press({qRound(shown.canvas->drawing().markers().pixel(0)), y});
  shown.drag_to({shown.stop(1).x(), y});
  shown.card.show_figure(curve_figure("Late answer"), {});
  CHECK(std::get<XyPlot>(shown.canvas->figure().plot).markers[0].x == Approx(0.5).margin(0.005));
  shown.drag_to({5000, y});
  shown.release({5000, y});
  REQUIRE(shown.changes.size() == 3);
  CHECK_FALSE(shown.changes[0].finished);
  CHECK(shown.changes[2] == ViewChange{"cut-off", 1.0, true});
  CHECK(shown.looks.empty());
}

TEST_CASE("the keyboard moves a marker, reads values and picks") {
  ShownCard curve(curve_figure());
  QTest::keyClick(curve.canvas, Qt::Key_Right);
  CHECK(curve.changes == std::vector<ViewChange>{{"cut-off", 0.26, false}, {"cut-off", 0.26, true}});

  ShownCard bars(bar_figure({"Email", "Search"}, {2, 1}));
  for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Return}) QTest::keyClick(bars.canvas, key);
  CHECK(bars.canvas->accessibleDescription() == "Search\nCredit: 1");
  CHECK(bars.canvas->accessibleName() == "Plot: Credit by channel");
  CHECK(bars.changes == std::vector<ViewChange>{{"channel", "Search", true}});
}

TEST_CASE("a box zooms, a drag then pans, and each gesture is sent once") {
  ShownCard shown(cloud_figure());
  shown.drag(shown.within(0.5, 0.25), shown.within(1, 0.75));
  REQUIRE(shown.looks.size() == 1);
  CHECK(shown.looks[0].zoom->at(0) == Approx(0.5).margin(0.01));
  CHECK(shown.looks[0].zoom->at(3) == Approx(0.5).margin(0.01));
  shown.drag(shown.within(0.2, 0.5), shown.within(0.7, 0.5));
  REQUIRE(shown.looks.size() == 2);
  CHECK(shown.looks[1].zoom->at(0) == Approx(0.25).margin(0.02));
  shown.push("Show the whole plot");
  CHECK(shown.looks.back() == FigureLook());
  CHECK(shown.changes.empty());
}

TEST_CASE("a bare wheel is left to the page, and turns with Ctrl are one zoom") {
  ShownCard shown(cloud_figure());
  CHECK_FALSE(shown.turn_wheel({}));
  CHECK(shown.turn_wheel(Qt::ControlModifier));
  shown.card.show_figure(cloud_figure(), {});
  CHECK(shown.turn_wheel(Qt::ControlModifier));
  REQUIRE(QTest::qWaitFor([&] { return !shown.looks.empty(); }));
  CHECK(shown.looks.size() == 1);
  CHECK(shown.looks[0].zoom->at(2) == Approx(1 / 1.3 / 1.3));
}

TEST_CASE("a click on the legend hides its series") {
  ShownCard shown(curve_figure());
  shown.click(shown.canvas->drawing().legend().front().box.center().toPoint());
  CHECK(shown.looks == std::vector<FigureLook>{{.toggled = {"Model"}}});
  CHECK(shown.canvas->drawing().hit(shown.stop(1)).text() == "Share treated: 100%\nRandom: 100");
}

TEST_CASE("a title is edited in place, stays text, and comes back when emptied") {
  ShownCard shown(curve_figure());
  auto* title = shown.card.findChild<ui::PlotTitle*>();
  QTest::mouseDClick(title, Qt::LeftButton);
  CHECK(title->findChild<QLineEdit*>()->isHidden());  // it would be lost
  shown.card.belong_to_project();
  const auto type = [&](const QString& text, Qt::Key last) {
    shown.trigger("Change the title");
    title->findChild<QLineEdit*>()->setText(text);
    QTest::keyClick(title->findChild<QLineEdit*>(), last);
  };
  type("<b>Mine", Qt::Key_Return);
  CHECK(title->findChild<QLabel*>()->textFormat() == Qt::PlainText);
  CHECK(title->findChild<QLabel*>()->text() == "<b>Mine");
  type("Dropped", Qt::Key_Escape);
  type("", Qt::Key_Return);
  CHECK(shown.looks == std::vector<FigureLook>{{.title = "<b>Mine"}, {}});
  CHECK(title->findChild<QLabel*>()->text() == "Gain");
}

TEST_CASE("a tree folds, and a search unfolds it to what was found") {
  Figure figure = tree_figure();
  for (int i = 0; i < 200; ++i) {
    std::get<TreePlot>(figure.plot).nodes.push_back({.parent = 1, .label = fmt::format("n{}", i)});
  }
  ShownCard shown(figure, {800, 500});
  const auto in_sight = [&](const std::string& label) {
    const ui::Drawing& drawing = shown.canvas->drawing();
    return std::ranges::any_of(drawing.stops(), [&](QPointF place) { return drawing.hit(place).pick == label; });
  };
  CHECK_FALSE(in_sight("n150"));
  QLineEdit* search = shown.card.findChildren<QLineEdit*>().back();
  QTest::keyClicks(search, "N150");
  figure.highlight = "right";
  shown.card.show_figure(figure, {});
  QTest::keyClick(search, Qt::Key_Return);
  CHECK(in_sight("n150"));
  CHECK_FALSE(in_sight("n3"));
  REQUIRE(in_sight("root"));
  shown.click(shown.stop(1));
  CHECK_FALSE(in_sight("left"));
  CHECK(shown.looks.back().toggled == Names{"0:left", "0:root"});
}

TEST_CASE("a maximised plot passes on what is done to it") {
  ShownCard shown(bar_figure({"Email", "Search", "Social"}, {3, 2, 1}));
  shown.push("Maximise");
  auto* large = shown.card.findChild<QDialog*>()->findChild<ui::PlotCanvas*>();
  for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Space, Qt::Key_Plus}) QTest::keyClick(large, key);
  CHECK(shown.changes == std::vector<ViewChange>{{"channel", "Email", true}});
  CHECK(shown.looks == std::vector{large->look()});
  CHECK(shown.canvas->look().zoom);
}

TEST_CASE("a plot is copied as an image") {
  ShownCard shown(bar_figure({"Email", "Search"}, {2, 1}));
  shown.trigger("Copy image");
  CHECK(QGuiApplication::clipboard()->image().width() >= 1280);
}

TEST_CASE("a plot is saved where the user says") {
  const Scratch scratch;
  ShownCard shown(curve_figure());
  shown.trigger("Save as SVG");
  answer_file_dialog(shown.card, scratch.path("gain.svg"));
  wait_until([&] { return std::filesystem::exists(scratch.path("gain.svg")); });
  CHECK_THAT(content_of(scratch.path("gain.svg")), mentions(">Gain<"));
}

TEST_CASE("a plot shows its numbers") {
  ShownCard shown(bar_figure({"Email", "Search"}, {2, 1}));
  shown.trigger("Show the numbers");
  shown.card.findChild<ui::ListingView*>()->copy();
  CHECK(QGuiApplication::clipboard()->text() == "Name\tCredit\nEmail\t2\nSearch\t1\n");
}

TEST_CASE("a plot follows the theme") {
  ShownCard shown(curve_figure());
  for (const ui::Theme* theme : {&ui::dark_theme(), &ui::light_theme()}) {
    ui::apply_theme(*theme);
    QApplication::processEvents();
    CHECK(shown.canvas->grab().toImage().pixelColor(3, shown.canvas->height() - 4) == theme->surface);
  }
}

}  // namespace assay::test
