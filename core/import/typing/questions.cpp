#include "core/import/typing/questions.h"

#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::reading {
namespace {

Names with_name(Names names, const std::string& name) {
  if (!contains(names, name)) names.push_back(name);
  return names;
}

std::string example_in_words(const Example& example, const Origin& origin) {
  return fmt::format("{} on {}", in_quotes(example.text), origin.place(example.row));
}

Remedy way_remedy(ColumnType type, Way way, const std::optional<Example>& example) {
  const bool is_number = type == ColumnType::Number;
  constexpr const char* marks[] = {"point", "comma"};
  constexpr const char* orders[] = {"day-first", "month-first", "year-first"};
  constexpr const char* order_labels[] = {"Day first", "Month first", "Year first"};
  Remedy remedy = is_number ? Remedy{fmt::format("Decimal {}", marks[way]), {{"decimal-mark", std::string(marks[way])}}}
                            : Remedy{order_labels[way], {{"date-order", std::string(orders[way])}}};
  if (example) {
    const double value = (is_number ? read_number(example->text) : read_time(example->text))->values[way];
    if (!is_blank(value)) {
      remedy.label +=
          is_number ? fmt::format(" ({})", value) : fmt::format(" ({})", in_words(value, NumberStyle::Date));
    }
  }
  return remedy;
}

}  // namespace

std::string strays_in_words(const Survey& survey, const Origin& origin) {
  constexpr std::size_t most_shown = 5;
  Names shown;
  for (const Example& stray : survey.first_strays) {
    shown.push_back(shown.size() < most_shown ? example_in_words(stray, origin) : "others");
    if (shown.size() > most_shown) break;
  }
  return list_in_words(shown);
}

std::string Questions::subject() const {
  return origin_.file.empty() ? in_quotes(name_) : fmt::format("{}: {}", origin_.file, in_quotes(name_));
}

Values Questions::as_values() const {
  if (holds_numbers()) return {{"as-number", with_name(options_.as_number, name_)}};
  return {{"as-date", with_name(options_.as_date, name_)}};
}

Remedy Questions::as_text() const {
  return {"Keep the column as text", {{"as-category", with_name(options_.as_category, name_)}}};
}

Refusal Questions::about_strays() const {
  std::vector<Remedy> remedies{{"Treat as missing", as_values()}};
  if (survey_.first_strays.size() <= few_words) {
    Names words = options_.missing;
    for (const Example& stray : survey_.first_strays) words.push_back(stray.text);
    remedies.push_back({"Treat as missing in every column", {{"missing", words}}});
  }
  remedies.push_back(as_text());
  if (survey_.strays == 1 && survey_.first_strays.front().row == 0 && origin_.first_row_as_header) {
    remedies.push_back(*origin_.first_row_as_header);
  }
  return Refusal(
      fmt::format("{} holds {}, except in {}: {}. {} missing?", subject(), holds_numbers() ? "numbers" : "dates",
                  counted(survey_.strays, "cell"), strays_in_words(survey_, origin_),
                  survey_.strays == 1 ? "Is that value" : "Are those values"),
      holds_numbers() ? "as-number" : "as-date", remedies);
}

Refusal Questions::about_units() const {
  const std::string mixture =
      survey_.units.size() > 1 ? "numbers in " + quoted_list(survey_.units) : "percentages and plain numbers";
  return Refusal(fmt::format("{} mixes {}, which may not be comparable.", subject(), mixture), "as-number",
                 {{"Read them all as numbers", as_values()}, as_text()});
}

Refusal Questions::about_way() const {
  constexpr Ways first_two_ways = only(day_first) | only(month_first);  // for numbers, the point and the comma
  const bool is_mixed = survey_.fits == 0;
  const Ways ways = is_mixed ? first_two_ways : survey_.likely_ways();
  std::vector<Remedy> remedies;
  for (Way way = 0; way < way_count; ++way) {
    if ((ways & only(way)) == 0) continue;
    Remedy remedy = way_remedy(survey_.plan.type, way, is_mixed ? std::nullopt : survey_.first_ambiguous);
    if (is_mixed) remedy = {remedy.label + ", and the others missing", changed(remedy.changes, as_values())};
    remedies.push_back(std::move(remedy));
  }
  remedies.push_back(as_text());

  std::string doubt;
  if (is_mixed) {
    doubt = holds_numbers() ? "mixes decimal points and decimal commas"
                            : "mixes dates with the day first and with the month first";
  } else if (holds_numbers()) {
    doubt = fmt::format("has numbers such as {}, whose mark could stand for decimals or for thousands",
                        example_in_words(*survey_.first_ambiguous, origin_));
  } else {
    doubt = fmt::format("has dates such as {}, and none of them shows the order of day, month and year",
                        example_in_words(*survey_.first_ambiguous, origin_));
  }
  return Refusal(fmt::format("{} {}. Which is meant?", subject(), doubt),
                 holds_numbers() ? "decimal-mark" : "date-order", remedies);
}

}  // namespace assay::reading
