#pragma once

#include "core/project/items.h"
#include "core/project/privacy/private_values.h"

/// Findings that can be passed on. Nothing here knows one kind of analysis from another.
namespace assay {

struct Disclosed {
  Findings findings;
  std::size_t left_out = 0;  ///< plots and tables, in whole or in part
};

std::string left_out_in_words(std::size_t left_out);

/// Without what is marked as showing individuals, the dots of clouds, and whatever names a private value.
Disclosed without_individuals(Findings findings, const PrivateValues& values);

/// The run's findings, in which groups of fewer than `least_rows` rows are pooled or blank.
Findings pooled_findings_of(const Run& run, const Values& view, std::size_t least_rows);

/// True for what is left out of a report unless the author pins it.
bool shows_single_rows(const Figure& figure);

/// True for a step that holds a row's id or cells.
bool is_about_single_rows(const Step& step);

/// The columns of the dataset before and after its steps, each once.
std::vector<Column> all_columns_of(const Dataset& data);

}  // namespace assay
