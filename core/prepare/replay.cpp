#include "core/prepare/replay.h"

#include "core/prepare/reading_again.h"
#include "core/prepare/step_kind.h"

namespace assay {

Dataset replace_source(const Dataset& dataset, Source source, const Renaming& old_names, const Values& answers,
                       const Progress& progress) {
  // As steps, the renamings can be seen and changed, and apply to the next file too.
  Renaming all = old_names;
  all.merge(namesakes_of(dataset.source.table.names(), renamed(source.table, old_names)));
  std::vector<Step> steps;
  for (const auto& [now, before] : all) {
    steps.push_back({.kind = "rename", .settings = {{"column", now}, {"name", before}}});
    const ColumnType type = dataset.source.table.column(before).type();
    if (source.table.column(now).type() != type) {
      steps.push_back({.kind = "retype", .settings = {{"column", before}, {"type", std::string(type_name(type))}}});
    }
  }
  append(steps, dataset.steps);
  return replay_steps(std::move(source), steps, answers, progress);
}

std::vector<Field> answer_fields() {
  Field several = *std::ranges::find(step_kind("join").fields, "several", &Field::key);
  several.help = "What a join does when a new row matches several rows of the other table.";
  return {several};
}

Source import_like(const Source& earlier, const std::filesystem::path& path, const Values& options,
                   const Progress& progress) {
  Values sampled = options;
  if (earlier.options.contains("sample")) sampled.emplace("sample", earlier.options.at("sample"));
  return import_matching(earlier, earlier.table, path, sampled, progress);
}

}  // namespace assay
