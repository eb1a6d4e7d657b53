#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/attribution/settings.h"
#include "core/table/table.h"

namespace assay::attribution {

/// Sorts rows by the column of the setting `by`: into its commonest values, or into ranges of its numbers or dates.
class Segments {
 public:
  Segments(const Table& table, const Settings& settings);

  /// None without that setting. The last is for blanks.
  const Names& names() const { return names_; }

  /// That of `row`, or of the `fallback` row where that is blank, as a device often is on a purchase.
  std::uint32_t of(Row row, Row fallback) const;

 private:
  void take_levels();
  void take_numbers();

  std::optional<Column> column_;
  Names names_;
  std::vector<std::uint32_t> of_level_;
  std::vector<double> starts_;  ///< of each range but the first
};

}  // namespace assay::attribution
