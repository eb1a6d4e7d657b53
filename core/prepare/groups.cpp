#include "core/prepare/groups.h"

#include <bit>

namespace assay {
namespace {

constexpr Row rows_between_checks = 1 << 16;

/// Open addressing over slots that hold a group, whose key is read back from its first row.
template <class KeyOf>
Groups group_by_key(std::size_t rows, KeyOf key_of, const Progress& progress) {
  Groups groups{.of_row = Rows(rows)};
  Rows slots(16, no_row);
  const auto slot_for = [&](std::uint64_t key) -> Row& {
    std::size_t at = ((key ^ (key >> 32)) * 0x9e3779b97f4a7c15) >> (64 - std::countr_zero(slots.size()));
    while (slots[at] != no_row && key_of(groups.first_row[slots[at]]) != key) at = (at + 1) & (slots.size() - 1);
    return slots[at];
  };
  for (Row row = 0; row < rows; ++row) {
    if (row % rows_between_checks == 0) progress.check();
    Row& slot = slot_for(key_of(row));
    if (slot == no_row) {
      slot = static_cast<Row>(groups.count());
      groups.first_row.push_back(row);
    }
    groups.of_row[row] = slot;
    if (2 * groups.count() > slots.size()) {
      slots.assign(4 * slots.size(), no_row);
      for (Row group = 0; group < groups.count(); ++group) slot_for(key_of(groups.first_row[group])) = group;
    }
  }
  return groups;
}

Groups group_by_column(const Column& key, const Progress& progress) {
  const auto bits = [&](Row row) {
    return key.is_category() ? static_cast<std::uint32_t>(key.codes()[row])
                             : std::bit_cast<std::uint64_t>(key.numbers()[row]);
  };
  return group_by_key(key.size(), bits, progress);
}

}  // namespace

Groups group_rows(std::span<const Column> keys, const Progress& progress) {
  Groups groups = group_by_column(keys.front(), progress);
  for (const Column& key : keys.subspan(1)) {
    const Groups further = group_by_column(key, progress);
    const auto pair = [&](Row row) { return std::uint64_t{groups.of_row[row]} << 32 | further.of_row[row]; };
    groups = group_by_key(key.size(), pair, progress);
  }
  return groups;
}

}  // namespace assay
