#pragma once

#include <span>

#include "core/base/random.h"
#include "core/table/column.h"

namespace assay::learn {

/// All of `rows`, or `most` of them in order: one at random from each of that many equal stretches.
inline Rows spread_sample(std::span<const Row> rows, std::size_t most, Random random = Random(default_seed)) {
  if (rows.size() <= most) return {rows.begin(), rows.end()};
  Rows sample(most);
  for (std::size_t i = 0; i < most; ++i) {
    const std::size_t begin = i * rows.size() / most;
    sample[i] = rows[begin + random.below((i + 1) * rows.size() / most - begin)];
  }
  return sample;
}

}  // namespace assay::learn
