#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/view_model.h"
#include "core/base/refusal.h"

namespace assay::attribution {

Table credit_by_part(const Outcome& outcome, const View& view) {
  const Breakdown& breakdown = outcome.breakdown;
  if (breakdown.slices.empty()) refuse("There are no parts without the times of a log, or a column to segment by.");
  const ViewModel view_model(outcome, view);
  Names names = outcome.channels;
  names.insert(names.end(), {baseline_name, unattributed_name});
  Rows periods;
  Rows segments;
  Rows channels;
  for (const Slice& slice : breakdown.slices) {
    periods.insert(periods.end(), names.size(), slice.period);
    segments.insert(segments.end(), names.size(), slice.segment);
    append(channels, all_rows(names.size()));
  }
  std::vector<Column> columns;
  Names period_names;
  for (const Period& period : breakdown.periods) period_names.push_back(period.name);
  if (!period_names.empty()) columns.push_back(Column::of_texts("period", period_names).take(periods));
  if (!breakdown.segments.empty()) columns.push_back(Column::of_texts("segment", breakdown.segments).take(segments));
  columns.push_back(Column::of_texts("channel", names).take(channels));

  for (const ModelCredit* model : view_model.models()) {
    const std::vector<Part> parts = view_model.parts(SplitBy::Both, *model);
    for (const Measure measure : measures) {
      if (measure == Measure::Value && !outcome.has_value()) continue;
      std::vector<double> credit;
      for (const Part& part : parts) {
        append(credit, part.credit.channels[measure]);
        append(credit, {part.credit.baseline[measure], measured(part.unattributed, measure)});
      }
      columns.push_back(
          Column::of_numbers(model_key(model->model) + (measure == Measure::Value ? "_value" : ""), std::move(credit)));
    }
  }
  return Table(std::move(columns));
}

}  // namespace assay::attribution
