#include "core/prepare/scoring_input.h"

#include <algorithm>

#include "core/base/wording.h"
#include "core/import/convert.h"
#include "core/prepare/reading_again.h"
#include "core/prepare/step_kind.h"

namespace assay {
namespace {

Table with_learned_values(const Dataset& data, const Dataset& trained_on, const Progress& progress) {
  const auto in_training = [&](const Step& step) -> const Step* {
    const Step* twin = step.others.empty() ? find_like(trained_on.steps, step) : nullptr;
    return twin && twin->learned != step.learned ? twin : nullptr;
  };
  if (std::ranges::none_of(data.steps, in_training)) return data.table;
  Table table = data.source.table;
  for (std::size_t number = 1; const Step& step : data.steps) {
    const Step* twin = in_training(step);
    const StepInput input{
        .table = table, .step = twin ? *twin : step, .scoring = twin != nullptr, .progress = progress};
    table = apply_numbered_step(input, number++).table;
  }
  return table;
}

Source converted_like(const Table& table, const Table& model, const Names& as_text, const Values& options,
                      const Progress& progress) {
  Source source{.options = options};
  std::vector<Column> columns = table.columns();
  for (Column& column : columns) {
    const Column* known = model.find(column.name());
    if (!known || contains(as_text, column.name())) continue;
    Converted converted = convert_column(column, known->type(), options, progress);
    column = std::move(converted.column);
    append(source.notes, converted.notes);
  }
  source.table = Table(std::move(columns));
  return spelt_like(std::move(source), model);
}

}  // namespace

ScoringInput file_to_score(const Dataset& trained_on, const std::filesystem::path& path, const Values& options,
                           const Progress& progress) {
  const Values like = options_to_score(trained_on, path, options);
  return cells_to_score(SourceCells(path, like, progress), path, like);
}

Values options_to_score(const Dataset& trained_on, const std::filesystem::path& path, const Values& options) {
  return options_like(trained_on.source, path, changed({{"keep-empty-rows", true}}, options));
}

ScoringInput cells_to_score(const SourceCells& cells, const std::filesystem::path& path, const Values& like) {
  const auto typed_like = [cells, like](const Table& model, const Names& as_text, const Progress& part) {
    const Values stated = as_text.empty() ? like : changed(like, {{"as-category", as_text}});
    return spelt_like(cells.import(with_types_of(model, stated), part), model);
  };
  return {path.string(), cells.as_typed(), typed_like};
}

ScoringInput table_to_score(const Dataset& trained_on, const std::string& name, const Dataset& data,
                            const Values& options, const Progress& progress) {
  const Table table = with_learned_values(data, trained_on, progress);
  const auto typed_like = [table, like = parsing_like(trained_on.source, options)](
                              const Table& model, const Names& as_text, const Progress& part) {
    return converted_like(table, model, as_text, like, part);
  };
  return {in_quotes(name), table, typed_like, data.steps};
}

Source import_to_score(const Dataset& trained_on, const std::filesystem::path& path, const Values& options,
                       const Progress& progress) {
  std::vector<Column> model = trained_on.source.table.columns();
  std::erase_if(model, [](const Column& column) { return column.type() == ColumnType::Number; });
  return import_matching(trained_on.source, Table(std::move(model)), path, options, progress);
}

const Step* find_like(std::span<const Step> steps, const Step& step) {
  const auto found = std::ranges::find_if(
      steps, [&](const Step& other) { return other.kind == step.kind && other.settings == step.settings; });
  return found == steps.end() ? nullptr : &*found;
}

}  // namespace assay
