#include "core/boosting/deciding/profiler.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/lists.h"
#include "core/base/round_step.h"
#include "core/boosting/models/ranges.h"
#include "core/evaluate/bands.h"
#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

constexpr std::size_t leading_dials = 8;

/// Equal numbers all stand in the middle of their run.
double share_below(const std::vector<double>& sorted, double number) {
  const auto equal = std::ranges::equal_range(sorted, number);
  return static_cast<double>((equal.begin() - sorted.begin()) + (equal.end() - sorted.begin())) /
         static_cast<double>(2 * sorted.size());
}

/// Every value if they are few, and otherwise round steps across all but the rarest.
std::vector<Value> number_stops(const std::vector<double>& sorted, bool is_whole) {
  constexpr std::size_t most_stops = 24;
  std::set<double> stops(sorted.begin(), sorted.end());
  if (stops.size() > most_stops) {
    const double low = sorted[sorted.size() / 200];
    const double high = sorted[sorted.size() - 1 - sorted.size() / 200];
    const double step = std::max(round_step(high / most_stops - low / most_stops), is_whole ? 1.0 : 0.0);
    stops = {low, high};
    for (std::size_t i = 0; i < most_stops && step > 0; ++i) {
      const double stop = (std::ceil(low / step) + static_cast<double>(i)) * step;
      if (stop > low && stop < high) stops.insert(stop);
    }
  }
  return {stops.begin(), stops.end()};
}

}  // namespace

Profiler::Profiler(const Outcome& outcome, Table table, std::span<const std::size_t> features)
    : outcome_(outcome), table_(std::move(table)), sample_(learn::spread_sample(all_rows(table_.rows()), sample_size)) {
  for (const std::size_t feature : features.first(std::min(features.size(), most_dials))) add_dial(feature);
  typical_ = find_typical_row();
}

void Profiler::add_dial(std::size_t feature) {
  Dial& dial = dials_.emplace_back(feature);
  Sampled& sampled = sampled_.emplace_back();
  const Column& own = column(dial);
  for (const Row row : sample_) {
    if (!own.is_category() && !own.is_blank_at(row)) sampled.sorted.push_back(own.local_time(row));
  }
  std::ranges::sort(sampled.sorted);
  for (const Row row : sample_) {
    sampled.places.push_back(own.is_blank_at(row) ? blank
                             : own.is_category()  ? own.codes()[row]
                                                  : share_below(sampled.sorted, own.local_time(row)));
  }
  if (own.is_category()) {
    append(dial.stops, evaluate::bands_of(own, sample_, 6, 0).levels);
  } else {
    dial.is_whole = std::ranges::all_of(sampled.sorted, [](double number) { return number == std::floor(number); });
    dial.stops = number_stops(sampled.sorted, dial.is_whole);
  }
}

double Profiler::place_of(std::size_t dial, const Value& value) const {
  if (const auto* number = std::get_if<double>(&value)) return share_below(sampled_[dial].sorted, *number);
  const auto* level = std::get_if<std::string>(&value);
  const Names& levels = column(dials_[dial]).levels();
  return level ? static_cast<double>(std::ranges::find(levels, *level) - levels.begin()) : blank;
}

Row Profiler::find_typical_row() const {
  std::vector<double> distances(sample_.size());
  for (std::size_t dial = 0; dial < std::min(dials_.size(), leading_dials); ++dial) {
    if (dials_[dial].stops.empty()) continue;
    const bool is_category = column(dials_[dial]).is_category();
    const double middle = is_category ? place_of(dial, dials_[dial].stops.front()) : 0.5;
    for (std::size_t i = 0; i < sample_.size(); ++i) {
      distances[i] += std::fmin(std::pow(sampled_[dial].places[i] - middle, 2), is_category ? 0.1 : 0.5);
    }
  }
  return sample_[static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin())];
}

Value Profiler::value_of(const Dial& dial, Row start, const Changes& changes) const {
  if (const auto changed = changes.find(dial.feature); changed != changes.end()) return changed->second;
  const Column& own = column(dial);
  if (own.is_blank_at(start)) return {};
  return own.is_category() ? Value(own.text(start)) : Value(own.local_time(start));
}

Changes Profiler::changes_of(const Values& handles) const {
  Changes changes;
  for (std::size_t i = 0; i < dials_.size(); ++i) {
    const auto handle = handles.find(outcome_.feature(dials_[i].feature));
    if (handle == handles.end()) continue;
    const std::vector<double>& sorted = sampled_[i].sorted;
    const auto* level = std::get_if<std::string>(&handle->second);
    if (level && contains(column(dials_[i]).levels(), *level)) changes[dials_[i].feature] = *level;
    if (const auto* number = std::get_if<double>(&handle->second);
        number && std::isfinite(*number) && !sorted.empty()) {
      changes[dials_[i].feature] =
          std::clamp(dials_[i].is_whole ? std::round(*number) : *number, sorted.front(), sorted.back());
    }
  }
  return changes;
}

