#pragma once

#include "core/base/json.h"
#include "core/table/table.h"

namespace assay {

/// A Result whose model survives in a copy of the project without rows. Any other keeps only its findings.
class ShareableModel {
 public:
  virtual ~ShareableModel() = default;

  /// In the form of Result::stored(), with what inputs(), importances(), score() and decide() need and nothing else:
  /// no number for each row, and nothing about fewer than `least_rows` rows. AnalysisKind::load() gets it back with a
  /// table that has the same columns and no rows, and only those four are called on what it returns.
  virtual Json stored_without_rows(const Table& table, std::size_t least_rows) const = 0;
};

}  // namespace assay
