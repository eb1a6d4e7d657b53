#include "core/import/convert.h"

#include "core/base/text.h"
#include "core/import/typing/typing.h"

namespace assay {
namespace {

/// The type has been chosen already, so only the remedies that choose a decimal mark or a date order remain.
Refusal without_type_remedies(const Refusal& question) {
  std::vector<Remedy> remedies;
  for (const Remedy& remedy : question.remedies()) {
    if (const auto change = remedy.changes.find(question.setting()); change != remedy.changes.end()) {
      remedies.push_back({remedy.label, {*change}});
    }
  }
  return Refusal(question.what(), question.setting(), remedies);
}

}  // namespace

Converted convert_column(const Column& column, ColumnType type, const Values& options, const Progress& progress) {
  if (type == column.type()) return {column};
  if (type == ColumnType::Category) return {column.as_category()};

  const ImportOptions given = import_schema().read(options);
  ImportOptions chosen{.decimal_mark = given.decimal_mark, .date_order = given.date_order, .missing = given.missing};
  (type == ColumnType::Number ? chosen.as_number : chosen.as_date) = Names{column.name()};
  std::vector<reading::RawColumn> raw;
  raw.push_back(reading::raw_copy(column));
  reading::TypedTable typed = reading::type_columns(std::move(raw), chosen, {}, progress);
  if (!typed.questions.empty()) throw without_type_remedies(typed.questions.front());
  if (column.type() == ColumnType::DateTime) typed.notes.emplace_back("The dates became seconds since 1970.");
  Values decided = import_schema().write(typed.decided);
  return {typed.table.columns().front(),
          std::move(typed.notes),
          {{"decimal-mark", decided["decimal-mark"]}, {"date-order", decided["date-order"]}}};
}

std::optional<double> parse_number(std::string_view text) {
  const std::optional<reading::Reading> number = reading::read_number(trimmed(text));
  return number ? std::optional(number->first()) : std::nullopt;
}

std::optional<ParsedTime> parse_zoned_time(std::string_view text) {
  std::optional<reading::Reading> time = reading::read_time(trimmed(text));
  if (!time || time->is_range == reading::IsRange::Surely) return std::nullopt;
  if ((time->fits() & time->usual) != 0) {
    for (reading::Way way = 0; way < reading::way_count; ++way) {
      if ((time->usual & reading::only(way)) == 0) time->values[way] = blank;
    }
  }
  if (time->is_ambiguous()) return std::nullopt;
  return ParsedTime{time->first(), time->offset == reading::no_zone ? std::nullopt : std::optional(time->offset)};
}

std::optional<double> parse_time(std::string_view text) {
  const std::optional<ParsedTime> time = parse_zoned_time(text);
  return time ? std::optional(time->seconds) : std::nullopt;
}

}  // namespace assay
