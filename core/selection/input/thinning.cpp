#include "core/selection/input/thinning.h"

#include <fmt/format.h>

#include "core/base/random.h"
#include "core/base/wording.h"

namespace assay::selection {

Thinning::Thinning(const evaluate::Target& target, std::span<const Row> rows, int seed) : seed_(seed) {
  constexpr double enough_of_one_class = 20'000;
  if (!has_classes(target.task)) return;
  std::vector<double> counts(target.classes.size());
  for (const Row row : rows) ++counts[static_cast<std::size_t>(target.values[row])];
  const auto most = std::ranges::max_element(counts);
  if (*most <= enough_of_one_class) return;
  target_ = &target;
  commonest_ = static_cast<std::size_t>(most - counts.begin());
  kept_share_ = enough_of_one_class / *most;
}

Rows Thinning::thinned(Rows rows) const {
  std::erase_if(rows, [&](Row row) {
    return target_ && static_cast<std::size_t>(target_->values[row]) == commonest_ &&
           !Random(static_cast<std::uint64_t>(seed_), row + std::uint64_t{1}).chance(kept_share_);
  });
  return rows;
}

void Thinning::restore(std::span<double> predicted) const {
  if (!target_) return;
  const bool binary = target_->task == evaluate::Task::Binary;
  const std::size_t width = binary ? 1 : target_->classes.size();
  for (std::size_t start = 0; start < predicted.size(); start += width) {
    const std::span<double> chances = predicted.subspan(start, width);
    const double common = binary ? (commonest_ == 1 ? chances[0] : 1 - chances[0]) : chances[commonest_];
    const double total = common / kept_share_ + 1 - common;
    for (std::size_t place = 0; place < width; ++place) {
      chances[place] /= (binary ? 1 : place) == commonest_ ? total * kept_share_ : total;
    }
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
