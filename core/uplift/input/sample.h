#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/table/column.h"

namespace assay::uplift {

/// Rows of one treatment and of the control, on which effects are measured. Each list has an entry for every row.
struct Sample {
  Rows rows;
  std::vector<std::uint8_t> treated;
  std::vector<double> outcomes;
  std::vector<double> weights;  ///< empty in a randomised design
  std::vector<Code> clusters;   ///< empty when rows are independent
  bool binary = false;          ///< every outcome is 0 or 1

  std::size_t size() const { return rows.size(); }
  double weight(std::size_t place) const { return weights.empty() ? 1 : weights[place]; }
};

/// Positions in a Sample's lists.
using Places = std::vector<std::uint32_t>;

Sample take(const Sample& sample, std::span<const std::uint32_t> places);

}  // namespace assay::uplift
