#include "core/attribution/role_scores.h"

#include <algorithm>

#include "core/attribution/input/amounts.h"
#include "core/attribution/input/path_text.h"
#include "core/attribution/input/words.h"
#include "core/attribution/journeys/sequences.h"
#include "core/base/refusal.h"

namespace assay::attribution {
namespace {

/// 0 if no word of the column's name starts with a stem; otherwise up to twice `by_name`, for the first in the list.
double named_like(const Column& column, Vocabulary stems) {
  const Names words = words_of(column.name());
  double score = 2 * by_name;
  for (const std::string_view stem : stems) {
    // A short stem such as “id” or “no” must be a whole word.
    const auto fits = [&](const std::string& word) { return stem.size() > 3 ? word.starts_with(stem) : word == stem; };
    if (std::ranges::any_of(words, fits)) return score;
    score -= 0.05;
  }
  return 0;
}

bool has_word(const Column& column, Vocabulary vocabulary) {
  return std::ranges::any_of(words_of(column.name()),
                             [&](const std::string& word) { return is_one_of(word, vocabulary); });
}

bool is_number(const Column& column) { return column.type() == ColumnType::Number; }

bool has_positives(const Column& column) {
  return std::ranges::any_of(column.numbers(), [](double number) { return number > 0; });
}

double named_as_time(const Column& column) {
  return named_like(column, {"timestamp", "time", "datetime", "date", "ts", "day", "when"});
}

/// Dates, or numbers that are named as times and could count seconds, or a finer unit, from 1970 to about now.
bool holds_instants(const Column& column) {
  if (column.type() == ColumnType::DateTime) return true;
  if (!is_number(column) || named_as_time(column) == 0) return false;
  const auto first = std::ranges::find_if(column.numbers(), [](double number) { return number > 0; });
  return first != column.numbers().end() && *first > 6e8;
}

/// The time of something else than the row's own event.
bool is_side_time(const Column& column) {
  return has_word(column, {"first", "previous", "prev", "install", "signup", "loaded", "ingested", "ingestion",
                           "received", "upload", "synced", "updated", "contributor"});
}

bool holds_purchases(const Column& column) {
  return std::ranges::any_of(
      column.levels(), [](const std::string& level) { return means_conversion(level) || is_purchase_event(level); });
}

}  // namespace

double as_value(const Column& column) {
  if (!is_number(column) || named_like(column, {"cost", "spend", "null", "id"}) > 0 || names_an_order(column.name())) {
    return 0;
  }
  const double named = named_like(column, {"revenue", "value", "amount", "sales", "gmv", "price", "worth"});
  if (named == 0 || has_word(column, {"ltv", "lifetime", "abandoned", "refund", "tax", "shipping"})) return 0;
  // Beside amounts in each buyer's own currency, only those in one currency add up.
  return has_positives(column) ? named + (has_word(column, {"usd"}) ? 0.02 : 0) : named / 10;
}

double as_nulls(const Column& column) {
  return is_number(column) ? named_like(column, {"null", "non", "nonconv", "not", "unconv", "lost", "loss", "fail"})
                           : 0;
}

double as_conversions(const Column& column) {
  if (column.type() == ColumnType::DateTime || as_value(column) > 0 || as_nulls(column) > 0 ||
      (is_number(column) && names_a_value(column.name())) ||
      named_like(column, {"rate", "time", "days", "id", "length", "touchpoints", "since"}) > 0 ||
      has_word(column, {"path"}) || names_an_order(column.name())) {
    return 0;
  }
  const double named = named_like(column, {"conv", "purchas", "orders", "transactions", "won", "success", "goal", "key",
                                           "sale", "bought", "outcome"});
  if (column.is_category()) {
    const std::size_t most_levels = has_word(column, {"event"}) ? 500 : 30;
    if (column.levels().size() > most_levels || conversion_levels(column).empty()) return 0;
    return named + (holds_purchases(column) ? 0.8 : 0.5);
  }
  if (!has_positives(column)) return named / 10;
  return named + (is_flag(column) ? 0.6 : 0);
}

double as_event(const Column& column) {
  if (names_an_order(column.name())) {
    const double fullness = ColumnSample(column).fullness();
    return fullness > 0 && fullness < 0.5 ? 0.7 : 0;
  }
  const double marked = as_conversions(column);
  return marked > 0 || !column.is_category() ? marked : named_like(column, {"event", "action", "interaction"}) / 10;
}

/// By its whole name only, for “touch_count” counts something else.
double as_journeys(const Column& column) {
  const bool is_named =
      spells(column.name(), {"journeys", "totaljourneys", "journeycount", "paths", "totalpaths", "pathcount", "users",
                             "totalusers", "usercount", "visitors", "count", "frequency", "occurrences"});
  return is_named && is_number(column) ? 1 : 0;
}

double as_path(const Column& column) {
  if (!column.is_category()) return 0;
  const double named = named_like(column, {"path", "journey", "sequence", "touchpoints"});
  try {
    const std::string separator = guess_separator(column.levels());
    const bool is_arrow = separator.ends_with('>') || separator == "→";
    if (is_arrow) return named + by_plain_contents;
    return named + (separator.empty() ? 0 : 0.5);
  } catch (const Refusal&) {
    return named + by_plain_contents;  // a repeat count past the limit, which the run will explain
  }
}

double as_time(const Column& column) {
  if (holds_instants(column)) return named_as_time(column) + by_plain_contents;
  return is_number(column) && !has_word(column, {"to"}) ? named_as_time(column) : 0;  // “time to convert” is a delay
}

std::size_t distinct_event_times(const Column& column) {
  return holds_instants(column) && !is_side_time(column) ? ColumnSample(column).distinct() : 0;
}

double as_finest_time(const Column& column, std::size_t most_times) {
  const std::size_t times = distinct_event_times(column);
  if (times == 0) return as_time(column);
  const double as_finest = 10 * times >= 9 * most_times ? by_plain_contents : 0;
  return as_time(column) + by_plain_contents + as_finest + (has_word(column, {"event", "hit"}) ? 0.2 : 0);
}

double as_user(const Column& column) {
  if (column.type() == ColumnType::DateTime) return 0;
  const double named =
      named_like(column, {"user", "customer", "cookie", "visitor", "client", "uid", "person", "contact", "account",
                          "lead", "journey", "mcvisid", "visid", "ecid", "anonymous"});
  const bool is_id = has_word(column, {"id"}) && !names_an_order(column.name());
  const bool is_device = is_id && has_word(column, {"flyer", "appsflyer", "device"});
  const ColumnSample sample(column);
  const bool has_few_values = sample.distinct() < 30 && sample.variety() < 0.05;
  const bool is_about_users = named_as_time(column) > 0 || names_a_value(column.name()) ||
                              (named_as_channel(column) > 0 && !is_id) ||
                              has_word(column, {"agent", "type", "count", "ip", "since", "age", "segment"});
  if ((named > 0 || is_device) && !is_about_users) {
    const double as_full = std::max(named, is_device ? 1.9 : 0) * sample.fullness();
    return has_few_values ? as_full / 4 : by_name + as_full;
  }
  // Failing such a name, an id or a text with many values, which come back.
  if (!is_id && !column.is_category()) return 0;
  const double as_varied = sample.variety() < 1 ? sample.variety() / 2 : 0.01;
  return sample.fullness() * (as_varied + (is_id && !has_few_values && named_as_channel(column) == 0 ? 0.45 : 0));
}

double named_as_channel(const Column& column) {
  if (column.type() == ColumnType::DateTime || (is_number(column) && named_as_time(column) > 0)) return 0;
  return named_like(column,
                    {"channel", "source", "medium", "closer", "campaign", "touch", "referr", "site", "publisher"});
}

double as_channel(const Column& column, const ColumnSample* users) {
  const double named = named_as_channel(column);
  const std::size_t levels = column.levels().size();
  const double as_varied = (levels > 1 && levels <= channel_limit ? 1 - 1 / static_cast<double>(levels) : 0) / 50;
  if (named == 0) return as_varied;
  const ColumnSample sample(column);
  if (sample.distinct() < 2) return named / 10;

  double score = named + as_varied + sample.fullness() / 4 + (users && sample.varies_within(*users) ? 0.4 : 0);
  if (has_word(column, {"media", "marketing", "last"})) score += 0.1;
  if (levels > channel_limit || is_number(column)) score -= 0.1;
  // These say how the user first came, how the event was sent, or some detail of the channel.
  if (has_word(column, {"first", "event", "contributor", "url", "icon", "keyword", "detail"})) score -= 0.5;
  return score;
}

}  // namespace assay::attribution
