#include <fmt/format.h>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/convert.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

enum class DatePart { Year, Quarter, Month, Week, Day, Weekday, Hour, MonthStart, WeekStart, Date };

const std::vector<Choice>& date_parts() {
  static const std::vector<Choice> choices{{"year", "Year", DatePart::Year},
                                           {"quarter", "Quarter", DatePart::Quarter},
                                           {"month", "Month of the year", DatePart::Month},
                                           {"week", "Week of the year", DatePart::Week},
                                           {"day", "Day of the month", DatePart::Day},
                                           {"weekday", "Day of the week", DatePart::Weekday},
                                           {"hour", "Hour", DatePart::Hour},
                                           {"month start", "First day of its month", DatePart::MonthStart},
                                           {"week start", "Monday of its week", DatePart::WeekStart},
                                           {"date", "Date without the time", DatePart::Date}};
  return choices;
}

/// Quarters, months and weekdays count from 0. Weeks are those of ISO 8601.
double part_at(double clock, DatePart part) {
  using namespace std::chrono;
  constexpr double calendar_reach = 2.5e11;
  constexpr double one_day = reading::seconds_in_day;
  if (!(std::abs(clock) < calendar_reach)) return blank;
  const year_month_day date = reading::date_at(clock);
  const double midnight = start_of_day(clock);
  const unsigned month_index = unsigned{date.month()} - 1;
  const unsigned since_monday = weekday(date).iso_encoding() - 1;
  switch (part) {
    case DatePart::Year:
      return int{date.year()};
    case DatePart::Quarter:
      return std::floor(month_index / 3.0);
    case DatePart::Month:
      return month_index;
    case DatePart::Week: {
      const sys_days thursday = sys_days(date) - days(since_monday) + days(3);
      const sys_days new_year = year_month_day(thursday).year() / January / 1;
      return static_cast<double>(floor<weeks>(thursday - new_year).count() + 1);
    }
    case DatePart::Day:
      return unsigned{date.day()};
    case DatePart::Weekday:
      return since_monday;
    case DatePart::Hour:
      return std::floor((clock - midnight) / 3'600);
    case DatePart::MonthStart:
      return midnight - one_day * (unsigned{date.day()} - 1);
    case DatePart::WeekStart:
      return midnight - one_day * since_monday;
    case DatePart::Date:
      return midnight;
  }
  return blank;
}

Column part_column(std::string name, const Column& times, DatePart part) {
  std::vector<double> numbers(times.size());
  for (std::size_t row = 0; row < numbers.size(); ++row) numbers[row] = part_at(times.local_time(row), part);
  const auto named = [&](const Names& names) {
    std::vector<Code> codes(numbers.size());
    std::ranges::transform(numbers, codes.begin(),
                           [](double number) { return is_blank(number) ? blank_code : static_cast<Code>(number); });
    return in_level_order(recoded(name, codes, names));
  };
  if (part == DatePart::Quarter) return named({"Q1", "Q2", "Q3", "Q4"});
  if (part == DatePart::Month) return named(month_names());
  if (part == DatePart::Weekday) return named(weekday_names());
  if (part == DatePart::MonthStart || part == DatePart::WeekStart || part == DatePart::Date)
    return Column::of_times(std::move(name), std::move(numbers));
  return Column::of_numbers(std::move(name), std::move(numbers));
}

struct DateParts {
  std::string column;
  std::vector<DatePart> parts = {DatePart::Year, DatePart::Month, DatePart::Weekday};

  std::string describe() const { return fmt::format("Take parts of the date {}", in_quotes(column)); }

  StepOutcome apply(const StepInput& input) const {
    const Column& times = column_of_type(input.table, column, ColumnType::DateTime, "column");
    std::vector<Column> made;
    for (const DatePart part : parts) {
      input.progress.check();
      made.push_back(part_column(fmt::format("{} {}", column, choice_for(date_parts(), part).key), times, part));
    }
    return with_new_columns(input.table, made, {column});
  }
};

/// Exactly `count` pieces, of which the one furthest from the starting end holds all the rest.
Names pieces_of(std::string_view text, std::string_view separator, std::size_t count, bool from_end) {
  Names pieces;
  for (text = trimmed(text); pieces.size() + 1 < count; text = trimmed(text)) {
    const std::size_t at = from_end ? text.rfind(separator) : text.find(separator);
    if (at == std::string_view::npos) break;
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + separator.size());
    pieces.emplace_back(trimmed(from_end ? after : before));
    text = from_end ? before : after;
  }
  pieces.emplace_back(text);
  pieces.resize(count);
  if (from_end) std::ranges::reverse(pieces);
  return pieces;
}

