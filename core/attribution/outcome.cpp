#include "core/attribution/outcome.h"

#include <algorithm>

namespace assay::attribution {

const ModelCredit* Outcome::find(Model model) const {
  const auto found = std::ranges::find(models, model, &ModelCredit::model);
  return found == models.end() ? nullptr : &*found;
}

std::vector<Model> Outcome::preferred_models() const {
  using enum Model;
  std::vector<Model> preferred = {Markov, Last, First, Linear, Position, Decay, Equal, LastNonDirect};
  preferred.insert(trusts_shapley() ? preferred.begin() : preferred.end(), Shapley);
  std::erase_if(preferred, [&](Model model) { return find(model) == nullptr; });
  return preferred;
}

bool Outcome::trusts_shapley() const {
  return shapley && shapley->skill.is_useful() && (!shapley->paired_skill || shapley->paired_skill->is_useful());
}

}  // namespace assay::attribution
