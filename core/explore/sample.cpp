#include "core/explore/sample.h"

#include "core/base/random.h"

namespace assay::explore {

Rows sample_of(std::size_t rows, std::size_t most) {
  if (rows <= most) return all_rows(rows);
  Random random(default_seed);
  Rows sample(most);
  for (std::size_t i = 0; i < most; ++i) {
    const std::size_t begin = rows * i / most;
    sample[i] = static_cast<Row>(begin + random.below(rows * (i + 1) / most - begin));
  }
  return sample;
}

}  // namespace assay::explore
