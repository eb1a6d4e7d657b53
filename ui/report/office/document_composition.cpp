#include <fmt/format.h>

#include <QObject>

#include "ui/charts/painting/plot_text.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/report/office/document_styles.h"
#include "ui/report/pages.h"

namespace assay::ui::office {
namespace {

constexpr double document_margin = 64;

/// Word breaks the pages, so room on the first can only be judged by how many answers it has.
constexpr std::size_t most_blocks_above_filler = 15;

long twips(double pixels) { return std::lround(pixels * 15); }

QSizeF document_page() { return Pages::paper().sizePixels(96); }

double document_width() { return document_page().width() - 2 * document_margin; }

/// `properties` is markup of our own.
std::string word_paragraph(std::string_view style, const QString& text, std::string_view properties = {},
                           bool bold = false) {
  std::string runs;
  for (const QString& line : text.split('\n')) {
    runs += fmt::format(R"({}<w:t xml:space="preserve">{}</w:t>)", runs.empty() ? "" : "<w:br/>", xml(line));
  }
  return fmt::format(R"(<w:p><w:pPr><w:pStyle w:val="{}"/>{}</w:pPr><w:r>{}{}</w:r></w:p>)", style, properties,
                     bold ? "<w:rPr><w:b/></w:rPr>" : "", runs);
}

std::string word_cell(double width, const QColor& fill, const std::string& paragraphs) {
  const std::string shading =
      fill.isValid() ? fmt::format(R"(<w:shd w:val="clear" w:color="auto" w:fill="{}"/>)", hex(fill)) : "";
  return fmt::format(R"(<w:tc><w:tcPr><w:tcW w:w="{}" w:type="dxa"/>{}</w:tcPr>{}</w:tc>)", twips(width), shading,
                     paragraphs);
}

std::string word_row(const std::string& cells, bool is_heading = false) {
  return fmt::format("<w:tr><w:trPr><w:cantSplit/>{}</w:trPr>{}</w:tr>", is_heading ? "<w:tblHeader/>" : "", cells);
}

/// The small paragraph after it keeps it apart from the next.
std::string word_table(const std::vector<double>& widths, const std::string& borders, const std::string& rows) {
  std::string grid;
  for (const double width : widths) grid += fmt::format(R"(<w:gridCol w:w="{}"/>)", twips(width));
  return fmt::format(
      R"(<w:tbl><w:tblPr><w:tblW w:w="0" w:type="auto"/><w:tblBorders>{}</w:tblBorders><w:tblLayout w:type="fixed"/>)"
      R"(<w:tblCellMar><w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar></w:tblPr>)"
      R"(<w:tblGrid>{}</w:tblGrid>{}</w:tbl><w:p><w:pPr><w:spacing w:after="0" w:line="80" w:lineRule="exact"/></w:pPr></w:p>)",
      borders, grid, rows);
}

std::string word_border(std::string_view side, int eighths, const QColor& colour) {
  return fmt::format(R"(<w:{} w:val="single" w:sz="{}" w:space="0" w:color="{}"/>)", side, eighths, hex(colour));
}

std::string word_heading_and_caption(const QString& title, const QString& caption) {
  return (title.isEmpty() ? "" : word_paragraph("Heading3", title)) +
         (caption.isEmpty() ? "" : word_paragraph("Caption", caption));
}

std::string word_listing(const TextTable& table) {
  constexpr std::size_t rows_kept_together = 14;
  const std::vector<double> widths = column_widths(table, document_width());
  const auto aligned = [&](std::size_t column) {
    return std::string(table.numeric[column] ? R"(<w:jc w:val="right"/>)" : "");
  };
  std::string headings;
  for (std::size_t column = 0; const QString& heading : table.headings) {
    headings += word_cell(widths[column], {}, word_paragraph("TableHeading", heading, aligned(column)));
    ++column;
  }
  std::string rows = headings.empty() ? "" : word_row(headings, true);
  for (std::size_t left = table.rows.size(); const std::vector<TableCell>& row : table.rows) {
    const std::string keep = --left > 0 && left < rows_kept_together ? "<w:keepNext/>" : "";
    std::string cells;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const TableCell& cell = row[column];
      cells += word_cell(widths[column], cell.fill,
                         word_paragraph("TableText", cell.text, keep + aligned(column), cell.is_total));
    }
    rows += word_row(cells);
  }
  const QColor line = light_theme().line;
  return word_table(widths, word_border("bottom", 4, line) + word_border("insideH", 4, line), rows);
}

std::string word_key_figures(const std::vector<KeyFigure>& keys) {
  const double width = document_width() / static_cast<double>(std::max<std::size_t>(keys.size(), 3));
  std::string cells;
  for (const KeyFigure& key : keys) {
    cells += word_cell(width, light_theme().window,
                       word_paragraph("TableText", qt(key.label)) +
                           word_paragraph("KeyFigure", qt(value_in_words(key.estimate, key.style))) +
                           word_paragraph("Aside", qt(interval_in_words(key.estimate, key.style))));
  }
  return word_table(std::vector<double>(keys.size(), width), word_border("insideV", 48, Qt::white), word_row(cells));
}

class DocumentComposition : public Composition {
 public:
  explicit DocumentComposition(Outline outline)
      : outline_(std::move(outline)), package_(outline_, "word/document.xml") {
    add_document_styles(package_, outline_.accent, links_);
    if (!outline_.logo.isNull()) {
      body_ += picture(outline_.logo, QSizeF(outline_.logo.size()).scaled(200, 52, Qt::KeepAspectRatio),
                       QObject::tr("Logo"));
    }
    body_ += word_paragraph("Title", outline_.title) + word_paragraph("Subtitle", outline_.byline) +
             word_paragraph("Aside", outline_.data);
  }

