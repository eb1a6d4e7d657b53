#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/import/csv/chunks.h"
#include "core/import/csv/faults.h"
#include "core/import/csv/records.h"

/// Telling the rows that are data from those that are not.
namespace assay::reading {

/// A row that is labelled as a total.
struct TotalRow {
  Names cells;
  std::size_t label_column = 0;
  std::size_t line = 0;
};

/// The rows that were passed over or padded, so that none goes unmentioned.
class RowReport {
 public:
  enum class Oddity { Blank, Comment, RepeatedHeader, Footnote, Short };

  void add(Oddity oddity, std::size_t line);
  void add(TotalRow total);

  /// `later` counted its lines from `first_line`.
  void merge(const RowReport& later, std::size_t first_line);

  const std::vector<TotalRow>& totals() const { return totals_; }
  Names notes() const;

 private:
  struct Sightings {
    std::size_t count = 0;
    std::size_t first_line = 0;
  };

  std::array<Sightings, 5> sightings_;
  std::vector<TotalRow> totals_;
};

struct DataRows {
  std::vector<Record> rows;
  RowReport report;
  std::optional<Fault> fault;
  bool ends_unlabelled = false;  ///< the last row's first cell is empty, as that of a total may be
};

DataRows find_data_rows(const Records& records, const Chunk& chunk, const Layout& layout);

}  // namespace assay::reading