Column Profiler::varied_column(std::size_t feature, Row start, std::span<const Changes> variations) const {
  const Column& own = table_.column(outcome_.feature(feature));
  if (own.is_category()) {
    Names texts(variations.size(), own.text(start));
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (variations[i].contains(feature)) texts[i] = std::get<std::string>(variations[i].at(feature));
    }
    return Column::of_texts(own.name(), texts);
  }
  const UtcOffset offset = own.offsets().empty() ? UtcOffset{0} : own.offsets()[start];
  std::vector<double> numbers(variations.size(), own.numbers()[start]);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (variations[i].contains(feature)) numbers[i] = std::get<double>(variations[i].at(feature)) - 60.0 * offset;
  }
  if (own.type() == ColumnType::Number) return Column::of_numbers(own.name(), std::move(numbers));
  return Column::of_times(own.name(), std::move(numbers), std::vector(variations.size(), offset));
}

std::vector<Estimate> Profiler::predict(Row start, std::span<const Changes> variations, std::size_t output) const {
  std::vector<Column> columns;
  for (std::size_t feature = 0; feature < outcome_.features(); ++feature) {
    columns.push_back(varied_column(feature, start, variations));
  }
  const Table rows(std::move(columns));
  const std::vector<double> predicted =
      outcome_.model.predict(learn::Features(outcome_.model.encoding, rows), all_rows(variations.size()), {});
  if (outcome_.ranges) return with_ranges(outcome_, rows, predicted);
  std::vector<Estimate> estimates;
  for (std::size_t i = output; i < predicted.size(); i += outcome_.outputs()) estimates.push_back({predicted[i]});
  return estimates;
}

Names Profiler::unlikely_together(Row start, const Changes& changes) const {
  constexpr double nearness = 0.12;  // in shares of the rows
  constexpr double fewest_expected = 10;
  if (changes.empty()) return {};
  std::vector<std::bitset<sample_size>> near(dials_.size());
  std::vector<double> shares;
  for (std::size_t dial = 0; dial < dials_.size(); ++dial) {
    const double place = place_of(dial, value_of(dials_[dial], start, changes));
    for (std::size_t i = 0; i < sample_.size(); ++i) {
      const double other = sampled_[dial].places[i];
      near[dial][i] = is_blank(place) ? is_blank(other) : std::abs(other - place) <= nearness;
    }
    shares.push_back(static_cast<double>(near[dial].count()) / static_cast<double>(sample_.size()));
  }
  const auto name = [&](std::size_t dial) { return outcome_.feature(dials_[dial].feature); };
  Names three;
  for (std::size_t moved = 0; moved < dials_.size(); ++moved) {
    for (std::size_t second = 0; second < dials_.size() && changes.contains(dials_[moved].feature); ++second) {
      const std::bitset<sample_size> both = near[moved] & near[second];
      const double expected = shares[moved] * shares[second] * static_cast<double>(sample_.size());
      if (both.none() && expected >= fewest_expected) return {name(moved), name(second)};
      for (std::size_t third = 0; third < second && second < leading_dials && three.empty(); ++third) {
        if (static_cast<double>(both.count()) * shares[third] >= fewest_expected && (both & near[third]).none()) {
          three = {name(moved), name(third), name(second)};
        }
      }
    }
  }
  return three;
}

Changes Profiler::search(Row start, Changes changes, const Names& adjustable, bool seeks_highest,
                         std::size_t output) const {
  constexpr std::size_t most_rounds = 4;
  constexpr std::size_t real_rows = 100;
  std::vector<Dial> free = dials_;
  std::erase_if(free, [&](const Dial& dial) { return !contains(adjustable, outcome_.feature(dial.feature)); });
  for (const Dial& dial : free) changes.erase(dial.feature);

  // Features that only make sense together cannot be moved one by one, so real rows' values are tried first.
  std::set<Changes> tried;
  for (const Row row : learn::spread_sample(sample_, real_rows)) {
    Changes like = changes;
    for (const Dial& dial : free) {
      const Value value = value_of(dial, row, {});
      if (!is_empty(value) && value != value_of(dial, start, {})) like[dial.feature] = value;
    }
    tried.insert(std::move(like));
  }
  for (std::size_t round = 0; round < most_rounds; ++round) {
    std::vector<Changes> candidates{changes};
    append(candidates, std::exchange(tried, {}));
    for (const Dial& dial : free) {
      for (const Value& stop : dial.stops) candidates.emplace_back(changes)[dial.feature] = stop;
    }
    const std::vector<Estimate> predicted = predict(start, candidates, output);
    Rows order = all_rows(candidates.size());
    std::ranges::stable_sort(order, {},
                             [&](Row i) { return seeks_highest ? -predicted[i].value : predicted[i].value; });
    const Row best =
        *std::ranges::find_if(order, [&](Row i) { return i == 0 || unlikely_together(start, candidates[i]).empty(); });
    if (best == 0) break;
    changes = candidates[best];
  }
  return changes;
}

}  // namespace assay::boosting
