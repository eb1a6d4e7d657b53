#include "core/attribution/outcome.h"

#include <algorithm>

namespace assay::attribution {

const ModelCredit* Outcome::find(Model model) const {
  const auto found = std::ranges::find(models, model, &ModelCredit::model);
  return found == models.end() ? nullptr : &*found;
}

bool Outcome::trusts_shapley() const {
  return shapley && shapley->skill.is_useful() && (!shapley->paired_skill || shapley->paired_skill->is_useful());
}

}  // namespace assay::attribution
