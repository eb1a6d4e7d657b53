#include "core/survival/input/features.h"

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/study/leaks.h"

namespace assay::survival {
namespace {

constexpr std::size_t checked_spells = 4'000;
constexpr std::size_t fewest_checked = 30;

/// Whether the column's mean keeps in step with the duration from the shortest rows to the longest. Nothing if these
/// rows cannot tell.
std::optional<bool> is_proportional(const Column& column, const Spells& spells, std::uint8_t gone) {
  constexpr std::size_t parts = 4;
  std::vector<std::pair<double, double>> points;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    const double amount = column.numbers()[spells.rows[i]];
    if (spells.gone[i] == gone && !is_blank(amount)) points.emplace_back(spells.durations[i], amount);
  }
  if (points.size() < fewest_checked) return std::nullopt;
  std::array<double, parts> times{};
  std::array<double, parts> amounts{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    times[parts * i / points.size()] += points[i].first;
    amounts[parts * i / points.size()] += points[i].second;
  }
  if (times.back() < 2 * times.front()) return std::nullopt;
  if (amounts.front() < 0 || !std::ranges::is_sorted(amounts) || amounts.back() == 0) return false;
  const std::size_t first = times.front() > 0 ? 0 : 1;
  return amounts.back() / amounts[first] >= std::pow(times.back() / times[first], 0.75);
}

/// A cause of going early can be in step with the durations of those who went. But how long the others have been
/// watched is chance, so only a running total is in step with both.
bool is_running_total(const Column& column, const Spells& spells) {
  if (column.type() != ColumnType::Number) return false;
  const std::optional<bool> in_gone = is_proportional(column, spells, 1);
  const std::optional<bool> in_others = is_proportional(column, spells, 0);
  return (in_gone || in_others) && in_gone.value_or(true) && in_others.value_or(true);
}

/// Such as the age now less the age on joining, or the last visit less the first.
bool exceeds_by_duration(const Column& later, const Column& earlier, const Spells& spells) {
  std::vector<double> gaps;
  std::vector<double> times;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    const double gap = later.numbers()[spells.rows[i]] - earlier.numbers()[spells.rows[i]];
    if (is_blank(gap)) continue;
    gaps.push_back(gap);
    times.push_back(spells.durations[i]);
  }
  if (gaps.size() < fewest_checked) return false;
  const double mean_gap = mean(gaps);
  const double mean_time = mean(times);
  double product = 0;
  for (std::size_t i = 0; i < gaps.size(); ++i) product += (gaps[i] - mean_gap) * (times[i] - mean_time);
  const double correlation =
      product / static_cast<double>(gaps.size() - 1) / std::sqrt(variance(gaps) * variance(times));
  // The two must be on one scale, or the gap is merely the earlier column with its sign turned.
  return correlation > 0.95 && mean_gap > 0;
}

evaluate::Target duration_target(const Spells& spells, std::size_t table_rows) {
  evaluate::Target target{.values = std::vector(table_rows, blank), .rows = spells.rows};
  for (std::size_t i = 0; i < spells.size(); ++i) target.values[spells.rows[i]] = spells.durations[i];
  std::ranges::sort(target.rows);
  return target;
}

/// The table with a column for the event alone, which stands for every column that the spells were read from.
Table with_event(const Table& table, const evaluate::Target& event, const Reading& reading) {
  Names origins;
  for (const std::string& role : {reading.duration, reading.event, reading.end}) {
    if (const Column* column = table.find(role)) append(origins, column->origins());
  }
  return table.with(Column::of_numbers(event.name, event.values).with_origins(std::move(origins)));
}

}  // namespace

bool restates_duration(const Column& column, const Table& table, const Spells& spells) {
  constexpr std::size_t most_pairs = 60;
  if (column.is_category()) return false;
  if (is_running_total(column, spells)) return true;
  const auto others = std::span(table.columns()).first(std::min(most_pairs, table.columns().size()));
  return std::ranges::any_of(others, [&](const Column& other) {
    return other.type() == column.type() && exceeds_by_duration(column, other, spells);
  });
}

evaluate::Target event_target(const Spells& spells, std::string name, std::size_t table_rows) {
  evaluate::Target target{.name = std::move(name),
                          .task = evaluate::Task::Binary,
                          .classes = {"still there", "gone"},
                          .values = std::vector(table_rows, blank),
                          .rows = spells.rows};
  for (std::size_t i = 0; i < spells.size(); ++i) target.values[spells.rows[i]] = spells.gone[i];
  std::ranges::sort(target.rows);
  return target;
}

study::Study study_spells(const Table& table, const Settings& settings, const Observed& observed, Names& notes,
                          const Progress& progress) {
  const auto& [spells, reading] = observed;
  const evaluate::Target event =
      event_target(spells, reading.event.empty() ? reading.end : reading.event, table.rows());
  const Table studied = with_event(table, event, reading);
  study::Roles roles{.target = &event, .others = {reading.duration, reading.event, reading.start, reading.end}};
  std::vector<Column> columns;
  for (const Column& column : table.columns()) {
    const std::string& name = column.name();
    if (!contains(roles.others, name) && !contains(settings.ignore, name) && name != settings.fold_by) {
      columns.push_back(column);
    }
  }

  const auto exclusions = study::exclusions_of(columns, studied, &event, progress);
  const Spells sample = spells.sample(checked_spells);
  const evaluate::Target duration = duration_target(sample, table.rows());
  const study::LeakTest formulas(duration);
  std::vector<std::uint8_t> restates(columns.size());
  parallel_for(columns.size(), [&](std::size_t i) {
    progress.check();
    restates[i] = !exclusions[i] && (formulas.is_leak(columns[i]) || restates_duration(columns[i], table, sample));
  });

  std::vector<study::LeftOut> excluded;
  std::vector<study::LeftOut> leaks;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string& name = columns[i].name();
    if (contains(settings.include, name)) continue;
    if (exclusions[i]) excluded.push_back({name, *exclusions[i]});
    if (!restates[i]) continue;
    leaks.push_back({name, study::Exclusion::Leak});
    roles.others.push_back(name);
    notes.push_back(fmt::format("{} was left out: it is a leak, for it restates the duration.", in_quotes(name)));
  }
  study::Study study{.screening = {.left_out = excluded},
                     .description = {.rows = static_cast<std::uint32_t>(spells.size())},
                     .seed = settings.seed};
  if (excluded.size() + leaks.size() < columns.size()) {
    study = study::make_study(studied, settings, roles, settings.seed, notes, progress);
  }
  append(study.screening.left_out, leaks);
  return study;
}

}  // namespace assay::survival
