#pragma once

#include <string>
#include <vector>

#include "ui/report/composition.h"

/// What PowerPoint's and Word's files share: the container of ECMA-376 part 2, pictures and the widths of columns.
namespace assay::ui::office {

/// A pixel is a 96th of an inch.
inline long emu(double pixels) { return std::lround(pixels * 9'525); }

/// For an element's content or an attribute, without the characters that XML forbids.
std::string xml(const QString& text);

/// "1765B5".
std::string hex(const QColor& colour);

/// The links from one part to others.
class Relationships {
 public:
  /// Returns its id. `type` is the last word of the standard's name for it, such as "image".
  std::string add(std::string_view type, const std::string& target);
  const std::string& entries() const { return entries_; }

 private:
  std::string entries_;
  int count_ = 0;
};

class Package {
 public:
  /// `main_part` is what the program opens first.
  Package(const Outline& outline, const std::string& main_part);

  /// `type` follows "application/vnd.openxmlformats-officedocument.", such as "presentationml.slide".
  void add_part(const std::string& name, std::string_view type, const std::string& content,
                const Relationships& links = {});

  /// Returns its name within `folder`.
  std::string add_image(const std::string& folder, const QImage& image);

  Saving finish();

 private:
  void add_xml(const std::string& name, const std::string& content);
  void add_links(const std::string& name, const std::string& entries);

  std::vector<std::pair<std::string, std::string>> files_;
  std::string content_types_;
};

/// With three dots for each of `size`.
QImage sharp_picture(const ShownFigure& shown, QSize size);

/// For a reader who cannot see it: its title, how to read it, and a bar plot's first numbers.
QString alternative_text(const ShownFigure& shown);

/// In pixels, adding up to `width`.
std::vector<double> column_widths(const TextTable& table, double width);

/// The table in runs of columns that fit `width`, each of which starts with the first column.
std::vector<TextTable> tables_within(const TextTable& table, double width);

}  // namespace assay::ui::office
