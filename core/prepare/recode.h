#pragma once

#include <span>

#include "core/base/progress.h"
#include "core/table/column.h"

/// Building columns out of others.
namespace assay {

/// A category from codes into `texts`, which may repeat, go unused, or be empty for a blank.
Column recoded(std::string name, std::span<const Code> codes, const Names& texts);

/// A column of numbers or times, like `model`, with other cells. Times without `offsets` are in UTC.
Column numbers_like(const Column& model, std::vector<double> numbers, std::vector<UtcOffset> offsets = {});

Column blank_column(std::string name, ColumnType type, std::size_t rows);

/// The parts end to end, under the first one's name. Parts that are all blank take the others' type, and a mixture of
/// types becomes a category.
Column stacked(std::span<const Column> parts, const Progress& progress = {});

/// `column` with each value spelt as in `model`, where the reader would take the two for one. Identifiers are left
/// alone.
Column spelt_like(const Column& column, const Column& model);

}  // namespace assay
