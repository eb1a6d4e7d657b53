#include "core/import/typing/verdict.h"

#include <bit>
#include <set>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/cells/missing.h"
#include "core/import/typing/accounting.h"

namespace assay::reading {
namespace {

/// More distinct numbers than this are measurements, not codes.
constexpr std::size_t most_codes = 20;

/// Strays of many kinds are still strays while they fill at most one cell in this many.
constexpr std::size_t cells_to_a_stray = 20;

bool are_whole(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return is_blank(value) || value == std::floor(value); });
}

/// Stops counting at one more than `most_codes`.
std::size_t count_distinct(const std::vector<double>& values) {
  std::set<double> distinct;
  for (const double value : values) {
    if (!is_blank(value)) distinct.insert(value);
    if (distinct.size() > most_codes) break;
  }
  return distinct.size();
}

/// Codes are whole numbers that are few, and that repeat unless there are hardly any.
bool are_few_codes(const Parsed& parsed, std::size_t distinct) {
  return parsed.survey.plan.type == ColumnType::Number && distinct <= most_codes &&
         (distinct <= 3 || 3 * distinct <= 2 * parsed.survey.values) && are_whole(parsed.values);
}

bool is_named_as_reference(const std::string& name) {
  const Names words = letter_runs_of(name);
  return !words.empty() && is_one_of(words.back(), {"id", "key", "code", "zip", "postcode", "ref", "sku"});
}

/// Whether the digits that a double would lose tell things apart. Those of a quotient such as 33.3333333333333333 do
/// not, and it stays a number.
bool are_long_ids(const RawColumn& column) {
  const Survey& survey = column.parsed->survey;
  if (survey.first_rounded.empty()) return false;
  if (is_named_as_reference(column.name) || 4 * survey.long_ids >= survey.values) return true;
  std::set<std::pair<double, std::size_t>> seen;  // one quotient may be written to several lengths
  return std::ranges::any_of(survey.first_rounded, [&](const std::string& cell) {
    const double value = read_number(cell)->first();
    return std::abs(value) >= first_inexact_integer || !seen.emplace(value, cell.size()).second;
  });
}

/// Mar-24 is a month, but among Mar-25 and Mar-26 it is a day or a code.
bool are_days_of_months(const Parsed& parsed) {
  if (parsed.survey.short_months < parsed.survey.values) return false;
  std::set<std::chrono::month> months;
  std::set<int> numbers;
  for (const double time : parsed.values) {
    if (is_blank(time)) continue;
    months.insert(date_at(time).month());
    numbers.insert(static_cast<int>(date_at(time).year()) % 100);
  }
  if (numbers.empty()) return false;
  const bool fill_a_month =
      *numbers.begin() >= 1 && *numbers.begin() <= 7 && *numbers.rbegin() <= 31 && *numbers.rbegin() >= 29;
  return fill_a_month || (months.size() < 12 && numbers.size() > months.size());
}

/// Tickets or accounts, of which some have letters: the column is named so, or its words are nearly as varied as
/// its numbers.
bool are_references(const RawColumn& column) {
  const Survey& survey = column.parsed->survey;
  const bool are_varied = survey.first_strays.size() > 2 && 4 * survey.first_strays.size() > survey.values;
  return survey.plan.type == ColumnType::Number && (is_named_as_reference(column.name) || are_varied) &&
         are_whole(column.parsed->values);
}

Verdict judge(const RawColumn& column) {
  const Parsed& parsed = *column.parsed;
  const Survey& survey = parsed.survey;
  if (survey.values == 0) return survey.strays == 0 ? Verdict::Values : Verdict::Text;
  if ((survey.has_codes && are_whole(parsed.values)) || are_long_ids(column)) return Verdict::Codes;
  if (survey.holds_ranges()) return survey.values > survey.strays ? Verdict::Ranges : Verdict::Text;
  if (are_days_of_months(parsed)) return Verdict::Text;
  if (survey.strays == 0 && !survey.has_mixed_units()) return Verdict::Values;

  const std::size_t distinct = count_distinct(parsed.values);
  const bool are_most = survey.values > survey.strays;
  const bool strays_are_few = survey.strays * cells_to_a_stray <= survey.values + survey.strays ||
                              (survey.first_strays.size() <= few_words && (are_most || distinct > most_codes));
  if (!strays_are_few || are_few_codes(parsed, distinct) || are_references(column)) {
    return are_most ? Verdict::Mixed : Verdict::Text;
  }
  return survey.strays > 0 ? Verdict::AskStrays : Verdict::AskUnits;
}

