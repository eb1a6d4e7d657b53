#include "ui/report/office/slide_master.h"

#include <fmt/format.h>

#include <QObject>

#include "ui/common/theme.h"
#include "ui/report/office/slide_plan.h"
#include "ui/report/office/slide_shapes.h"

namespace assay::ui::office {
namespace {

std::string theme_part(const QColor& accent) {
  const Theme& theme = light_theme();
  std::string colours;
  const auto add = [&](const std::string& name, const QColor& colour) {
    colours += fmt::format(R"(<a:{0}><a:srgbClr val="{1}"/></a:{0}>)", name, hex(colour));
  };
  add("dk1", theme.text);
  add("lt1", Qt::white);
  add("dk2", theme.muted);
  add("lt2", theme.window);
  add("accent1", accent);
  for (int number = 2; number <= 5; ++number) add(fmt::format("accent{}", number), theme.colour(number - 1));
  add("accent6", theme.danger);
  add("hlink", accent);
  add("folHlink", theme.muted);
  // The standard asks for three styles of each sort.
  const auto thrice = [](const std::string& style) { return style + style + style; };
  const std::string fill = R"(<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>)";
  return fmt::format(
      R"(<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Report"><a:themeElements>)"
      R"(<a:clrScheme name="Report">{0}</a:clrScheme><a:fontScheme name="Report"><a:majorFont>{1}</a:majorFont>)"
      R"(<a:minorFont>{1}</a:minorFont></a:fontScheme><a:fmtScheme name="Report"><a:fillStyleLst>{2}</a:fillStyleLst>)"
      "<a:lnStyleLst>{3}</a:lnStyleLst><a:effectStyleLst>{4}</a:effectStyleLst><a:bgFillStyleLst>{2}</a:bgFillStyleLst>"
      "</a:fmtScheme></a:themeElements></a:theme>",
      colours, R"(<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>)", thrice(fill),
      thrice(R"(<a:ln w="9525">)" + fill + "</a:ln>"), thrice("<a:effectStyle><a:effectLst/></a:effectStyle>"));
}

std::string level_style(SlideFont font, std::string_view alignment = "l") {
  return fmt::format(R"(<a:lvl1pPr marL="0" indent="0" algn="{}"><a:buNone/><a:defRPr sz="{}" b="{:d}"><a:solidFill>)"
                     R"(<a:schemeClr val="{}"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr></a:lvl1pPr>)",
                     alignment, 100 * font.points, font.bold, font.colour);
}

void add_usual_placeholders(SlideShapes& shapes) {
  const SlideFont small{.points = 10, .colour = "tx2"};
  shapes.add_placeholder(title_place, slide_title_box, slide_paragraph(QObject::tr("The answer")));
  shapes.add_placeholder(body_place, slide_body_box, slide_paragraph(QObject::tr("Text")));
  shapes.add_placeholder(footer_place, {56, 682, 900, 22}, "<a:p/>", "ctr", level_style(small));
  shapes.add_placeholder(number_place, {1'174, 682, 50, 22}, slide_number_field(1), "ctr", level_style(small, "r"));
}

}  // namespace

std::string slide_number_field(std::size_t number) {
  return fmt::format(
      R"(<a:p><a:fld id="{{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}}" type="slidenum"><a:rPr lang="en-GB"/>)"
      "<a:t>{}</a:t></a:fld></a:p>",
      number);
}

std::string add_slide_master(Package& package, const Outline& outline, Relationships& presentation) {
  const std::string logo = outline.logo.isNull() ? "" : "../" + package.add_image("ppt", outline.logo);
  const auto logo_size = [&](double width, double height) {
    return QSizeF(outline.logo.size()).scaled(width, height, Qt::KeepAspectRatio);
  };
  const auto add_layout = [&](const std::string& name, SlideShapes& shapes, const QRectF& logo_box,
                              std::string_view type, std::string_view title) {
    Relationships links;
    links.add("slideMaster", "../slideMasters/slideMaster1.xml");
    if (!logo.empty()) shapes.add_picture(logo_box, links.add("image", logo), QObject::tr("Logo"), QObject::tr("Logo"));
    package.add_part("ppt" + name.substr(2), "presentationml.slideLayout", shapes.part("sldLayout", type, {}, title),
                     links);
  };

  SlideShapes cover;
  cover.add_placeholder(cover_title_place, {96, 170, 1'088, 200}, slide_paragraph(QObject::tr("Title")), "b",
                        level_style({40, true}));
  cover.add_text({96, 390, 120, 6}, "<a:p/>", "accent1");
  cover.add_placeholder(subtitle_place, {96, 420, 1'088, 230}, slide_paragraph(QObject::tr("Author and date")), "t",
                        level_style({.points = 20, .colour = "tx2"}));
  add_layout(cover_layout, cover, {QPointF(96, 64), logo_size(300, 84)}, R"(type="title")", "Title");

  SlideShapes finding;
  add_usual_placeholders(finding);
  const QSizeF small_logo = logo_size(140, 28);
  add_layout(finding_layout, finding, {QPointF(1'170 - small_logo.width(), 693 - small_logo.height() / 2), small_logo},
             R"(type="tx")", "Finding");

  SlideShapes master;
  master.add_text({0, 0, 12, slide_size.height()}, "<a:p/>", "accent1");
  add_usual_placeholders(master);
  Relationships links;
  const std::string first = links.add("slideLayout", cover_layout);
  const std::string second = links.add("slideLayout", finding_layout);
  links.add("theme", "../theme/theme1.xml");
  const std::string rest = fmt::format(
      R"(<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" )"
      R"(accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/><p:sldLayoutIdLst>)"
      R"(<p:sldLayoutId id="2147483649" r:id="{}"/><p:sldLayoutId id="2147483650" r:id="{}"/></p:sldLayoutIdLst>)"
      "<p:txStyles><p:titleStyle>{}</p:titleStyle><p:bodyStyle>{}</p:bodyStyle><p:otherStyle/></p:txStyles>",
      first, second, level_style({24, true}), level_style({18}));
  package.add_part("ppt/slideMasters/slideMaster1.xml", "presentationml.slideMaster",
                   master.part("sldMaster", {}, rest), links);
  package.add_part("ppt/theme/theme1.xml", "theme", theme_part(outline.accent));
  presentation.add("theme", "theme/theme1.xml");
  return presentation.add("slideMaster", "slideMasters/slideMaster1.xml");
}

}  // namespace assay::ui::office
