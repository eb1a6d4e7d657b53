#include "core/import/typing/raw_column.h"

#include <fmt/format.h>

#include <atomic>
#include <map>
#include <set>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/missing.h"
#include "core/import/cells/spaces.h"
#include "core/import/typing/dictionary.h"
#include "core/table/cell_counts.h"

namespace assay::reading {
namespace {

std::string tidy_name(std::string_view typed) {
  std::string name;
  for (const char c : composed(trimmed(with_plain_spaces(typed)))) {
    if (static_cast<unsigned char>(c) >= ' ') {
      name += c;
    } else if (!name.ends_with(' ')) {
      name += ' ';
    }
  }
  return name;
}

template <class Item>
void erase_rows(std::vector<Item>& items, const Rows& rows) {
  std::erase_if(items, [&](const Item& item) {
    return std::ranges::binary_search(rows, static_cast<Row>(&item - items.data()));
  });
}

}  // namespace

std::vector<Row> Texts::counts() const { return count_codes(codes, levels.size()); }

bool Texts::has_level(const std::function<bool(std::string_view)>& test) const {
  std::atomic<bool> is_found = false;
  parallel_blocks(levels.size(), levels_between_checks, [&](std::size_t begin, std::size_t end) {
    if (!is_found && std::ranges::any_of(std::span(levels).subspan(begin, end - begin), test)) is_found = true;
  });
  return is_found;
}

void Texts::respell_levels(const std::function<std::string_view(std::string_view)>& respell) {
  Dictionary distinct;
  std::vector<std::optional<Code>> new_codes(levels.size());
  for (Code& code : codes) {
    if (code == blank_code) continue;
    const auto level = static_cast<std::size_t>(code);
    if (!new_codes[level]) new_codes[level] = distinct.code_of(respell(levels[level]));
    code = *new_codes[level];
  }
  levels = distinct.take_levels();
  stored.clear();
}

bool RawColumn::is_empty() const {
  if (texts) return std::ranges::all_of(texts->levels, [](const std::string& level) { return trimmed(level).empty(); });
  return parsed->survey.values + parsed->survey.strays == 0 && parsed->survey.missing_words.empty();
}

bool RawColumn::can_erase(const Rows& rows) const {
  if (texts) return true;
  const Survey& survey = parsed->survey;
  const bool has_words = survey.strays > 0 || !survey.missing_words.empty();
  return !survey.has_mixed_units() &&
         !(has_words && std::ranges::any_of(rows, [&](Row row) { return is_blank(value(row)); }));
}

void RawColumn::erase(const Rows& rows) {
  if (texts) {
    parsed.reset();
    erase_rows(texts->codes, rows);
    return texts->respell_levels();
  }
  Survey& survey = parsed->survey;
  for (const Row row : rows) survey.values -= !is_blank(value(row));
  survey.percentages = std::min(survey.percentages, survey.values);
  for (Example& stray : survey.first_strays) {
    stray.row -= static_cast<std::size_t>(std::ranges::lower_bound(rows, stray.row) - rows.begin());
  }
  erase_rows(parsed->values, rows);
  erase_rows(parsed->offsets, rows);
}

RawColumn raw_copy(const Column& column) {
  if (column.is_category()) {
    return {.name = column.name(), .texts = Texts{{column.codes().begin(), column.codes().end()}, column.levels()}};
  }
  return {.name = column.name(),
          .parsed = Parsed{{column.numbers().begin(), column.numbers().end()}, {.plan = {.type = ColumnType::Number}}}};
}

Column column_as_typed(RawColumn column) {
  if (!column.texts) return Column::of_numbers(column.name, std::move(column.parsed->values));
  if (!column.texts->stored.empty()) column.texts->respell_levels();
  return Column::of_codes(column.name, std::move(column.texts->codes), std::move(column.texts->levels));
}

Parsed parse_levels(const Texts& texts, Plan plan, const Names& declared_missing, const Progress& progress) {
  const std::vector<Row> counts = texts.counts();
  Parsed parsed{.survey = {.plan = plan}};
  Survey& survey = parsed.survey;
  for (std::size_t level = 0; level < texts.levels.size(); ++level) {
    if (level % levels_between_checks == 0) progress.check();
    const std::string& text = texts.levels[level];
    if (plan.type == ColumnType::Number && !texts.stored.empty() && !is_blank(texts.stored[level]) &&
        !is_declared_missing(text, declared_missing)) {
      parsed.values.push_back(texts.stored[level]);
      survey.values += counts[level];
      continue;
    }
    const CellValue value = survey.add(text, level, counts[level], declared_missing);
    parsed.values.push_back(value.number);
    set_offset(parsed.offsets, texts.levels.size(), level, value.offset);
  }
  const auto level_to_row = [&](Example& example) {
    const auto first = std::ranges::find(texts.codes, static_cast<Code>(example.row));
    example.row = static_cast<std::size_t>(first - texts.codes.begin());
  };
  std::ranges::for_each(survey.first_strays, level_to_row);
  if (survey.first_ambiguous) level_to_row(*survey.first_ambiguous);
  return parsed;
}

Names distinct_names(const Names& header, Names& notes) {
  Names names;
  for (const std::string& typed : header) names.push_back(tidy_name(typed));
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, int> last_suffix;
  Names renamed;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool is_named = !names[i].empty();
    const std::string stem = is_named ? names[i] : fmt::format("column_{}", i + 1);
    const auto [entry, is_first] = last_suffix.try_emplace(names[i], 1);
    if (is_named && is_first) continue;
    names[i] = stem;
    while (!taken.insert(names[i]).second) names[i] = fmt::format("{}_{}", stem, ++entry->second);
    if (is_named) renamed.push_back(names[i]);
  }
  if (!renamed.empty()) notes.push_back(fmt::format("Repeated column names are numbered: {}.", quoted_list(renamed)));
  return names;
}

}  // namespace assay::reading
