#include "core/import/typing/typing.h"

#include <bit>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/typing/accounting.h"
#include "core/import/typing/categories.h"
#include "core/import/typing/numeric_dates.h"
#include "core/import/typing/questions.h"
#include "core/import/typing/remarks.h"
#include "core/import/typing/times.h"
#include "core/import/typing/verdict.h"

namespace assay::reading {
namespace {

/// The ways that a file's columns are seen to use, which settle those that could be read in several.
struct Conventions {
  Ways numbers = 0;
  Ways dates = 0;

  Ways of(ColumnType type) const { return type == ColumnType::Number ? numbers : dates; }
  void add(ColumnType type, Ways ways) { (type == ColumnType::Number ? numbers : dates) |= ways; }
};

struct Context {
  const ImportOptions& options;
  const Origin& origin;
  const Progress& progress;
  std::vector<Verdict> verdicts;  ///< by column
  Conventions conventions;
};

struct Decision {
  std::optional<Column> column;
  Names remarks;
  std::optional<Refusal> question;
  std::optional<Plan> convention;  ///< where the way made a difference
  bool is_settled = true;          ///< false for a column with nothing to go by, or with a question
  bool keeps_na = false;
};

std::optional<Way> settle_way(const RawColumn& column, const Context& context) {
  const Survey& survey = column.parsed->survey;
  if (const std::optional<Way> way = own_way(survey, context.options)) return way;
  if (survey.fits == 0) {
    return wanted_type(column.name, context.options) ? chosen_way(survey.plan.type, context.options) : std::nullopt;
  }
  const Ways seen = context.conventions.of(survey.plan.type) & survey.likely_ways();
  if (std::has_single_bit(seen)) return first_way(seen);
  if (seen != 0 || survey.plan.type != ColumnType::Number) return std::nullopt;
  const bool has_comma = survey.first_ambiguous->text.find(',') != std::string::npos;
  const bool is_presumed = has_comma ? context.origin.comma_is_thousands : context.origin.point_is_decimal;
  return is_presumed ? std::optional(point_way) : std::nullopt;
}

Decision decide_category(RawColumn& column, Verdict verdict, const Context& context) {
  Category category = make_category(column.name, std::move(*column.texts), context.options, context.progress);
  Decision decision{
      .column = category.column, .remarks = remarks_on_category(category), .keeps_na = category.na_is_a_place};
  if (verdict == Verdict::Codes) {
    decision.remarks.emplace_back(
        "the values are kept as text, because as numbers they would lose leading zeros or digits");
  } else if (verdict == Verdict::Ranges) {
    decision.remarks.emplace_back(
        "the values are kept as text, because they are ranges of times. As dates, they are read as their starts");
  } else if (verdict == Verdict::Mixed) {
    const Survey& survey = column.parsed->survey;
    decision.remarks.push_back("the values are kept as text, because of " +
                               (survey.strays > 0 ? strays_in_words(survey, context.origin) : "their mixed units"));
  }
  return decision;
}

/// Gives each row the value of its level.
template <class Item>
std::vector<Item> by_row(const std::vector<Item>& by_level, const Texts& texts, Item for_blank) {
  std::vector<Item> items(texts.codes.size());
  std::ranges::transform(texts.codes, items.begin(), [&](Code code) {
    return code == blank_code ? for_blank : by_level[static_cast<std::size_t>(code)];
  });
  return items;
}

Parsed parsed_by_row(RawColumn& column) {
  Parsed parsed = std::move(*column.parsed);
  if (!column.texts) return parsed;
  parsed.values = by_row(parsed.values, *column.texts, blank);
  if (!parsed.offsets.empty()) parsed.offsets = by_row(parsed.offsets, *column.texts, no_zone);
  return parsed;
}

/// Numbers become dates where the user asks, or where both they and the column's name leave no doubt.
Column make_values(const std::string& name, Parsed parsed, const Context& context, Names& remarks) {
  const std::optional<ColumnType> wanted = wanted_type(name, context.options);
  const bool is_open = !wanted && parsed.survey.units.empty();
  if (parsed.survey.plan.type == ColumnType::DateTime || wanted == ColumnType::DateTime ||
      (is_open && are_plainly_dates(name, parsed.values))) {
    return make_times(name, std::move(parsed), context.options, remarks, context.progress);
  }
  if (is_open && may_be_day_numbers(name, parsed.values)) {
    remarks.emplace_back("the numbers may be a spreadsheet's dates. If so, change the column's type to date");
  }
  return Column::of_numbers(name, std::move(parsed.values));
}

void parse_in_way(RawColumn& column, Way way, const Context& context) {
  const Plan plan = column.parsed->survey.plan;
  if (column.texts && way != plan.way) {
    column.parsed = parse_levels(*column.texts, {plan.type, way}, context.options.missing, context.progress);
  }
  if (column.texts && dashes_are_zeros(column, context.options.missing)) {
    read_dashes_as_zeros(column, context.options.missing);
  }
}

Decision decide_values(RawColumn& column, Way way, const Context& context) {
  parse_in_way(column, way, context);
  Survey& survey = column.parsed->survey;
  survey.plan.way = way;

  Decision decision{.remarks = remarks_on_values(survey, context.origin), .is_settled = survey.values > 0};
  if (survey.first_ambiguous || std::has_single_bit(survey.likely_ways())) decision.convention = survey.plan;
  decision.column = make_values(column.name, parsed_by_row(column), context, decision.remarks);
  return decision;
}

Decision decide(RawColumn column, Verdict verdict, const Context& context) {
  if (is_category(verdict)) return decide_category(column, verdict, context);
  const std::optional<Way> way = settle_way(column, context);
  if (verdict == Verdict::Values && way) return decide_values(column, *way, context);

  const Questions questions(column.name, column.parsed->survey, context.options, context.origin);
  Refusal question = verdict == Verdict::AskStrays  ? questions.about_strays()
                     : verdict == Verdict::AskUnits ? questions.about_units()
                                                    : questions.about_way();
  return {.column = column_as_typed(std::move(column)), .question = std::move(question), .is_settled = false};
}

ImportOptions with_guesses(ImportOptions options, const std::vector<Decision>& decisions) {
  options.as_number = options.as_category = options.as_date = {};
  Conventions used;
  for (const Decision& decision : decisions) {
    const Column& column = *decision.column;
    if (decision.convention) used.add(decision.convention->type, only(decision.convention->way));
    if (decision.keeps_na && !contains(options.keep_na, column.name())) options.keep_na.push_back(column.name());
    if (!decision.is_settled) continue;
    Names& of_type = column.is_category()                  ? options.as_category
                     : column.type() == ColumnType::Number ? options.as_number
                                                           : options.as_date;
    of_type.push_back(column.name());
  }
  if (used.numbers == only(point_way)) options.decimal_mark = DecimalMark::Point;
  if (used.numbers == only(comma_way)) options.decimal_mark = DecimalMark::Comma;
  if (used.dates == only(day_first)) options.date_order = DateOrder::DayFirst;
  if (used.dates == only(month_first)) options.date_order = DateOrder::MonthFirst;
  if (used.dates == only(year_first)) options.date_order = DateOrder::YearFirst;
  return options;
}

Context examine_all(std::vector<RawColumn>& columns, const ImportOptions& options, const Origin& origin,
                    const Progress& progress) {
  Context context{options, origin, progress, std::vector<Verdict>(columns.size()), {}};
  parallel_for(columns.size(), [&](std::size_t i) {
    progress.check();
    context.verdicts[i] = examine(columns[i], options, progress);
  });
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (is_category(context.verdicts[i])) continue;
    const Survey& survey = columns[i].parsed->survey;
    if (std::has_single_bit(survey.likely_ways())) context.conventions.add(survey.plan.type, survey.likely_ways());
  }
  return context;
}

}  // namespace

