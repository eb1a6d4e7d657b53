#include <algorithm>

#include "core/attribution/exports/exports.h"
#include "core/attribution/input/read_journeys.h"
#include "core/attribution/parts/journey_shares.h"
#include "core/base/refusal.h"

namespace assay::attribution {
namespace {

/// Collects the export's rows.
class JourneyRows {
 public:
  JourneyRows(const Outcome& outcome, const Journeys& journeys, const Settings& settings, const Progress& progress)
      : outcome_(outcome), shares_(outcome, journeys, settings, progress), credits_(outcome.models.size()) {}

  void add(const Entry& entry, std::size_t path_id, Path path, std::span<const float> ages) {
    const Path channels = shares_.channels_of(path_id);
    paths_.push_back(path_in_words(path, outcome_.channels));
    for (const Channel channel : channels) add_row(entry, channel);
    if (outcome_.shapley) add_row(entry, baseline_row());

    for (std::size_t i = 0; i < credits_.size(); ++i) {
      for (const Measure measure : measures) {
        const std::span<const double> own = shares_.of(outcome_.models[i].model, measure, path_id, ages);
        std::vector<double> shares(own.begin(), own.end());
        const bool has_baseline = outcome_.models[i].model == Model::Shapley;
        if (outcome_.shapley) shares.push_back(has_baseline ? 1 - sum_of(shares) : 0);
        for (const double share : shares) credits_[i][measure].push_back(share * measured(entry.tally, measure));
      }
    }
  }

  void add_untouched(const Entry& entry) {
    paths_.emplace_back();
    add_row(entry, baseline_row() + 1);
    for (auto& credit : credits_) {
      for (const Measure measure : measures) credit[measure].push_back(measured(entry.tally, measure));
    }
  }

  Table finish(const Table& table, const Settings& settings, bool from_log) && {
    std::vector<double> numbers;
    for (const Row row : rows_) numbers.push_back(row + 1.0);
    std::vector<Column> columns = {Column::of_numbers("row", std::move(numbers))};
    if (from_log) {
      columns.push_back(table.column(settings.user).take(rows_).renamed("user"));
      columns.push_back(table.column(settings.time).take(rows_).renamed("time"));
    }
    Names names = outcome_.channels;
    names.insert(names.end(), {baseline_name, unattributed_name});
    columns.push_back(Column::of_texts("path", paths_).take(path_of_));
    columns.push_back(Column::of_texts("channel", names).take(channel_of_));
    for (const Measure measure : measures) {
      if (measure == Measure::Value && settings.value.empty()) continue;
      for (std::size_t i = 0; i < credits_.size(); ++i) {
        const std::string name = model_key(outcome_.models[i].model) + (measure == Measure::Value ? "_value" : "");
        columns.push_back(Column::of_numbers(name, std::move(credits_[i][measure])));
      }
    }
    return Table(std::move(columns));
  }

 private:
  Row baseline_row() const { return static_cast<Row>(outcome_.channels.size()); }

  void add_row(const Entry& entry, Row channel) {
    rows_.push_back(entry.row);
    path_of_.push_back(static_cast<Row>(paths_.size() - 1));
    channel_of_.push_back(channel);
  }

  const Outcome& outcome_;
  JourneyShares shares_;

  Rows rows_;
  Names paths_;
  Rows path_of_;
  Rows channel_of_;
  std::vector<ByMeasure<std::vector<double>>> credits_;  ///< by model
};

}  // namespace

Table credit_by_journey(const Outcome& outcome, const Table& table, const Progress& progress) {
  const Settings settings = settings_schema().read(outcome.settings);
  progress.report(0, "Building journeys");
  const Journeys journeys = read_journeys(table, settings, progress.part(0, 0.4));
  if (journeys.channels != outcome.channels)
    refuse("The data no longer match this result. Run the analysis again, and then export.");
  if (!journeys.from_log && outcome.find(Model::Decay)) refuse("Time decay needs the times of a touch log.");
  progress.report(0.4, "Dividing each journey's credit");
  JourneyRows rows(outcome, journeys, settings, progress);
  journeys.for_each_conversion(progress, [&](const Entry& entry, std::size_t path, std::span<const float> ages) {
    rows.add(entry, path, journeys.paths[path], ages);
  });
  for (const Batch& batch : journeys.batches) {
    for (const Entry& entry : batch.untouched) rows.add_untouched(entry);
  }
  return std::move(rows).finish(table, settings, journeys.from_log);
}

}  // namespace assay::attribution
