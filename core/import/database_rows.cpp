#include "core/import/database_rows.h"

#include <fmt/ranges.h>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/limits.h"
#include "core/import/typing/verdict.h"

namespace assay::reading {
namespace {

constexpr std::size_t cells_between_reports = 1 << 16;

/// Never found in UTF-8, so it keeps the stored number 1.234 apart from the text 1.234, which may mean 1,234.
constexpr char stored_mark = '\xFF';

/// Short blobs are usually keys, and must stay distinct.
std::string blob_text(std::span<const std::byte> bytes) {
  constexpr std::size_t longest_key = 32;
  if (bytes.size() > longest_key) return fmt::format("[{} of binary data]", counted(bytes.size(), "byte"));
  const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
  return fmt::format("x'{:02x}'", fmt::join(start, start + bytes.size(), ""));
}

}  // namespace

void CellGatherer::add_number(double number) {
  if (std::isinf(number)) return add_text(fmt::format("{}", number));  // to be noted as a word for missing
  if (is_text_) return codes_.push_back(code_of_number(number));
  numbers_.push_back(number);
}

void CellGatherer::add_integer(std::int64_t integer) {
  const auto number = static_cast<double>(integer);
  if (std::abs(number) >= first_inexact_integer) return add_text(std::to_string(integer));
  add_number(number);
}

void CellGatherer::add_text(std::string_view text) {
  if (text.empty()) return add_number(blank);
  longest_text_ = std::max(longest_text_, text.size());
  if (!std::exchange(is_text_, true)) {
    for (const double number : std::exchange(numbers_, {})) codes_.push_back(code_of_number(number));
  }
  const bool is_valid = valid_utf8_length(text) == text.size();
  has_invalid_text_ |= !is_valid;
  codes_.push_back(is_valid ? dictionary_.code_of(text) : dictionary_.code_of(repaired_utf8(text)));
}

void CellGatherer::add_bytes(std::span<const std::byte> bytes) {
  has_blobs_ = true;
  add_text(blob_text(bytes));
}

std::size_t CellGatherer::bytes() const {
  return (numbers_.capacity() + stored_.capacity()) * sizeof(double) + codes_.capacity() * sizeof(Code) +
         dictionary_.bytes();
}

RawColumn CellGatherer::finish(const std::string& name, Names& notes) {
  if (has_blobs_) {
    notes.push_back(fmt::format("{} holds binary data, shown as hexadecimal or by its size.", in_quotes(name)));
  }
  if (has_invalid_text_) notes.push_back(fmt::format("{} has bytes that are not text, shown as �.", in_quotes(name)));
  if (is_text_) return {.name = name, .texts = take_texts()};
  const std::size_t values = numbers_.size() - static_cast<std::size_t>(std::ranges::count_if(numbers_, is_blank));
  return {.name = name,
          .parsed = Parsed{std::move(numbers_), {.plan = {.type = ColumnType::Number}, .values = values}}};
}

Code CellGatherer::code_of_number(double number) {
  if (is_blank(number)) return blank_code;
  const Code code = dictionary_.code_of(fmt::format("{}{}", stored_mark, number));
  stored_.resize(std::max(stored_.size(), static_cast<std::size_t>(code) + 1), blank);
  stored_[static_cast<std::size_t>(code)] = number;
  return code;
}

Texts CellGatherer::take_texts() {
  Texts texts{std::move(codes_), dictionary_.take_levels(), std::move(stored_)};
  if (!texts.stored.empty()) texts.stored.resize(texts.levels.size(), blank);
  for (std::string& level : texts.levels) {
    if (level.starts_with(stored_mark)) level.erase(0, 1);
  }
  return texts;
}

DatabaseRows::DatabaseRows(const ReadRequest& request, const std::string& place, const std::string& table,
                           const Names& header, Progress progress)
    : request_(request),
      progress_(std::move(progress)),
      frame_{.origin = {.file = place}, .decided = {{"table", table}}} {
  const ImportOptions& options = request.options;
  if (header.empty()) refuse("{}: the table has no columns.", place);
  if (table.empty() && !options.table.empty()) {
    frame_.notes.push_back(fmt::format("The query is read, not the table {}.", in_quotes(options.table)));
  }
  Names repaired;
  for (const std::string& name : header) repaired.push_back(repaired_utf8(name));
  names_ = distinct_names(repaired, frame_.notes);
  const bool has_missing_codes = std::ranges::any_of(options.missing, has_digit);
  for (const std::string& name : names_) {
    empty_gatherers_.emplace_back(request.keeps_text || has_missing_codes ||
                                  wanted_type(name, options) == ColumnType::Category);
  }
  gatherers_ = empty_gatherers_;
}

bool DatabaseRows::start_row() {
  if (request_.take_batch && (rows_ - rows_handed_on_) * names_.size() >= cells_in_batch)
    request_.take_batch(take_batch());
  frame_.is_whole = request_.extent == Extent::Whole || rows_ < preview_rows;
  return frame_.is_whole;
}

void DatabaseRows::end_row() {
  const std::string& place = frame_.origin.file;
  TableSize size{.rows = ++rows_ - rows_handed_on_};
  for (std::size_t column = 0; column < gatherers_.size(); ++column) {
    size.bytes += gatherers_[column].bytes();
    if (gatherers_[column].longest_text() > longest_row_bytes) {
      refuse("{}, row {}: {} is longer than the limit of {} MB.", place, rows_, in_quotes(names_[column]),
             longest_row_megabytes);
    }
  }
  check_limits(place, size);
  if ((rows_ - 1) % (1 + cells_between_reports / names_.size()) == 0) {
    progress_.report(0, fmt::format("Read {}", counted(rows_ - 1, "row")));
  }
}

RawTable DatabaseRows::take_batch() {
  RawTable batch = frame_;
  batch.first_row = rows_handed_on_;
  batch.origin.place = [before = rows_handed_on_](std::size_t row) { return fmt::format("row {}", before + row + 1); };
  for (std::size_t i = 0; i < names_.size(); ++i) batch.columns.push_back(gatherers_[i].finish(names_[i], batch.notes));
  gatherers_ = empty_gatherers_;
  rows_handed_on_ = rows_;
  return batch;
}

RawTable DatabaseRows::finish() {
  if (rows_ > 0) return take_batch();
  const auto table = value_of<std::string>(frame_.decided, "table");
  refuse("{}: {} has no rows.", frame_.origin.file, table.empty() ? "the query's result" : in_quotes(table));
}

std::string choose_table(const Names& names, const std::string& wanted, const std::string& place) {
  constexpr std::size_t most_offered = 100;
  if (names.empty()) refuse("{} has no tables.", place);
  if (wanted.empty() && names.size() == 1) return names.front();
  if (contains(names, wanted)) return wanted;
  std::vector<Remedy> remedies;
  for (const std::string& name : names) {
    if (!wanted.empty() && ascii_lower(name) == ascii_lower(wanted)) return name;
    if (remedies.size() < most_offered) remedies.push_back({name, {{"table", name}}});
  }
  const std::string trouble = wanted.empty() ? "several tables" : "no table named " + in_quotes(wanted);
  throw Refusal(fmt::format("{} has {}. Choose from {}.", place, trouble, quoted_list(names, most_offered)), "table",
                remedies);
}

}  // namespace assay::reading
