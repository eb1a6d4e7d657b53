#include "core/attribution/input/path_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <set>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct Enclosure {
  std::string_view open;
  std::string_view close;
};

constexpr std::array<Enclosure, 6> enclosures = {
    {{"\"", "\""}, {"'", "'"}, {"[", "]"}, {"{", "}"}, {"“", "”"}, {"‘", "’"}}};

/// Where the quote or bracket that opens `text` closes, if one does so within the length of a name.
std::size_t end_of_enclosure(std::string_view text) {
  constexpr std::size_t longest_name = 500;
  for (const auto& [open, close] : enclosures) {
    if (!text.starts_with(open)) continue;
    const std::size_t found = text.substr(0, longest_name).find(close, open.size());
    return found == nowhere ? nowhere : found + close.size();
  }
  return nowhere;
}

/// Without the brackets round a whole list, as in `[A, B]` but not `[A], [B]`.
std::string_view list_items(std::string_view text) {
  if (!(text.starts_with('[') && text.ends_with(']')) && !(text.starts_with('{') && text.ends_with('}'))) return text;
  int depth = 0;
  for (const char c : text.substr(0, text.size() - 1)) {
    if (c == text.front()) ++depth;
    if (c == text.back() && --depth == 0) return text;
  }
  return text.substr(1, text.size() - 2);
}

/// Reads `A × 3`, `A x 3`, `"A"x3` and `A (x3)`, but leaves `bmw x3` and `Banner 300 × 250` as names.
std::optional<Step> repeated_step(std::string_view text) {
  const bool bracketed = take_suffix(text, ")");
  const std::size_t number = text.find_last_not_of("0123456789") + 1;
  if (number == text.size()) return std::nullopt;

  std::string_view name = trimmed(text.substr(0, number));
  const bool is_spaced = name.ends_with(" x") && name.size() < number;
  const bool is_times = take_suffix(name, "×");
  if (!is_times && !take_suffix(name, "x")) return std::nullopt;
  name = trimmed(name);
  if (bracketed && !take_suffix(name, "(")) return std::nullopt;
  name = trimmed(name);
  if (name.empty()) return std::nullopt;

  std::size_t repeats = repeat_limit + 1;  // stays so if the number overflows
  std::from_chars(text.data() + number, text.data() + text.size(), repeats);
  constexpr std::size_t smallest_banner = 50;
  const bool is_size = is_digit(name.back()) && repeats >= smallest_banner;
  const bool is_marked = bracketed || end_of_enclosure(name) == name.size();
  if (repeats == 0 || !(is_marked || ((is_times || is_spaced) && !is_size))) return std::nullopt;
  return Step{name, repeats};
}

/// Moves each `(50%)` or `(33,3 %)` out of `path`, and adds up their whole parts.
double take_shares(std::string& path) {
  double sum = 0;
  for (std::size_t close = path.find("%)"); close != nowhere; close = path.find("%)", close)) {
    const std::size_t open = path.rfind('(', close);
    std::string_view inside = open == nowhere ? "" : trimmed(std::string_view(path).substr(open + 1, close - open - 1));
    const std::string_view whole = take_digits(inside);
    if (take_prefix(inside, ".") || take_prefix(inside, ",")) take_digits(inside);
    if (whole.empty() || !inside.empty()) {
      ++close;
      continue;
    }
    int share = 0;
    std::from_chars(whole.data(), whole.data() + whole.size(), share);
    sum += share;
    const std::size_t start = open > 0 && path[open - 1] == ' ' ? open - 1 : open;
    path.erase(start, close + 2 - start);
    close = start;
  }
  return sum;
}

std::size_t paths_split_by(std::span<const std::string_view> paths, std::string_view separator) {
  return static_cast<std::size_t>(std::ranges::count_if(paths, [&](std::string_view path) {
    return path.find(separator) != nowhere && split_path(path, separator).size() > 1;
  }));
}

