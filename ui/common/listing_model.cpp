#include "ui/common/listing_model.h"

#include <QFont>

#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {
namespace {

const Cell& cell_at(const Listing& listing, std::size_t row, std::size_t column) {
  static const Cell empty;
  return column < listing.rows[row].size() ? listing.rows[row][column] : empty;
}

Estimate estimate_in(const Cell& cell) {
  if (const auto* number = std::get_if<double>(&cell)) return {*number};
  const auto* estimate = std::get_if<Estimate>(&cell);
  return estimate ? *estimate : Estimate{};
}

std::string exact_text(const Cell& cell, double number, NumberStyle style) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (!std::isfinite(number)) return {};
  return style == NumberStyle::Date ? in_words(number, style) : fmt::format("{}", number);
}

}  // namespace

void ListingModel::set_listing(Listing listing) {
  beginResetModel();
  listing_ = std::move(listing);
  numeric_.assign(listing_.headings.size(), false);
  for (std::size_t row = 0; row < listing_.rows.size(); ++row) {
    for (std::size_t column = 0; column < numeric_.size(); ++column) {
      if (!std::holds_alternative<std::string>(cell_at(listing_, row, column))) numeric_[column] = true;
    }
  }
  endResetModel();
}

int ListingModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(listing_.rows.size());
}

int ListingModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(listing_.headings.size());
}

QVariant ListingModel::alignment(int column) const {
  return (Qt::AlignVCenter | (numeric_[static_cast<std::size_t>(column)] ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

QVariant ListingModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const auto row = static_cast<std::size_t>(index.row());
  const auto column = static_cast<std::size_t>(index.column());
  const Cell& cell = cell_at(listing_, row, column);
  const auto text = [&] { return qt(in_words(cell, listing_.headings[column].style)); };
  switch (role) {
    case Qt::DisplayRole:
      return text();
    case Qt::ToolTipRole:
      return tooltip_text(text());
    case Qt::TextAlignmentRole:
      return alignment(index.column());
    case Qt::BackgroundRole: {
      const bool highlighted = !listing_.highlight.empty() &&
                               in_words(cell_at(listing_, row, 0), listing_.headings[0].style) == listing_.highlight;
      return highlighted ? QVariant(current_theme().selection) : QVariant();
    }
    case sort_role: {
      if (!numeric_[column]) return text();
      const double number = estimate_in(cell).value;
      return is_blank(number) ? -HUGE_VAL : number;
    }
    default:
      return {};
  }
}

QVariant ListingModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section >= columnCount()) return {};
  if (role == Qt::TextAlignmentRole) return alignment(section);
  return role == Qt::DisplayRole ? qt(listing_.headings[static_cast<std::size_t>(section)].title) : QVariant();
}

Table listing_table(const Listing& listing, std::span<const Row> rows) {
  std::vector<Column> columns;
  std::map<std::string, int> uses;
  for (std::size_t column = 0; column < listing.headings.size(); ++column) {
    const Heading& heading = listing.headings[column];
    const auto add = [&](double Estimate::* part, const char* suffix) {
      const bool is_value = part == &Estimate::value;
      Names texts;
      for (const Row row : rows) {
        const Cell& cell = cell_at(listing, row, column);
        const double number = estimate_in(cell).*part;
        texts.push_back(exact_text(is_value ? cell : Cell(number), number, heading.style));
      }
      std::string name = heading.title + suffix;
      if (const int use = ++uses[name]; use > 1) name += fmt::format(" ({})", use);
      if (is_value || !std::ranges::all_of(texts, &std::string::empty))
        columns.push_back(Column::of_texts(name, texts));
    };
    add(&Estimate::value, "");
    add(&Estimate::low, ", low");
    add(&Estimate::high, ", high");
  }
  return Table(std::move(columns));
}

}  // namespace assay::ui
