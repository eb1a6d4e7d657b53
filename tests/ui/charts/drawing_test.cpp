#include <QRegularExpression>

#include "tests/ui/charts/painted.h"
#include "tests/ui/charts/sample_figures.h"
#include "ui/charts/canvas/readout.h"
#include "ui/charts/canvas/same_figure.h"
#include "ui/charts/numbers.h"

namespace assay::test {
namespace {

/// The painted length of each bar of a horizontal plot.
std::vector<double> bar_lengths(const Painted& painted, Ink ink = 0) {
  std::vector<double> lengths;
  for (const QPointF& stop : painted.drawing().stops()) {
    lengths.push_back(painted.count_in_row(stop.y(), ui::light_theme().colour(ink)));
  }
  return lengths;
}

/// Every kind of plot, with these for its numbers.
std::vector<Figure> figures_from(const std::vector<double>& numbers, bool logarithmic) {
  const Axis axis{.logarithmic = logarithmic};
  const Names names(numbers.size(), "same");
  std::vector<Figure> figures;
  for (const Mark mark : {Mark::LineAndPoints, Mark::DashedLine, Mark::Columns}) {
    figures.push_back(
        {.plot = XyPlot{axis, axis, {{"", mark, 0, numbers, numbers, numbers, numbers}}, {{"m", blank, "key"}}}});
  }
  for (const BarLayout layout : {BarLayout::Grouped, BarLayout::Waterfall}) {
    figures.push_back({.plot = BarPlot{names, axis, {{"", 0, numbers, numbers, numbers}}, "", layout, logarithmic}});
  }
  figures.push_back({.plot = CloudPlot{.x = axis, .y = axis, .xs = numbers, .ys = numbers, .shades = numbers}});
  figures.push_back({.plot = HeatMap{names, {"only"}, {numbers.begin(), numbers.end()}}});
  TreePlot tree;
  FlowPlot flow{.nodes = {{"a", 0, 1}, {"b", 1, 1}}};
  for (const double number : numbers) {
    tree.nodes.push_back({.parent = 1, .weight = number});
    flow.links.push_back({0, flow.links.size(), number});
  }
  figures.push_back({.plot = tree});
  figures.push_back({.plot = flow});
  flow.layout = FlowLayout::Sankey;
  figures.push_back({.plot = flow});
  return figures;
}

/// A tree needs only nodes, and a flow needs some weight.
bool has_nothing_to_plot(const Figure& figure, const std::vector<double>& numbers) {
  if (std::holds_alternative<TreePlot>(figure.plot)) return numbers.empty();
  if (std::holds_alternative<FlowPlot>(figure.plot))
    return std::ranges::none_of(numbers, [](double number) { return number > 0; });
  return std::ranges::all_of(numbers, is_blank);
}

}  // namespace

TEST_CASE("repeated labels keep their own bars") {
  const Figure figure = bar_figure({"A", "B", "A", "D"}, {1, 2, 3, 4});
  const Painted painted(figure);
  const std::vector<double> lengths = bar_lengths(painted);
  REQUIRE(lengths.size() == 4);
  REQUIRE(lengths[3] > 200);
  for (const int i : {0, 1, 2}) CHECK(lengths[i] == Approx(lengths[3] * (i + 1) / 4).margin(2));
  CHECK(painted.hit_at_stop(3).text() == "D\nCredit: 4");
  CHECK(words_of(figure).count("A") == 2);
}

TEST_CASE("a blank bar leaves a gap under its own label") {
  const Painted painted(bar_figure({"A", "B", "C"}, {2, blank, 1}));
  const std::vector<double> lengths = bar_lengths(painted);
  CHECK(lengths[1] == 0);
  CHECK(lengths[2] == Approx(lengths[0] / 2).margin(2));
  CHECK(painted.hit_at_stop(1).text() == "B\nCredit: –");
}

TEST_CASE("a waterfall's bars start where the last ended") {
  Figure figure = bar_figure({"up", "down"}, {4, -1});
  std::get<BarPlot>(figure.plot).layout = BarLayout::Waterfall;
  std::get<BarPlot>(figure.plot).start = 10;
  const Painted painted(figure);
  CHECK(bar_lengths(painted, loss_ink)[1] == Approx(bar_lengths(painted, gain_ink)[0] / 4).margin(2));
  CHECK(painted.hit_at_stop(1).text() == "down\nCredit: −1\nRunning total: 13");
  CHECK(std::get<double>(ui::numbers_of(figure, {}).rows[1][2]) == 13);
}

TEST_CASE("stacked bars share a row, and grouped bars stand in their series' order") {
  BarPlot plot{
      .categories = {"first", "second"}, .series = {{"a", 0, {1, 4}}, {"b", 1, {3, -2}}}, .layout = BarLayout::Stacked};
  const Painted stacked({.plot = plot});
  const auto length = [&](std::size_t category, Ink ink) {
    const double above_the_label = stacked.drawing().stops()[category].y() - 12;
    return stacked.count_in_row(above_the_label, ui::light_theme().colour(ink));
  };
  const double unit = length(1, 0) / 4.0;
  REQUIRE(unit > 30);
  CHECK(length(0, 0) == Approx(unit).margin(2));
  CHECK(length(0, 1) == Approx(3 * unit).margin(2));
  CHECK(length(1, 1) == Approx(2 * unit).margin(2));

  plot.layout = BarLayout::Grouped;
  const Painted grouped({.plot = plot});
  const double middle = grouped.drawing().stops()[0].y();
  const int above = grouped.count_in_row(middle - 20, ui::light_theme().colour(0));
  REQUIRE(above > 30);
  CHECK(grouped.count_in_row(middle + 20, ui::light_theme().colour(1)) == Approx(3 * above).margin(6));
}

TEST_CASE("one long bar among thousands still shows, where its name is") {
  std::vector<double> values(5000, 1);
  values[3751] = 10;
  const Painted painted(bar_figure(Names(5000, "same"), values));
  const QPointF stop = painted.drawing().stops().at(3751);
  const auto is_inked = [&](QPointF place) { return painted.image().pixelColor(place.toPoint()).red() < 150; };
  CHECK((is_inked(stop) || is_inked(stop - QPointF(0, 1))));
  CHECK_FALSE(is_inked(stop + QPointF(0, 4)));
}

TEST_CASE("a zoom reaches a single bar at the end of a long list") {
  const Painted painted(bar_figure(Names(20'000, "same"), std::vector<double>(20'000, 1)), {.zoom = {{0, 1, 1, 0}}});
  const std::vector<double> lengths = bar_lengths(painted);
  REQUIRE(lengths.size() == 1);
  CHECK(lengths[0] > 200);
}

TEST_CASE("a highlighted curve lies over all the others, however many") {
  XyPlot plot;
  for (int i = 0; i < 80; ++i)
    plot.series.push_back({fmt::format("s{}", i), Mark::Line, i == 2 ? 1 : 0, {0, 1}, {5, 5}});
  const Painted painted({.plot = plot, .highlight = "s2"});
  CHECK(painted.count_in_row(painted.drawing().stops()[0].y(), ui::light_theme().colour(1)) > 300);
}

TEST_CASE("every column is named, level or slanted, and no name or title is read as markup") {
  for (const std::size_t count : {2, 20}) {
    CAPTURE(count);
    const Figure figure{.plot = BarPlot{.categories = Names(count, "<!--%1"),
                                        .value = {"<b>rows"},
                                        .series = {{.values = std::vector<double>(count, 1)}},
                                        .category_title = "</div> %2",
                                        .horizontal = false}};
    const QStringList words = words_of(figure);
    CHECK(words.count("<!--%1") == static_cast<qsizetype>(count));
    CHECK(words.count("<b>rows") == 1);
    CHECK(words.count("</div> %2") == 1);
  }
}

TEST_CASE("the readout shows tags, and does not obey them") {
  const auto readout = [](const ui::Hit& hit) {
    QImage image(300, 100, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    ui::paint_readout({painter, ui::light_theme()}, hit, {}, image.rect());
    painter.end();
    return image;
  };
  const QImage plain = readout({"a", {{"b", "c"}}});
  CHECK(readout({"a", {{"b", "c"}}}) == plain);
  CHECK(readout({"a<span>", {{"b", "c"}}}) != plain);
  CHECK(readout({"a", {{"b<span>", "c"}}}) != plain);
  CHECK(readout({"a", {{"b", "c<span>"}}}) != plain);
}

TEST_CASE("text that looks like markup is drawn as it is, in every kind of plot") {
  for (const std::string name : {"<18 R&D", "<img src=x>", "Тип оплаты"}) {
    for (const Figure& figure : one_of_each(name)) {
      CAPTURE(figure.id, name);
      CHECK(words_of(figure).join("").contains(QString::fromStdString(name)));
    }
  }
  CHECK(words_of(bar_figure({"bell\a\nline"}, {1})).contains("bell line"));
}

TEST_CASE("long labels stay apart, and the plot grows with its rows") {
  Names names;
  for (int i = 0; i < 30; ++i) {
    names.push_back(fmt::format("answer to the long question that the survey numbers {}", i));
  }
  const Figure figure = bar_figure(names, std::vector<double>(30, 1));
  const int height = ui::picture_height(figure, {}, 420);
  CHECK(height > 30 * 18);
  QStringList labels = words_of(figure, {}, {420, height}).filter("answer to");
  labels.removeDuplicates();
  CHECK(labels.size() == 30);
}

TEST_CASE("a name breaks at its underscores and never overruns, and a number is not cut in its middle") {
  QImage image(1, 1, QImage::Format_RGB32);
  QPainter painter(&image);
  painter.setFont(ui::export_font(12));
  const ui::PaintContext context(painter, ui::light_theme());
  for (int width = 60; width < 160; ++width) {
    const QStringList lines =
        context.wrapped({.text = "a_b_c_d_e_f_g_h_i_j_k_l_m_n_o_p_q_r", .box = QRectF(0, 0, width, 0), .lines = 2});
    CHECK((lines[0].endsWith('_') && context.width_of(lines[0]) <= width));
  }
  CHECK(context.wrapped({"spent 1,234,567 to 7,654,321", {0, 0, 110, 0}})[0].endsWith(u'…'));
}

TEST_CASE("a curve is painted where its values are, and breaks at a blank") {
  const Series level{.x = {0, 1, 2, 3, 4}, .y = {5, 5, blank, 5, 5}};
  const Painted painted({.plot = XyPlot{.y = {.min = 0, .max = 20}, .series = {level}}});
  const std::vector<QPointF> stops = painted.drawing().stops();
  const QRectF area = painted.drawing().area();
  REQUIRE(stops.size() == 4);
  CHECK((area.bottom() - 8 - stops[0].y()) / (area.height() - 16) == Approx(0.25));
  const auto is_inked = [&](QPointF place) {
    return painted.image().pixelColor(place.toPoint() - QPoint(0, 1)).red() < 150;
  };
  CHECK(is_inked((stops[0] + stops[1]) / 2));
  CHECK_FALSE(is_inked((stops[1] + stops[2]) / 2));
}

TEST_CASE("hovering reads the values, and says what a click would pick") {
  CHECK(Painted(curve_figure()).hit_at_stop(1).text() == "Share treated: 50.0%\nModel: 80 (70 to 90)");
  CHECK(Painted(cloud_figure()).hit_at_stop(2).text() == "Row 1,234\nAge: 3\nSpend: 20");
  CHECK(Painted(cloud_figure()).hit_at_stop(2).pick == "1234");
  CHECK(Painted(heat_figure()).hit_at_stop(1).text() == "a\nWith: d\nCorrelation: −1");
  CHECK(Painted(flow_figure(FlowLayout::Graph)).hit_at_stop(1).text() == "Email\nTo Bought: 30\nFrom Start: 30");
  CHECK(Painted(flow_figure(FlowLayout::Sankey)).hit_at_stop(0).text() == "Start\nJourneys: 40");
}

TEST_CASE("a shaded dot reads as its value, where the plot has it") {
  Figure figure = cloud_figure();
  auto& cloud = std::get<CloudPlot>(figure.plot);
  cloud.colour_title = "Fee";
  cloud.shades = {0, 0.5, 1};
  CHECK(Painted(figure).hit_at_stop(1).text().endsWith("Fee: middling"));
  cloud.shade_values = {20, 65, 110};
  CHECK(Painted(figure).hit_at_stop(1).text().endsWith("Fee: 65"));
  CHECK(ui::numbers_of(figure, {}).rows.at(1).back() == Cell(65.0));
}

TEST_CASE("a lone series has a legend only while it is hidden") {
  Figure figure = curve_figure();
  std::get<XyPlot>(figure.plot).series.pop_back();
  CHECK(Painted(figure).drawing().legend().empty());
  CHECK(Painted(figure, {.toggled = {"Model"}}).drawing().legend().size() == 1);
}

TEST_CASE("text on a middling blue is dark, for white would have a contrast of 3 to 1") {
  CHECK(ui::legible_on(QColor(0x5b97d0)).lightness() < 50);
  CHECK(ui::legible_on(QColor(0x14519a)) == QColor(Qt::white));
}

TEST_CASE("a crowded tree names its weighty and highlighted nodes") {
  TreePlot tree;
  for (int i = 0; i < 4000; ++i) {
    tree.nodes.push_back({.parent = i - 1, .label = fmt::format("n{}", i), .weight = i == 1234 ? 0.5 : 0});
  }
  CHECK(words_of({.plot = tree, .highlight = "n3000"}) == QStringList{"n3000", "n1234"});
}

TEST_CASE("a Sankey diagram's nodes are as tall as their flows") {
  const Painted painted(flow_figure(FlowLayout::Sankey));
  const auto height = [&](std::size_t node) { return painted.hit_at_stop(node).outline.boundingRect().height(); };
  CHECK(height(1) == Approx(3 * height(2)));
  CHECK(height(0) == Approx(height(1) + height(2)));
}

TEST_CASE("empty, blank, constant and extreme numbers paint without a NaN") {
  const std::vector<std::vector<double>> cases = {
      {}, {blank, blank}, {0}, {7, 7, 7}, {-1.7e308, 1e300, 1.7e308, HUGE_VAL, 5e-324}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    for (const Figure& figure : figures_from(cases[i], i % 2 == 1)) {
      CAPTURE(i, figure.plot.index());
      const QString svg = ui::picture_svg({figure, {}, {300, 200}, false});
      CHECK_FALSE(svg.contains(QRegularExpression(R"(\b(nan|inf)\b)")));
      CHECK(svg.contains("no values") == has_nothing_to_plot(figure, cases[i]));
      const Painted tiny(figure, {.zoom = {{0.5, 0.5, 0.001, 0.001}}}, {30, 20});
      CHECK_FALSE(tiny.drawing().hit({15, 10}).text().contains("nan"));
    }
  }
}

TEST_CASE("big clouds and heat maps make small files") {
  CloudPlot cloud;
  HeatMap map{.row_names = Names(1000, "r"), .column_names = Names(1000, "c"), .values = std::vector(1'000'000, 0.5F)};
  for (int i = 0; i < 100'000; ++i) {
    cloud.xs.push_back(std::sin(i));
    cloud.ys.push_back(std::sin(1.7 * i) * cloud.xs.back());
  }
  for (const Figure& figure : {Figure{.plot = cloud}, Figure{.plot = map}}) {
    CHECK(ui::picture_svg({figure, {}, {420, 300}}).size() < 700'000);
  }
  CHECK(ui::numbers_of({.plot = map}, {}).title.find("500 of 1000 rows") != std::string::npos);
}

TEST_CASE("a plot's numbers come in full") {
  const Listing curve = ui::numbers_of(curve_figure(), {.title = "Mine"});
  CHECK(curve.title == "Mine");
  CHECK(curve.rows.at(1) == std::vector<Cell>{"Model", 0.5, Estimate{80, 70, 90}});
  CHECK(ui::numbers_of(heat_figure(), {}).rows.at(0) == std::vector<Cell>{"a", 0.1, -1.0});
  CHECK(ui::numbers_of(cloud_figure(), {}).rows.at(2) == std::vector<Cell>{1234.0, 3.0, 20.0});
  CHECK(ui::numbers_of(flow_figure(FlowLayout::Graph), {}).rows.at(0) == std::vector<Cell>{"Start", "Email", 30.0});
}

TEST_CASE("a figure with blanks is the same as itself") {
  Figure figure = cloud_figure();
  std::get<CloudPlot>(figure.plot).shades = {0, blank, 1};
  Figure other = figure;
  CHECK(ui::same_figure(figure, other));
  std::get<CloudPlot>(other.plot).ys[0] = 11;
  CHECK_FALSE(ui::same_figure(figure, other));
}

TEST_CASE("a plot saves as PNG, SVG or PDF, and as nothing else") {
  const Figure figure = curve_figure();
  const FigureLook look{.title = "My <title>"};
  const auto file = [&](const char* name) { return ui::picture_file({figure, look, {500, 300}}, name); };
  CHECK(QImage::fromData(file("a.png")).size() == QSize(1000, 600));
  CHECK_THAT(file("a.svg").toStdString(), mentions(">My &lt;title&gt;<") && !mentions("<image"));
  CHECK_THAT(file("a.PDF").toStdString(), mentions("%PDF") && !mentions("/Subtype /Image"));
  CHECK_THAT(refusal_of([&] { file("a.csv"); }).what(), mentions(".png"));
}

}  // namespace assay::test