/// Marks that are common inside names separate steps only if a few names then make up all the paths.
std::string unusual_separator(std::span<const std::string_view> paths) {
  for (const std::string_view separator : {" - ", "/", "+", "~", "^", ":", "-", "_", "\t", " "}) {
    std::set<std::string_view> names;
    std::set<std::string_view> openers;
    std::set<std::string_view> followers;
    for (const std::string_view path : paths) {
      const std::vector<Step> steps = split_path(path, separator);
      for (std::size_t i = 0; i < steps.size(); ++i) {
        names.insert(steps[i].name);
        (i == 0 ? openers : followers).insert(steps[i].name);
      }
    }
    // In “google/cpc” the parts keep their places; channels turn up anywhere.
    const std::size_t in_both = openers.size() + followers.size() - names.size();
    if (2 * names.size() <= paths.size() && 2 * in_both > names.size()) return std::string(separator);
  }
  return {};
}

}  // namespace

std::string_view bare_name(std::string_view text) {
  for (text = trimmed(text); !text.empty() && end_of_enclosure(text) == text.size();) {
    const auto& [open, close] =
        *std::ranges::find_if(enclosures, [&](const Enclosure& each) { return text.starts_with(each.open); });
    text = trimmed(text.substr(open.size(), text.size() - open.size() - close.size()));
  }
  return text;
}

Step parse_step(std::string_view text) {
  const std::string_view bare = bare_name(text);
  const std::optional<Step> repeated = repeated_step(bare);
  if (!repeated) return {bare};
  if (repeated->repeats > repeat_limit) {
    refuse("The step {} is repeated more than {}.", in_quotes(bare), counted(repeat_limit, "time"));
  }
  return {bare_name(repeated->name), repeated->repeats};
}

std::vector<Step> split_path(std::string_view text, std::string_view separator) {
  std::vector<Step> steps;
  for (text = trimmed(list_items(trimmed(text))); !text.empty();) {
    const std::size_t enclosed = end_of_enclosure(text);
    const std::size_t end = separator.empty() ? nowhere : text.find(separator, enclosed == nowhere ? 0 : enclosed);
    if (const Step step = parse_step(text.substr(0, end)); !step.name.empty()) steps.push_back(step);
    text = end == nowhere ? std::string_view() : trimmed(text.substr(end + separator.size()));
  }
  return steps;
}

std::optional<std::vector<std::string>> without_shares(std::span<const std::string> paths) {
  const auto has_share = [](const std::string& path) { return path.find("%)") != nowhere; };
  const auto with_shares = static_cast<std::size_t>(std::ranges::count_if(paths, has_share));
  if (with_shares == 0) return std::nullopt;

  constexpr double rounding = 5;
  std::vector<std::string> bare(paths.begin(), paths.end());
  std::size_t whole_paths = 0;
  for (std::string& path : bare) whole_paths += std::abs(take_shares(path) - 100) <= rounding ? 1 : 0;
  const bool are_shares = 2 * whole_paths > with_shares || 10 * with_shares > 9 * paths.size();
  return are_shares ? std::optional(std::move(bare)) : std::nullopt;
}

std::string guess_separator(std::span<const std::string> paths) {
  constexpr std::size_t sample_size = 1000;
  std::vector<std::string_view> sample;
  for (std::size_t i = 0; i < paths.size(); i += paths.size() / sample_size + 1) sample.push_back(paths[i]);

  const std::size_t with_angle = paths_split_by(sample, ">");
  for (const std::string_view arrow : {"-->", "==>", ">>>", "->", "=>", ">>"}) {
    if (2 * paths_split_by(sample, arrow) > with_angle) return std::string(arrow);
  }
  // The likelier mark wins unless it is rare, for names often hold a bar or a comma.
  constexpr std::array<std::string_view, 8> marks = {">", "→", "»", "›", "||", "|", ";", ","};
  std::array<std::size_t, marks.size()> counts{};
  std::ranges::transform(marks, counts.begin(), [&](std::string_view mark) { return paths_split_by(sample, mark); });
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (10 * counts[i] > std::ranges::max(counts)) return std::string(marks[i]);
  }
  return unusual_separator(sample);
}

}  // namespace assay::attribution