void presume_types(std::vector<RawColumn>& columns, ImportOptions options, const Origin& origin,
                   const Progress& progress) {
  options.as_number = options.as_category = options.as_date = {};
  const Context context = examine_all(columns, options, origin, progress);
  parallel_for(columns.size(), [&](std::size_t i) {
    RawColumn& column = columns[i];
    if (!column.texts) return;
    if (is_category(context.verdicts[i])) return column.parsed.reset();
    parse_in_way(column, settle_way(column, context).value_or(column.parsed->survey.plan.way), context);
  });
}

TypedTable type_columns(std::vector<RawColumn> columns, const ImportOptions& options, const Origin& origin,
                        const Progress& progress) {
  const Context context = examine_all(columns, options, origin, progress);
  std::vector<Decision> decisions(columns.size());
  parallel_for(columns.size(), [&](std::size_t i) {
    progress.check();
    decisions[i] = decide(std::move(columns[i]), context.verdicts[i], context);
  });

  TypedTable typed{.decided = with_guesses(options, decisions)};
  std::vector<Column> finished;
  std::vector<Names> remarks;
  for (Decision& decision : decisions) {
    finished.push_back(std::move(*decision.column));
    remarks.push_back(std::move(decision.remarks));
    if (decision.question) typed.questions.push_back(std::move(*decision.question));
  }
  typed.table = Table(std::move(finished));
  typed.notes = notes_from_remarks(typed.table.names(), remarks);
  return typed;
}

}  // namespace assay::reading
