// The one-standard-error rule (Breiman and others 1984).

#include "core/selection/trials/size.h"

#include <algorithm>

namespace assay::selection {

std::size_t smallest_as_good_as_best(std::span<const std::vector<double>> losses, const SizeRule& rule) {
  const std::size_t least = std::min(rule.least, losses.size() - 1);
  const auto charged = [&](std::size_t size) { return mean(losses[size]) + rule.charge * static_cast<double>(size); };
  std::size_t best = least;
  for (std::size_t size = least + 1; size < losses.size(); ++size) {
    if (charged(size) < charged(best)) best = size;
  }
  constexpr double share_of_best = 0.005;
  constexpr double share_of_no_skill = 1e-4;  // next to no error is as good as none
  const double negligible = std::max(share_of_best * mean(losses[best]), share_of_no_skill * mean(losses[0]));
  for (std::size_t size = least; size < best; ++size) {
    const evaluate::Average excess = evaluate::paired_difference(losses[size], losses[best], rule.sampling);
    if (excess.value <= negligible || excess.value <= excess.standard_error) return size;
  }
  return best;
}

}  // namespace assay::selection
