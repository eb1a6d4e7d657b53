#include <QtTest>
#include <QtWidgets>

#include "tests/core/explore/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/ui/report/sample_report.h"
#include "ui/common/text.h"
#include "ui/report/pages.h"
#include "ui/report/report_export.h"
#include "ui/report/report_writer.h"

namespace assay::test {
namespace {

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
  const std::string html = html_of(sample_report(Detail::Full));
  std::size_t at = html.find("<main>");
  for (const char* part :
       {"Analytics · ", "shop.csv, 240 rows", "For the board", "The answer of Churn", "The answer of Spring mail",
        "1,080 to 1,540", "Threshold: 0.3<", "My own title", "<svg", "The first 40 of 100 rows",
        "0.845 (0.835 to 0.855)", "Not a cause.", "Five folds.", ">42<", "Spring mail</h2>"}) {
    CAPTURE(part);
    at = html.find(part, at);
    REQUIRE(at != std::string::npos);
  }
  CHECK_THAT(html, mentions(">Higher is better.<") && !mentions("model 40"));
}

TEST_CASE("a brief report gives each analysis one page, with its lead figure and its weightiest caveats") {
  Report report = sample_report(Detail::Brief);
  CHECK_THAT(html_of(report), mentions("Credit by channel") && mentions("Third.") && !mentions("My own title") &&
                                  !mentions("A minor point.") && !mentions("Five folds."));
  Findings& findings = report.chapters[0].findings;
  findings.sections[0].figures[1] = bar_figure(Names(30, "x"), std::vector<double>(30, 1));
  findings.sections[0].figures[1].width = FigureWidth::Full;
  findings.lead_figures = {"bars", "curve"};
  CHECK(ui::Pages(ui::outline_of(report, Detail::Brief)).count() == 3);
}

TEST_CASE("a brief report shows a pivot's table, with its totals") {
  const Table sales({texts_by_row("shop", 30, [](int row) { return fmt::format("shop {:02}", row); })});
  const ResultPointer pivot = run_analysis(explore::pivot_kind(), sales, {{"rows", Names{"shop"}}});
  const Report report{{}, {{.title = "Sales by shop", .findings = pivot->findings(sales, {})}}};
  CHECK_THAT(html_of(report), mentions(">shop 19<") && !mentions(">shop 20<") && !mentions("<svg") &&
                                  mentions(R"(font-weight:600">Total)"));
}

TEST_CASE("a report's HTML keeps text as text, and needs no other file") {
  Report report = sample_report(Detail::Full);
  report.chapters[0].findings.sections[0].figures = one_of_each(markup);
  const QString html = ui::qt(html_of(report));
  CHECK(html.contains("<title>&lt;img src=x&gt;&lt;18 R&amp;D %1 {}</title>"));
  CHECK_FALSE(html.contains("<img"));
  CHECK_FALSE(html.contains(QRegularExpression(R"((src|href)="(?!#|data:)|url\(|<script|\sid="(?!part-))")));
  CHECK(html.count("<svg") == 9);
  CHECK(html.count(">model 39<") == 2);
}

TEST_CASE("a report's PDF has the preview's pages, with fonts and without bitmaps") {
  const Scratch scratch;
  const Report report = sample_report(Detail::Full);
  ui::write_report(report, scratch.path("report.pdf"));
  const QByteArray pdf = QByteArray::fromStdString(content_of(scratch.path("report.pdf")));
  CHECK(static_cast<std::size_t>(pdf.count("/Type /Page\n")) ==
        ui::Pages(ui::outline_of(report, Detail::Full)).count());
  CHECK(pdf.count("/Type /Page\n") >= 5);
  CHECK(pdf.contains("/ToUnicode"));
  CHECK_FALSE(pdf.contains("/Subtype /Image"));
}

TEST_CASE("any other kind of report is refused, and nothing is written") {
  const Scratch scratch;
  CHECK_THAT(refusal_of([&] { ui::write_report({}, scratch.path("a.odt")); }).what(), mentions(".html or .pdf"));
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
  Report report = sample_report(Detail::Full);
  const std::string essay(20'000, 'w');
  report.design.recommendation = essay;
  Section& section = report.chapters[0].findings.sections[0];
  section.figures = {bar_figure(Names(500, "x"), std::vector<double>(500, 1))};
  section.figures[0].how_to_read = essay;
  section.listings = {{.headings = std::vector<Heading>(30, {essay}), .rows = {std::vector<Cell>(30, essay)}}};
  for (const ui::Block& block : ui::outline_of(report, Detail::Full).blocks) {
    CHECK(std::ranges::max(ui::strips_of(block, {.room = {780, 1000}}), {}, &ui::Strip::height).height < 900);
  }
}

TEST_CASE("an export that is cancelled comes to nothing") {
  const QPointer job = new ui::ReportExport(sample_report(Detail::Full), "a.pdf", nullptr);
  bool is_drawn = false;
  QObject::connect(job, &ui::ReportExport::drawn, [&] { is_drawn = true; });
  QApplication::processEvents();
  job->findChild<QPushButton*>()->click();
  CHECK(QTest::qWaitFor([&] { return job.isNull(); }));
  CHECK_FALSE(is_drawn);
}

}  // namespace assay::test
