#include "core/study/copies.h"

#include <numeric>

namespace assay::study {
namespace {

bool has_copies(const CodedSample& sample) {
  Key key(sample.columns().size());
  std::iota(key.begin(), key.end(), std::size_t{0});
  if (!sample.recurs_beyond_chance(key)) return false;
  // A product that comes back is alike in every feature too, but its outcome changes.
  const Pairs pairs = pair_up(sample.hashes(key), sample.improbable_places(key));
  const double by_chance = static_cast<double>(pairs.within.size()) * (1 - sample.target().match_probability());
  return disagreement(sample.target(), pairs).within <= 0.3 * by_chance;
}

/// Many rows can be alike because their values are the usual ones, as with customers who did nothing.
void part_crowds(Groups& groups, const evaluate::Target& target) {
  constexpr std::size_t few = 10;
  std::vector<std::size_t> sizes(count_groups(groups));
  std::vector<double> first_values(sizes.size());
  std::vector<bool> varies(sizes.size());
  for (const Row row : target.rows) {
    const auto group = static_cast<std::size_t>(groups[row]);
    if (sizes[group]++ == 0) first_values[group] = target.values[row];
    if (target.values[row] != first_values[group]) varies[group] = true;
  }
  auto next = static_cast<Code>(sizes.size());
  for (Code& code : groups) {
    const auto group = static_cast<std::size_t>(code);
    if (sizes[group] > few && (varies[group] || 10 * sizes[group] > target.rows.size())) code = next++;
  }
  groups = group_codes(groups, all_rows(groups.size()));
}

}  // namespace

Groups find_copies(const CodedSample& sample, std::span<const Column> features, const evaluate::Target& target) {
  if (!has_copies(sample)) return {};
  Groups groups = groups_alike_in(features);
  part_crowds(groups, target);
  // The sample of a wide table lacks columns in which the rows may differ.
  return count_groups(group_codes(groups, target.rows)) < target.rows.size() ? groups : Groups();
}

}  // namespace assay::study
