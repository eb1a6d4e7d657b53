#include "core/prepare/reading_again.h"

#include "core/import/options.h"
#include "core/prepare/recode.h"

namespace assay {

Values options_like(const Source& earlier, const Table& model, const std::filesystem::path& path,
                    const Values& options) {
  Values like;
  for (const Field& field : import_fields_for(path)) {
    if (const auto chosen = earlier.options.find(field.key); chosen != earlier.options.end()) like.insert(*chosen);
  }
  // These only settle what a file leaves open, as a small batch often does.
  for (const char* key : {"decimal-mark", "date-order", "keep-na"}) {
    if (earlier.decided.contains(key)) like[key] = earlier.decided.at(key);
  }
  if (options.contains("table") || options.contains("query")) {
    like.erase("table");
    like.erase("query");
  }
  like = changed(std::move(like), options);

  std::map<ColumnType, Names> lists;
  Names stated;
  for (const ColumnType type : column_types) {
    lists[type] = value_of<Names>(options, type_option(type));
    append(stated, lists[type]);
  }
  for (const Column& column : model.columns()) {
    if (!contains(stated, column.name())) lists[column.type()].push_back(column.name());
  }
  for (auto& [type, names] : lists) like[type_option(type)] = std::move(names);
  return like;
}

Source import_matching(const Source& earlier, const Table& model, const std::filesystem::path& path,
                       const Values& options, const Progress& progress) {
  const Values like = options_like(earlier, model, path, options);
  Source source = import_file(path, like, progress);
  if (import_schema().read(like).keep_spellings) return source;
  for (const Column& known : model.columns()) {
    if (const Column* column = source.table.find(known.name())) {
      source.table = source.table.with(spelt_like(*column, known));
    }
  }
  return source;
}

}  // namespace assay
