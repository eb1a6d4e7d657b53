#include "core/forecast/outcome.h"

#include <algorithm>
#include <numeric>

namespace assay::forecast {

std::size_t Outcome::ended_series() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(series, [&](const Outlook& outlook) { return outlook.end() < end; }));
}

Estimate Outcome::over(const Outlook& outlook, std::size_t periods) const {
  const double divisor = adds_up() ? 1 : static_cast<double>(periods);
  const double sum =
      std::accumulate(outlook.mean.begin(), outlook.mean.begin() + static_cast<std::ptrdiff_t>(periods), 0.0);
  return {sum / divisor, outlook.total.low[periods - 1] / divisor, outlook.total.high[periods - 1] / divisor};
}

}  // namespace assay::forecast
