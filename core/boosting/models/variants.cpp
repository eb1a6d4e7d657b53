#include "core/boosting/models/variants.h"

#include <set>

namespace assay::boosting {
namespace {

using learn::BaseLearner;

bool same_learners(const std::vector<BaseLearner>& a, const std::vector<BaseLearner>& b) {
  return std::set(a.begin(), a.end()) == std::set(b.begin(), b.end());
}

}  // namespace

std::vector<Variant> variants_of(const Settings& settings) {
  std::vector<Variant> variants{
      {settings.tune ? "Tuned" : "Your learners", settings.learners, settings.tune.value_or(0)}};
  if (!settings.compare) return variants;
  for (const Variant& standard : {Variant{"Mix", Settings().learners}, Variant{"Trees", {BaseLearner::Tree}},
                                  Variant{"Linear", {BaseLearner::Linear}}, Variant{"SVR", {BaseLearner::Svr}}}) {
    if (!settings.tune && same_learners(standard.learners, settings.learners)) {
      variants.front().name = standard.name;
    } else {
      variants.push_back(standard);
    }
  }
  return variants;
}

}  // namespace assay::boosting
