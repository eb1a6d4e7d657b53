#pragma once

#include <functional>

#include "core/explore/tabulate/classes.h"
#include "core/table/table.h"

/// Rows of one person are alike, so they say less than as many people would. Kish's design effect is how many rows
/// count as one, and is never taken to be under 1.
namespace assay::explore {

struct People {
  std::string column;      ///< empty if no person has several rows
  std::vector<Rows> rows;  ///< of each person, or of a sample of them
};

People people_in(const Table& table);

/// The id on all of whose rows `amounts` has one value, as an order's total has after a join to the order's lines.
/// Empty if there is none, to judge by the first rows.
std::string id_that_repeats(const Column& amounts, const Table& table);

/// For sums of the `residual`, which may be blank, within each of so many `groups`.
double design_effect(const People& people, std::size_t groups, const std::function<std::size_t(Row)>& group_of,
                     const std::function<double(Row)>& residual);

/// For Pearson's test of the two against each other: Rao and Scott's (1981) first-order correction.
double association_design_effect(const People& people, const Classes& one, const Classes& other);

}  // namespace assay::explore
