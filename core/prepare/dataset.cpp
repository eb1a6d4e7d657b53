#include "core/prepare/dataset.h"

#include "core/prepare/pushdown/pushdown.h"
#include "core/prepare/step_kind.h"

namespace assay {
namespace {

void record_step(Dataset& dataset, Step step, pushdown::LinkedOutcome applied) {
  StepOutcome& outcome = applied.outcome;
  dataset.link = std::move(applied.link);
  step.settings = settings_in_force(step_kind(step.kind).fields, changed(std::move(step.settings), outcome.answer));
  step.learned = std::move(outcome.learned);
  step.notes = std::move(outcome.notes);
  for (const std::string& note : step.notes) dataset.notes.push_back(describe_step(step) + ": " + note);
  dataset.steps.push_back(std::move(step));
  dataset.table = std::move(outcome.table);
}

Dataset unprepared(Source source) {
  Dataset dataset{.table = source.table, .link = source.link};
  dataset.source = std::move(source);
  return dataset;
}

Dataset apply_steps(Dataset dataset, std::span<const Step> steps, const std::optional<Values>& answers,
                    const Progress& progress) {
  const auto count = static_cast<double>(steps.size());
  double done = 0;
  for (const Step& step : steps) {
    const Progress part = progress.part(done / count, (done + 1) / count);
    part.report(0, describe_step(step));
    const StepInput input{.table = dataset.table, .step = step, .progress = part, .answers = answers};
    const auto apply = [&](const StepInput& here) { return apply_numbered_step(here, dataset.steps.size() + 1); };
    record_step(dataset, step, pushdown::apply_linked_step(dataset, input, apply));
    ++done;
  }
  return dataset;
}

}  // namespace

Dataset prepare_dataset(Source source, const std::vector<Step>& steps, const Progress& progress) {
  return with_steps(unprepared(std::move(source)), steps, progress);
}

Dataset replay_steps(Source source, const std::vector<Step>& steps, const Values& answers, const Progress& progress) {
  return apply_steps(unprepared(std::move(source)), steps, answers, progress);
}

Dataset with_steps(Dataset dataset, std::span<const Step> steps, const Progress& progress) {
  return apply_steps(std::move(dataset), steps, std::nullopt, progress);
}

Dataset with_step(Dataset dataset, Step step, const Progress& progress) {
  pushdown::LinkedOutcome outcome =
      pushdown::apply_linked_step(dataset, {.table = dataset.table, .step = step, .progress = progress}, apply_step);
  record_step(dataset, std::move(step), std::move(outcome));
  return dataset;
}

std::string describe_step(const Step& step) {
  try {
    return step_kind(step.kind).describe(step);
  } catch (const Refusal&) {
    return step.kind;  // from a later version, or damaged; applying it says which
  }
}

std::string source_name(const Source& source) {
  const auto table = value_of<std::string>(source.decided, "table");
  return table.empty() ? std::filesystem::path(source.path).filename().string() : table;
}

Source named_source(const std::string& name, Table table, Names notes) {
  return {.decided = {{"table", name}}, .table = std::move(table), .notes = std::move(notes)};
}

Source source_from(const std::string& name, const Dataset& parent) {
  Source source = named_source(name, parent.table);
  source.link = parent.link;
  return source;
}

OtherTable other_table(Source source) {
  std::string name = source_name(source);
  return {.name = std::move(name), .source = std::move(source)};
}

Step derive_step(const std::string& name, const std::string& expression) {
  return {.kind = "derive", .settings = {{"name", name}, {"expression", expression}}};
}

Step filter_step(const std::string& expression) { return {.kind = "where", .settings = {{"expression", expression}}}; }

}  // namespace assay