/// Spares parsing millions of ids: once words of many kinds fill more cells than strays may, and no value has come
/// before them, the rest cannot change the verdict.
bool is_plainly_text(const Texts& texts, const Names& declared_missing) {
  constexpr std::size_t many_levels = 1000;
  if (texts.levels.size() < many_levels) return false;
  const std::vector<Row> counts = texts.counts();
  std::size_t words = 0;
  std::size_t cells = 0;
  for (std::size_t level = 0; level < counts.size(); ++level) {
    const std::string_view text = trimmed(texts.levels[level]);
    if (text.empty() || is_missing_value(text) || is_declared_missing(text, declared_missing)) continue;
    if (read_number(text) || read_time(text)) return false;
    cells += counts[level];
    if (++words >= many_levels && cells * cells_to_a_stray > texts.codes.size()) return true;
  }
  return false;
}

/// In a way that fits, if there is one.
Parsed parse_fittingly(const Texts& texts, ColumnType type, const ImportOptions& options, const Progress& progress) {
  Parsed parsed = parse_levels(texts, {.type = type}, options.missing, progress);
  if (parsed.survey.fits == 0) return parsed;
  const Way way = own_way(parsed.survey, options).value_or(first_way(parsed.survey.likely_ways()));
  if (way == parsed.survey.plan.way) return parsed;
  return parse_levels(texts, {type, way}, options.missing, progress);
}

/// Dates that the user asks for may be held as numbers.
Parsed parse_wanted(const Texts& texts, ColumnType wanted, const ImportOptions& options, const Progress& progress) {
  Parsed parsed = parse_fittingly(texts, wanted, options, progress);
  if (wanted == ColumnType::Number || parsed.survey.strays <= parsed.survey.values) return parsed;
  Parsed numbers = parse_fittingly(texts, ColumnType::Number, options, progress);
  return numbers.survey.values > parsed.survey.values ? std::move(numbers) : std::move(parsed);
}

}  // namespace

std::optional<ColumnType> wanted_type(const std::string& name, const ImportOptions& options) {
  if (contains(options.as_category, name)) return ColumnType::Category;
  if (contains(options.as_date, name)) return ColumnType::DateTime;
  if (contains(options.as_number, name)) return ColumnType::Number;
  return std::nullopt;
}

std::optional<Way> chosen_way(ColumnType type, const ImportOptions& options) {
  if (type == ColumnType::Number) {
    if (options.decimal_mark == DecimalMark::Automatic) return std::nullopt;
    return options.decimal_mark == DecimalMark::Point ? point_way : comma_way;
  }
  if (options.date_order == DateOrder::Automatic) return std::nullopt;
  if (options.date_order == DateOrder::YearFirst) return year_first;
  return options.date_order == DateOrder::DayFirst ? day_first : month_first;
}

std::optional<Way> own_way(const Survey& survey, const ImportOptions& options) {
  const std::optional<Way> chosen = chosen_way(survey.plan.type, options);
  if (chosen && (survey.fits & only(*chosen)) != 0) return chosen;
  const Ways likely = survey.likely_ways();
  if (likely == 0 || (survey.first_ambiguous && !std::has_single_bit(likely))) return std::nullopt;
  return first_way(likely);
}

Verdict examine(RawColumn& column, const ImportOptions& options, const Progress& progress) {
  const std::optional<ColumnType> wanted = wanted_type(column.name, options);
  if (!column.texts) return wanted ? Verdict::Values : judge(column);
  if (wanted == ColumnType::Category) return Verdict::Text;
  if (wanted) {
    column.parsed = parse_wanted(*column.texts, *wanted, options, progress);
    return Verdict::Values;
  }
  if (is_plainly_text(*column.texts, options.missing)) return Verdict::Text;
  for (const ColumnType type : {ColumnType::Number, ColumnType::DateTime}) {
    column.parsed = parse_fittingly(*column.texts, type, options, progress);
    if (const Verdict verdict = judge(column); verdict != Verdict::Text) return verdict;
  }
  column.parsed.reset();
  return Verdict::Text;
}

Plan plan_from(RawColumn sample, const ImportOptions& options) {
  return is_category(examine(sample, options, {})) ? Plan{} : sample.parsed->survey.plan;
}

std::optional<Plan> better_plan(const RawColumn& column, const ImportOptions& options) {
  if (column.texts) return std::nullopt;
  const Survey& survey = column.parsed->survey;
  const std::optional<Way> way = own_way(survey, options);
  if (!way || dashes_are_zeros(column, options.missing)) return Plan{};
  if (survey.misfits > 0 || (*way != survey.plan.way && survey.first_ambiguous)) return Plan{survey.plan.type, *way};
  const bool holds_values =
      wanted_type(column.name, options) ? survey.strays <= survey.values : !is_category(judge(column));
  return holds_values ? std::nullopt : std::optional(Plan{});
}

}  // namespace assay::reading
