#include "core/import/csv/csv_sheet.h"

#include "core/base/text.h"
#include "core/import/cells/reading.h"
#include "core/import/csv/split.h"
#include "core/import/limits.h"
#include "core/import/sheet/head.h"

namespace assay::reading {
namespace {

/// Whole lines from the start of a region: enough to guess from, however long they are.
std::string read_head(const TextFile& file, const Region& region, std::size_t header_line) {
  constexpr std::size_t lines_to_guess_from = 8;
  TextStream stream(file, region);
  std::string text;
  for (std::size_t size = 1 << 17; !stream.has_ended() && size <= longest_row_bytes; size *= 2) {
    stream.fill(text, size);
    if (count_line_ends(text) > header_line + lines_to_guess_from) break;
  }
  if (!stream.has_ended()) {
    if (text.ends_with('\r')) text.pop_back();
    text.resize(text.find_last_of("\r\n") + 1);
    if (text.empty()) long_row_fault().raise(file.path.string(), region.first_line);
  }
  if (const std::optional<Fault> fault = encoding_fault(text)) fault->raise(file.path.string(), region.first_line);
  return text;
}

/// The part of the head that is still to be understood.
struct Remainder {
  std::string_view text;
  std::size_t line = 1;

  std::string_view first_line() const { return text.substr(0, text.find_first_of("\r\n")); }

  void skip_line() {
    text.remove_prefix(first_line().size());
    take_prefix(text, "\r");
    take_prefix(text, "\n");
    ++line;
  }
};

/// The separator that a first line such as sep=; names for Excel.
std::optional<char> take_separator_line(Remainder& rest) {
  std::string_view line = rest.first_line();
  if (take_prefix(line, "\"")) take_suffix(line, "\"");
  if (line.size() < 5 || ascii_lower(line.substr(0, 4)) != "sep=") return std::nullopt;
  const char separator = line[4];
  if (separator == '"' || (!is_visible(separator) && separator != '\t' && separator != ' ')) return std::nullopt;
  if (line.find_first_not_of(std::string{separator, ' '}, 4) != std::string_view::npos) return std::nullopt;
  rest.skip_line();
  return separator;
}

struct Opening {
  Remainder top;   ///< from the first line with any content
  Remainder rest;  ///< from there, or from the line that is asked for
  std::optional<char> declared_separator;
};

Opening find_opening(Remainder rest, std::size_t line, const TextFile& file) {
  take_prefix(rest.text, "\uFEFF");
  const std::optional<char> declared = take_separator_line(rest);
  while (!rest.text.empty() && trimmed(rest.first_line()).empty()) rest.skip_line();
  if (rest.text.empty()) refuse("{} is empty.", file.path.string());
  const Remainder top = rest;
  while (!rest.text.empty() && rest.line < line) rest.skip_line();
  return {top, rest, declared};
}

/// A name above numbers such as 12,5 is one column, not a title above two.
bool are_decimal_commas(const std::vector<HeadRow>& rows) {
  const auto is_number = [](const HeadRow& row) {
    return row.cells.size() == 1 || (row.cells.size() == 2 && read_number(row.cells[0] + ',' + row.cells[1]));
  };
  return rows.front().cells.size() == 1 && (rows.size() < 2 || !rows[1].follows_gap) &&
         std::ranges::all_of(rows, is_number);
}

/// How like a table the text is when split this way, or 0 if it is just one column.
double regularity(std::string_view text, char separator) {
  const Block block = split_head(text, separator);
  std::vector<HeadRow> rows = head_rows(block);
  const std::size_t width = usual_width(rows, 2);
  std::erase_if(rows, [&](const HeadRow& row) { return row.is_comment() && row.cells.size() != width; });
  if (width == 0 || (separator == ',' && are_decimal_commas(rows))) return 0;

  const auto is_split = [](const HeadRow& row) { return row.cells.size() > 1; };
  const auto is_usual = [&](const HeadRow& row) { return row.cells.size() == width; };
  const auto split = std::ranges::count_if(rows, is_split);
  const auto first_split = std::ranges::find_if(rows, is_split);
  const bool is_set_apart =
      first_split == rows.begin() || (first_split->follows_gap && 2 * split > rows.end() - first_split);
  if (2 * split <= std::ssize(rows) && !is_set_apart) return 0;

  const bool starts_regularly = rows.size() > 1 && is_usual(rows[0]) && is_usual(rows[1]);
  const auto count = static_cast<double>(rows.size() + block.fault.has_value());
  return static_cast<double>(split + std::ranges::count_if(rows, is_usual)) / count + (starts_regularly ? 0.5 : 0);
}

/// The separator that makes the most regular table.
char guess_separator(std::string_view text) {
  char best = no_separator;
  double best_regularity = 0;
  // A tie goes to the earlier, since commas are the commoner inside cells.
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (text.find(separator) == std::string_view::npos) continue;
    if (const double found = regularity(text, separator); found > best_regularity) {
      best = separator;
      best_regularity = found;
    }
  }
  return best;
}

char find_separator(const TextFile& file, std::size_t header_line) {
  const std::string text = read_head(file, {}, header_line);
  const Opening opening = find_opening({text}, header_line, file);
  return opening.declared_separator ? *opening.declared_separator : guess_separator(opening.rest.text);
}

}  // namespace

CsvSheet::CsvSheet(TextFile file, std::optional<char> separator, std::size_t header_line, Chunking chunking)
    : file_(std::move(file)),
      separator_(separator ? *separator : find_separator(file_, header_line)),
      chunking_(chunking) {}

Origin CsvSheet::origin() const {
  return {.file = file_.path.string(),
          .point_is_decimal = separator_ != ';' && separator_ != '\t',
          .comma_is_thousands = separator_ == ','};
}

Names CsvSheet::notes() const {
  Names found;
  if (file_.encoding != utf8) found.push_back(fmt::format("The text is read as {}.", file_.encoding));
  constexpr std::pair<char, std::string_view> names[] = {{';', "semicolons"}, {'\t', "tabs"}, {'|', "bars"}};
  for (const auto& [character, name] : names) {
    if (separator_ == character) found.push_back(fmt::format("The columns are separated by {}.", name));
  }
  return found;
}

Head CsvSheet::head(const Region& region, std::size_t line) const {
  const std::string text = read_head(file_, region, line);
  const Opening opening = find_opening({text, region.first_line}, line, file_);
  return {.block = split_head(opening.rest.text, separator_),
          .region = {region.begin + text.size() - opening.rest.text.size(), region.end, opening.rest.line},
          .top_line = opening.top.line,
          .top_text = std::string(opening.top.first_line())};
}

std::unique_ptr<BlockStream> CsvSheet::rows(const Region& region, std::size_t columns) const {
  // A chunk of a very wide table still needs some rows, or its bookkeeping would outweigh its cells.
  const Chunking chunking{chunking_.bytes * (1 + columns / 1000), chunking_.tail_bytes};
  return std::make_unique<ChunkReader>(file_, region, separator_, chunking);
}

}  // namespace assay::reading
