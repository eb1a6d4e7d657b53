#pragma once

#include "core/table/table.h"

/// Telling the values that time brings, such as next year or the next month's label, from those that signal a fault.
namespace assay {

/// Whether numbers or dates around `typical`, which is above all of `trained`, are just later ones. `trained` is a
/// column of `training`.
bool are_later_numbers(double typical, const Column& trained, const Table& training);

/// Whether the values `unseen` are further periods, labelled as in `trained`.
bool are_later_periods(const Names& unseen, const Column& trained);

}  // namespace assay
