#include "core/attribution/outcome.h"

#include <algorithm>

namespace assay::attribution {

const ModelCredit* Outcome::find(Model model) const {
  const auto found = std::ranges::find(models, model, &ModelCredit::model);
  return found == models.end() ? nullptr : &*found;
}

std::vector<double> shares_among(std::span<const double> amounts) {
  const double total = sum_of(amounts);
  std::vector<double> shares;
  for (const double amount : amounts) shares.push_back(total > 0 ? amount / total : blank);
  return shares;
}

}  // namespace assay::attribution
