#pragma once

#include "core/uplift/input/experiment.h"

namespace assay::uplift {

/// Features that look like outcomes themselves. The arms need not differ in them, so no test of balance finds them.
struct OtherOutcomes {
  Names followers;   ///< zero, no or blank wherever the outcome is, as the amount is without a purchase
  Names precursors;  ///< the other way round, as a visit comes before a purchase
  Names namesakes;   ///< marked as the outcome is: "out_gave" beside "out_amount"

  Names all() const;
};

/// Passes over those `known` beforehand.
OtherOutcomes find_other_outcomes(const Experiment& experiment, const Names& known);

/// Whether a column is blank just where the outcome is zero or no, as an amount is without a purchase.
bool is_blank_for_nothing(const Column& column, const Experiment& experiment);

/// A sentence for each kind that was found.
Names in_words(const OtherOutcomes& found, const Experiment& experiment);

}  // namespace assay::uplift
