#include "core/boosting/findings/errors_by_level.h"

#include <algorithm>

#include "core/evaluate/bands.h"

namespace assay::boosting {
namespace {

const Column* offer_columns(Section& section, const ViewModel& view_model) {
  const Column* chosen = errors_column(view_model);
  section.controls.push_back(ViewModel::control("errors-by", chosen ? chosen->name() : "", view_model.table.names()));
  return chosen;
}

/// Some of the tested rows, each with a number.
class RowValues {
 public:
  explicit RowValues(const evaluate::Sampling& all) : all_(all) {}

  void add(std::size_t place, double value) {
    values_.push_back(value);
    if (!all_.weights.empty()) weights_.push_back(all_.weights[place]);
    if (!all_.groups.empty()) groups_.push_back(all_.groups[place]);
  }
  double rows() const { return static_cast<double>(values_.size()); }
  evaluate::Average average() const { return evaluate::average(values_, {weights_, groups_, all_.inflation}); }

 private:
  evaluate::Sampling all_;  ///< of every tested row
  std::vector<double> values_;
  std::vector<double> weights_;
  std::vector<Code> groups_;
};

}  // namespace

const Column* errors_column(const ViewModel& view_model) {
  constexpr std::size_t most_rows_unasked = 200'000;
  const Column* chosen = view_model.table.find(view_model.view.errors_by);
  if (!chosen && view_model.evaluation().rows.size() <= most_rows_unasked) {
    const std::vector<std::size_t> order = view_model.features_by_importance();
    const auto category = std::ranges::find(
        order, ColumnType::Category, [&](std::size_t i) { return view_model.outcome.model.encoding.columns[i].type; });
    chosen = view_model.table.find(view_model.outcome.feature(category == order.end() ? order.front() : *category));
  }
  return chosen;
}

void add_error_rates_by_level(Section& section, const ViewModel& view_model, double threshold) {
  const Column* column = offer_columns(section, view_model);
  if (!column) return;
  const evaluate::Predictions& predictions = view_model.evaluation().predictions;
  const evaluate::Levels levels = error_levels(*column, view_model.evaluation().rows);
  std::vector<RowValues> alarms(levels.names.size(), RowValues(view_model.evaluation().sampling()));
  std::vector<RowValues> misses(levels.names.size(), RowValues(view_model.evaluation().sampling()));
  const auto positive = static_cast<double>(view_model.class_index());
  for (std::size_t place = 0; place < predictions.rows(); ++place) {
    const bool is_positive = predictions.actual[place] == positive;
    const bool flagged = predictions.of(place)[view_model.output] >= threshold;
    (is_positive ? misses : alarms)[levels.of_row[place]].add(place, flagged == is_positive ? 0 : 1);
  }

  BarPlot plot{.categories = levels.names,
               .value = {.title = "Error rate", .style = NumberStyle::Percent, .min = 0},
               .series = {{.name = "False alarms", .ink = 2}, {.name = "Missed", .ink = 3}}};
  Listing listing{
      .title = "Error rates by " + column->name(),
      .how_to_read = "A rate that rests on few rows has a wide interval, and one that rests on none is a dash.",
      .headings = {{column->name()},
                   {"Other rows", NumberStyle::Count},
                   {"False alarms", NumberStyle::Percent},
                   {in_quotes(view_model.class_name()) + " rows", NumberStyle::Count},
                   {"Missed", NumberStyle::Percent}}};
  for (std::size_t level = 0; level < levels.names.size(); ++level) {
    const Estimate alarm_rate = alarms[level].average().share_interval();
    const Estimate miss_rate = misses[level].average().share_interval();
    add_bar(plot.series[0], alarm_rate);
    add_bar(plot.series[1], miss_rate);
    listing.rows.push_back({levels.names[level], alarms[level].rows(), alarm_rate, misses[level].rows(), miss_rate});
  }
  section.figures.push_back({.id = "errors-by-level",
                             .title = "Who bears the errors, by " + column->name(),
                             .how_to_read = "At the cut-off, the share of the class's rows that are missed, and the "
                                            "share of the other rows that are chosen.",
                             .plot = std::move(plot),
                             .leads_to_rows = true});
  section.listings.push_back(std::move(listing));
}

void add_misses_by_level(Section& section, const ViewModel& view_model) {
  const Column* column = offer_columns(section, view_model);
  if (!column) return;
  const evaluate::Predictions& predictions = view_model.evaluation().predictions;
  const evaluate::Levels levels = error_levels(*column, view_model.evaluation().rows);
  std::vector<RowValues> misses(levels.names.size(), RowValues(view_model.evaluation().sampling()));
  std::vector<RowValues> sizes(levels.names.size(), RowValues(view_model.evaluation().sampling()));
  for (std::size_t place = 0; place < predictions.rows(); ++place) {
    const double miss = predictions.actual[place] - predictions.predicted[place];
    misses[levels.of_row[place]].add(place, miss);
    sizes[levels.of_row[place]].add(place, std::abs(miss));
  }
  Listing listing{
      .title = "Misses by " + column->name(),
      .how_to_read =
          "Where the interval of actual minus predicted leaves zero out, the model leans one way for those rows.",
      .headings = {{column->name()},
                   {"Tested rows", NumberStyle::Count},
                   {"Average miss"},
                   {"Actual minus predicted", NumberStyle::Signed}},
      .size_column = 1};
  for (std::size_t level = 0; level < levels.names.size(); ++level) {
    listing.rows.push_back({levels.names[level], misses[level].rows(), sizes[level].average().positive_interval(),
                            misses[level].average().interval()});
  }
  section.listings.push_back(std::move(listing));
}

}  // namespace assay::boosting
