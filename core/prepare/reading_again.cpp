#include "core/prepare/reading_again.h"

#include "core/import/options.h"
#include "core/prepare/recode.h"

namespace assay {

Values parsing_like(const Source& earlier, const Values& options) {
  Values like = earlier.options;
  for (const ColumnType type : column_types) like.erase(type_option(type));
  like.erase("sample");
  // These only settle what a file leaves open, as a small batch often does.
  for (const char* key : {"decimal-mark", "date-order", "keep-na"}) {
    if (earlier.decided.contains(key)) like[key] = earlier.decided.at(key);
  }
  return changed(std::move(like), options);
}

Values options_like(const Source& earlier, const std::filesystem::path& path, const Values& options) {
  Values like = parsing_like(earlier, {});
  const std::vector<Field> suitable = import_fields_for(path);
  std::erase_if(like, [&](const auto& choice) { return !contains(suitable, choice.first, &Field::key); });
  if (options.contains("table") || options.contains("query")) {
    like.erase("table");
    like.erase("query");
  }
  return changed(std::move(like), options);
}

Values with_types_of(const Table& model, Values options) {
  std::map<ColumnType, Names> lists;
  Names stated;
  for (const ColumnType type : column_types) {
    lists[type] = value_of<Names>(options, type_option(type));
    append(stated, lists[type]);
  }
  for (const Column& column : model.columns()) {
    if (!contains(stated, column.name())) lists[column.type()].push_back(column.name());
  }
  for (auto& [type, names] : lists) options[type_option(type)] = std::move(names);
  return options;
}

Source spelt_like(Source source, const Table& model) {
  if (import_schema().read(source.options).keep_spellings || source.link) return source;
  std::vector<Column> columns = source.table.columns();
  for (Column& column : columns) {
    if (const Column* known = model.find(column.name())) column = spelt_like(column, *known);
  }
  source.table = Table(std::move(columns));
  return source;
}

Source import_matching(const Source& earlier, const Table& model, const std::filesystem::path& path,
                       const Values& options, const Progress& progress) {
  return spelt_like(import_file(path, with_types_of(model, options_like(earlier, path, options)), progress), model);
}

}  // namespace assay
