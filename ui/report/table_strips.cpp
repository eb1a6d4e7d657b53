#include <QPainter>
#include <algorithm>

#include "ui/common/theme.h"
#include "ui/report/paragraph.h"
#include "ui/report/strips.h"

namespace assay::ui {
namespace {

constexpr TextStyle cell_style{.pixels = 13};
constexpr TextStyle heading_style{.pixels = 12, .bold = true, .muted = true};
constexpr double cell_margin = 7;
constexpr std::size_t fewest_rows_on_a_page = 10;

struct TableColumn {
  qsizetype index = 0;
  double least = 0;  ///< with its text wrapped
  double width = 0;  ///< on one line, until it is fitted
  double indent = 0;
  bool squeezed = false;
};

/// "0.84 (0.83 to 0.85)" on two lines, parted before its bracket.
QString with_interval_below(const QString& number) { return QString(number).replace(" (", "\n("); }

/// A text stays on one line up to `unbroken` pixels, or the width of its longest word.
TableColumn measured(const TextTable& table, qsizetype index, double unbroken) {
  TableColumn column{index};
  const auto widest_part = [](const QString& text, QChar separator, TextStyle font) {
    double widest = 0;
    for (const QString& part : text.split(separator)) widest = std::max(widest, font.width_of(part));
    return widest;
  };
  for (const std::vector<TableCell>& row : table.rows) {
    const TableCell& cell = row[static_cast<std::size_t>(index)];
    const TextStyle style{.pixels = cell_style.pixels, .bold = cell.is_total};
    const double width = style.width_of(cell.text.left(300));
    const bool numeric = table.numeric[index];
    column.width = std::max(column.width, width);
    double least = numeric ? widest_part(with_interval_below(cell.text), '\n', style) : width;
    if (!numeric && width > unbroken) least = std::max(unbroken, widest_part(cell.text.left(300), ' ', style));
    column.least = std::max(column.least, least);
  }
  const QString heading = table.headings.value(index);
  column.least = std::min(std::max(column.least, widest_part(heading, ' ', heading_style)), 150.0);
  column.width = std::max({column.least, column.width, std::min(heading_style.width_of(heading), 90.0)});
  // Words that follow numbers need some air, or the two read as one.
  if (index > 0 && table.numeric[index - 1] && !table.numeric[index]) column.indent = 12;
  for (double* width : {&column.least, &column.width}) *width += 2 * cell_margin + 2 + column.indent;
  return column;
}

double total_of(const std::vector<TableColumn>& columns, double TableColumn::* part) {
  double total = 0;
  for (const TableColumn& column : columns) total += column.*part;
  return total;
}

/// Texts wrap further only if that keeps the table in one piece.
std::vector<TableColumn> measured_columns(const TextTable& table, double width) {
  const auto with_unbroken = [&](double unbroken) {
    std::vector<TableColumn> columns;
    for (qsizetype index = 0; index < std::ssize(table.numeric); ++index)
      columns.push_back(measured(table, index, unbroken));
    return columns;
  };
  std::vector<TableColumn> roomy = with_unbroken(150);
  if (total_of(roomy, &TableColumn::least) <= width) return roomy;
  std::vector<TableColumn> tight = with_unbroken(80);
  if (total_of(tight, &TableColumn::least) <= width) return tight;
  return roomy;
}

/// Caps the widest columns until all fit, or shares out what is spare, as far as the eye can follow a row.
void fit_columns(std::vector<TableColumn>& columns, double width) {
  for (double cap = width; cap > 0 && total_of(columns, &TableColumn::width) > width; cap -= 2) {
    for (TableColumn& column : columns) {
      column.squeezed |= column.width > cap;
      column.width = std::max(column.least, std::min(column.width, cap));
    }
  }
  const double spare = width - total_of(columns, &TableColumn::width);
  for (TableColumn& column : columns) column.width += std::min(spare / static_cast<double>(columns.size()), 90.0);
}

Strip row_strip(const TextTable& table, const std::vector<TableColumn>& columns, std::optional<std::size_t> row) {
  std::vector<Paragraph> cells;
  std::vector<QColor> fills;
  double height = 0;
  for (const TableColumn& column : columns) {
    TextStyle style = row ? cell_style : heading_style;
    style.muted |= table.headings.isEmpty() && column.index == 0;
    const double width = column.width - 2 * cell_margin - column.indent;
    auto [text, is_total, fill] =
        row ? table.rows[*row][static_cast<std::size_t>(column.index)] : TableCell{table.headings[column.index]};
    style.bold |= is_total;
    fills.push_back(fill);
    if (row && table.numeric[column.index] && column.squeezed) text = with_interval_below(text);
    Paragraph& cell = cells.emplace_back(Paragraph::of(text, style, width, row ? 30 : 5));
    if (table.numeric[column.index]) cell.align = Qt::AlignRight;
    height = std::max(height, cell.height() + 7);
  }
  const double width = total_of(columns, &TableColumn::width);
  const auto paint = [=](QPainter& painter) {
    const Theme& theme = light_theme();
    double left = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (fills[i].isValid()) painter.fillRect(QRectF(left, 0, columns[i].width + 0.5, height), fills[i]);
      cells[i].paint(painter, {left + cell_margin + columns[i].indent, row ? 3 : height - 4 - cells[i].height()});
      left += columns[i].width;
    }
    painter.fillRect(QRectF(0, height - 0.8, width, 0.8), row ? theme.line : theme.muted);
  };
  return {.height = height, .paintings = {paint}};
}

void append_table(Strips& strips, const TextTable& table, std::vector<TableColumn> columns, double width) {
  fit_columns(columns, width);
  if (table.headings.isEmpty()) columns = {{.index = 0, .width = 0.27 * width}, {.index = 1, .width = 0.73 * width}};
  const std::size_t first = strips.size();
  std::shared_ptr<const Strip> heading;
  if (!table.headings.isEmpty()) {
    heading = std::make_shared<const Strip>(row_strip(table, columns, {}));
    strips.emplace_back(*heading).keep_with_next = true;
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    Strip& strip = strips.emplace_back(row_strip(table, columns, row));
    strip.heading = heading;
    const std::size_t after = table.rows.size() - 1 - row;
    strip.keep_with_next = after > 0 && (row < 3 || after < fewest_rows_on_a_page);
  }
  strips[first].space_above = first == 0 ? 0 : 16;
}

}  // namespace

Strips table_strips(const TextTable& table, double width) {
  Strips strips;
  std::vector<TableColumn> columns;
  for (const TableColumn& column : measured_columns(table, width)) {
    if (total_of(columns, &TableColumn::least) + column.least > width) {
      append_table(strips, table, columns, width);
      columns.resize(1);
    }
    columns.push_back(column);
  }
  append_table(strips, table, columns, width);
  return strips;
}

}  // namespace assay::ui