/// Digits with a leading zero are a code, and too many would lose their end.
bool is_plain_count(const std::string& text) {
  return text.size() < 16 && std::ranges::all_of(text, is_digit) && (text.size() == 1 || text.front() != '0');
}

struct SplitText {
  std::string column;
  std::string separator = "space";
  std::string other;
  int count = 2;
  bool from_end = false;

  std::string mark() const { return separator == "other" ? other : separator == "space" ? " " : separator; }

  std::string describe() const {
    return fmt::format("Split {} at {}", in_quotes(column), separator == "space" ? "spaces" : in_quotes(mark()));
  }

  StepOutcome apply(const StepInput& input) const {
    if (mark().empty()) refuse_setting("separator", "Choose where to split.");
    const Column& text = column_of_type(input.table, column, ColumnType::Category, "column");
    std::vector<Names> texts(static_cast<std::size_t>(count));
    for (const std::string& level : text.levels()) {
      input.progress.check();
      for (std::size_t i = 0; std::string & piece : pieces_of(level, mark(), texts.size(), from_end))
        texts[i++].push_back(std::move(piece));
    }
    Names numbers = input.scoring ? value_of<Names>(input.step.learned, "numbers") : Names();
    std::vector<Column> made;
    for (const Names& pieces : texts) {
      const Column piece = recoded(fmt::format("{} {}", column, made.size() + 1), text.codes(), pieces);
      if (!input.scoring && !piece.levels().empty() && std::ranges::all_of(piece.levels(), is_plain_count))
        numbers.push_back(piece.name());
      made.push_back(contains(numbers, piece.name())
                         ? convert_column(piece, ColumnType::Number, {}, input.progress).column
                         : piece);
    }
    StepOutcome outcome = with_new_columns(input.table, made, {column});
    outcome.learned["numbers"] = std::move(numbers);
    return outcome;
  }
};

}  // namespace

StepKind date_parts_kind() {
  Schema<DateParts> schema;
  schema.add(&DateParts::column, column_field("column", "Date", "The dates to take apart.", ColumnsOffered::Dates))
      .add(&DateParts::parts, {.key = "parts",
                               .label = "Parts",
                               .help = "Each becomes a column. Weeks start on Monday, and week 1 holds 4 January.",
                               .kind = FieldKind::Choices,
                               .choices = date_parts(),
                               .unset = "Choose…",
                               .required = true});
  return bind_kind({.key = "date-parts",
                    .title = "Parts of a date",
                    .help = "Adds columns such as the year, the month and the day of the week."},
                   schema);
}

StepKind split_kind() {
  Schema<SplitText> schema;
  schema.add(&SplitText::column, column_field("column", "Text", "The column to split.", ColumnsOffered::Categories))
      .add(&SplitText::separator, {.key = "separator",
                                   .label = "Split at",
                                   .help = "What stands between the pieces. Spaces round a piece are dropped.",
                                   .kind = FieldKind::Choice,
                                   .choices = {{"space", "A space"},
                                               {",", "A comma"},
                                               {";", "A semicolon"},
                                               {"-", "A dash"},
                                               {"_", "An underscore"},
                                               {"/", "A slash"},
                                               {"|", "A bar"},
                                               {"@", "An @"},
                                               {"other", "Something else"}}})
      .add(&SplitText::other, {.key = "text",
                               .label = "This text",
                               .help = "One or more characters, in the same letter case.",
                               .shown_when = Condition{"separator", {"other"}},
                               .required = true})
      .add(&SplitText::count, {.key = "pieces",
                               .label = "Pieces",
                               .help = "How many columns to make. The last holds all the rest, so nothing is lost.",
                               .kind = FieldKind::Integer,
                               .min = 2,
                               .max = 50})
      .add(&SplitText::from_end, {.key = "from-end",
                                  .label = "Start from the end",
                                  .help = "For a surname, say: the first column then holds all the rest.",
                                  .kind = FieldKind::Flag});
  return bind_kind({.key = "split",
                    .title = "Split a text",
                    .help = "Adds a column for each piece of a text, such as a town and a country.",
                    .learned_keys = {"numbers"}},
                   schema);
}

}  // namespace assay::steps
