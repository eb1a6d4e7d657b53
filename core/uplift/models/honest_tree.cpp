// Honest trees (Athey and Imbens 2016).

#include "core/uplift/models/honest_tree.h"

namespace assay::uplift {

Halves draw_halves(const Training& training, double share, Random& random) {
  const std::vector<Code>& clusters = training.experiment().study.groups;
  const std::uint64_t seed = random();
  Halves halves{Rows(training.rows().size()), Rows(training.rows().size())};
  std::size_t shaping = 0;
  std::size_t measuring = 0;
  // Every row is written to both halves and kept by counting, for a branch here would be mispredicted half the time.
  for (const Row row : training.rows()) {
    const double draw =
        clusters.empty() ? random.uniform() : Random(seed, static_cast<std::uint64_t>(clusters[row])).uniform();
    halves.shaping[shaping] = halves.measuring[measuring] = row;
    shaping += draw < share / 2;
    measuring += draw >= 1 - share / 2;
  }
  halves.shaping.resize(shaping);
  halves.measuring.resize(measuring);
  return halves;
}

std::vector<float> effect_gradients(const Residuals& residuals) {
  std::vector<float> gradients(residuals.products.size());
  for (std::size_t row = 0; row < gradients.size(); ++row) {
    gradients[row] = static_cast<float>(residuals.effect * residuals.weights[row] - residuals.products[row]);
  }
  return gradients;
}

}  // namespace assay::uplift
