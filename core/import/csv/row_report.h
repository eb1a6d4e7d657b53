#pragma once

#include <map>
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
  bool has_seen(Oddity oddity) const { return sightings_.contains(oddity); }
  Names notes() const;

 private:
  struct Sightings {
    std::size_t count = 0;
    std::size_t first_line = 0;
  };

  std::map<Oddity, Sightings> sightings_;
  std::vector<TotalRow> totals_;
};

}  // namespace assay::reading
