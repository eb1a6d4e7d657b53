#include "core/import/import.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/preview.h"
#include "core/import/reader.h"
#include "core/import/server/server_reader.h"
#include "core/import/time_zones.h"
#include "core/server/address.h"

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
  progress.report(
      0, "Reading " + std::filesystem::path(server::without_password(request.locator.native())).filename().string());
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

/// Algorithm S of Knuth's Seminumerical Algorithms, which keeps the rows in their order.
Source sampled_as_asked(Source source, const ImportOptions& options) {
  const std::size_t all = source.table.rows();
  const auto wanted = static_cast<std::size_t>(options.sample.value_or(0));
  if (wanted == 0 || wanted >= all) return source;
  Random random(static_cast<std::uint64_t>(options.sample_seed));
  Rows rows;
  for (Row row = 0; row < all; ++row) {
    if (random.below(all - row) < wanted - rows.size()) rows.push_back(row);
  }
  source.table = source.table.take(rows);
  source.notes.push_back(fmt::format("This is a random sample of {} of the {}, so counts and totals are the sample's.",
                                     in_words(static_cast<double>(wanted)), counted(all, "row")));
  return source;
}

}  // namespace

Preview reading::read_with(const Reader& reader, const ReadRequest& request, const Progress& progress) {
  return with_types(read_cells(reader, request, progress), request.values, progress);
}

const std::vector<Field>& import_fields() {
  static const std::vector<Field> fields = [] {
    std::vector<Field> own;
    for (const Reader& reader : reading::readers()) {
      for (const Field& field : reader.own_fields) {
        if (!contains(own, field.key, &Field::key)) own.push_back(field);  // a packed file takes the options of text
      }
    }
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

std::vector<TableEntry> list_tables(const std::filesystem::path& path, const Progress& progress) {
  // Only a server can keep one waiting.
  if (server::names_a_server(path.native())) return reading::tables_on_server(path, progress);
  const Reader& reader = reading::reader_for(path);
  return reader.tables ? reader.tables(path) : std::vector<TableEntry>();
}

Preview preview_file(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  const ReadRequest request{.locator = path, .values = options, .extent = reading::Extent::Start};
  return reading::read_with(reading::reader_for(path), request, progress);
}

Source import_file(const std::filesystem::path& path, const Values& options, const Progress& progress) {
  const Reader& reader = reading::reader_for(path);
  const ReadRequest request{path, options};
  if (std::optional<Source> linked = reader.link ? reader.link(request, progress) : std::nullopt)
    return *std::move(linked);
  return sampled_as_asked(without_questions(reading::read_with(reader, request, progress)), request.options);
}

SourceCells::SourceCells(const std::filesystem::path& path, const Values& options, const Progress& progress)
    : SourceCells(
          read_cells(reading::reader_for(path), {.locator = path, .values = options, .keeps_text = true}, progress)) {}

SourceCells::SourceCells(RawTable raw) {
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

void read_in_batches(const std::filesystem::path& path, const Values& options,
                     const std::function<void(const SourceCells&, const BatchPlace&)>& take, const Progress& progress) {
  const auto give = [&](RawTable raw, bool is_last) {
    const BatchPlace place{raw.first_row, is_last};
    take(SourceCells(std::move(raw)), place);
  };
  const ReadRequest request{.locator = path, .values = options, .keeps_text = true, .take_batch = [&](RawTable raw) {
                              give(std::move(raw), false);
                            }};
  give(read_cells(reading::reader_for(path), request, progress), true);
}

}  // namespace assay
