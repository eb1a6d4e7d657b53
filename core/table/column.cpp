#include "core/table/column.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <numeric>
#include <unordered_map>

#include "core/base/key_index.h"
#include "core/base/vectorised.h"
#include "core/base/wording.h"

namespace assay {
namespace {

/// Adding zero turns -0 into 0, so that equal numbers have equal bits.
ASSAY_VECTORISED void normalise(std::span<double> numbers) {
  for (double& number : numbers) number = std::isfinite(number) ? number + 0.0 : blank;
}

/// 2024-03-01 23:30:00-08:00.
std::string time_with_offset(double local_time, int minutes) {
  std::string text = iso_time(local_time);
  if (!text.ends_with('Z')) return text;  // beyond the calendar
  text.pop_back();
  std::ranges::replace(text, 'T', ' ');
  return fmt::format("{}{}{:02}:{:02}", text, minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60);
}

/// One instant has a level for each clock that it was read from.
Column zoned_times_as_category(const Column& times) {
  Rows order = all_rows(times.size());
  std::erase_if(order, [&](Row row) { return times.is_blank_at(row); });
  // As text shows them, to the millisecond.
  const auto key = [&](Row row) { return std::pair(std::round(1000 * times.numbers()[row]), times.offsets()[row]); };
  std::ranges::sort(order, {}, key);
  std::vector<Code> codes(times.size(), blank_code);
  Names levels;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i == 0 || key(order[i]) != key(order[i - 1])) levels.push_back(times.text(order[i]));
    codes[order[i]] = static_cast<Code>(levels.size() - 1);
  }
  return Column::of_codes(times.name(), std::move(codes), std::move(levels));
}

}  // namespace

struct Column::Cells {
  std::vector<double> numbers;
  std::vector<UtcOffset> offsets;
  std::vector<Code> codes;
  Names levels;
  LevelOrder level_order = LevelOrder::Incidental;
  mutable std::once_flag hashed;
  mutable std::uint64_t hash = 0;
};

Rows all_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), Row{0});
  return rows;
}

std::string_view type_name(ColumnType type) {
  if (type == ColumnType::Number) return "number";
  return type == ColumnType::Category ? "category" : "datetime";
}

Column::Column(std::string name, ColumnType type, std::shared_ptr<const Cells> cells)
    : name_(std::move(name)),
      type_(type),
      cells_(std::move(cells)),
      numbers_(cells_->numbers),
      offsets_(cells_->offsets),
      codes_(cells_->codes) {}

Column Column::of_doubles(std::string name, ColumnType type, std::vector<double> numbers,
                          std::vector<UtcOffset> offsets) {
  normalise(numbers);
  auto cells = std::make_shared<Cells>();
  for (std::size_t row = 0; row < offsets.size(); ++row) {
    if (is_blank(numbers[row])) offsets[row] = 0;
  }
  if (std::ranges::any_of(offsets, [](UtcOffset offset) { return offset != 0; })) cells->offsets = std::move(offsets);
  cells->numbers = std::move(numbers);
  return {std::move(name), type, std::move(cells)};
}

Column Column::of_numbers(std::string name, std::vector<double> numbers) {
  return of_doubles(std::move(name), ColumnType::Number, std::move(numbers));
}

Column Column::of_times(std::string name, std::vector<double> seconds, std::vector<UtcOffset> offsets) {
  return of_doubles(std::move(name), ColumnType::DateTime, std::move(seconds), std::move(offsets));
}

Column Column::of_codes(std::string name, std::vector<Code> codes, Names levels, LevelOrder order) {
  auto cells = std::make_shared<Cells>();
  cells->codes = std::move(codes);
  cells->levels = std::move(levels);
  cells->level_order = order;
  return {std::move(name), ColumnType::Category, std::move(cells)};
}

Column Column::of_texts(std::string name, const Names& texts) {
  std::unordered_map<std::string_view, Code> known{{"", blank_code}};
  std::vector<Code> codes;
  codes.reserve(texts.size());
  Names levels;
  for (const std::string& text : texts) {
    const auto [entry, is_new] = known.try_emplace(text, static_cast<Code>(levels.size()));
    if (is_new) levels.push_back(text);
    codes.push_back(entry->second);
  }
  return of_codes(std::move(name), std::move(codes), std::move(levels));
}

