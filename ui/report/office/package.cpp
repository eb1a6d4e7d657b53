#include "ui/report/office/package.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <numeric>

#include "core/analysis/listing_cells.h"
#include "core/base/output_file.h"
#include "core/base/refusal.h"
#include "ui/charts/numbers.h"
#include "ui/charts/picture.h"
#include "ui/common/text.h"
#include "ui/report/paragraph.h"

namespace assay::ui::office {
namespace {

void write_zip(const std::vector<std::pair<std::string, std::string>>& files, const std::filesystem::path& sibling,
               const std::string& name) {
  const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status < 0) refuse("Cannot write {}: {}.", name, std::generic_category().message(archive_errno(zip.get())));
  };
  check(archive_write_set_format_zip(zip.get()));
  check(archive_write_set_bytes_in_last_block(zip.get(), 1));
  check(archive_write_open_filename(zip.get(), sibling.c_str()));
  for (const auto& [path, content] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(content));
    check(archive_write_header(zip.get(), entry.get()));
    check(archive_write_data(zip.get(), content.data(), content.size()));
  }
  check(archive_write_close(zip.get()));
}

struct ColumnNeeds {
  double least = 0;  ///< for its longest word
  double best = 0;   ///< for its cells on one line
};

ColumnNeeds needs_of(const TextTable& table, std::size_t column) {
  constexpr TextStyle style{.pixels = 14};
  constexpr double margins = 22;
  ColumnNeeds needs;
  const auto measure_words = [&](const QString& text) {
    for (const QString& word : text.split(' '))
      needs.least = std::max(needs.least, std::min(style.width_of(word), 150.0));
  };
  measure_words(table.headings.value(static_cast<qsizetype>(column)));
  for (const std::vector<TableCell>& row : table.rows) {
    const QString text = row[column].text.left(200);
    measure_words(text);
    needs.best = std::max(needs.best, std::min(style.width_of(text), 520.0));
  }
  needs.least = std::max(needs.least, std::min(needs.best, 120.0));
  return {needs.least + margins, std::max(needs.least, needs.best) + margins};
}

}  // namespace

std::string xml(const QString& text) {
  static const QRegularExpression forbidden(R"([\x{0}-\x{8}\x{B}\x{C}\x{E}-\x{1F}\x{FFFE}\x{FFFF}])");
  return text.toHtmlEscaped().remove(forbidden).toStdString();
}

std::string hex(const QColor& colour) { return colour.name().mid(1).toUpper().toStdString(); }

std::string Relationships::add(std::string_view type, const std::string& target) {
  std::string id = fmt::format("rId{}", ++count_);
  entries_ += fmt::format(
      R"(<Relationship Id="{}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}" )"
      R"(Target="{}"/>)",
      id, type, target);
  return id;
}

Package::Package(const Outline& outline, const std::string& main_part) {
  Relationships links;
  links.add("officeDocument", main_part);
  add_links("",
            links.entries() +
                R"(<Relationship Id="core" Target="docProps/core.xml" )"
                R"(Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"/>)");
  add_xml("docProps/core.xml",
          fmt::format(R"(<cp:coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/" )"
                      R"(xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties">)"
                      "<dc:title>{}</dc:title><dc:creator>{}</dc:creator></cp:coreProperties>",
                      xml(outline.title), xml(outline.author)));
}

void Package::add_xml(const std::string& name, const std::string& content) {
  files_.emplace_back(name, "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n" + content);
}

void Package::add_links(const std::string& name, const std::string& entries) {
  const std::size_t file = name.rfind('/') + 1;
  add_xml(fmt::format("{}_rels/{}.rels", name.substr(0, file), name.substr(file)),
          R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)" + entries +
              "</Relationships>");
}

