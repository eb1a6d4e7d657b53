#pragma once

#include <string>
#include <vector>

#include "core/import/typing/categories.h"
#include "core/import/typing/typing.h"

/// Saying what was decided. A remark finishes the sentence "In such-and-such a column, ...".
namespace assay::reading {

Names remarks_on_values(const Survey& survey, const Origin& origin);
Names remarks_on_category(const Category& category);

/// A sentence for each distinct remark, naming the columns that it was made on.
Names notes_from_remarks(const Names& columns, const std::vector<Names>& remarks);

}  // namespace assay::reading
