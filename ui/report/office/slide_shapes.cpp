#include "ui/report/office/slide_shapes.h"

#include <fmt/format.h>

#include "ui/common/theme.h"
#include "ui/report/office/package.h"
#include "ui/report/office/slide_plan.h"

namespace assay::ui::office {
namespace {

std::string offset_and_extent(const QRectF& box) {
  return fmt::format(R"(<a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/>)", emu(box.left()), emu(box.top()),
                     emu(box.width()), emu(box.height()));
}

std::string rectangle_at(const QRectF& box) {
  return "<a:xfrm>" + offset_and_extent(box) + R"(</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>)";
}

std::string theme_fill(std::string_view colour) {
  return fmt::format(R"(<a:solidFill><a:schemeClr val="{}"/></a:solidFill>)", colour);
}

std::string own_fill(const QColor& colour) {
  return colour.isValid() ? fmt::format(R"(<a:solidFill><a:srgbClr val="{}"/></a:solidFill>)", hex(colour))
                          : "<a:noFill/>";
}

std::string slide_cell(const TableCell& cell, bool is_numeric, bool is_heading) {
  const SlideFont font{slide_table_points, is_heading || cell.is_total, is_heading ? "accent1" : "tx1"};
  return fmt::format(
      R"(<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>{}</a:txBody><a:tcPr marL="76200" marR="76200" anchor="{}">)"
      R"(<a:lnL w="0"><a:noFill/></a:lnL><a:lnR w="0"><a:noFill/></a:lnR><a:lnB w="9525">{}</a:lnB>{}</a:tcPr></a:tc>)",
      slide_paragraph(cell.text, font, is_numeric ? R"(<a:pPr algn="r"/>)" : ""), is_heading ? "b" : "t",
      is_heading ? theme_fill("accent1") : own_fill(light_theme().line), own_fill(cell.fill));
}

}  // namespace

std::string slide_paragraph(const QString& text, SlideFont font, std::string_view properties) {
  const std::string size = font.points == 0 ? "" : fmt::format(R"( sz="{}")", 100 * font.points);
  return fmt::format(
      R"(<a:p>{0}<a:r><a:rPr lang="en-GB"{1}{2}>{3}</a:rPr><a:t>{4}</a:t></a:r><a:endParaRPr{1}/></a:p>)", properties,
      size, font.bold ? R"( b="1")" : "", font.colour == "tx1" ? "" : theme_fill(font.colour), xml(text.simplified()));
}

void SlideShapes::add_placeholder(std::string_view placeholder, const QRectF& box, const std::string& paragraphs,
                                  std::string_view anchor, std::string_view list_style) {
  shapes_ += fmt::format(
      R"(<p:sp><p:nvSpPr><p:cNvPr id="{0}" name="Placeholder {0}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>)"
      R"(<p:nvPr><p:ph {1}/></p:nvPr></p:nvSpPr><p:spPr>{2}</p:spPr><p:txBody>)"
      R"(<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="{3}"><a:normAutofit/></a:bodyPr>)"
      "<a:lstStyle>{4}</a:lstStyle>{5}</p:txBody></p:sp>",
      ++last_id_, placeholder, box.isNull() ? "" : rectangle_at(box), anchor, list_style, paragraphs);
}

void SlideShapes::add_text(const QRectF& box, const std::string& paragraphs, std::string_view fill) {
  shapes_ += fmt::format(
      R"(<p:sp><p:nvSpPr><p:cNvPr id="{0}" name="Text {0}"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>)"
      R"(<p:spPr>{1}{2}</p:spPr><p:txBody><a:bodyPr wrap="square" lIns="{3}" tIns="0" rIns="{3}" bIns="0" anchor="{4}"/>)"
      "<a:lstStyle/>{5}</p:txBody></p:sp>",
      ++last_id_, rectangle_at(box), fill.empty() ? "<a:noFill/>" : theme_fill(fill), emu(fill.empty() ? 0 : 12),
      fill.empty() ? "t" : "ctr", paragraphs);
}

void SlideShapes::add_picture(const QRectF& box, const std::string& link, const QString& name,
                              const QString& description) {
  shapes_ += fmt::format(
      R"(<p:pic><p:nvPicPr><p:cNvPr id="{}" name="{}" descr="{}"/><p:cNvPicPr><a:picLocks noChangeAspect="1"/>)"
      R"(</p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill><a:blip r:embed="{}"/><a:stretch><a:fillRect/></a:stretch>)"
      "</p:blipFill><p:spPr>{}</p:spPr></p:pic>",
      ++last_id_, xml(name), xml(description), link, rectangle_at(box));
}

void SlideShapes::add_table(QPointF corner, double width, const TextTable& table) {
  const std::vector<double> widths = column_widths(table, width);
  std::string content = fmt::format(R"(<a:tblPr firstRow="{}"/><a:tblGrid>)", table.headings.isEmpty() ? 0 : 1);
  for (const double own : widths) content += fmt::format(R"(<a:gridCol w="{}"/>)", emu(own));
  content += "</a:tblGrid>";
  double height = 0;
  const auto add_row = [&](const std::vector<TableCell>& cells, bool is_heading) {
    height += table_row_height(texts_of(cells), widths);
    content += fmt::format(R"(<a:tr h="{}">)", emu(28));
    for (std::size_t i = 0; i < cells.size(); ++i) content += slide_cell(cells[i], table.numeric[i], is_heading);
    content += "</a:tr>";
  };
  std::vector<TableCell> headings;
  for (const QString& heading : table.headings) headings.push_back({heading});
  if (!headings.empty()) add_row(headings, true);
  for (const std::vector<TableCell>& row : table.rows) add_row(row, false);
  shapes_ += fmt::format(
      R"(<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="{0}" name="Table {0}"/><p:cNvGraphicFramePr/><p:nvPr/>)"
      R"(</p:nvGraphicFramePr><p:xfrm>{1}</p:xfrm><a:graphic>)"
      R"(<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl>{2}</a:tbl></a:graphicData>)"
      "</a:graphic></p:graphicFrame>",
      ++last_id_, offset_and_extent({corner, QSizeF(width, height)}), content);
}

std::string SlideShapes::part(std::string_view root, std::string_view attributes, std::string_view rest,
                              std::string_view name) const {
  return fmt::format(
      R"(<p:{0} {1} {2}><p:cSld name="{3}"><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>)"
      "</p:nvGrpSpPr><p:grpSpPr/>{4}</p:spTree></p:cSld>{5}</p:{0}>",
      root, slide_namespaces, attributes, name, shapes_, rest);
}

}  // namespace assay::ui::office
