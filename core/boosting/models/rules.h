#pragma once

#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/evaluate/bands.h"
#include "core/table/table.h"

/// Sets of rows that a few words describe.
namespace assay::boosting {

struct Clause {
  static constexpr std::size_t most_bands = 32;

  std::string column;
  evaluate::Bands bands;
  std::uint32_t allowed = 0;  ///< a bit for each band
};

struct Rule {
  std::vector<Clause> clauses;
  std::string words;  ///< "Contract is Monthly and tenure is up to 6"

  /// For each of `rows`.
  std::vector<bool> holds_for(const Table& table, std::span<const Row> rows) const;
};

/// Rows with a number each. `weights` is empty, or has one for each too.
struct ValuedRows {
  Rows rows;
  std::vector<double> values;
  std::vector<double> weights;
};

/// The leaves of a small regression tree (Breiman and others 1984), which part the rows by their values. It makes only
/// splits that chance would hardly give, and is empty if there is none.
std::vector<Rule> grow_rules(const Table& table, const Names& features, const ValuedRows& valued,
                             const Progress& progress);

}  // namespace assay::boosting
