#include "app/terminal_text.h"

#include "core/analysis/listing_cells.h"

namespace assay::app {
namespace {

constexpr std::size_t most_rows_printed = 40;

std::size_t characters_in(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string lines_of(const Names& sentences, std::string_view bullet = {}) {
  std::string text;
  for (const std::string& sentence : sentences) text += fmt::format("{}{}\n", bullet, printable(sentence));
  return text;
}

std::string key_figures_text(const std::vector<KeyFigure>& figures) {
  Names lines;
  for (const KeyFigure& figure : figures)
    lines.push_back(figure.label + ": " + in_words(figure.estimate, figure.style));
  return lines_of(lines, "  ");
}

std::string listing_text(const Listing& listing) {
  const std::size_t shown = std::min(listing.rows.size(), most_rows_printed);
  Names lines(shown + 1);
  for (std::size_t column = 0; column < listing.headings.size(); ++column) {
    Names cells = {listing.headings[column].title};
    for (std::size_t row = 0; row < shown; ++row) {
      cells.push_back(in_words(cell_at(listing, row, column), listing.headings[column].style));
    }
    const bool numeric = holds_numbers(listing, column);
    const std::size_t width = characters_in(std::ranges::max(cells, {}, characters_in));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(width - characters_in(cells[line]), ' ');
      lines[line] += "  " + (numeric ? padding + cells[line] : cells[line] + padding);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  if (listing.rows.size() > shown) lines.push_back("  and " + counted(listing.rows.size() - shown, "more row"));
  return lines_of({listing.title}) + lines_of(lines);
}

std::string shell_word(const std::string& text) {
  constexpr auto harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,";
  if (!text.empty() && text.find_first_not_of(harmless) == std::string::npos) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

std::string flags_for(const Values& changes) {
  Names flags;
  for (const auto& [key, value] : changes) {
    if (const auto* on = std::get_if<bool>(&value)) flags.push_back("--" + key + (*on ? "" : "=false"));
    if (const auto* number = std::get_if<double>(&value)) flags.push_back(fmt::format("--{} {}", key, *number));
    if (const auto* text = std::get_if<std::string>(&value)) flags.push_back("--" + key + " " + shell_word(*text));
    for (const std::string& name : value_of<Names>(changes, key)) flags.push_back("--" + key + " " + shell_word(name));
  }
  return joined(flags, " ");
}

std::string study_text(const std::vector<Premise>& premises) {
  Names lines;
  for (const Premise& premise : premises) {
    lines.push_back("- " + premise.text);
    for (const Action& action : premise.corrections)
      lines.push_back("    " + action.label + ": " + flags_for(action.changes));
  }
  return lines_of(lines);
}

}  // namespace

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return text;
}

std::string findings_text(const Findings& findings) {
  std::string text =
      lines_of({findings.headline}) + lines_of(findings.summary) + key_figures_text(findings.key_figures);
  if (!findings.study.empty()) text += "\n== What the rows are ==\n" + study_text(findings.study);
  std::vector<Listing> printed;  // one that stands on several tabs is printed once
  for (const Section& section : findings.sections) {
    if (section.is_waiting) continue;
    std::string body = lines_of(section.paragraphs) + key_figures_text(section.key_figures);
    for (const Listing& listing : section.listings) {
      if (contains(printed, listing)) continue;
      printed.push_back(listing);
      body += (body.empty() ? "" : "\n") + listing_text(listing);
    }
    if (!body.empty()) text += fmt::format("\n== {} ==\n{}", printable(section.title), body);
  }
  if (!findings.caveats.empty()) text += "\n== Keep in mind ==\n" + lines_of(findings.caveats, "- ");
  if (!findings.notes.empty()) text += "\n== Notes ==\n" + lines_of(findings.notes, "- ");
  return text;
}

std::string refusal_text(const Refusal& refusal) {
  const bool names_flag = !refusal.setting().empty() && refusal.remedies().empty();
  Names lines = {fmt::format("assay: {}{}", refusal.what(), names_flag ? " (--" + refusal.setting() + ")" : "")};
  for (const Remedy& remedy : refusal.remedies())
    lines.push_back("  " + remedy.label + ": " + flags_for(remedy.changes));
  return lines_of(lines);
}

}  // namespace assay::app
