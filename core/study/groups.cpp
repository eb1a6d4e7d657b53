#include "core/study/groups.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/key_index.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

namespace assay::study {

std::vector<Code> group_codes(const Column& column, std::span<const Row> rows) {
  // Most ids are small whole numbers, which a list finds many times faster than a hash table.
  std::vector<Code> listed(column.is_category() ? column.levels().size() : column.size() + 1, blank_code);
  const std::size_t list_size = listed.size();
  KeyIndex others;
  const auto code_of = [&](Row row) -> Code& {
    const double key = column.is_category() ? column.codes()[row] : column.numbers()[row];
    if (key >= 0 && key < static_cast<double>(list_size) && key == std::floor(key)) {
      return listed[static_cast<std::size_t>(key)];
    }
    const std::size_t place = list_size + others.id_of(std::bit_cast<std::uint64_t>(key));
    return place < listed.size() ? listed[place] : listed.emplace_back(blank_code);
  };
  std::vector<Code> codes;
  codes.reserve(rows.size());
  Code next = 0;
  for (const Row row : rows) {
    Code own = blank_code;
    Code& code = column.is_blank_at(row) ? own : code_of(row);
    if (code == blank_code) code = next++;
    codes.push_back(code);
  }
  return codes;
}

std::vector<Code> group_codes(std::span<const Code> groups, std::span<const Row> rows) {
  if (groups.empty()) return {};
  std::vector<Code> numbers(count_groups(groups), blank_code);
  std::vector<Code> codes;
  codes.reserve(rows.size());
  Code next = 0;
  for (const Row row : rows) {
    Code& number = numbers[static_cast<std::size_t>(groups[row])];
    if (number == blank_code) number = next++;
    codes.push_back(number);
  }
  return codes;
}

Groups groups_by(const Column& column) { return group_codes(column, all_rows(column.size())); }

Groups groups_alike_in(std::span<const Column> columns) {
  constexpr std::size_t block_rows = 16'384;
  // Two different rows share 64 bits of hash too seldom to matter.
  std::vector<std::uint64_t> hashes(columns.front().size());
  parallel_blocks(hashes.size(), block_rows, [&](std::size_t begin, std::size_t end) {
    for (const Column& column : columns) {
      for (std::size_t row = begin; row < end; ++row) hashes[row] = Random(hashes[row], cell_key(column, row))();
    }
  });
  KeyIndex index;
  Groups groups(hashes.size());
  std::ranges::transform(hashes, groups.begin(),
                         [&](std::uint64_t hash) { return static_cast<Code>(index.id_of(hash)); });
  return groups;
}

Groups joined_groups(const Groups& one, const Groups& other) {
  if (one.empty() || other.empty()) return one.empty() ? other : one;
  std::vector<Code> parents(count_groups(one));
  std::iota(parents.begin(), parents.end(), Code{0});
  const auto parent = [&](Code group) -> Code& { return parents[static_cast<std::size_t>(group)]; };
  const auto root = [&](Code group) {
    while (parent(group) != group) group = parent(group) = parent(parent(group));
    return group;
  };
  std::vector<Code> first_met(count_groups(other), blank_code);
  for (std::size_t row = 0; row < one.size(); ++row) {
    Code& first = first_met[static_cast<std::size_t>(other[row])];
    if (first == blank_code) first = one[row];
    const Code kept = root(first);
    parent(root(one[row])) = kept;
  }
  Groups roots(one.size());
  std::ranges::transform(one, roots.begin(), root);
  return group_codes(roots, all_rows(roots.size()));
}

std::size_t count_groups(std::span<const Code> codes) {
  return codes.empty() ? 0 : static_cast<std::size_t>(std::ranges::max(codes)) + 1;
}

}  // namespace assay::study
