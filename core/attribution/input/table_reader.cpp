#include <algorithm>
#include <map>

#include "core/attribution/input/amounts.h"
#include "core/attribution/input/batch_writer.h"
#include "core/attribution/input/readers.h"
#include "core/attribution/input/step_rows.h"
#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

constexpr std::size_t rows_a_batch = 8192;

/// What became of the journeys on each row.
class RowTotals {
 public:
  RowTotals(const Table& table, const Settings& settings, Names& notes)
      : nulls_(Amounts::of_numbers(table, settings.nulls, "nulls")),
        journeys_(Amounts::of_numbers(table, settings.journeys, "journeys")),
        values_(Amounts::of_numbers(table, settings.value, "value", Negatives::AreRefunds)),
        has_conversions_(!settings.conversions.empty()),
        has_journeys_(!settings.journeys.empty() && (settings.nulls.empty() || !has_conversions_)) {
    if (!has_conversions_) return;
    const Column& column = table.column(settings.conversions, "conversions");
    conversions_ = read_conversions(table, settings.conversions, "conversions", {}, Negatives::Refused, notes);
    is_yes_or_no_ = settings.nulls.empty() && !has_journeys_ &&
                    (column.is_category() || (is_flag(column) && contains(column.numbers(), 0.0)));
    if (is_yes_or_no_) {
      notes.push_back(fmt::format("{} is read as yes or no: each row is one journey.", in_quotes(column.name())));
    }
    for (std::size_t row = 0; has_journeys_ && row < table.rows(); ++row) {
      if (journeys_[row] >= conversions_[row]) continue;
      throw Refusal(
          fmt::format("Row {} has more conversions than {} has journeys.", row + 1, in_quotes(settings.journeys)),
          "journeys", {{"Do without that column", {{"journeys", std::string()}}}});
    }
  }

  /// Without a column of conversions, every journey on the row counts as converting; its steps may say otherwise.
  JourneyTotals operator[](std::size_t row) const {
    if (!has_conversions_) return {has_journeys_ ? journeys_[row] : 1, values_[row], nulls_[row]};
    const double conversions = conversions_[row];
    if (has_journeys_) return {conversions, values_[row], journeys_[row] - conversions};
    return {conversions, values_[row], is_yes_or_no_ && !is_refund(row) ? 1 - conversions : nulls_[row]};
  }

  /// Takes each negative value off the other rows with the same path, in proportion to their values.
  Refunds net_refunds(const StepRows& rows) {
    struct PathValue {
      double refunded = 0;
      double earned = 0;
    };
    const auto by_steps = [](auto first, auto second) { return std::ranges::lexicographical_compare(first, second); };
    std::map<std::span<const std::uint32_t>, PathValue, decltype(by_steps)> refunded_paths;
    Refunds found;
    std::vector<double> netted(rows.list_of.size());
    for (std::size_t row = 0; row < netted.size(); ++row) {
      if (!is_refund(row)) continue;
      refunded_paths[rows[row]].refunded += values_.below_zero(row);
      ++found.rows;
    }
    if (found.rows == 0) return found;

    for (std::size_t row = 0; row < netted.size(); ++row) {
      const auto path = refunded_paths.find(rows[row]);
      if (path != refunded_paths.end() && (*this)[row].conversions > 0) path->second.earned += values_[row];
    }
    for (std::size_t row = 0; row < netted.size(); ++row) {
      const auto path = refunded_paths.find(rows[row]);
      const double lost = path == refunded_paths.end() ? 0 : share_of(path->second.refunded, path->second.earned);
      netted[row] = is_refund(row) ? -values_.below_zero(row) : values_[row] * (1 - std::min(lost, 1.0));
    }
    for (const auto& [steps, value] : refunded_paths) {
      found.netted += std::min(value.refunded, value.earned);
      found.unmatched += std::max(value.refunded - value.earned, 0.0);
    }
    values_ = Amounts::of_values(Column::of_numbers("netted", std::move(netted)));
    return found;
  }

 private:
  bool is_refund(std::size_t row) const { return values_.below_zero(row) > 0; }

