#pragma once

#include <span>

#include "core/evaluate/target.h"
#include "core/uplift/input/arms.h"

/// Reading the outcome's column, so that more of it is always better.
namespace assay::uplift {

struct Measure {
  evaluate::Target target;  ///< where less is wanted, amounts are negated and the two classes change places
  bool wants_less = false;
};

[[noreturn]] void ask_about_blanks(const Column& outcome, std::size_t blanks);

/// The outcome of each row that is in an arm, where a blank counts as zero. Unless the settings say which of two
/// values to count, it is the one that means yes or else the rarer.
Measure read_measure(const Table& table, const Settings& settings, std::span<const ArmIndex> arms, Names& notes);

/// Finds the few amounts that would decide an effect, and unless they are to be kept, caps them at the furthest of the
/// others (Winsorising).
void cap_extremes(Measure& measure, bool keep, study::Description& description);

}  // namespace assay::uplift
