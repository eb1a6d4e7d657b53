#include <fmt/format.h>

#include "ui/charts/painting/figure_access.h"
#include "ui/charts/painting/plot_text.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"
#include "ui/report/office/slide_master.h"
#include "ui/report/office/slide_plan.h"
#include "ui/report/office/slide_shapes.h"

namespace assay::ui::office {
namespace {

/// The largest size at which the text fits the box, or else `smallest`.
int points_to_fit(const QString& text, QSizeF box, int largest, int smallest, bool bold) {
  int points = largest;
  while (points > smallest && text_height(text, points, box.width(), bold) > box.height()) --points;
  return points;
}

std::string slide_text(const std::vector<TextBlock>& text, int points) {
  std::string paragraphs;
  for (const TextBlock& words : text) {
    SlideFont font{.points = points, .bold = words.role == TextRole::Caption || words.role == TextRole::Warning};
    if (words.role == TextRole::Caption) font.colour = "accent1";
    if (words.role == TextRole::Aside) font.colour = "tx2";
    if (words.role == TextRole::Warning) font.colour = "accent6";
    const bool is_bullet = words.role == TextRole::Bullet;
    paragraphs += slide_paragraph(
        words.text, font,
        fmt::format(R"(<a:pPr marL="{0}" indent="{1}"><a:spcBef><a:spcPts val="{2}"/></a:spcBef>{3}</a:pPr>)",
                    emu(is_bullet ? 18 : 0), emu(is_bullet ? -18 : 0),
                    paragraphs.empty() ? 0 : std::lround(100 * points_above(words.role, points)),
                    is_bullet ? R"(<a:buFont typeface="Arial"/><a:buChar char="•"/>)" : "<a:buNone/>"));
  }
  return paragraphs;
}

void add_key_tiles(SlideShapes& shapes, const std::vector<KeyFigure>& keys, const QRectF& box) {
  constexpr double gap = 10;
  const double width = (box.width() + gap) / static_cast<double>(std::max<std::size_t>(keys.size(), 3)) - gap;
  for (double left = box.left(); const KeyFigure& key : keys) {
    const QString value = qt(value_in_words(key.estimate, key.style));
    const QString interval = qt(interval_in_words(key.estimate, key.style));
    const SlideFont small{.points = points_to_fit(qt(key.label), {width - 24, 18}, 11, 9, false), .colour = "tx2"};
    shapes.add_text({left, box.top(), width, key_figures_height - 10},
                    slide_paragraph(qt(key.label), small) +
                        slide_paragraph(value, {points_to_fit(value, {width - 24, 33}, 20, 12, true), true}) +
                        slide_paragraph(interval, small),
                    "bg2");
    left += width + gap;
  }
}

/// Returns the room that is left under them.
QRectF add_label_and_caption(SlideShapes& shapes, QRectF box, const QString& label, const QString& caption) {
  const double height =
      text_height(label, slide_label_points, box.width(), true) + text_height(caption, slide_note_points, box.width());
  if (height == 0) return box;
  shapes.add_text(
      {box.topLeft(), QSizeF(box.width(), height)},
      (label.isEmpty() ? "" : slide_paragraph(label, {slide_label_points, true})) +
          (caption.isEmpty() ? "" : slide_paragraph(caption, {.points = slide_note_points, .colour = "tx2"})));
  box.setTop(box.top() + std::min(height, box.height() / 2) + 8);
  return box;
}

class SlidesComposition : public Composition {
 public:
  explicit SlidesComposition(Outline outline)
      : outline_(std::move(outline)), slides_(slides_of(outline_)), package_(outline_, "ppt/presentation.xml") {
    master_ = add_slide_master(package_, outline_, presentation_);
    SlideShapes cover;
    cover.add_placeholder(cover_title_place, {},
                          slide_paragraph(outline_.title, {points_to_fit(outline_.title, {1'088, 200}, 40, 20, true)}),
                          "b");
    cover.add_placeholder(
        subtitle_place, {},
        slide_paragraph(outline_.byline) +
            slide_paragraph(outline_.data, {13}, R"(<a:pPr><a:spcBef><a:spcPts val="1400"/></a:spcBef></a:pPr>)"));
    Relationships links;
    links.add("slideLayout", cover_layout);
    add_slide(1, cover, links);
  }

  std::size_t steps() const override { return slides_.size(); }

  void take_step(std::size_t step) override {
    const Slide& slide = slides_[step];
    SlideShapes shapes;
    Relationships links;
    links.add("slideLayout", finding_layout);
    shapes.add_placeholder(
        title_place, {},
        slide_paragraph(slide.title, {points_to_fit(slide.title, slide_title_box.size(), 24, 14, true)}));
    if (!slide.topic.isEmpty()) {
      shapes.add_text({slide_title_box.left(), 24, slide_title_box.width(), 22},
                      slide_paragraph(slide.topic, {13, true, "accent1"}));
    }
    QRectF room = slide.main_box;
    add_key_tiles(shapes, slide.key_figures, room);
    if (!slide.key_figures.empty()) room.setTop(room.top() + key_figures_height + 4);
    if (slide.figure) {
      add_figure(*slide.figure, add_label_and_caption(shapes, room, slide.figure->title, slide.figure->caption), shapes,
                 links);
    } else if (slide.table) {
      room = add_label_and_caption(shapes, room, slide.table->title, slide.table->caption);
      shapes.add_table(room.topLeft(), room.width(), *slide.table);
    }
    if (!slide.text.empty())
      shapes.add_placeholder(body_place, slide.text_box, slide_text(slide.text, slide.text_points));
    shapes.add_placeholder(footer_place, {}, slide_paragraph(outline_.title), "ctr");
    shapes.add_placeholder(number_place, {}, slide_number_field(step + 2), "ctr");
    add_slide(step + 2, shapes, links);
  }

  Saving finish() override {
    presentation_.add("presProps", "presProps.xml");
    package_.add_part("ppt/presProps.xml", "presentationml.presProps",
                      fmt::format("<p:presentationPr {}/>", slide_namespaces));
    package_.add_part(
        "ppt/presentation.xml", "presentationml.presentation.main",
        fmt::format(R"(<p:presentation {}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="{}"/>)"
                    R"(</p:sldMasterIdLst><p:sldIdLst>{}</p:sldIdLst><p:sldSz cx="{}" cy="{}"/>)"
                    R"(<p:notesSz cx="6858000" cy="9144000"/></p:presentation>)",
                    slide_namespaces, master_, slide_list_, emu(slide_size.width()), emu(slide_size.height())),
        presentation_);
    return package_.finish();
  }

 private:
  /// Enlarged, so that its text can be read from afar, as far as its rows of bars or nodes allow.
  void add_figure(const ShownFigure& shown, QRectF box, SlideShapes& shapes, Relationships& links) {
    constexpr double most_enlarged = 1.45;
    const double wanted = picture_height(*shown.figure, shown.look, qRound(box.width() / most_enlarged));
    const double scale = std::clamp(1.15 * box.height() / wanted, 1.0, most_enlarged);
    box.setHeight(std::min(box.height(), 1.5 * wanted * scale));
    const QImage image = sharp_picture(shown, (box.size() / scale).toSize());
    shapes.add_picture(box, links.add("image", "../" + package_.add_image("ppt", image)),
                       one_line(title_of(*shown.figure, shown.look)), alternative_text(shown));
  }

  void add_slide(std::size_t number, const SlideShapes& shapes, const Relationships& links) {
    constexpr std::size_t lowest_slide_id = 256;
    const std::string name = fmt::format("slides/slide{}.xml", number);
    package_.add_part("ppt/" + name, "presentationml.slide", shapes.part("sld"), links);
    slide_list_ +=
        fmt::format(R"(<p:sldId id="{}" r:id="{}"/>)", lowest_slide_id + number, presentation_.add("slide", name));
  }

  Outline outline_;
  std::vector<Slide> slides_;
  Package package_;
  Relationships presentation_;
  std::string master_;
  std::string slide_list_;
};

}  // namespace
}  // namespace assay::ui::office

std::unique_ptr<assay::ui::Composition> assay::ui::slides_composition(Outline outline) {
  return std::make_unique<office::SlidesComposition>(std::move(outline));
}
