#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/prepare/expressions/functions.h"

namespace assay::expressions {
namespace {

constexpr Extra repeats = Extra::RepeatsLast;

// clang-format off
std::vector<Function> choice_entries() {
  using enum Parameter;
  return {
    {"if(test, yes, [no])", "One value where the test holds, and another where it does not.",
     Meaning::Unknown, {Truth, Result, Result}, 2},
    {"coalesce(x, other, …)", "The first value that is not blank.", Meaning::Unknown, {Result}, 2, repeats},
    {"isblank(x)", "True where there is no value.", Meaning::Truth, {Any}},
    {"nullif(x, value)", "Blank where x is that value, and x elsewhere.", Meaning::Unknown, {Any, Any}, 2},
    {"and(test, test, …)", "True where every test holds.", Meaning::Truth, {Truth}, 1, repeats},
    {"or(test, test, …)", "True where any test holds.", Meaning::Truth, {Truth}, 1, repeats},
  };
}

std::vector<Function> number_entries() {
  using enum Parameter;
  constexpr Meaning number = Meaning::Number;
  return {
    {"round(x, [digits])", "To that many decimals; -2 rounds to hundreds.",
     number, {Number, Number}},
    {"roundup(x, [digits])", "Rounds away from zero.", number, {Number, Number}},
    {"rounddown(x, [digits])", "Rounds towards zero.", number, {Number, Number}},
    {"floor(x)", "The whole number at or below x.", number, {Number}},
    {"ceiling(x)", "The whole number at or above x.", number, {Number}},
    {"abs(x)", "The number without its sign.", number, {Number}},
    {"mod(x, divisor)", "What remains after dividing. It has the sign of x.", number, {Number, Number}, 2},
    {"power(x, exponent)", "x raised to a power: power(x, 2) is its square.", number, {Number, Number}, 2},
    {"sqrt(x)", "The square root.", number, {Number}},
    {"exp(x)", "e raised to the power x.", number, {Number}},
    {"ln(x)", "The natural logarithm.", number, {Number}},
    {"log([base], x)", "The logarithm, to base 10 unless a base comes first.", number, {Number, Number}},
    {"sum(a, b, …)", "Adds up values of one row, passing over blanks.", number, {Number}, 2, repeats},
    {"average(a, b, …)", "The mean of values of one row, passing over blanks.", number, {Number}, 2, repeats},
    {"min(a, b, …)", "The smallest or earliest value of one row. Blank if any is.",
     Meaning::Unknown, {Result}, 2, repeats},
    {"max(a, b, …)", "The largest or latest value of one row. Blank if any is.",
     Meaning::Unknown, {Result}, 2, repeats},
  };
}

std::vector<Function> text_entries() {
  using enum Parameter;
  constexpr Meaning text = Meaning::Text;
  constexpr Meaning truth = Meaning::Truth;
  return {
    {"left(text, [count])", "The first characters of the text.", text, {Text, Number}},
    {"right(text, [count])", "The last characters of the text.", text, {Text, Number}},
    {"mid(text, start, [count])", "The characters from a position on. The first is at 1.",
     text, {Text, Number, Number}, 2},
    {"textbefore(text, mark)", "What comes before the first mark. Blank if there is none.", text, {Text, Text}, 2},
    {"textafter(text, mark)", "What comes after the first mark. Blank if there is none.", text, {Text, Text}, 2},
    {"contains(text, part)", "True where the text holds the part, in any letter case.", truth, {Text, Text}, 2},
    {"startswith(text, part)", "True where the text starts with the part, in any letter case.", truth, {Text, Text}, 2},
    {"endswith(text, part)", "True where the text ends with the part, in any letter case.", truth, {Text, Text}, 2},
    {"find(part, text)", "Where the part first occurs, from 1, or 0. Letter case counts.",
     Meaning::Number, {Text, Text}, 2},
    {"len(text)", "The number of characters.", Meaning::Number, {Text}},
    {"concat(a, b, …)", "Joins the values into one text, passing over blanks.", text, {Text}, 1, repeats},
    {"substitute(text, old, new)", "Replaces every old with new. Letter case counts.", text, {Text, Text, Text}, 3},
    {"trim(text, [characters])", "Without spaces, or those characters, at either end.", text, {Text, Text}},
    {"upper(text)", "In capital letters.", text, {Text}},
    {"lower(text)", "In small letters.", text, {Text}},
    {"proper(text)", "With a capital at the start of each word.", text, {Text}},
    {"value(text)", "The number in a text such as '$1,200.50' or '40%'. Blank if it is none.",
     Meaning::Number, {Text}},
  };
}

std::vector<Function> date_entries() {
  using enum Parameter;
  constexpr Meaning number = Meaning::Number;
  return {
    {"year(date)", "The year, as a number.", number, {Date}},
    {"quarter(date)", "The quarter, from 1 to 4.", number, {Date}},
    {"month(date)", "The month, from 1 to 12.", number, {Date}},
    {"isoweeknum(date)", "The week of the year, from 1 to 53. Weeks start on Monday.", number, {Date}},
    {"day(date)", "The day of the month, from 1 to 31.", number, {Date}},
    {"weekday(date, [type])", "From 1 for Sunday to 7 for Saturday. With type 2, from 1 for Monday.",
     number, {Date, Number}},
    {"hour(date)", "The hour on the row's own clock, from 0 to 23.", number, {Date}},
    {"minute(date)", "The minute, from 0 to 59.", number, {Date}},
    {"second(date)", "The second, from 0 to 59.", number, {Date}},
    {"days(end, start)", "Calendar days from start to end. For the exact time that passed, write end - start.",
     number, {Date, Date}, 2},
    {"datedif(start, end, unit)", "Whole years ('Y'), months ('M') or days ('D') from start to end, as for an age.",
     number, {Date, Date, Text}, 3},
    {"edate(date, months)", "The same day that many months later, or that month's last.",
     Meaning::Date, {Date, Number}, 2},
    {"eomonth(date, [months])", "The last day of the month, or of one that many months later.",
     Meaning::Date, {Date, Number}},
    {"date(date, [change], …)", "The day alone, after changes such as 'start of month'. Also date(year, month, day).",
     Meaning::Date, {Time, Modifier}, 1, repeats},
    {"time(date, [change], …)", "The time of day, such as 09:30:00.", Meaning::TimeOfDay, {Time, Modifier}, 1, repeats},
    {"datetime(date, [change], …)", "The date and time, after changes such as '+2 hours'.",
     Meaning::Instant, {Time, Modifier}, 1, repeats},
    {"strftime(format, date, [change], …)", "The date as text: '%Y-%m' gives 2024-03, '%b' Mar, and '%A' Friday.",
     Meaning::Text, {Text, Time, Modifier}, 2, repeats},
    {"julianday(date, [change], …)", "The instant as a count of days.", number, {Time, Modifier}, 1, repeats},
    {"unixepoch(date, [change], …)", "The instant as seconds since 1970.", number, {Time, Modifier}, 1, repeats},
  };
}
// clang-format on

}  // namespace

const std::vector<Topic>& topics() {
  static const std::vector<Topic> all{{"Choices", choice_entries()},
                                      {"Numbers", number_entries()},
                                      {"Text", text_entries()},
                                      {"Dates", date_entries()}};
  return all;
}

const Function* find_function(std::string_view name) {
  static const std::map<std::string, std::string_view> other_names{
      {"iif", "if"},     {"ifnull", "coalesce"},    {"ceil", "ceiling"},      {"int", "floor"},
      {"pow", "power"},  {"log10", "log"},          {"substr", "mid"},        {"substring", "mid"},
      {"length", "len"}, {"replace", "substitute"}, {"concatenate", "concat"}};
  const std::string lower = ascii_lower(name);
  const auto other = other_names.find(lower);
  const std::string_view listed = other == other_names.end() ? lower : other->second;
  for (const Topic& topic : topics()) {
    const auto found = std::ranges::find(topic.functions, listed, &Function::name);
    if (found != topic.functions.end()) return &*found;
  }
  return nullptr;
}

}  // namespace assay::expressions
