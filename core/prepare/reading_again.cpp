#include "core/prepare/reading_again.h"

#include "core/import/options.h"
#include "core/import/preview.h"
#include "core/prepare/recode.h"

namespace assay {

Values options_like(const Source& earlier, const Table& model, const std::filesystem::path& path,
                    const Values& options) {
  Values like;
  for (const Field& field : import_fields_for(source_kind(path))) {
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

  const Names keys{"as-number", "as-category", "as-date"};  // in the order of ColumnType
  std::vector<Names> lists;
  Names stated;
  for (const std::string& key : keys) {
    lists.push_back(value_of<Names>(options, key));
    append(stated, lists.back());
  }
  for (const Column& column : model.columns()) {
    if (contains(stated, column.name())) continue;
    lists[static_cast<std::size_t>(column.type())].push_back(column.name());
  }
  for (std::size_t i = 0; i < keys.size(); ++i) like[keys[i]] = std::move(lists[i]);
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
