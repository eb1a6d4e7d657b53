#include "core/selection/input/material.h"

#include <cmath>
#include <unordered_map>

namespace assay::selection {
namespace {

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

}  // namespace

Material cut_material(const Source& source, const study::Split& split) {
  Rows rows = split.train;
  append(rows, split.test);
  std::vector<Column> columns;
  // Asking the table for each name would take time quadratic in its width.
  std::unordered_map<std::string_view, const Column*> by_name;
  for (const Column& column : source.table.columns()) by_name[column.name()] = &column;
  for (const std::string& name : source.features) columns.push_back(*by_name.at(name));
  Material material{.features = Table(std::move(columns)).take(rows),
                    .training = split.train.size(),
                    .groups = study::group_codes(source.study.inner_groups(), split.train),
                    .seed = source.study.seed};
  if (source.target) material.response = response_of(*source.target, split.train);
  return material;
}

}  // namespace assay::selection
