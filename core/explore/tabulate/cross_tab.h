#pragma once

#include "core/base/progress.h"
#include "core/explore/tabulate/classes.h"
#include "core/explore/tabulate/comparison.h"
#include "core/explore/tabulate/repeated_rows.h"
#include "core/explore/tabulate/summaries.h"

/// The numbers behind a chart or a pivot.
namespace assay::explore {

struct Crossing {
  Classes across;  ///< a chart's x, or a pivot's rows
  Classes within;  ///< a chart's colours, or a pivot's columns
  Classes panels;
};

/// The statistic for each class of one side, whatever the others.
struct Margin {
  ClassLabels labels;
  Summaries summaries;    ///< shares are of the grand total
  Comparison difference;  ///< between the classes; in their means, where the statistic is a sum
};

struct CrossTab {
  Aggregate aggregate;
  Margin across;
  Margin within;
  ClassLabels panels;
  Summaries cells;
  Summaries total;
  Comparison association;  ///< of the two sides, where rows are counted
  std::size_t blanks = 0;  ///< rows without a value
  std::string person;      ///< the column whose repeats widened the intervals
  double design_effect = 1;
  std::string repeated_by;  ///< the id whose rows all hold the same amount, which a sum then counts several times

  std::size_t cell(std::size_t across_class, std::size_t within_class, std::size_t panel = 0) const {
    return (panel * within.labels.count() + within_class) * across.labels.count() + across_class;
  }
};

/// Where each row stands for a group, `of_rows` has the moments of each. The statistic must then follow from those.
CrossTab cross_tabulate(const Table& table, const Crossing& crossing, const Aggregate& aggregate, const People& people,
                        const Progress& progress, std::span<const Moments> of_rows = {});

/// The rows of a pair of classes, in all panels.
double rows_of_pair(const CrossTab& tab, std::size_t across_class, std::size_t within_class);

/// How many standard errors that lies above what the margins alone would give (Haberman 1973).
double adjusted_residual(const CrossTab& tab, std::size_t across_class, std::size_t within_class);

/// Refuses one whose lengths disagree, as those in a damaged file may.
void require_sound(const CrossTab& tab);

enum class Sorting { Automatic, OwnOrder, LargestFirst, SmallestFirst };

/// The margin's classes as they are shown, with the leftovers last. Automatic keeps an order that means something, and
/// otherwise puts the largest first.
Rows shown_order(const Margin& margin, Sorting sorting);

/// Where each class stands in `order`.
Rows places_in(const Rows& order);

}  // namespace assay::explore
