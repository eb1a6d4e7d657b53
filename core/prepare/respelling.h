#pragma once

#include "core/table/column.h"

/// Recognising a model's own values in the spellings that another export gives them.
namespace assay {

/// The category `column`, with each value that `model` lacks spelt as the one value of `model` that it stands for:
/// `1.0` as `1`, `2138` as `02138`, `yes` as `True`. Says so in `notes`.
Column in_spelling_of(const Column& column, const Column& model, Names& notes);

/// Whether `model` holds only 0 and 1, and the text `typed` has words such as yes and no in their place.
bool spells_out_flags(const Column& typed, const Column& model);

/// 1 for yes, 0 for no, the number for a number, and otherwise a blank. Says so in `notes`.
Column flags_from_words(const Column& column, Names& notes);

}  // namespace assay
