#pragma once

#include <QRectF>
#include <string>

#include "ui/report/outline.h"

namespace assay::ui::office {

/// Colours are named after the theme's, so that changing the theme in PowerPoint changes them.
struct SlideFont {
  int points = 0;  ///< zero for the placeholder's own
  bool bold = false;
  std::string_view colour = "tx1";
};

/// A paragraph of DrawingML. `properties` is markup of our own.
std::string slide_paragraph(const QString& text, SlideFont font = {}, std::string_view properties = {});

/// The shapes of one slide, layout or master.
class SlideShapes {
 public:
  /// `placeholder` holds the attributes that tie it to the layout. With a null box, it takes the layout's.
  void add_placeholder(std::string_view placeholder, const QRectF& box, const std::string& paragraphs,
                       std::string_view anchor = "t", std::string_view list_style = {});
  void add_text(const QRectF& box, const std::string& paragraphs, std::string_view fill = {});
  void add_picture(const QRectF& box, const std::string& link, const QString& name, const QString& description);
  void add_table(QPointF corner, double width, const TextTable& table);

  /// As the element `root`, whose other children are `rest`.
  std::string part(std::string_view root, std::string_view attributes = {}, std::string_view rest = {},
                   std::string_view name = {}) const;

 private:
  std::string shapes_;
  int last_id_ = 1;
};

inline constexpr std::string_view slide_namespaces =
    R"(xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" )"
    R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" )"
    R"(xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main")";

}  // namespace assay::ui::office
