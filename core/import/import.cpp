#include "core/import/import.h"

#include "core/base/text.h"
#include "core/import/csv/csv_reader.h"
#include "core/import/database_reader.h"
#include "core/import/preview.h"
#include "core/import/signature.h"
#include "core/import/time_zones.h"

namespace assay {
namespace {

using reading::Extent;
using reading::TypedTable;

constexpr std::size_t preview_rows = 1000;

TypedTable read_typed_database(const std::filesystem::path& path, const ImportOptions& options, Extent extent,
                               const Progress& progress) {
  reading::DatabaseRequest request{path, options};
  if (extent == Extent::Start) request.row_limit = preview_rows;
  reading::QueryResult result = reading::read_database(request, progress);
  TypedTable typed = reading::type_columns(std::move(result.columns), options, {.file = path.string()}, progress);
  typed.is_whole = result.is_whole;
  typed.decided.table = result.table;
  typed.notes.insert(typed.notes.begin(), result.notes.begin(), result.notes.end());
  return typed;
}

Preview read_source(const std::filesystem::path& path, const Values& values, Extent extent, const Progress& progress) {
  const ImportOptions options = import_schema().read(values);
  check_zone_choices(options.time_zone);
  progress.report(0, "Reading " + path.filename().string());
  const bool is_database = source_kind(path) == SourceKind::Database;
  TypedTable typed = is_database ? read_typed_database(path, options, extent, progress)
                                 : reading::read_csv({path, options, extent}, progress);
  if (!is_database && !options.query.empty()) {
    typed.notes.emplace_back("The file is not a database, so no query applies to it.");
  } else if (!is_database && !options.table.empty() && typed.tables.empty()) {
    typed.notes.emplace_back("The file is read as one table, so there is none to choose.");
  }
  return {.source = {path.string(), values, import_schema().write(typed.decided), std::move(typed.table),
                     std::move(typed.notes)},
          .questions = std::move(typed.questions),
          .is_whole = typed.is_whole,
          .tables = std::move(typed.tables)};
}

}  // namespace

const std::vector<Field>& import_fields() { return import_schema().fields(); }

std::vector<Field> import_fields_for(SourceKind kind) {
  std::vector<Field> fields = import_fields();
  std::erase_if(fields, [&](const Field& field) {
    if (kind == SourceKind::Text) return field.key == "query";
    return is_one_of(field.key, {"separator", "encoding", "header-line", "keep-total", "keep-units", "keep-empty-rows",
                                 "one-table"});
  });
  return fields;
}

SourceKind source_kind(const std::filesystem::path& path) {
  return reading::is_database(reading::first_bytes(path)) ? SourceKind::Database : SourceKind::Text;
}

Preview preview_file(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  return read_source(path, options, Extent::Start, progress);
}

Source import_file(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  Preview whole = read_source(path, options, Extent::Whole, progress);
  if (!whole.questions.empty()) throw Refusal(whole.questions.front());
  return std::move(whole.source);
}

Table read_as_typed(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  const ImportOptions chosen = import_schema().read(options);
  if (source_kind(path) == SourceKind::Text) return reading::read_csv_as_typed({path, chosen}, progress);
  const reading::DatabaseRequest request{.path = path, .options = chosen, .as_text = true};
  return reading::table_as_typed(reading::read_database(request, progress).columns);
}

}  // namespace assay
