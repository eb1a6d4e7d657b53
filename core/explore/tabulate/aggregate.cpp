#include "core/explore/tabulate/aggregate.h"

#include <fmt/format.h>

#include "core/analysis/yes_no.h"
#include "core/evaluate/names.h"
#include "core/explore/column_use.h"
#include "core/explore/sample.h"
#include "core/explore/tabulate/classes.h"

namespace assay::explore {
namespace {

bool is_zero_or_one(const Column& column) {
  return std::ranges::all_of(sample_of(column.size(), 20'000), [&](Row row) {
    return column.is_blank_at(row) || column.numbers()[row] == 0 || column.numbers()[row] == 1;
  });
}

/// The yes of a yes and a no, the rarer of any other two, and the commonest of more.
std::string level_to_follow(const Column& column) {
  const Names& levels = column.levels();
  if (levels.empty()) return {};
  const auto few = std::span(levels).first(std::min<std::size_t>(levels.size(), 3));
  if (const auto yes = std::ranges::find_if(few, means_yes); yes != few.end()) return *yes;
  std::map<Code, int> counts{{0, 0}};
  if (levels.size() == 2) counts[1] = 0;
  for (const Row row : sample_of(column.size(), 20'000)) {
    if (!column.is_blank_at(row)) ++counts[column.codes()[row]];
  }
  const auto [rarest, commonest] = std::ranges::minmax_element(counts, {}, [](const auto& one) { return one.second; });
  return levels[static_cast<std::size_t>((levels.size() == 2 ? rarest : commonest)->first)];
}

}  // namespace

const std::vector<Choice>& statistic_choices() {
  static const std::vector<Choice> choices{{"automatic", "Automatic", Statistic::Automatic},
                                           {"count", "Count of rows", Statistic::Count},
                                           {"sum", "Sum", Statistic::Sum},
                                           {"mean", "Mean", Statistic::Mean},
                                           {"median", "Median", Statistic::Median},
                                           {"share", "Share", Statistic::Share},
                                           {"rate", "Share with one value", Statistic::Rate},
                                           {"distinct", "Count of different values", Statistic::Distinct},
                                           {"smallest", "Smallest", Statistic::Smallest},
                                           {"largest", "Largest", Statistic::Largest}};
  return choices;
}

bool adds_up(Statistic statistic) {
  return statistic == Statistic::Count || statistic == Statistic::Sum || statistic == Statistic::Share;
}

bool is_named_like_amount(const std::string& name) {
  return evaluate::has_word(name,
                            "revenue revenues sales turnover amount total sum spend spent cost costs profit quantity "
                            "qty units orders count visits clicks impressions conversions") &&
         !evaluate::has_word(name, "mean average avg median rate ratio per percent pct share unit");
}

std::vector<Statistic> statistics_for(const Column* column) {
  using enum Statistic;
  if (!column) return {Count, Share};
  const ColumnUse use = use_of(*column);
  if (use == ColumnUse::Time) return {Largest, Smallest, Distinct, Count};
  if (use == ColumnUse::Category && column->levels().size() <= 20) return {Rate, Distinct, Count};
  if (column->is_category()) return {Distinct, Count, Rate};
  std::vector statistics{Mean, Sum, Median, Share, Count, Distinct, Smallest, Largest};
  const auto lead_with = [&](Statistic first) {
    std::erase(statistics, first);
    statistics.insert(statistics.begin(), first);
  };
  if (is_named_like_amount(column->name())) lead_with(Sum);
  if (use == ColumnUse::Identifier) lead_with(Distinct);
  if (use == ColumnUse::FewNumbers && is_zero_or_one(*column)) lead_with(Rate);
  return statistics;
}

bool has_level(const Column& column, const std::string& level) {
  return column.is_category() ? contains(column.levels(), level) : level == "0" || level == "1";
}

Aggregate aggregate_of(const Column* column, const std::vector<Statistic>& offered, Statistic wanted,
                       const std::string& level) {
  Aggregate aggregate{.statistic = contains(offered, wanted) ? wanted : offered.front()};
  if (!column) return aggregate;
  aggregate.column = column->name();
  aggregate.is_time = column->type() == ColumnType::DateTime && aggregate.statistic != Statistic::Count &&
                      aggregate.statistic != Statistic::Distinct;
  if (aggregate.statistic != Statistic::Rate) return aggregate;
  if (column->is_category()) {
    aggregate.level = level.empty() ? level_to_follow(*column) : level;
  } else {
    aggregate.level = level == "0" ? "0" : "1";  // a server's query takes it unquoted
  }
  return aggregate;
}

std::vector<double> derived_values(const Column& column, const Aggregate& aggregate) {
  const bool is_rate = aggregate.statistic == Statistic::Rate;
  if (!is_rate && !column.is_category()) return {};
  const Names& levels = column.levels();
  const double followed = column.is_category()
                              ? static_cast<double>(std::ranges::find(levels, aggregate.level) - levels.begin())
                              : static_cast<double>(aggregate.level == "1");
  return for_every_row<double>(column.size(), [&](std::size_t row) {
    if (column.is_blank_at(row)) return blank;
    const double value = column.is_category() ? column.codes()[row] : column.numbers()[row];
    return is_rate ? static_cast<double>(value == followed) : value;
  });
}

std::span<const double> summed_values(const Table& table, const Aggregate& aggregate) {
  const bool is_summed = aggregate.statistic == Statistic::Sum || aggregate.statistic == Statistic::Share;
  return is_summed && !aggregate.column.empty() ? table.column(aggregate.column).numbers() : std::span<const double>();
}

std::string aggregate_title(const Aggregate& aggregate) {
  const std::string& column = aggregate.column;
  if (aggregate.is_time && aggregate.statistic == Statistic::Smallest) return "First " + column;
  if (aggregate.is_time && aggregate.statistic == Statistic::Largest) return "Last " + column;
  switch (aggregate.statistic) {
    case Statistic::Count:
      return column.empty() ? "Rows" : "Rows with " + column;
    case Statistic::Sum:
      return "Sum of " + column;
    case Statistic::Share:
      return "Share of " + (column.empty() ? "rows" : column);
    case Statistic::Rate:
      return fmt::format("Share where {} is {}", column, aggregate.level);
    case Statistic::Distinct:
      return "Count of different " + column;
    default:
      return choice_for(statistic_choices(), aggregate.statistic).label + " " + column;
  }
}

}  // namespace assay::explore
