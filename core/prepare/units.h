#pragma once

#include <string>
#include <vector>

#include "core/table/table.h"

/// A column that comes in another unit than it had in training, such as cents for euros.
namespace assay {

struct Rescaling {
  std::string column;
  double factor = 1;
  bool divides = false;

  /// From “fee/100” or “fee*100”, which is what text() gives.
  static Rescaling parse(const std::string& text);
  std::string text() const;
};

/// Refuses a column that `table` lacks or that holds no numbers.
Table rescaled(const Table& table, const Rescaling& rescaling);

/// The usual changes of unit that would give `column` the quartiles of `trained`, the closest first. None unless most
/// of 20 or more numbers lie beyond all but the rarest in training. Zeros, which have no unit, take no part.
std::vector<Rescaling> likely_rescalings(const Column& column, const Column& trained);

}  // namespace assay
