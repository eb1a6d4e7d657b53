#pragma once

#include "core/analysis/findings.h"
#include "core/explore/tabulate/cross_tab.h"

/// What charts and pivots both say about their numbers.
namespace assay::explore {

NumberStyle style_of(const CrossTab& tab);

/// A sum or a count is a fact about the table. A mean, a median or a rate is read as an estimate.
bool is_estimate(Statistic statistic);

/// Of a link from 0 to 1, by Cohen's (1988) conventions.
std::string_view strength_in_words(double strength);

/// "month", or the column's name.
std::string side_name(const ClassLabels& labels);

/// What is amiss with the column that is summarised: repeated amounts, blanks, or a level that no row has.
void add_value_cautions(Findings& findings, const CrossTab& tab);

/// The headline, and a sentence or two more, with what the tests found. Also the notes, caveats and method.
Findings describe(const CrossTab& tab);

}  // namespace assay::explore
