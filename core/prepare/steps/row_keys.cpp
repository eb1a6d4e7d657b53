#include "core/prepare/steps/row_keys.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/analysis/row_ids.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/import/convert.h"

namespace assay::steps {
namespace {

/// A column that only numbers the lines of this file would point to other rows in the next.
const Column* lasting_id_column(const Table& table) {
  const Column* ids = id_column(table);
  if (!ids || ids->is_category() || table.rows() == 0) return ids;
  const double first = ids->numbers().front();
  const bool counts_lines = first <= 1 && ids->numbers().back() - first + 1 == static_cast<double>(table.rows());
  return counts_lines && !ascii_lower(ids->name()).ends_with("id") ? nullptr : ids;
}

/// Saved with projects, so it must never change.
std::vector<std::uint64_t> content_hashes(const Table& table, const Names& columns) {
  const auto combined = [](std::uint64_t hash, std::uint64_t more) { return Random(hash, more)(); };
  std::vector<std::uint64_t> hashes(table.rows());
  for (const std::string& name : columns) {
    const Column& column = table.column(name, "contents");
    std::vector<std::uint64_t> of_level;
    for (const std::string& level : column.levels()) {
      std::uint64_t& hash = of_level.emplace_back();
      for (const char letter : level) hash = combined(hash, static_cast<unsigned char>(letter));
    }
    const auto hash_at = [&](std::size_t row) {
      if (column.is_blank_at(row)) return ~std::uint64_t{0};
      return column.is_category() ? of_level[static_cast<std::size_t>(column.codes()[row])]
                                  : std::bit_cast<std::uint64_t>(column.numbers()[row]);
    };
    for (std::size_t row = 0; row < hashes.size(); ++row) hashes[row] = combined(hashes[row], hash_at(row));
  }
  return hashes;
}

/// Calls `visit` with each row whose hash is among those `wanted`, and its key.
template <class Visit>
void for_each_content_key(std::span<const std::uint64_t> hashes, std::unordered_map<std::uint64_t, Row> wanted,
                          Visit visit) {
  for (Row row = 0; row < hashes.size(); ++row) {
    if (const auto seen = wanted.find(hashes[row]); seen != wanted.end())
      visit(row, fmt::format("{:016x}-{}", hashes[row], ++seen->second));
  }
}

FoundRows find_by_contents(const Table& table, const RowKeys& keys) {
  std::unordered_map<std::uint64_t, Row> wanted;
  for (const std::string& key : keys.rows) {
    std::uint64_t hash = 0;
    std::from_chars(key.data(), key.data() + key.size(), hash, 16);
    wanted[hash] = 0;
  }
  const std::unordered_set<std::string_view> listed(keys.rows.begin(), keys.rows.end());
  FoundRows found;
  for_each_content_key(content_hashes(table, keys.contents), std::move(wanted), [&](Row row, const std::string& key) {
    if (listed.contains(key)) found.rows.push_back(row);
  });
  found.missing = listed.size() - found.rows.size();
  return found;
}

template <class Key, class KeyAt>
FoundRows find_listed(const Column& ids, std::unordered_map<Key, bool> is_found, std::size_t keys, KeyAt key_at) {
  FoundRows found{.missing = keys};
  for (Row row = 0; row < ids.size(); ++row) {
    const auto entry = ids.is_blank_at(row) ? is_found.end() : is_found.find(key_at(row));
    if (entry == is_found.end()) continue;
    found.rows.push_back(row);
    found.missing -= !std::exchange(entry->second, true);
  }
  return found;
}

}  // namespace

RowKeys keys_for(const Table& table, std::span<const Row> rows) {
  RowKeys keys;
  if (const Column* ids = lasting_id_column(table)) {
    keys.id = ids->name();
    for (const Row row : rows) keys.rows.push_back(ids->text(row));
    return keys;
  }
  keys.contents = table.names();
  const std::vector<std::uint64_t> hashes = content_hashes(table, keys.contents);
  std::unordered_map<std::uint64_t, Row> wanted;
  for (const Row row : rows) wanted[hashes[row]] = 0;
  for_each_content_key(hashes, std::move(wanted), [&](Row row, std::string key) {
    if (std::ranges::binary_search(rows, row)) keys.rows.push_back(std::move(key));
  });
  return keys;
}

FoundRows find_rows(const Table& table, const RowKeys& keys) {
  if (keys.id.empty()) return find_by_contents(table, keys);
  const Column& ids = table.column(keys.id, "id");
  if (ids.type() == ColumnType::Number) {
    std::unordered_map<double, bool> numbers;
    for (const std::string& key : keys.rows) {
      if (const std::optional<double> number = parse_number(key)) numbers[*number] = false;
    }
    return find_listed(ids, std::move(numbers), keys.rows.size(), [&](Row row) { return ids.numbers()[row]; });
  }
  std::unordered_map<std::string, bool> texts;
  for (const std::string& key : keys.rows) texts[key] = false;
  return find_listed(ids, std::move(texts), keys.rows.size(), [&](Row row) { return ids.text(row); });
}

}  // namespace assay::steps