  std::size_t steps() const override { return outline_.blocks.size(); }

  void take_step(std::size_t step) override {
    const Block& block = outline_.blocks[step];
    if (const auto* words = std::get_if<TextBlock>(&block)) {
      if (words->text.isEmpty() && !words->starts_page) return;
      // A section's settings stay with what follows, or they and the heading could end a page.
      std::string properties = words->role == TextRole::Aside && follows_heading(step) ? "<w:keepNext/>" : "";
      if (words->starts_page) properties += "<w:pageBreakBefore/>";
      body_ += word_paragraph(word_style(words->role), words->text, properties);
    } else if (const auto* keys = std::get_if<KeyFigures>(&block)) {
      body_ += word_key_figures(keys->figures);
    } else if (const auto* table = std::get_if<TextTable>(&block)) {
      body_ += word_heading_and_caption(table->title, table->caption);
      for (const TextTable& part : tables_within(*table, document_width())) body_ += word_listing(part);
    } else if (const auto& row = std::get<FigureRow>(block); !row.is_filler || step <= most_blocks_above_filler) {
      add_figures(row, is_stacked(step));
    }
  }

  Saving finish() override {
    package_.add_part(
        "word/footer.xml", "wordprocessingml.footer",
        fmt::format(
            R"(<w:ftr {}><w:p><w:pPr><w:pStyle w:val="Footer"/><w:tabs><w:tab w:val="right" w:pos="{}"/></w:tabs>)"
            R"(</w:pPr><w:r><w:t>{}</w:t><w:tab/></w:r><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r>)"
            "</w:fldSimple></w:p></w:ftr>",
            word_namespace, twips(document_width()), xml(outline_.title)));
    const std::string footer = links_.add("footer", "footer.xml");
    package_.add_part(
        "word/document.xml", "wordprocessingml.document.main",
        fmt::format(
            R"(<w:document {0} xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" )"
            R"(xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" )"
            R"(xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" )"
            R"(xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture"><w:body>{1}<w:sectPr>)"
            R"(<w:footerReference w:type="default" r:id="{2}"/><w:pgSz w:w="{3}" w:h="{4}"/><w:pgMar w:top="{5}" )"
            R"(w:right="{5}" w:bottom="{5}" w:left="{5}" w:header="480" w:footer="480" w:gutter="0"/></w:sectPr>)"
            "</w:body></w:document>",
            word_namespace, body_, footer, twips(document_page().width()), twips(document_page().height()),
            twips(document_margin)),
        links_);
    return package_.finish();
  }

 private:
  bool follows_heading(std::size_t block) const {
    const TextBlock* earlier = block > 0 ? std::get_if<TextBlock>(&outline_.blocks[block - 1]) : nullptr;
    return earlier && earlier->role == TextRole::Section;
  }

  bool is_stacked(std::size_t block) const {
    const auto has_figures = [this](std::size_t index) {
      return index < outline_.blocks.size() && std::holds_alternative<FigureRow>(outline_.blocks[index]);
    };
    return has_figures(block - 1) || has_figures(block + 1);
  }

  /// Plots that follow one another are lower, so that two share a page with their text.
  void add_figures(const FigureRow& row, bool is_low) {
    constexpr double scale = 96.0 / Pages::resolution;
    const bool is_pair = row.figures.size() > 1;
    const double cell_width = document_width() / static_cast<double>(row.figures.size());
    const int width = qRound((cell_width - (is_pair ? 14 : 0)) / scale);
    std::string cells;
    for (const ShownFigure& shown : row.figures) {
      const int wanted = row.plot_height(shown, width);
      const bool is_list = std::holds_alternative<TreePlot>(shown.figure->plot) || wanted > 400;
      const QSize size(width, std::min(wanted, is_low && !is_pair && !is_list ? 250 : 760));
      const std::string content = word_heading_and_caption(shown.title, shown.caption) +
                                  picture(sharp_picture(shown, size), QSizeF(size) * scale, alternative_text(shown));
      cells += is_pair ? word_cell(cell_width, {}, content) : content;
    }
    body_ += is_pair ? word_table(std::vector<double>(row.figures.size(), cell_width), {}, word_row(cells)) : cells;
  }

  std::string picture(const QImage& image, QSizeF size, const QString& description) {
    return fmt::format(
        R"(<w:p><w:r><w:drawing><wp:inline><wp:extent {0}/><wp:docPr id="{1}" name="Figure {1}" descr="{2}"/><a:graphic>)"
        R"(<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic><pic:nvPicPr>)"
        R"(<pic:cNvPr id="{1}" name="Figure {1}"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="{3}"/>)"
        R"(<a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {0}/></a:xfrm>)"
        R"(<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline>)"
        "</w:drawing></w:r></w:p>",
        fmt::format(R"(cx="{}" cy="{}")", emu(size.width()), emu(size.height())), ++pictures_, xml(description),
        links_.add("image", package_.add_image("word", image)));
  }

  Outline outline_;
  Package package_;
  Relationships links_;
  std::string body_;
  int pictures_ = 0;
};

}  // namespace
}  // namespace assay::ui::office

std::unique_ptr<assay::ui::Composition> assay::ui::document_composition(Outline outline) {
  return std::make_unique<office::DocumentComposition>(std::move(outline));
}
