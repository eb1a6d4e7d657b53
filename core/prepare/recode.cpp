#include "core/prepare/recode.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/import/typing/categories.h"
#include "core/import/typing/dictionary.h"

namespace assay {
namespace {

/// Past this many values, a column is taken to hold identifiers, whose case matters.
constexpr std::size_t most_levels_to_respell = 1000;

void append_translated(std::vector<Code>& to, std::span<const Code> codes, const std::vector<Code>& translation) {
  for (const Code code : codes) {
    to.push_back(code == blank_code ? blank_code : translation[static_cast<std::size_t>(code)]);
  }
}

ColumnType shared_type(std::span<const Column> parts) {
  std::set<ColumnType> types;
  for (const Column& part : parts) {
    if (!part.levels().empty() || !std::ranges::all_of(part.numbers(), is_blank)) types.insert(part.type());
  }
  if (types.empty()) return parts.front().type();
  return types.size() == 1 ? *types.begin() : ColumnType::Category;
}

Column numbers_of_type(std::string name, ColumnType type, std::vector<double> numbers,
                       std::vector<UtcOffset> offsets = {}) {
  return type == ColumnType::DateTime ? Column::of_times(std::move(name), std::move(numbers), std::move(offsets))
                                      : Column::of_numbers(std::move(name), std::move(numbers));
}

Column stacked_categories(std::span<const Column> parts, std::size_t rows, const Progress& progress) {
  reading::Dictionary levels;
  std::vector<Code> codes;
  codes.reserve(rows);
  for (const Column& part : parts) {
    const Column category = part.as_category();
    std::vector<Code> translation;
    for (const std::string& level : category.levels()) {
      progress.check();
      translation.push_back(levels.code_of(level));
    }
    append_translated(codes, category.codes(), translation);
  }
  return Column::of_codes(parts.front().name(), std::move(codes), levels.take_levels());
}

}  // namespace

Column recoded(std::string name, std::span<const Code> codes, const Names& texts) {
  std::vector<Code> translation(texts.size(), blank_code);
  for (const Code code : codes) {
    if (code != blank_code) translation[static_cast<std::size_t>(code)] = 0;
  }
  reading::Dictionary levels;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (translation[i] != blank_code) translation[i] = levels.code_of(texts[i]);
  }
  std::vector<Code> translated;
  translated.reserve(codes.size());
  append_translated(translated, codes, translation);
  return Column::of_codes(std::move(name), std::move(translated), levels.take_levels());
}

Column numbers_like(const Column& model, std::vector<double> numbers, std::vector<UtcOffset> offsets) {
  return numbers_of_type(model.name(), model.type(), std::move(numbers), std::move(offsets));
}

Column blank_column(std::string name, ColumnType type, std::size_t rows) {
  if (type == ColumnType::Category) return Column::of_codes(std::move(name), std::vector(rows, blank_code), {});
  return numbers_of_type(std::move(name), type, std::vector(rows, blank));
}

Column stacked(std::span<const Column> parts, const Progress& progress) {
  std::size_t rows = 0;
  for (const Column& part : parts) rows += part.size();
  const ColumnType type = shared_type(parts);
  if (type == ColumnType::Category) return stacked_categories(parts, rows, progress);

  std::vector<double> numbers;
  numbers.reserve(rows);
  std::vector<UtcOffset> offsets;
  for (const Column& part : parts) {
    if (!part.offsets().empty()) {
      offsets.resize(rows);
      std::ranges::copy(part.offsets(), offsets.begin() + std::ssize(numbers));
    }
    append(numbers, part.numbers());
    numbers.insert(numbers.end(), part.codes().size(), blank);
  }
  return numbers_of_type(parts.front().name(), type, std::move(numbers), std::move(offsets));
}

Column spelt_like(const Column& column, const Column& model) {
  const std::size_t known = model.levels().size();
  if (known == 0 || known > most_levels_to_respell || 2 * known > model.size()) return column;
  std::unordered_map<std::string, std::string_view> spellings;
  for (const std::string& level : model.levels()) {
    if (!spellings.emplace(reading::spelling_key(level), level).second)
      return column;  // the model itself tells cases apart
  }
  Names texts = column.levels();
  for (std::string& text : texts) {
    if (const auto found = spellings.find(reading::spelling_key(text)); found != spellings.end()) text = found->second;
  }
  return texts == column.levels() ? column : recoded(column.name(), column.codes(), texts);
}

}  // namespace assay
