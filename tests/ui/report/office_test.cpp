#include <QtWidgets>

#include "tests/support/scratch.h"
#include "tests/support/zip.h"
#include "tests/ui/report/sample_report.h"
#include "ui/common/text.h"
#include "ui/report/office/slide_plan.h"
#include "ui/report/report_writer.h"

namespace assay::test {
namespace {

const std::string escaped_markup = "&lt;img src=x&gt;&lt;18 R&amp;D %1 {}";

/// Having checked that every part is well formed, and that every link leads to a part.
std::map<std::string, std::string> office_parts(const Report& report, const std::string& name) {
  const Scratch scratch;
  ui::write_report(report, scratch.path(name));
  auto parts = unzipped(scratch.path(name));
  for (const auto& [path, content] : parts) {
    if (path.ends_with(".png")) continue;
    CAPTURE(path);
    QXmlStreamReader reader(ui::qt(content));
    while (!reader.atEnd()) {
      if (reader.readNext() != QXmlStreamReader::StartElement || reader.name() != u"Relationship") continue;
      const auto folder = std::filesystem::path(path).parent_path().parent_path();
      CHECK(parts.contains((folder / reader.attributes().value("Target").toString().toStdString()).lexically_normal()));
    }
    CHECK(reader.errorString().toStdString().empty());
  }
  return parts;
}

Report branded_report(Detail detail) {
  Report report = sample_report(detail);
  report.chapters.resize(1);
  report.chapters[0].findings.summary = {"A bell \a rings."};
  QImage logo(40, 20, QImage::Format_RGB32);
  logo.fill(Qt::red);
  QBuffer png;
  logo.save(&png, "PNG");
  report.design.logo.assign(png.data().begin(), png.data().end());
  report.design.accent = "#7a1f5c";
  return report;
}

}  // namespace

TEST_CASE("a slide has its answer as the title, its figure with alternative text, and its caveats") {
  const auto parts = office_parts(branded_report(Detail::Brief), "a.pptx");
  CHECK_THAT(parts.at("ppt/slides/slide1.xml"),
             mentions(escaped_markup) && mentions("Analytics · ") && mentions("shop.csv"));
  CHECK_THAT(parts.at("ppt/slides/slide2.xml"), mentions("For the board"));
  const std::string& finding = parts.at("ppt/slides/slide3.xml");
  CHECK_THAT(finding.substr(0, finding.find("</p:sp>")),
             mentions(R"(type="title")") && mentions("The answer of Churn"));
  CHECK_THAT(finding, mentions(R"(descr="Credit by channel. )" + escaped_markup) && mentions("Not a cause."));
  CHECK_FALSE(parts.contains("ppt/slides/slide4.xml"));
  CHECK_THAT(parts.at("ppt/theme/theme1.xml"), mentions("7A1F5C"));
  CHECK_THAT(parts.at("ppt/slideLayouts/slideLayout2.xml"), mentions(R"(name="Logo")"));
}

TEST_CASE("long text and tables run on to further slides, and lose nothing") {
  Report report = sample_report(Detail::Full);
  report.chapters.resize(1);
  report.chapters[0].findings.method = Names(40, "A long sentence about how the rows were split into folds.");
  std::size_t rows = 0;
  std::size_t sentences = 0;
  for (const ui::office::Slide& slide : ui::office::slides_of(ui::outline_of(report, Detail::Full))) {
    if (slide.table && slide.table->listing) {
      CHECK((slide.table->rows.size() >= 5 && slide.table->rows.size() <= 15));
      rows += slide.table->rows.size();
    }
    CHECK(slide.text.size() < 20);
    if (slide.title == "Method") sentences += slide.text.size();
  }
  CHECK(rows == 40);
  CHECK(sentences == 40);
}

TEST_CASE("a Word document has real headings, tables and described figures") {
  const auto parts = office_parts(branded_report(Detail::Full), "a.docx");
  CHECK_THAT(parts.at("word/document.xml"), mentions(escaped_markup) && mentions(R"(w:val="Heading1")") &&
                                                mentions("<w:tblHeader/>") && mentions(">model 39<") &&
                                                mentions(R"(descr="My own title. Higher is better.")"));
  CHECK_THAT(parts.at("word/styles.xml"), mentions("7A1F5C"));
}

TEST_CASE("a workbook has a sheet for each table and plot, with every row as numbers") {
  const auto parts = office_parts(branded_report(Detail::Brief), "a.xlsx");
  CHECK_THAT(parts.at("xl/workbook.xml"),
             mentions("\"Key figures\"") && mentions("\"My own title\"") && mentions("\"Models\""));
  CHECK_THAT(parts.at("xl/worksheets/sheet1.xml"), mentions("The answer of Churn") && mentions("Not a cause."));
  CHECK_THAT(parts.at("xl/worksheets/sheet6.xml"),
             mentions("model 99") && mentions("AUC, low") && mentions("<v>0.835</v>"));
}

}  // namespace assay::test
