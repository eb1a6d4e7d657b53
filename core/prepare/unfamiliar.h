#pragma once

#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/table/table.h"

/// Values in a table to be scored that are unlike any in training.
namespace assay {

struct Unfamiliar {
  std::string column;
  ColumnType type = ColumnType::Number;
  std::size_t rows = 0;
  std::size_t filled = 0;   ///< those that are not blank
  std::size_t outside = 0;  ///< rows beyond the range of training
  double least = blank;     ///< that range
  double most = blank;
  double typical = blank;       ///< the median of the new numbers
  std::size_t unmatched = 0;    ///< rows with a category that training never saw
  Names unseen;                 ///< those categories, the commonest first
  bool has_gone_blank = false;  ///< in most rows, which training gave no reason to expect
  bool is_expected = false;     ///< later times, or new values in a column that always had many
};

/// For each of the `inputs`, how its cells in `rows` differ from those in `training`.
std::vector<Unfamiliar> compare_with_training(const Table& rows, const Table& training, const Names& inputs,
                                              const Progress& progress = {});

/// Whether the column is unexpectedly unfamiliar in most of 20 or more rows, or of 20 or more filled ones.
bool is_mostly_unfamiliar(const Unfamiliar& found);

/// “18 to 250”.
std::string range_in_words(const Unfamiliar& found);

Names unfamiliar_notes(const std::vector<Unfamiliar>& columns);

}  // namespace assay
