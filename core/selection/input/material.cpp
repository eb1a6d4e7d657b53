#include "core/selection/input/material.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::selection {
namespace {

constexpr std::size_t most_features = 25'000;
constexpr std::size_t usual_sample = 20'000;
constexpr std::size_t smallest_sample = 1'000;
constexpr std::size_t largest_sample = 200'000;
constexpr std::size_t sample_cells = 16'000'000;
constexpr std::size_t rows_outside_commonest_class = 1'000;

Response response_of(const evaluate::Target& target, std::span<const Row> rows) {
  Response response{.task = target.task};
  for (const Row row : rows) response.values.push_back(target.values[row]);
  response.columns = Matrix(rows.size(), target.task == evaluate::Task::Multiclass ? target.classes.size() : 1);
  if (!response.has_classes()) {
    response.centre = mean(response.values);
    response.scale = std::sqrt(variance(response.values));
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double value = response.values[row];
    if (target.task == evaluate::Task::Multiclass) {
      response.columns[static_cast<std::size_t>(value)][row] = 1;
    } else if (response.scale > 0) {
      response.columns[0][row] = static_cast<float>((value - response.centre) / response.scale);
    }
  }
  return response;
}

std::size_t sample_size(const Source& source, std::span<const Row> rows) {
  std::size_t size = usual_sample;
  if (source.target && has_classes(source.target->task)) {
    std::vector<std::size_t> counts(source.target->classes.size());
    for (const Row row : rows) ++counts[static_cast<std::size_t>(source.target->values[row])];
    const std::size_t others = std::max<std::size_t>(rows.size() - std::ranges::max(counts), 1);
    size = std::clamp(rows_outside_commonest_class * rows.size() / others, usual_sample, largest_sample);
  }
  return std::clamp(sample_cells / source.features.size(), smallest_sample, size);
}

}  // namespace

Material cut_material(const Source& source, const evaluate::Split& split) {
  Rows rows = split.train;
  rows.insert(rows.end(), split.test.begin(), split.test.end());
  std::vector<Column> columns;
  // Asking the table for each name would take time quadratic in its width.
  std::unordered_map<std::string_view, const Column*> by_name;
  for (const Column& column : source.table.columns()) by_name[column.name()] = &column;
  for (const std::string& name : source.features) columns.push_back(*by_name.at(name));
  Material material{
      .features = Table(std::move(columns)).take(rows), .training = split.train.size(), .seed = source.seed};
  if (source.target) material.response = response_of(*source.target, split.train);
  if (source.groups) material.groups = source.groups->take(split.train);
  return material;
}

Rows sample_rows(const Source& source, std::span<const Row> rows, std::optional<int> most) {
  const std::size_t size = std::min(rows.size(), most ? static_cast<std::size_t>(*most) : sample_size(source, rows));
  Random random(static_cast<std::uint64_t>(source.seed));
  Rows sample;
  for (std::size_t i = 0; sample.size() < size; ++i) {
    if (random.below(rows.size() - i) < size - sample.size()) sample.push_back(rows[i]);
  }
  return sample;
}

void check_source(const Source& source, std::span<const Row> rows) {
  if (source.features.size() > most_features) {
    refuse("Feature selection takes up to {}, and this table has {}.", counted(most_features, "feature"),
           counted(source.features.size(), "feature"));
  }
  if (const std::size_t fewest = source.target ? 10 : 3; rows.size() < fewest) {
    refuse("Feature selection needs at least {}{}, and has only {}.", counted(fewest, "row"),
           source.target ? " with a target" : "", rows.size());
  }
  if (!source.target || has_classes(source.target->task)) return;
  double size = 0;
  for (const Row row : rows) size = std::max(size, std::abs(source.target->values[row]));
  if (size > 1e60 || (size > 0 && size < 1e-60)) {
    refuse_setting("target",
                   "The values of {} are too {} for their errors to be measured. Derive a column in other units.",
                   in_quotes(source.target->name), size > 1 ? "large" : "small");
  }
}

}  // namespace assay::selection
