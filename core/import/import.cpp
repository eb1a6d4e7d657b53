#include "core/import/import.h"

#include "core/base/text.h"
#include "core/import/preview.h"
#include "core/import/reader.h"
#include "core/import/time_zones.h"

namespace assay {
namespace {

using reading::RawTable;
using reading::Reader;
using reading::ReadRequest;

/// The readers' own options stand after those that choose a table.
std::vector<Field> with_shared_fields(const std::vector<Field>& own) {
  std::vector<Field> fields = import_schema().fields();
  fields.insert(std::ranges::find(fields, "header-line", &Field::key), own.begin(), own.end());
  return fields;
}

RawTable read_cells(const Reader& reader, const ReadRequest& request, const Progress& progress) {
  check_zone_choices(request.options.time_zone);
  progress.report(0, "Reading " + request.locator.filename().string());
  RawTable raw = reader.read(request, progress);
  if (!request.options.query.empty() && !reader.takes_queries) {
    raw.notes.emplace_back("The file is not a database, so no query applies to it.");
  } else if (!request.options.table.empty() && !raw.decided.contains("table")) {
    raw.notes.emplace_back("The file is read as one table, so there is none to choose.");
  }
  return raw;
}

Preview with_types(RawTable raw, const Values& values, const Progress& progress) {
  reading::TypedTable typed =
      reading::type_columns(std::move(raw.columns), import_schema().read(values), raw.origin, progress);
  append(raw.notes, typed.notes);
  if (raw.question) typed.questions.insert(typed.questions.begin(), *raw.question);
  typed.decided.table.clear();
  return {.source = {raw.origin.file, values, changed(import_schema().write(typed.decided), raw.decided),
                     std::move(typed.table), std::move(raw.notes)},
          .questions = std::move(typed.questions),
          .is_whole = raw.is_whole,
          .tables = std::move(raw.tables)};
}

Source without_questions(Preview whole) {
  if (!whole.questions.empty()) throw Refusal(whole.questions.front());
  return std::move(whole.source);
}

}  // namespace

Preview reading::read_with(const Reader& reader, const ReadRequest& request, const Progress& progress) {
  return with_types(read_cells(reader, request, progress), request.values, progress);
}

const std::vector<Field>& import_fields() {
  static const std::vector<Field> fields = [] {
    std::vector<Field> own;
    for (const Reader& reader : reading::readers()) append(own, reader.own_fields);
    return with_shared_fields(own);
  }();
  return fields;
}

std::vector<Field> import_fields_for(const std::filesystem::path& path) {
  const Reader& reader = reading::reader_for(path);
  std::vector<Field> fields = with_shared_fields(reader.own_fields);
  std::erase_if(fields, [&](const Field& field) {
    if (field.key == "query") return !reader.takes_queries;
    return !reader.reads_sheets &&
           is_one_of(field.key, {"header-line", "keep-total", "keep-units", "keep-empty-rows", "one-table"});
  });
  return fields;
}

std::vector<TableEntry> list_tables(const std::filesystem::path& path) {
  const Reader& reader = reading::reader_for(path);
  return reader.tables ? reader.tables(path) : std::vector<TableEntry>();
}

Preview preview_file(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  const ReadRequest request{.locator = path, .values = options, .extent = reading::Extent::Start};
  return reading::read_with(reading::reader_for(path), request, progress);
}

Source import_file(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  return without_questions(reading::read_with(reading::reader_for(path), {path, options}, progress));
}

SourceCells::SourceCells(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  RawTable raw =
      read_cells(reading::reader_for(path), {.locator = path, .values = options, .keeps_text = true}, progress);
  std::vector<Column> columns;
  for (reading::RawColumn& column : raw.columns) {
    reading::RawColumn rest{.name = column.name};
    if (!column.texts->stored.empty()) rest.texts = column.texts;
    columns.push_back(reading::column_as_typed(std::exchange(column, std::move(rest))));
  }
  text_ = Table(std::move(columns));
  raw_ = std::make_shared<const RawTable>(std::move(raw));
}

Source SourceCells::import(const Values& options, const Progress& progress) const {
  RawTable raw = *raw_;
  for (std::size_t i = 0; i < raw.columns.size(); ++i) {
    if (!raw.columns[i].texts) raw.columns[i] = reading::raw_copy(text_.columns()[i]);
  }
  return without_questions(with_types(std::move(raw), options, progress));
}

}  // namespace assay
