#include "core/prepare/replay.h"

#include "core/prepare/reading_again.h"
#include "core/table/namesakes.h"

namespace assay {

Dataset replace_source(const Dataset& dataset, Source source, const std::map<std::string, std::string>& renamed,
                       const Progress& progress) {
  // As steps, the renamings can be seen and changed, and apply to the next file too.
  Renaming all = renamed;
  all.merge(namesakes_of(dataset.source.table.names(), assay::renamed(source.table, renamed)));
  std::vector<Step> steps;
  for (const auto& [now, before] : all) {
    steps.push_back({.kind = "rename", .settings = {{"column", now}, {"name", before}}});
    const ColumnType type = dataset.source.table.column(before).type();
    if (source.table.column(now).type() != type) {
      steps.push_back({.kind = "retype", .settings = {{"column", before}, {"type", std::string(type_name(type))}}});
    }
  }
  steps.insert(steps.end(), dataset.steps.begin(), dataset.steps.end());
  return prepare_dataset(std::move(source), std::move(steps), progress);
}

Source import_like(const Source& earlier, const std::filesystem::path& path, const Values& options,
                   const Progress& progress) {
  return import_matching(earlier, earlier.table, path, options, progress);
}

}  // namespace assay
