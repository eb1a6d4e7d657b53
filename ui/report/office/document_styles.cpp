#include "ui/report/office/document_styles.h"

#include <fmt/format.h>

#include "ui/common/theme.h"

namespace assay::ui::office {
namespace {

struct WordStyle {
  std::string_view id;
  std::string_view name;  ///< Word knows its own by these
  double points = 10.5;
  bool bold = false;
  QColor colour = light_theme().text;
  int before = 0;  ///< in points
  int after = 6;
  std::string properties;  ///< those that the standard puts before the spacing
  std::optional<int> outline_level;
};

std::string style_xml(const WordStyle& style) {
  return fmt::format(
      R"(<w:style w:type="paragraph" w:styleId="{}"{}><w:name w:val="{}"/>{}<w:qFormat/><w:pPr>{})"
      R"(<w:spacing w:before="{}" w:after="{}"/>{}</w:pPr><w:rPr>{}<w:color w:val="{}"/><w:sz w:val="{}"/></w:rPr></w:style>)",
      style.id, style.id == "Normal" ? R"( w:default="1")" : "", style.name,
      style.id == "Normal" ? "" : R"(<w:basedOn w:val="Normal"/>)", style.properties, 20 * style.before,
      20 * style.after, style.outline_level ? fmt::format(R"(<w:outlineLvl w:val="{}"/>)", *style.outline_level) : "",
      style.bold ? "<w:b/>" : "", hex(style.colour), std::lround(2 * style.points));
}

std::vector<WordStyle> word_styles(const QColor& accent) {
  const Theme& theme = light_theme();
  const std::string keep = "<w:keepNext/><w:keepLines/>";
  const auto border = [&](std::string_view side, int eighths) {
    return fmt::format(R"(<w:pBdr><w:{} w:val="single" w:sz="{}" w:space="6" w:color="{}"/></w:pBdr>)", side, eighths,
                       hex(accent));
  };
  const auto shading = [](const QColor& fill) {
    return fmt::format(R"(<w:shd w:val="clear" w:color="auto" w:fill="{}"/>)", hex(fill));
  };
  return {{"Normal", "Normal", 10},
          {"Title", "Title", 24, true, theme.text, 0, 4, keep},
          {"Subtitle", "Subtitle", 11, false, theme.muted, 0, 8, keep + border("bottom", 12)},
          {"Heading1", "heading 1", 17, true, theme.text, 18, 8, keep + border("bottom", 12), 0},
          {"Heading2", "heading 2", 13, true, accent, 16, 4, keep, 1},
          {"Heading3", "heading 3", 10.5, true, theme.text, 10, 2, keep, 2},
          {"Answer", "Answer", 12.5, true, theme.text, 2, 6, keep},
          {"Caption", "caption", 8.5, false, theme.muted, 0, 4, keep},
          {"Aside", "Aside", 8.5, false, theme.muted},
          {"ListBullet", "List Bullet", 10, false, theme.text, 0, 3, R"(<w:numPr><w:numId w:val="1"/></w:numPr>)"},
          {"Comment", "Author's note", 11, false, theme.text, 6, 8, border("left", 24) + shading(theme.window)},
          {"Warning", "Warning", 10, false, theme.text, 4, 8, shading(theme.warning)},
          {"TableText", "Table text", 9, false, theme.text, 2, 2},
          {"TableHeading", "Table heading", 8.5, true, theme.muted, 2, 2, keep},
          {"KeyFigure", "Key figure", 16, true, theme.text, 0, 0},
          {"Footer", "footer", 8, false, theme.muted, 0, 0}};
}

}  // namespace

std::string_view word_style(TextRole role) {
  switch (role) {
    case TextRole::Chapter:
      return "Heading1";
    case TextRole::Section:
      return "Heading2";
    case TextRole::Caption:
      return "Heading3";
    case TextRole::Answer:
      return "Answer";
    case TextRole::Aside:
      return "Aside";
    case TextRole::Bullet:
      return "ListBullet";
    case TextRole::Comment:
      return "Comment";
    case TextRole::Warning:
      return "Warning";
    case TextRole::Body:
      break;
  }
  return "Normal";
}

void add_document_styles(Package& package, const QColor& accent, Relationships& document) {
  const auto add = [&](std::string_view name, std::string_view content) {
    package.add_part(fmt::format("word/{}.xml", name), fmt::format("wordprocessingml.{}", name),
                     fmt::format("<w:{0} {1}>{2}</w:{0}>", name, word_namespace, content));
    document.add(name, fmt::format("{}.xml", name));
  };
  std::string styles = R"(<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>)"
                       R"(<w:lang w:val="en-GB"/></w:rPr></w:rPrDefault></w:docDefaults>)";
  for (const WordStyle& style : word_styles(accent)) styles += style_xml(style);
  add("styles", styles);
  add("numbering",
      R"(<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/>)"
      R"(<w:pStyle w:val="ListBullet"/><w:lvlText w:val="•"/><w:pPr><w:ind w:left="280" w:hanging="280"/></w:pPr>)"
      R"(</w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>)");
  add("settings", R"(<w:compat><w:compatSetting w:name="compatibilityMode" )"
                  R"(w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>)");
}

}  // namespace assay::ui::office
