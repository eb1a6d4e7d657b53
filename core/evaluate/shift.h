#pragma once

#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/table/table.h"

/// How the inputs of a model in a new table differ from those that it was trained on.
namespace assay::evaluate {

struct Shift {
  std::string column;
  Names bands;
  std::vector<double> before;  ///< the share of the rows in each band, in training
  std::vector<double> now;
  double stability_index = 0;  ///< the population stability index, less what chance adds to it
  bool has_moved = false;      ///< by more than chance would, and by enough to matter

  /// The share of the rows that would have to change band to match training.
  double moved_share() const;

  /// “over 40” went from 10% of the rows to 31%.
  std::string largest_change() const;
};

/// For each of the `inputs` but dates, which always move. The most changed comes first.
std::vector<Shift> measure_shifts(const Table& rows, const Table& training, const Names& inputs,
                                  const Progress& progress = {});

Names moved_columns(const std::vector<Shift>& shifts);

}  // namespace assay::evaluate
