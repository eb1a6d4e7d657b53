#include "core/import/sheet/named_part.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::reading {
namespace {

Refusal under_name(const std::string& name, const Refusal& question) {
  std::vector<Remedy> remedies = question.remedies();
  for (Remedy& remedy : remedies) {
    if (remedy.changes.contains("table"))
      remedy.changes["table"] = name + "/" + value_of<std::string>(remedy.changes, "table");
  }
  return Refusal(question.what(), question.setting(), std::move(remedies));
}

}  // namespace

NamedPart choose_part(const Names& names, std::size_t offered, const std::string& wanted, const std::string& file,
                      std::string_view noun) {
  constexpr std::size_t most_buttons = 20;
  for (std::size_t end = wanted.size(); end != std::string::npos && end > 0; end = wanted.rfind('/', end - 1)) {
    const std::string name = wanted.substr(0, end);
    auto found = std::ranges::find(names, name);
    const auto folded = [](const std::string& text) { return case_folded(trimmed(text)); };
    if (found == names.end()) found = std::ranges::find(names, folded(name), folded);
    if (found == names.end()) continue;
    return {static_cast<std::size_t>(found - names.begin()), *found, wanted.substr(std::min(end + 1, wanted.size()))};
  }
  // Next month's only sheet or file may well have another name.
  if (offered == 1) return {0, names.front(), wanted.substr(wanted.rfind('/') + 1)};

  const Names choices(names.begin(), names.begin() + static_cast<std::ptrdiff_t>(offered));
  std::vector<Remedy> remedies;
  for (const std::string& name : choices) {
    if (remedies.size() < most_buttons) remedies.push_back({name, {{"table", name}}});
  }
  const std::string trouble =
      wanted.empty() ? fmt::format("several {}s", noun) : fmt::format("no {} named {}", noun, in_quotes(wanted));
  throw Refusal(fmt::format("{} has {}. Choose from {}.", file, trouble, quoted_list(choices, 100)), "table", remedies);
}

RawTable read_part(const NamedPart& part, ReadRequest request,
                   const std::function<RawTable(const ReadRequest&)>& read) {
  request.values["table"] = request.options.table = part.within;
  try {
    RawTable raw = read(request);
    const auto within = value_of<std::string>(raw.decided, "table");
    if (within.empty() && !part.within.empty()) {
      raw.notes.push_back(fmt::format("Nothing is named {}, so the only table, {}, is read.", in_quotes(part.within),
                                      in_quotes(part.name)));
    }
    raw.decided["table"] = within.empty() ? part.name : part.name + "/" + within;
    for (std::string& table : raw.tables) table.insert(0, part.name + "/");
    if (raw.question) raw.question = under_name(part.name, *raw.question);
    return raw;
  } catch (const Refusal& refusal) {
    throw under_name(part.name, refusal);
  }
}

}  // namespace assay::reading