void Package::add_part(const std::string& name, std::string_view type, const std::string& content,
                       const Relationships& links) {
  content_types_ += fmt::format(
      R"(<Override PartName="/{}" ContentType="application/vnd.openxmlformats-officedocument.{}+xml"/>)", name, type);
  add_xml(name, content);
  if (!links.entries().empty()) add_links(name, links.entries());
}

std::string Package::add_image(const std::string& folder, const QImage& image) {
  QBuffer buffer;
  image.save(&buffer, "PNG");
  std::string name = fmt::format("media/image{}.png", files_.size());
  files_.emplace_back(folder + "/" + name, buffer.data().toStdString());
  return name;
}

Saving Package::finish() {
  add_xml(
      "[Content_Types].xml",
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>)"
      R"(<Override PartName="/docProps/core.xml" )"
      R"(ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>)" +
          content_types_ + "</Types>");
  std::ranges::rotate(files_, files_.end() - 1);  // programs tell the format by the first entry
  return [files = std::move(files_)](const std::filesystem::path& path, const Progress& /*progress*/) {
    replace_file(path, [&](const std::filesystem::path& sibling) { write_zip(files, sibling, path.string()); });
  };
}

QImage sharp_picture(const ShownFigure& shown, QSize size) {
  constexpr int dots = 3;
  QImage image(dots * size, QImage::Format_RGB32);
  image.setDevicePixelRatio(dots);
  image.fill(Qt::white);
  QPainter painter(&image);
  paint_picture(painter, {.figure = *shown.figure, .look = shown.look, .size = size, .titled = false});
  return image;
}

QString alternative_text(const ShownFigure& shown) {
  constexpr std::size_t most_told = 8;
  const Listing numbers = numbers_of(*shown.figure, shown.look);
  QStringList lines;
  for (std::size_t row = 0; row < std::min(numbers.rows.size(), most_told); ++row) {
    if (!std::holds_alternative<BarPlot>(shown.figure->plot)) break;
    Names cells;
    for (std::size_t column = 0; column < std::min(numbers.headings.size(), most_told); ++column) {
      cells.push_back(in_words(cell_at(numbers, row, column), numbers.headings[column].style));
    }
    lines.append(qt(joined(cells, ", ")));
  }
  return QString("%1. %2 %3").arg(qt(numbers.title), shown.caption, lines.join("; ")).simplified();
}

std::vector<double> column_widths(const TextTable& table, double width) {
  std::vector<ColumnNeeds> needs;
  ColumnNeeds total;
  for (std::size_t column = 0; column < table.numeric.size(); ++column) {
    needs.push_back(needs_of(table, column));
    total = {total.least + needs.back().least, total.best + needs.back().best};
  }
  const double share = total.best <= width ? 1 : std::max(0.0, (width - total.least) / (total.best - total.least + 1));
  std::vector<double> widths;
  for (const ColumnNeeds& own : needs) widths.push_back(own.least + share * (own.best - own.least));
  const double stretch = width / std::accumulate(widths.begin(), widths.end(), 0.0);
  for (double& own : widths) own *= stretch;
  return widths;
}

std::vector<TextTable> tables_within(const TextTable& table, double width) {
  std::vector<TextTable> tables;
  const auto take = [&](std::size_t column) {
    TextTable& part = tables.back();
    if (!table.headings.isEmpty()) part.headings.append(table.headings[static_cast<qsizetype>(column)]);
    part.numeric.push_back(table.numeric[column]);
    for (std::size_t row = 0; row < table.rows.size(); ++row) part.rows[row].push_back(table.rows[row][column]);
    return needs_of(table, column).least;
  };
  const auto start = [&] {
    tables.push_back({.listing = table.listing, .title = table.title, .caption = table.caption});
    tables.back().rows.resize(table.rows.size());
    return take(0);
  };
  double used = start();
  for (std::size_t column = 1; column < table.numeric.size(); ++column) {
    if (used + needs_of(table, column).least > width) used = start();
    used += take(column);
  }
  return tables;
}

}  // namespace assay::ui::office
