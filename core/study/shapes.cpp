#include "core/study/shapes.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/evaluate/classes.h"
#include "core/evaluate/names.h"
#include "core/study/groups.h"

namespace assay::study {
namespace {

constexpr std::string_view tenure_words = "tenure lifetime lifespan survival seniority";
constexpr std::string_view duration_words =
    "duration time days weeks months years hours cycles stage stages step week month module lesson futime followup";
constexpr std::string_view event_words =
    "churn churned event left died dead death failed failure cancelled canceled attrition exited dropout dropped "
    "lapsed quit terminated relapse censored cens active retained";
constexpr std::string_view start_words =
    "start started signup signed joined join created opened hired hire enrolled installed subscribed begin from";
constexpr std::string_view end_words =
    "end ended churn churned cancelled canceled cancellation cancel closed left leave exit terminated termination "
    "failed failure died death dropped";

Column leading_rows(const Column& column, std::size_t most) {
  return column.size() <= most ? column : column.take(all_rows(most));
}

/// The first of the columns with the highest score, or nothing if none scores above zero.
template <class Score>
std::string highest_scoring(const Table& table, const Names& taken, Score score) {
  std::string best;
  int best_score = 0;
  for (const Column& column : table.columns()) {
    const int own = contains(taken, column.name()) ? 0 : score(column);
    if (own <= best_score) continue;
    best = column.name();
    best_score = own;
  }
  return best;
}

int duration_likeness(const Column& column) {
  const int likeness =
      2 * evaluate::has_word(column.name(), tenure_words) + evaluate::has_word(column.name(), duration_words);
  if (likeness == 0 || column.type() != ColumnType::Number || evaluate::has_word(column.name(), "since")) return 0;
  const Column sample = leading_rows(column, 5'000);
  const bool is_negative = std::ranges::any_of(sample.numbers(), [](double number) { return number < 0; });
  return is_negative || evaluate::count_values(sample, 2) <= 2 ? 0 : likeness;
}

int event_likeness(const Column& column) {
  constexpr std::size_t most_states = 6;
  if (column.type() == ColumnType::DateTime) return 0;
  const int likeness =
      2 * evaluate::has_word(column.name(), event_words) + evaluate::has_word(column.name(), "status outcome");
  if (likeness == 0) return 0;
  const std::size_t values = evaluate::count_values(leading_rows(column, 5'000), most_states);
  return values > most_states ? 0 : 2 * likeness + (values == 2);
}

int blank_percent(const Column& dates) {
  const Column sample = leading_rows(dates, 5'000);
  return static_cast<int>(100 * static_cast<std::size_t>(std::ranges::count_if(sample.numbers(), is_blank)) /
                          std::max<std::size_t>(sample.size(), 1));
}

int start_likeness(const Column& column) {
  if (column.type() != ColumnType::DateTime || blank_percent(column) > 10) return 0;
  if (evaluate::has_word(column.name(), start_words)) return 2;
  return !evaluate::has_word(column.name(), end_words) && !evaluate::has_word(column.name(), "birth dob born last");
}

int end_likeness(const Column& column) {
  if (column.type() != ColumnType::DateTime) return 0;
  return 2 * evaluate::has_word(column.name(), end_words) + (blank_percent(column) > 10);
}

int period_likeness(const Column& column) {
  const bool is_named = evaluate::has_word(column.name(), "date time period year quarter month week day ds timestamp");
  if (column.type() != ColumnType::DateTime) return is_named;
  return evaluate::has_word(column.name(), "birth dob born") ? 0 : 2 + is_named + (blank_percent(column) == 0);
}

int amount_likeness(const Column& column) {
  if (column.type() != ColumnType::Number || evaluate::is_named_like_id(column.name())) return 0;
  const bool is_named = evaluate::has_word(
      column.name(), "value sales revenue demand units quantity qty amount orders count total volume visits y");
  return 1 + 2 * is_named + (evaluate::count_values(leading_rows(column, 5'000), 2) > 2);
}

/// The fewest columns with which each time has one row in each series, or nothing if the rows are not like that.
std::optional<Names> series_keys(const Table& table, const SeriesRoles& roles, std::size_t most_rows) {
  constexpr std::size_t most_keys = 3;
  constexpr std::size_t most_candidates = 12;
  std::vector<Column> keys = {leading_rows(table.column(roles.time), most_rows)};
  const std::size_t rows = keys[0].size();
  const std::size_t times = count_groups(groups_alike_in(keys));
  std::vector<Column> candidates;
  for (const Column& column : table.columns()) {
    if (column.name() == roles.time || column.name() == roles.value || candidates.size() == most_candidates) continue;
    if (column.is_category() || evaluate::is_named_like_id(column.name()) ||
        evaluate::is_named_after_place_or_product(column.name())) {
      candidates.push_back(leading_rows(column, most_rows));
    }
  }
  Names names;
  for (std::size_t cells = times; 100 * cells < 99 * rows;) {
    const Column* best = nullptr;
    for (const Column& candidate : candidates) {
      keys.push_back(candidate);
      const std::size_t series = count_groups(groups_alike_in(std::span(keys).subspan(1)));
      const std::size_t own = count_groups(groups_alike_in(keys));
      keys.pop_back();
      // Customers come now and then, whereas a series has a row at most times.
      if (own <= cells || 5 * own < series * times) continue;
      cells = own;
      best = &candidate;
    }
    if (!best || names.size() == most_keys) return std::nullopt;
    keys.push_back(*best);
    names.push_back(best->name());
  }
  return names;
}

/// Whether most steps between successive dates are of about one length, as the dates of single cases are not.
bool is_evenly_spaced(const Column& dates) {
  constexpr std::size_t fewest_dates = 8;
  std::vector<double> steps;
  std::ranges::copy_if(dates.numbers(), std::back_inserter(steps), [](double time) { return !is_blank(time); });
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  if (steps.size() < fewest_dates) return false;
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) steps[i] = steps[i + 1] - steps[i];
  steps.pop_back();
  std::ranges::sort(steps);
  return quantile_of_sorted(steps, 0.7) <= 1.15 * quantile_of_sorted(steps, 0.05);
}

std::optional<Premise> survival_offer(const Table& table, const Column& target) {
  const DurationRoles roles = guess_duration_roles(table, {.event = target.name()});
  const bool is_event = evaluate::has_word(target.name(), event_words);
  const bool has_dates = !roles.start.empty() && evaluate::has_word(roles.end, end_words);
  if (!is_event || (roles.duration.empty() && !has_dates)) return std::nullopt;
  return Premise{
      fmt::format("Going by {}, some rows are new: they count as staying, but have had little time to leave.",
                  in_quotes(roles.duration.empty() ? roles.start : roles.duration)),
      {{.label = "Ask when it will happen",
        .help = "Starts a time-to-event analysis, which allows for how long each row has been watched.",
        .kind = ActionKind::Start,
        .target = "survive",
        .changes = {
            {"duration", roles.duration}, {"event", roles.event}, {"start", roles.start}, {"end", roles.end}}}}};
}

std::optional<Premise> forecast_offer(const Table& table, const Column& target) {
  constexpr std::size_t most_rows = 10'000;
  const SeriesRoles roles{.time = highest_scoring(table, {target.name()}, period_likeness), .value = target.name()};
  const Column* time = table.find(roles.time);
  if (!time || time->type() != ColumnType::DateTime || !is_evenly_spaced(leading_rows(*time, most_rows)) ||
      !series_keys(table, roles, most_rows)) {
    return std::nullopt;
  }
  return Premise{fmt::format("{} is a series over {}. This model cannot carry a trend into the future.",
                             in_quotes(roles.value), in_quotes(roles.time)),
                 {{.label = "Forecast it",
                   .help = "Starts a forecast, which follows trends and seasons and is tested on later periods.",
                   .kind = ActionKind::Start,
                   .target = "forecast",
                   .changes = {{"time", roles.time}, {"value", roles.value}}}}};
}

}  // namespace

DurationRoles guess_duration_roles(const Table& table, DurationRoles given) {
  const auto fill = [&](std::string& role, int (*likeness)(const Column&)) {
    if (role.empty()) role = highest_scoring(table, {given.duration, given.event, given.start, given.end}, likeness);
  };
  if (given.end.empty()) fill(given.duration, duration_likeness);
  fill(given.start, start_likeness);
  if (given.duration.empty() && !given.start.empty()) fill(given.end, end_likeness);
  // An end that is blank for those still there says all that an event column would.
  const Column* end = table.find(given.end);
  if (!end || blank_percent(*end) == 0) fill(given.event, event_likeness);
  if (given.end.empty()) fill(given.event, end_likeness);
  return given;
}

SeriesRoles guess_series_roles(const Table& table, SeriesRoles given) {
  constexpr std::size_t most_rows = 1'000'000;
  if (given.time.empty()) given.time = highest_scoring(table, {given.value}, period_likeness);
  Names taken = given.series;
  taken.push_back(given.time);
  if (given.value.empty()) given.value = highest_scoring(table, taken, amount_likeness);
  if (given.series.empty() && table.find(given.time)) {
    given.series = series_keys(table, given, most_rows).value_or(Names());
  }
  return given;
}

std::optional<Premise> better_analysis(const Table& table, const std::string& target) {
  const Column* column = table.find(target);
  if (!column) return std::nullopt;
  if (evaluate::count_values(leading_rows(*column, 5'000), 2) == 2) return survival_offer(table, *column);
  return column->type() == ColumnType::Number ? forecast_offer(table, *column) : std::nullopt;
}

}  // namespace assay::study