const Names& Column::levels() const { return cells_->levels; }

LevelOrder Column::level_order() const { return cells_->level_order; }

std::string Column::number_text(double number) const {
  return type_ == ColumnType::DateTime ? in_words(number, NumberStyle::Date) : fmt::format("{}", number);
}

std::string Column::text(std::size_t row) const {
  if (is_blank_at(row)) return {};
  if (is_category()) return levels()[static_cast<std::size_t>(codes_[row])];
  return offsets_.empty() ? number_text(numbers_[row]) : time_with_offset(local_time(row), offsets_[row]);
}

Column Column::renamed(std::string name) const { return {std::move(name), type_, cells_}; }

Column Column::with_origins(Names origins) const {
  Column column = *this;
  column.origins_ = std::make_shared<const Names>(std::move(origins));
  return column;
}

Column Column::take(std::span<const Row> rows) const {
  if (!is_category()) {
    std::vector<double> taken(rows.size());
    std::ranges::transform(rows, taken.begin(), [&](Row row) { return row == no_row ? blank : numbers_[row]; });
    std::vector<UtcOffset> clocks(offsets_.empty() ? 0 : rows.size());
    for (std::size_t i = 0; i < clocks.size(); ++i) clocks[i] = rows[i] == no_row ? UtcOffset{0} : offsets_[rows[i]];
    return of_doubles(name_, type_, std::move(taken), std::move(clocks));
  }
  std::vector<Code> taken(rows.size());
  std::ranges::transform(rows, taken.begin(), [&](Row row) { return row == no_row ? blank_code : codes_[row]; });

  std::vector<Code> new_code(levels().size(), blank_code);
  for (const Code code : taken) {
    if (code != blank_code) new_code[static_cast<std::size_t>(code)] = 0;
  }
  Names used;
  for (std::size_t level = 0; level < new_code.size(); ++level) {
    if (new_code[level] == blank_code) continue;
    new_code[level] = static_cast<Code>(used.size());
    used.push_back(levels()[level]);
  }
  for (Code& code : taken) {
    if (code != blank_code) code = new_code[static_cast<std::size_t>(code)];
  }
  return of_codes(name_, std::move(taken), std::move(used), level_order());
}

Column Column::as_category() const {
  if (is_category()) return *this;
  if (!offsets_.empty()) return zoned_times_as_category(*this);
  KeyIndex index;
  std::vector<Code> coded(size());
  std::ranges::transform(numbers_, coded.begin(), [&](double number) {
    return is_blank(number) ? blank_code : static_cast<Code>(index.id_of(std::bit_cast<std::uint64_t>(number)));
  });
  std::vector<std::pair<double, std::size_t>> distinct;
  for (const std::uint64_t bits : index.keys()) distinct.emplace_back(std::bit_cast<double>(bits), distinct.size());
  std::ranges::sort(distinct);
  Names texts;
  std::vector<Code> code_of(distinct.size());
  for (const auto& [number, id] : distinct) {
    std::string text = number_text(number);
    if (texts.empty() || text != texts.back()) texts.push_back(std::move(text));  // times within a millisecond
    code_of[id] = static_cast<Code>(texts.size() - 1);
  }
  for (Code& code : coded) code = code == blank_code ? code : code_of[static_cast<std::size_t>(code)];
  return of_codes(name_, std::move(coded), std::move(texts));
}

std::uint64_t Column::fingerprint() const {
  std::call_once(cells_->hashed, [this] {
    const auto bytes = is_category() ? std::as_bytes(codes_) : std::as_bytes(numbers_);
    std::uint64_t hash = XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(type_));
    for (const std::string& level : levels()) hash = XXH3_64bits_withSeed(level.data(), level.size(), hash);
    if (!offsets_.empty()) hash = XXH3_64bits_withSeed(offsets_.data(), offsets_.size_bytes(), hash);
    cells_->hash = level_order() == LevelOrder::Meaningful ? ~hash : hash;
  });
  return cells_->hash;
}

}  // namespace assay
