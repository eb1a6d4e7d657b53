#include "core/selection/input/thinning.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/random.h"
#include "core/base/wording.h"

namespace assay::selection {

Thinning::Thinning(const evaluate::Target& target, std::span<const Row> rows, int seed) : seed_(seed) {
  constexpr std::size_t enough_of_one_class = 20'000;
  if (!has_classes(target.task)) return;
  const std::vector<std::size_t> counts = target.class_counts(rows);
  const auto most = std::ranges::max_element(counts);
  if (*most <= enough_of_one_class) return;
  target_ = &target;
  commonest_ = static_cast<std::size_t>(most - counts.begin());
  kept_share_ = enough_of_one_class / static_cast<double>(*most);
}

Rows Thinning::thinned(Rows rows) const {
  if (!target_) return rows;
  std::erase_if(rows, [&](Row row) {
    return static_cast<std::size_t>(target_->values[row]) == commonest_ &&
           !Random(static_cast<std::uint64_t>(seed_), row + std::uint64_t{1}).chance(kept_share_);
  });
  return rows;
}

void Thinning::restore(std::span<double> predicted) const {
  if (!target_) return;
  // The odds of the commonest class against any other grow by the share that was left out.
  const auto total_with = [&](double common) { return common / kept_share_ + 1 - common; };
  if (target_->task == evaluate::Task::Binary) {
    for (double& chance : predicted)
      chance /= commonest_ == 1 ? total_with(chance) * kept_share_ : total_with(1 - chance);
    return;
  }
  const std::size_t classes = target_->classes.size();
  for (std::size_t start = 0; start < predicted.size(); start += classes) {
    const std::span<double> chances = predicted.subspan(start, classes);
    const double total = total_with(chances[commonest_]);
    for (std::size_t place = 0; place < classes; ++place)
      chances[place] /= place == commonest_ ? total * kept_share_ : total;
  }
}

std::string Thinning::note() const {
  if (!target_) return {};
  return fmt::format(
      "To save time, the search used {} of the sample's rows of the commonest class, {}. Its quality was "
      "measured on them all.",
      in_words(kept_share_, NumberStyle::Percent), in_quotes(target_->classes[commonest_]));
}

}  // namespace assay::selection
