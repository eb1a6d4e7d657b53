#include "core/explore/column_findings.h"

#include <fmt/format.h>

#include <array>

#include "core/explore/chart/figures.h"
#include "core/explore/column_axis.h"
#include "core/explore/column_use.h"
#include "core/explore/own_clocks.h"
#include "core/explore/profile.h"
#include "core/explore/quantiles.h"
#include "core/explore/small_chart.h"
#include "core/explore/tabulate/ranges.h"

namespace assay::explore {
namespace {

constexpr int profile_bars = 9;

/// Interpolation must not give a time of day to dates that have none, nor fractions to whole seconds.
void round_like_times(std::vector<double>& quantiles, const Column& times) {
  for (const double unit : {seconds_a_day, 1.0}) {
    if (!comes_in_whole(times.numbers(), unit)) continue;
    for (double& time : quantiles) time = std::round(time / unit) * unit;
    return;
  }
}

Listing quantile_listing(const Column& column, double mean) {
  const Names names{"Smallest",       "5th percentile",  "Lower quartile", "Median",
                    "Upper quartile", "95th percentile", "Largest"};
  std::vector<double> values = quantiles_of(column.numbers(), std::array{0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0});
  if (column.type() == ColumnType::DateTime) round_like_times(values, column);
  Listing listing{.title = "Quantiles",
                  .how_to_read = "A quarter of the values lie below the lower quartile, and half below the median.",
                  .headings = {{"Measure"}, {"Value", style_of(column)}}};
  // Three digits cannot tell apart values that lie close together, such as longitudes.
  const double size = std::max(std::abs(values.front()), std::abs(values.back()));
  const bool is_narrow = style_of(column) == NumberStyle::Plain && size >= 10 && size < 1'000 &&
                         values.back() - values.front() < size / 5 && !comes_in_whole(column.numbers(), 1.0);
  const auto cell = [&](double value) {
    return is_narrow ? Cell(fmt::format("{}{:.5g}", value < 0 ? "−" : "", std::abs(value))) : Cell(value);
  };
  for (std::size_t i = 0; i < names.size(); ++i) listing.rows.push_back({names[i], cell(values[i])});
  if (column.type() == ColumnType::Number) listing.rows.push_back({"Mean", cell(mean)});
  return listing;
}

Listing share_listing(const Column& column) {
  const Margin values =
      cross_tabulate(Table({column}), {value_classes(column, {.most_values = 50})}, {}, {}, {}).across;
  Listing listing{.title = "Shares",
                  .how_to_read = "Shares are of all rows, blanks included.",
                  .headings = {{"Value"}, {"Rows", NumberStyle::Count}, {"Share", NumberStyle::Percent}}};
  for (const Row own : shown_order(values, Sorting::Automatic)) {
    const double rows = values.summaries.rows[own];
    listing.rows.push_back({values.labels.names[own], rows, rows / static_cast<double>(column.size())});
  }
  return listing;
}

std::string contents_sentence(const Column& column, const ColumnProfile& profile) {
  const std::string share =
      in_words(static_cast<double>(profile.missing) / static_cast<double>(column.size()), NumberStyle::Percent);
  return fmt::format("{}; {}.", counted(profile.distinct, "distinct value"),
                     profile.missing == 0 ? "no blanks" : counted(profile.missing, "blank") + " (" + share + ")");
}

}  // namespace

Findings column_findings(const Column& column, const Progress& progress) {
  const ColumnProfile profile = profile_column(column);
  Findings findings{.headline = column.name(), .summary = {contents_sentence(column, profile)}};
  if (profile.distinct == 0) return findings;
  progress.check();
  Section section{.title = "Profile"};
  const std::size_t present = column.size() - profile.missing;
  if (names_rows(column, profile)) {
    section.paragraphs.emplace_back("No value repeats, so this looks like an identifier or free text.");
  } else {
    const ChartOutcome chart = small_chart(Table({column}), column.name(), {}, profile_bars, progress);
    section.figures = {small_figure(chart, "distribution")};
    section.figures[0].width = FigureWidth::Full;
    const std::size_t undrawn = rows_off_the_axis(chart);
    section.figures[0].title =
        undrawn > profile.missing ? "Without " + counted(undrawn - profile.missing, "extreme row") : "Distribution";
    progress.check();
    const double mean = profile.sum / static_cast<double>(present);
    const bool has_quantiles = !column.is_category() && use_of(column) != ColumnUse::Identifier;
    section.listings.push_back(has_quantiles ? quantile_listing(on_own_clocks(column), mean) : share_listing(column));
  }
  findings.sections.push_back(std::move(section));
  return findings;
}

RowPlaces column_places(const Column& column) {
  const Table alone({column});
  return chart_places(small_chart(alone, column.name(), {}, profile_bars), alone);
}

}  // namespace assay::explore
