#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/import/sheet/layout.h"
#include "core/import/sheet/totals.h"

/// Telling the rows that are data from those that are not.
namespace assay::reading {

/// The rows that were passed over or padded, so that none goes unmentioned.
class RowReport {
 public:
  /// A break is a gap, a comment or a lone cell among the rows of data, after which another table may start.
  enum class Oddity { Blank, Comment, RepeatedHeader, Footnote, Short, Break };

  void add(Oddity oddity, std::size_t line);
  void add(TotalRow total);

  /// `later` counted its lines from `first_line`.
  void merge(const RowReport& later, std::size_t first_line);

  const std::vector<TotalRow>& totals() const { return totals_; }
  bool has_seen(Oddity oddity) const { return occurrences_.contains(oddity); }
  Names notes() const;

 private:
  struct Occurrences {
    std::size_t count = 0;
    std::size_t first_line = 0;
  };

  std::map<Oddity, Occurrences> occurrences_;
  std::vector<TotalRow> totals_;
};

struct DataRows {
  std::vector<Record> rows;
  RowReport report;
  std::optional<Fault> fault;
  bool ends_unlabelled = false;  ///< the last row's first cell is empty, as that of a total may be
};

DataRows find_data_rows(const Block& block, bool is_first, const Layout& layout);

}  // namespace assay::reading
