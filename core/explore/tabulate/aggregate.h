#pragma once

#include <string>
#include <vector>

#include "core/base/schema.h"
#include "core/table/table.h"

/// What is worked out for each group of rows.
namespace assay::explore {

enum class Statistic { Automatic, Count, Sum, Mean, Median, Share, Rate, Distinct, Smallest, Largest };

/// What a share is a share of.
enum class ShareBase { Total, EachAcross, EachWithin };

struct Aggregate {
  Statistic statistic = Statistic::Count;
  std::string column;  ///< none where rows are counted
  std::string level;   ///< the value whose rate it is
  bool is_time = false;
  ShareBase base = ShareBase::Total;
  bool has_boxes = false;
};

const std::vector<Choice>& statistic_choices();

/// Whether the figures of the parts add up to that of the whole.
bool adds_up(Statistic statistic);

/// Amounts are added up, where measurements and prices are averaged.
bool is_named_like_amount(const std::string& name);

/// Those that mean something for this column, or for none. The first is the usual one.
std::vector<Statistic> statistics_for(const Column* column);

/// Whether a rate of this column can follow `level` to any row.
bool has_level(const Column& column, const std::string& level);

/// With `wanted` if it is `offered`, and otherwise with the first that is. A category's rate follows `level` even if no
/// row has it, for the rate of another value would pass for the one that was asked for.
Aggregate aggregate_of(const Column* column, const std::vector<Statistic>& offered, Statistic wanted,
                       const std::string& level);

/// A number for each row, where the column's own will not do: whether it has the level, or its code.
std::vector<double> derived_values(const Column& column, const Aggregate& aggregate);

/// The numbers that are added up, if any are.
std::span<const double> summed_values(const Table& table, const Aggregate& aggregate);

/// "Mean price", "Share where Churn is Yes".
std::string aggregate_title(const Aggregate& aggregate);

}  // namespace assay::explore
