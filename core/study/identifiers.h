#pragma once

#include <span>

#include "core/table/column.h"

/// Columns that name rows, or say nothing about them. Most others are cleared within their first few rows.
namespace assay::study {

/// On these rows; a blank counts as a value.
bool is_constant(const Column& column, std::span<const Row> rows);

/// Phrases that seldom repeat.
bool is_free_text(const Column& column);

/// Whole numbers that number the rows, in any order and with or without gaps.
bool is_counter(const Column& column);

/// Text, or whole numbers under the name of an id, with another value in every row.
bool is_identifier(const Column& column);

/// Named like a person's id, with values that repeat.
bool is_repeating_person_id(const Column& column);

bool holds_whole_numbers(const Column& column);

}  // namespace assay::study
