#include <algorithm>
#include <functional>

#include "core/attribution/decisions/spend.h"
#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/view_model.h"

namespace assay::attribution {
namespace {

struct ChannelRow {
  std::string model;
  std::string channel;
  Estimate conversions;
  Estimate value;
  double spend = 0;
};

std::vector<ChannelRow> channel_rows(const ViewModel& view_model, std::span<const double> spend) {
  const Outcome& outcome = view_model.outcome;
  std::vector<ChannelRow> rows;
  for (const ModelCredit* each : view_model.models()) {
    const ModelCredit& model = *each;
    const std::string& key = model_key(model.model);
    for (std::size_t channel = 0; channel < outcome.channels.size(); ++channel) {
      rows.push_back({key, outcome.channels[channel], model.amount(Measure::Conversions, channel),
                      model.amount(Measure::Value, channel), spend[channel]});
    }
    if (outcome.has_baseline(model.model)) {
      rows.push_back({key, baseline_name, model.baseline(Measure::Conversions), model.baseline(Measure::Value)});
    }
    if (outcome.unattributed.conversions > 0) {
      rows.push_back({key, unattributed_name, {outcome.unattributed.conversions}, {outcome.unattributed.value}});
    }
  }
  return rows;
}

}  // namespace

Table credit_by_channel(const Outcome& outcome, const View& view) {
  const std::vector<double> spend = spend_by_channel(outcome, view);
  const std::vector<ChannelRow> rows = channel_rows(ViewModel(outcome, view), spend);
  std::vector<Column> columns;
  const auto add_texts = [&](const std::string& name, std::string ChannelRow::* member) {
    Names texts;
    for (const ChannelRow& row : rows) texts.push_back(row.*member);
    columns.push_back(Column::of_texts(name, texts));
  };
  const auto add_numbers = [&](const std::string& name, const std::function<Estimate(const ChannelRow&)>& figure) {
    for (const auto& [suffix, part] :
         {std::pair("", &Estimate::value), {"_low", &Estimate::low}, {"_high", &Estimate::high}}) {
      std::vector<double> numbers;
      for (const ChannelRow& row : rows) numbers.push_back(figure(row).*part);
      if (!std::ranges::all_of(numbers, is_blank)) {
        columns.push_back(Column::of_numbers(name + suffix, std::move(numbers)));
      }
    }
  };
  add_texts("model", &ChannelRow::model);
  add_texts("channel", &ChannelRow::channel);
  add_numbers("conversions", &ChannelRow::conversions);
  if (outcome.has_value()) add_numbers("value", &ChannelRow::value);
  add_numbers("spend", [](const ChannelRow& row) { return Estimate{row.spend > 0 ? row.spend : blank}; });
  add_numbers("cost_per_conversion",
              [](const ChannelRow& row) { return cost_per_conversion(row.spend, row.conversions); });
  if (outcome.has_value()) {
    add_numbers("return_on_spend", [](const ChannelRow& row) { return return_on_spend(row.spend, row.value); });
  }
  return Table(std::move(columns));
}

}  // namespace assay::attribution