  Amounts conversions_;
  Amounts nulls_;
  Amounts journeys_;
  Amounts values_;
  bool has_conversions_;
  bool has_journeys_;
  bool is_yes_or_no_ = false;
};

/// Turns each row's steps into journeys.
struct RowReader {
  const StepRows& rows;
  const std::vector<StepRole>& roles;
  const ChannelMap& channels;
  const RowTotals& tallies;
  bool steps_decide = false;

  void read(Row row, BatchWriter& writer, std::vector<Touch>& touches) const {
    const auto is_conversion = [&](std::uint32_t step) { return roles[step] == StepRole::Conversion; };
    JourneyTotals tally = tallies[row];
    const double endings = steps_decide ? static_cast<double>(std::ranges::count_if(rows[row], is_conversion)) : 1;
    if (tally.value > 0 && tally.conversions * endings == 0) {
      ++writer.census().rows_with_stray_value;
      tally.value = 0;
    }
    if (tally.journeys() == 0) return;

    touches.clear();
    for (const std::uint32_t step : rows[row]) {
      if (roles[step] == StepRole::Touch) {
        touches.push_back({channels.of_name[step]});
        writer.count_touch(channels.of_name[step], tally.journeys());
      } else if (steps_decide && is_conversion(step)) {
        writer.add({{tally.conversions, tally.value / endings, tally.nulls}, row}, touches);
        touches.clear();
      }
    }
    if (!steps_decide) {
      writer.add({tally, row}, touches);
    } else if (!touches.empty() || endings == 0) {
      writer.add({{.nulls = tally.journeys()}, row}, touches);
    }
  }
};

ChannelMap channels_of_rows(const StepRows& rows, const std::vector<StepRole>& roles, const RowTotals& tallies,
                            const Settings& settings, Names& notes) {
  std::vector<double> sizes(rows.names.size());
  for (std::size_t row = 0; row < rows.list_of.size(); ++row) {
    const double journeys = tallies[row].journeys();
    for (const std::uint32_t step : rows[row]) sizes[step] += journeys;
  }
  Names names = rows.names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (roles[i] != StepRole::Touch) names[i].clear();
  }
  return map_channels(names, sizes, settings, notes);
}

void refuse_timed_options(const Settings& settings) {
  // The form hides these for a table of paths, and keeps their values for when the shape is a log again.
  if (settings.shape) return;
  if (settings.period || !(settings.event + settings.funnel).empty()) {
    refuse("Periods and funnels need the times of a touch log, and a table of paths has none.");
  }
  if (settings.lookback || settings.gap || settings.exclude_open || !(settings.from + settings.until).empty()) {
    refuse("A lookback, a gap, dates and open journeys need the times of a touch log, and a table of paths has none.");
  }
}

}  // namespace

Journeys read_path_table(const Table& table, const Settings& settings, const Progress& progress) {
  refuse_timed_options(settings);
  Journeys journeys;
  RowTotals tallies(table, settings, journeys.notes);
  const StepRows rows = read_steps(table, settings, journeys.notes, progress);
  journeys.cleaning.refunds = tallies.net_refunds(rows);
  const std::vector<StepRole> roles = step_roles(rows, settings, journeys.notes);
  const ChannelMap channels = channels_of_rows(rows, roles, tallies, settings, journeys.notes);
  journeys.channels = channels.names;
  journeys.members = channels.members;
  progress.report(0.6);

  const RowReader reader{rows, roles, channels, tallies, steps_decide_conversion(settings)};
  std::vector<BatchWriter> writers((table.rows() + rows_a_batch - 1) / rows_a_batch,
                                   BatchWriter(channels, settings, 0));
  parallel_blocks(table.rows(), rows_a_batch, [&](std::size_t begin, std::size_t end) {
    progress.check();
    BatchWriter writer(channels, settings, end - begin);
    std::vector<Touch> touches;
    for (std::size_t row = begin; row < end; ++row) reader.read(static_cast<Row>(row), writer, touches);
    writers[begin / rows_a_batch] = std::move(writer);
  });
  BatchWriter::gather(writers, journeys, progress);
  return journeys;
}

}  // namespace assay::attribution
