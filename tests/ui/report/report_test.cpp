#include <QtTest>
#include <QtWidgets>

#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/ui/charts/sample_figures.h"
#include "ui/common/text.h"
#include "ui/report/contents_tree.h"
#include "ui/report/page_preview.h"
#include "ui/report/report_dialog.h"
#include "ui/report/report_writer.h"

namespace assay::test {
namespace {

const std::string markup = "<img src=x><18 R&D %1";

Chapter sample_chapter(const std::string& title) {
  Listing listing{.title = "Models", .headings = {{markup}, {"AUC"}}};
  for (int i = 0; i < 100; ++i) listing.rows.push_back({fmt::format("model {}", i), Estimate{0.845, 0.835, 0.855}});
  const Field threshold{.label = "Threshold", .kind = FieldKind::Number, .initial = 0.1 + 0.2};
  return {.title = title,
          .comment = markup,
          .findings = {.headline = "The answer of " + title,
                       .key_figures = {{markup, {1310, 1080, 1540}, NumberStyle::Count, "\"" + markup}},
                       .sections = {{.title = "Plots",
                                     .controls = {threshold},
                                     .figures = {curve_figure(), bar_figure({markup}, {1})}},
                                    {.title = "Tables", .listings = {listing, listing}}},
                       .caveats = {"Not a cause."},
                       .method = {"Five folds."}},
          .looks = {{"curve", {.title = "My own title", .toggled = {"Model"}}}},
          .facts = {{"Seed", "42"}}};
}

Report sample_report() { return {markup, "For the board", {sample_chapter("Churn"), sample_chapter("Spring mail")}}; }

std::string html_of(const Report& report) {
  const Scratch scratch;
  ui::write_report(report, scratch.path("report.html"));
  return content_of(scratch.path("report.html"));
}

/// The heights of the strips on each page.
std::vector<std::vector<double>> page_plan(const ui::Strips& strips) {
  std::vector<std::vector<double>> plan;
  for (const ui::Page& page : ui::paginate(strips, 100)) {
    plan.emplace_back();
    for (const ui::PlacedStrip& placed : page) plan.back().push_back(placed.strip.height);
  }
  return plan;
}

}  // namespace

TEST_CASE("a report opens with every answer, and ends each analysis with its method") {
  const std::string html = html_of(sample_report());
  std::size_t at = html.find("<main>");
  for (const char* part : {"The answer of Churn", "The answer of Spring mail", "For the board", "1,080 to 1,540",
                           "Threshold: 0.3<", "My own title", "<svg", "0.845 (0.835 to 0.855)",
                           "The first 40 of 100 rows", "Not a cause.", "Five folds.", ">42<", "Spring mail</h2>"}) {
    CAPTURE(part);
    at = html.find(part, at);
    REQUIRE(at != std::string::npos);
  }
  CHECK_THAT(html, mentions(">Higher is better.<") && !mentions("model 40"));
}

TEST_CASE("a report's HTML keeps text as text, and needs no other file") {
  Report report = sample_report();
  report.chapters[0].findings.sections[0].figures = one_of_each(markup);
  const QString html = ui::qt(html_of(report));
  CHECK(html.contains("<title>&lt;img src=x&gt;&lt;18 R&amp;D %1</title>"));
  CHECK_FALSE(html.contains("<img"));
  CHECK_FALSE(html.contains(QRegularExpression(R"((src|href)="(?!#|data:)|url\(|<script|\sid="(?!part-))")));
  CHECK(html.count("<svg") == 9);
  CHECK(html.count(">model 39<") == 2);
}

TEST_CASE("a report's PDF has the preview's pages, with fonts and without bitmaps") {
  const Scratch scratch;
  const Report report = sample_report();
  ui::write_report(report, scratch.path("report.pdf"));
  const QByteArray pdf = QByteArray::fromStdString(content_of(scratch.path("report.pdf")));
  CHECK(static_cast<std::size_t>(pdf.count("/Type /Page\n")) == ui::Pages(ui::outline_of(report)).count());
  CHECK(pdf.count("/Type /Page\n") >= 5);
  CHECK(pdf.contains("/ToUnicode"));
  CHECK_FALSE(pdf.contains("/Subtype /Image"));
}

TEST_CASE("any other kind of report is refused, and nothing is written") {
  const Scratch scratch;
  CHECK_THAT(refusal_of([&] { ui::write_report({}, scratch.path("a.docx")); }).what(), mentions(".html or .pdf"));
  CHECK(std::filesystem::is_empty(scratch.path()));
}

TEST_CASE("a page never cuts a strip, strands a heading or loses a table's headings") {
  using Plan = std::vector<std::vector<double>>;
  CHECK(page_plan({{.height = 60}, {.height = 41}}) == Plan{{60}, {41}});
  CHECK(page_plan({{.height = 60}, {.height = 10, .keep_with_next = true}, {.height = 35}}) == Plan{{60}, {10, 35}});
  CHECK(page_plan({{.height = 5}, {.height = 6, .starts_page = true}}) == Plan{{5}, {6}});
  const auto plot = [](double height) { return ui::Strip{.height = height}; };
  CHECK(page_plan({{.height = 60}, {.height = 50, .shrinkable = 10, .shortened = plot}}) == Plan{{60, 40}});
  CHECK(page_plan({{.height = 61}, {.height = 50, .shrinkable = 10, .shortened = plot}}) == Plan{{61}, {50}});
  const auto heading = std::make_shared<const ui::Strip>(ui::Strip{.height = 7});
  CHECK(page_plan({{.height = 90}, {.height = 20, .heading = heading}}) == Plan{{90}, {7, 20}});
}

TEST_CASE("no plot, row or note is taller than a page") {
  Report report = sample_report();
  const std::string essay(20'000, 'w');
  report.comment = essay;
  Section& section = report.chapters[0].findings.sections[0];
  section.figures = {bar_figure(Names(500, "x"), std::vector<double>(500, 1))};
  section.figures[0].how_to_read = essay;
  section.listings = {{.headings = std::vector<Heading>(30, {essay}), .rows = {std::vector<Cell>(30, essay)}}};
  for (const ui::Block& block : ui::outline_of(report).blocks) {
    CHECK(std::ranges::max(ui::strips_of(block, {780, 1000}), {}, &ui::Strip::height).height < 900);
  }
}

TEST_CASE("the dialog exports what was typed and ticked") {
  const Scratch scratch;
  ui::ReportDialog dialog(sample_report());
  const auto* preview = dialog.findChild<ui::PagePreview*>();
  const std::size_t pages = preview->page_count();
  dialog.findChild<QLineEdit*>()->setText("Typed title");
  dialog.findChild<QPlainTextEdit*>()->setPlainText("Typed notes");
  const auto* contents = dialog.findChild<ui::ContentsTree*>();
  contents->topLevelItem(0)->setCheckState(0, Qt::Unchecked);
  contents->topLevelItem(1)->child(0)->setCheckState(0, Qt::Unchecked);
  CHECK(QTest::qWaitFor([&] { return preview->page_count() < pages; }));

  QSignalSpy exported(&dialog, &ui::ReportDialog::exported);
  dialog.export_to(ui::from_path(scratch.path("out.html")));
  REQUIRE(exported.wait());
  CHECK(dialog.title() == "Typed title");
  CHECK_THAT(content_of(scratch.path("out.html")), mentions("Typed title") && mentions("Typed notes") &&
                                                       mentions("model 3") && mentions("Not a cause.") &&
                                                       !mentions("Churn") && !mentions("<svg"));
}

TEST_CASE("a cancelled export leaves the old file, and a failed one says why") {
  const Scratch scratch;
  ui::ReportDialog dialog(sample_report());
  const auto says = [&](const QString& text) {
    return std::ranges::any_of(dialog.findChildren<QLabel*>(),
                               [&](QLabel* label) { return label->text().contains(text); });
  };
  dialog.show();
  dialog.export_to(ui::from_path(scratch.write("old.pdf", "old")));
  for (int turn = 0; turn < 5; ++turn) QApplication::processEvents();
  QTest::keyClick(&dialog, Qt::Key_Escape);
  CHECK(says("Cancelled"));
  CHECK(dialog.isVisible());

  dialog.export_to(ui::from_path(scratch.path("absent/out.html")));
  CHECK(QTest::qWaitFor([&] { return says("Cannot write"); }));
  CHECK(content_of(scratch.path("old.pdf")) == "old");
}

}  // namespace assay::test
