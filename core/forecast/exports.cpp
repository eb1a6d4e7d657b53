#include "core/forecast/exports.h"

#include "core/analysis/exporting.h"

namespace assay::forecast {
namespace {

Table forecasts_table(const Outcome& outcome) {
  Rows series_of_row;
  std::vector<double> times;
  Names names;
  for (const Outlook& outlook : outcome.series) {
    series_of_row.insert(series_of_row.end(), outcome.horizon, static_cast<Row>(names.size()));
    append(times, std::span(outcome.calendar.times).subspan(outlook.end(), outcome.horizon));
    names.push_back(outlook.name);
  }
  const auto column = [&](std::string name, auto part) {
    std::vector<double> numbers;
    for (const Outlook& outlook : outcome.series) append(numbers, part(outlook));
    return Column::of_numbers(std::move(name), std::move(numbers));
  };
  const Table table({Column::of_texts("series", names).take(series_of_row),
                     outcome.calendar.has_dates ? Column::of_times("time", std::move(times))
                                                : Column::of_numbers("time", std::move(times)),
                     column("forecast", [](const Outlook& outlook) { return outlook.median; }),
                     column("low", [](const Outlook& outlook) { return outlook.likely.low; }),
                     column("high", [](const Outlook& outlook) { return outlook.likely.high; }),
                     column("mean", [](const Outlook& outlook) { return outlook.mean; }),
                     column("low_95", [](const Outlook& outlook) { return outlook.wide.low; }),
                     column("high_95", [](const Outlook& outlook) { return outlook.wide.high; })});
  const Names& keys = outcome.reading.series;
  std::vector<Column> added;
  for (std::size_t key = 0; keys.size() > 1 && key < keys.size(); ++key) {
    Names values;
    for (const Outlook& outlook : outcome.series) values.push_back(outlook.key[key]);
    added.push_back(Column::of_texts(keys[key], values).take(series_of_row));
  }
  return with_added(table, added);
}

Table totals_table(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names names;
  std::vector<double> totals;
  Band band;
  for (const Outlook* outlook : view_model.outlooks()) {
    const Estimate total = outcome.over(*outlook, view_model.periods);
    names.push_back(outlook->name);
    totals.push_back(total.value);
    band.low.push_back(total.low);
    band.high.push_back(total.high);
  }
  return Table({Column::of_texts("series", names),
                Column::of_numbers("periods", std::vector(names.size(), static_cast<double>(view_model.periods))),
                Column::of_numbers(outcome.adds_up() ? "total" : "average", std::move(totals)),
                Column::of_numbers("low", std::move(band.low)), Column::of_numbers("high", std::move(band.high))});
}

}  // namespace

std::vector<Field> export_fields() {
  return {{.key = forecasts_export,
           .label = "Forecasts",
           .help = "Each series in each coming period: the median, its bands and the mean."},
          {.key = totals_export,
           .label = "Totals",
           .help = "Each series and each total over the coming periods, with its 80% band."}};
}

Action export_action(const std::string& what) {
  const Field field = item_with(export_fields(), what, &Field::key);
  return {field.label + " as a table…", field.help, ActionKind::Export, what};
}

Table export_table(const std::string& what, const ViewModel& view_model) {
  if (what == forecasts_export) return forecasts_table(view_model.outcome);
  if (what == totals_export) return totals_table(view_model);
  refuse_unknown_export(what);
}

}  // namespace assay::forecast
