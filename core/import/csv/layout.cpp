#include "core/import/csv/layout.h"

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/csv/faults.h"
#include "core/import/csv/header.h"
#include "core/import/csv/records.h"
#include "core/import/limits.h"

namespace assay::reading {
namespace {

using SeparatorCharacter = std::pair<Separator, char>;
constexpr SeparatorCharacter separator_characters[] = {{Separator::Comma, ','},
                                                       {Separator::Semicolon, ';'},
                                                       {Separator::Tab, '\t'},
                                                       {Separator::Bar, '|'},
                                                       {Separator::None, no_separator}};

/// Whole lines from the start of a file: enough to guess from, however long they are.
std::string read_head(const TextFile& file, std::size_t header_line) {
  constexpr std::size_t lines_to_guess_from = 8;
  TextStream stream(file);
  std::string text;
  for (std::size_t size = 1 << 17; !stream.has_ended() && size <= longest_row_bytes; size *= 2) {
    stream.fill(text, size);
    if (count_line_ends(text) > header_line + lines_to_guess_from) break;
  }
  if (!stream.has_ended()) {
    if (text.ends_with('\r')) text.pop_back();
    text.resize(text.find_last_of("\r\n") + 1);
    if (text.empty()) Fault{Fault::Kind::LongRow}.raise(file, file.part.first_line);
  }
  if (const std::optional<Fault> fault = encoding_fault(text)) fault->raise(file, file.part.first_line);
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

Names header_cells(const Head& head, const HeaderGuess& guess) {
  if (guess.is_header) {
    Names names = head.rows[guess.first].cells;
    if (names.size() > 1 && names.front().starts_with("# ") && !names.front().starts_with("# of ")) {
      names.front().erase(0, 2);
    }
    return names;
  }
  return Names(std::max(usual_width(head.rows, 1), head.rows[guess.first].cells.size()));
}

char separator_for(Separator chosen, std::optional<char> declared, std::string_view text) {
  if (chosen != Separator::Automatic) return item_with(separator_characters, chosen, &SeparatorCharacter::first).second;
  return declared ? *declared : guess_separator(text);
}

std::size_t given_header_line(const ImportOptions& options) {
  return static_cast<std::size_t>(options.header_line.value_or(0));
}

struct Opening {
  Remainder top;   ///< from the first line with any content
  Remainder rest;  ///< from there, or from the header line that the options give
  char separator;
};

Opening find_opening(std::string_view text, const TextFile& file, const ImportOptions& options) {
  Remainder rest{text, file.part.first_line};
  take_prefix(rest.text, "\uFEFF");
  const std::optional<char> declared = take_separator_line(rest);
  while (!rest.text.empty() && trimmed(rest.first_line()).empty()) rest.skip_line();
  if (rest.text.empty()) refuse("{} is empty.", file.name());
  const Remainder top = rest;
  while (!rest.text.empty() && rest.line < given_header_line(options)) rest.skip_line();
  return {top, rest, separator_for(options.separator, declared ? declared : file.part.separator, rest.text)};
}

void note_layout(Layout& layout, std::size_t table_line, const std::optional<std::string>& title) {
  constexpr std::pair<char, std::string_view> names[] = {{';', "semicolons"}, {'\t', "tabs"}, {'|', "bars"}};
  for (const auto& [character, name] : names) {
    if (layout.separator == character) layout.notes.push_back(fmt::format("The columns are separated by {}.", name));
  }
  if (title) {
    layout.notes.push_back(
        fmt::format("The table starts on line {}. What is above it, from {} on, is not read as data.", table_line,
                    in_quotes(trimmed(*title))));
  }
  if (layout.header_line == 0) {
    layout.notes.emplace_back("The file is read as having no header, so its columns are numbered.");
  }
}

}  // namespace

std::size_t Layout::named_width() const {
  std::size_t width = header.size();
  while (header_line > 0 && width > 1 && header[width - 1].empty()) --width;
  return width;
}

Separator separator_choice(char separator) {
  const auto* found = std::ranges::find(separator_characters, separator, &SeparatorCharacter::second);
  return found == std::end(separator_characters) ? Separator::Automatic : found->first;
}

Layout layout_of_all_rows(const TextFile& file, const ImportOptions& options) {
  const std::string text = read_head(file, given_header_line(options));
  const auto [top, rest, separator] = find_opening(text, file, options);
  return {.separator = separator, .data_offset = text.size() - rest.text.size(), .data_line = rest.line};
}

Layout find_layout(const TextFile& file, const ImportOptions& options) {
  const std::size_t given_line = given_header_line(options);
  const std::string text = read_head(file, given_line);
  const auto [top, rest, separator] = find_opening(text, file, options);
  Layout layout{
      .separator = separator, .keeps_empty_rows = options.keep_empty_rows, .keeps_totals = options.keep_total};
  const Head head = split_head(rest.text, layout.separator);
  if (head.rows.empty()) {
    if (head.unclosed_quote) Fault{Fault::Kind::UnclosedQuote, *head.unclosed_quote}.raise(file, rest.line);
    refuse_setting("header-line", "{} has no table from line {} on.", file.name(), std::max(given_line, rest.line));
  }
  for (const HeadRow& row : head.rows) check_limits(file.name(), {.columns = row.cells.size()});

  HeaderGuess guess = given_line > 0 ? HeaderGuess{} : guess_header(head.rows);
  if (options.header_line == 0) guess.is_header = false;
  const HeadRow& first = head.rows[guess.first];
  const bool has_units = guess.is_header && !options.keep_units && has_units_row(head.rows, guess.first);
  const HeadRow& last_above = head.rows[guess.first + has_units];

  layout.header = header_cells(head, guess);
  layout.header_line = guess.is_header ? rest.line + first.line : 0;
  layout.data_line = rest.line + (guess.is_header ? last_above.next_line : first.line);
  layout.data_offset = text.size() - rest.text.size() + (guess.is_header ? last_above.next_offset : first.offset);
  layout.first_column_is_text = first_column_is_text(head.rows);
  const bool has_title = guess.first > 0 || rest.line > top.line;
  note_layout(layout, rest.line + first.line, has_title ? std::optional<std::string>(top.first_line()) : std::nullopt);
  if (guess.is_header && guess.is_presumed) {
    layout.notes.push_back(
        fmt::format("Line {} is taken to hold the column names, for it is text like the rows below. If it is data, set "
                    "the header line to 0.",
                    layout.header_line));
  }
  if (has_units) {
    layout.notes.push_back(
        fmt::format("Line {} holds units or descriptions, and is not read as data.", rest.line + last_above.line));
  }
  return layout;
}

}  // namespace assay::reading
