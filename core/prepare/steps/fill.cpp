#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

enum class Filling { Typed, Median, Mean, Commonest };

std::string commonest_level(const Column& category) {
  std::vector<std::size_t> counts(category.levels().size());
  for (const Code code : category.codes()) {
    if (code != blank_code) ++counts[static_cast<std::size_t>(code)];
  }
  return category.levels()[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())];
}

double typical_number(std::span<const double> numbers, Filling filling) {
  std::vector<double> present;
  std::ranges::remove_copy_if(numbers, std::back_inserter(present), is_blank);
  if (filling == Filling::Mean) return mean(present);
  if (filling == Filling::Median) {
    const auto middle = present.begin() + std::ssize(present) / 2;
    std::ranges::nth_element(present, middle);
    return present.size() % 2 == 1 ? *middle : *middle / 2 + *std::max_element(present.begin(), middle) / 2;
  }
  std::ranges::sort(present);
  std::span<const double> longest;
  for (auto start = present.begin(); start != present.end();) {
    const auto end = std::find_if(start, present.end(), [&](double number) { return number != *start; });
    if (end - start > std::ssize(longest)) longest = {start, end};
    start = end;
  }
  return longest.front();
}

UtcOffset learned_offset(const Values& learned) {
  constexpr double minutes_in_day = 1440;
  const auto minutes = value_of<double>(learned, "offset");
  return static_cast<UtcOffset>(std::abs(minutes) < minutes_in_day ? minutes : 0);
}

Column filled_with(const Column& column, const Values& learned) {
  if (!column.is_category()) {
    std::vector<double> numbers(column.size());
    std::ranges::replace_copy_if(column.numbers(), numbers.begin(), is_blank, value_of<double>(learned, "value"));
    const UtcOffset offset = learned_offset(learned);
    std::vector<UtcOffset> offsets(column.offsets().begin(), column.offsets().end());
    if (offset != 0) offsets.resize(column.size());
    for (std::size_t row = 0; row < offsets.size(); ++row) {
      if (column.is_blank_at(row)) offsets[row] = offset;
    }
    return numbers_like(column, std::move(numbers), std::move(offsets));
  }
  Names texts = column.levels();
  std::vector<Code> codes(column.size());
  std::ranges::replace_copy(column.codes(), codes.begin(), blank_code, static_cast<Code>(texts.size()));
  texts.push_back(value_of<std::string>(learned, "value"));
  return with_order_of(column, recoded(column.name(), codes, texts));
}

struct Fill {
  std::string column;
  Filling filling = Filling::Typed;
  std::string value;

  std::string describe() const {
    const std::map<Filling, std::string> words{{Filling::Typed, in_quotes(value)},
                                               {Filling::Median, "its median"},
                                               {Filling::Mean, "its mean"},
                                               {Filling::Commonest, "its commonest value"}};
    return fmt::format("Fill the blanks in {} with {}", in_quotes(column), words.at(filling));
  }

  Value filler(const Column& gappy) const {
    if (filling == Filling::Typed) return gappy.is_category() ? Value(value) : typed_number(value, gappy, "value");
    if (blank_count(gappy) == gappy.size()) {
      refuse_setting("with", "{} has no values to learn from. Type a value instead.", in_quotes(column));
    }
    if (!gappy.is_category()) return typical_number(gappy.numbers(), filling);
    if (filling != Filling::Commonest) {
      refuse_setting("with", "{} holds text, which has no mean or median.", in_quotes(column));
    }
    return commonest_level(gappy);
  }

  /// A time that names no zone is put on the clock of the column's nearest one.
  Values learned_from(const Column& gappy) const {
    if (gappy.type() != ColumnType::DateTime) return {{"value", filler(gappy)}};
    const auto filled = [](double instant, UtcOffset offset) {
      return Values{{"value", instant}, {"offset", static_cast<double>(offset)}};
    };
    if (filling != Filling::Typed) {
      const auto typical = value_of<double>(filler(gappy));
      return filled(typical, offset_nearest(gappy, typical));
    }
    Moment typed = typed_date(value, gappy, "value");
    const UtcOffset offset = typed.offset.value_or(offset_nearest(gappy, typed.clock));
    typed.offset = offset;
    return filled(typed.instant(), offset);
  }

  StepOutcome apply(const StepInput& input) const {
    const Column& gappy = input.table.column(column, "column");
    const Values learned = input.scoring ? input.step.learned : learned_from(gappy);
    const NumberStyle style = gappy.type() == ColumnType::DateTime ? NumberStyle::Date : NumberStyle::Plain;
    const std::string words =
        gappy.is_category() ? in_quotes(value_of<std::string>(learned, "value"))
                            : in_words(value_of<double>(learned, "value") + 60.0 * learned_offset(learned), style);
    return {.table = input.table.with(filled_with(gappy, learned)),
            .notes = {fmt::format("Filled {} with {}.", counted(blank_count(gappy), "blank"), words)},
            .learned = learned,
            .made_from = {{column, {column}}}};
  }
};

}  // namespace

StepKind fill_kind() {
  Schema<Fill> schema;
  schema
      .add(&Fill::column, {.key = "column",
                           .label = "Column",
                           .help = "The column that has blanks.",
                           .kind = FieldKind::Column,
                           .required = true})
      .add(&Fill::filling, {.key = "with",
                            .label = "Fill with",
                            .help = "Scoring fills blanks with the same value that is found now.",
                            .kind = FieldKind::Choice,
                            .choices = {{"value", "A given value", Filling::Typed},
                                        {"median", "The median", Filling::Median},
                                        {"mean", "The mean", Filling::Mean},
                                        {"commonest", "The commonest value", Filling::Commonest}}})
      .add(&Fill::value, {.key = "value",
                          .label = "Value",
                          .help = "A number, a date such as 2024-03-01, or text, to suit the column.",
                          .shown_when = Condition{"with", {"value"}},
                          .required = true});
  return bind_kind({.key = "fill",
                    .title = "Fill blanks",
                    .help = "Puts a value in a column's blanks. Models cope with blanks, so fill them only when you "
                            "know what they mean.",
                    .learned_keys = {"value", "offset"}},
                   schema);
}

}  // namespace assay::steps
