#pragma once

#include "core/analysis/findings.h"
#include "core/table/table.h"

/// Reading the cells of a Listing, for whatever shows or exports one.
namespace assay {

/// A row may be shorter than the headings, and is empty from there on.
const Cell& cell_at(const Listing& listing, std::size_t row, std::size_t column);

/// Blank for a text.
Estimate estimate_in(const Cell& cell);

/// Such a column is aligned to the right, and sorted by number.
bool holds_numbers(const Listing& listing, std::size_t column);

/// The given rows as typed columns at full precision, for a spreadsheet. An interval gets two columns of its own.
Table listing_table(const Listing& listing, std::span<const Row> rows);

/// The style of each column of that table.
std::vector<NumberStyle> listing_styles(const Listing& listing, std::span<const Row> rows);

/// The values in force of a section's controls: "Threshold: 0.3 · Arm: coupon".
std::string settings_in_words(const Section& section);

}  // namespace assay
