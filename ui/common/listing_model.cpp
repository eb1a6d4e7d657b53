#include "ui/common/listing_model.h"

#include <QFont>

#include "core/analysis/listing_cells.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

namespace assay::ui {

void ListingModel::set_listing(Listing listing) {
  beginResetModel();
  listing_ = std::move(listing);
  numeric_.resize(listing_.headings.size());
  for (std::size_t column = 0; column < numeric_.size(); ++column) numeric_[column] = holds_numbers(listing_, column);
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

QVariant ListingModel::background(std::size_t row, std::size_t column) const {
  const bool is_shaded = row < listing_.shades.size() && column < listing_.shades[row].size();
  if (const float shade = is_shaded ? listing_.shades[row][column] : 0; std::abs(shade) > 0) {
    return current_theme().tint(shade);
  }
  const bool highlighted = !listing_.highlight.empty() &&
                           in_words(cell_at(listing_, row, 0), listing_.headings[0].style) == listing_.highlight;
  return highlighted ? QVariant(current_theme().selection) : QVariant();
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
    case Qt::BackgroundRole:
      return background(row, column);
    case Qt::FontRole: {
      if (!is_total_row(index.row()) && column + listing_.total_columns < listing_.headings.size()) return {};
      QFont font;
      font.setWeight(QFont::DemiBold);
      return font;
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

}  // namespace assay::ui
