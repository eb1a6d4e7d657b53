#pragma once

#include <array>
#include <vector>

#include "core/import/csv/totals.h"

namespace assay::reading {

/// The rows that were passed over or padded, so that none goes unmentioned.
class RowReport {
 public:
  enum class Oddity { Blank, Comment, RepeatedHeader, Footnote, Short };

  void add(Oddity oddity, std::size_t line);
  void add(TotalRow total);

  /// `later` counted its lines from `first_line`.
  void merge(const RowReport& later, std::size_t first_line);

  const std::vector<TotalRow>& totals() const { return totals_; }
  bool has_seen(Oddity oddity) const { return sightings_[static_cast<std::size_t>(oddity)].count > 0; }
  Names notes() const;

 private:
  struct Sightings {
    std::size_t count = 0;
    std::size_t first_line = 0;
  };

  std::array<Sightings, 5> sightings_;
  std::vector<TotalRow> totals_;
};

}  // namespace assay::reading
