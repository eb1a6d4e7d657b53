#pragma once

#include <span>
#include <vector>

#include "core/learn/features/bin_matrix.h"
#include "core/learn/features/encoding.h"

namespace assay::learn {

/// One input of one row, as linear and kernel parts read it.
struct Cell {
  Bin bin = blank_bin;
  float number = 0;  ///< in standard deviations from the training mean; zero for a blank or a category
};

/// The cells of one column that hold what training never saw.
struct Surprises {
  std::size_t unseen_levels = 0;
  std::size_t first_blanks = 0;
};

/// Every row of a table as model inputs. Prepare it once, and fit any number of models on its rows and columns, from
/// any number of threads.
class Features {
 public:
  /// Bins and scales are learned from `rows` alone. Refuses an unknown column.
  Features(const Table& table, const Names& columns, std::span<const Row> rows, const Progress& progress = {},
           std::size_t number_bins = most_bins - 1);

  /// For scoring: columns and levels are matched by name. Refuses a missing column, and text where numbers were.
  Features(Encoding encoding, const Table& table, const Progress& progress = {});

  const Encoding& encoding() const { return encoding_; }
  const BinMatrix& bins() const { return bins_; }
  std::size_t rows() const { return bins_.rows(); }
  Cell cell(Row row, std::size_t input) const;

  /// A sentence for each kind of surprise in each column, with its count and the rule that was applied.
  Names surprise_notes() const;

 private:
  Encoding encoding_;
  std::vector<Column> columns_;
  std::vector<std::vector<Code>> known_levels_;  ///< for each column and code, the training level or blank_code
  std::vector<Surprises> surprises_;             ///< for each column
  BinMatrix bins_;
};

}  // namespace assay::learn
