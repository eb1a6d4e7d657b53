#pragma once

#include "core/analysis/findings.h"
#include "core/table/table.h"

namespace assay::test {

template <class NumberAt>
Column numbers_by_row(const std::string& name, int rows, NumberAt number_at) {
  std::vector<double> numbers;
  for (int row = 0; row < rows; ++row) numbers.push_back(number_at(row));
  return Column::of_numbers(name, numbers);
}

template <class Kind>
Kind plot_in(const Findings& findings, std::size_t figure) {
  return std::get<Kind>(findings.sections.at(0).figures.at(figure).plot);
}

}  // namespace assay::test
