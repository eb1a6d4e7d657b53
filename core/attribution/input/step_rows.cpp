#include "core/attribution/input/step_rows.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/attribution/input/channels.h"
#include "core/attribution/input/path_text.h"
#include "core/attribution/input/words.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

constexpr std::size_t step_limit = 200'000'000;
constexpr std::size_t rows_between_checks = 4096;

void check_step_count(std::size_t count) {
  if (count > step_limit) refuse("The paths hold more than {}, which is the limit.", counted(step_limit, "step"));
}

/// Appends steps to StepRows. The text of their names must outlive it.
class StepWriter {
 public:
  explicit StepWriter(StepRows& rows) : rows_(rows) {}

  void add(const Step& step) {
    const auto [entry, is_new] = ids_.try_emplace(step.name, static_cast<std::uint32_t>(rows_.names.size()));
    if (is_new) rows_.names.emplace_back(step.name);
    check_step_count(rows_.steps.size() + step.repeats);
    rows_.steps.insert(rows_.steps.end(), step.repeats, entry->second);
  }

  void end_list() { rows_.ends.push_back(rows_.steps.size()); }

 private:
  StepRows& rows_;
  std::unordered_map<std::string_view, std::uint32_t> ids_;
};

StepRows steps_of_paths(const Column& paths, std::string separator, Names& notes, const Progress& progress) {
  const std::optional<Names> bare = without_shares(paths.levels());
  const Names& texts = bare ? *bare : paths.levels();
  if (bare) notes.emplace_back("The percentage after each step is the exporting tool's own credit, and is left out.");
  if (separator.empty()) {
    separator = guess_separator(texts);
    if (separator.empty()) {
      notes.push_back(
          fmt::format("No separator was found in {}, so each path is one channel.", in_quotes(paths.name())));
    } else if (separator != ">") {
      notes.push_back(fmt::format("Paths are split at {}.", in_quotes(separator)));
    }
  }
  StepRows rows;
  StepWriter writer(rows);
  for (const std::string& text : texts) {
    if (rows.ends.size() % rows_between_checks == 0) progress.check();
    for (const Step& step : split_path(text, separator)) writer.add(step);
    writer.end_list();
  }
  std::size_t total = 0;
  for (const Code code : paths.codes()) {
    rows.list_of.push_back(static_cast<std::uint32_t>(code + 1));
    total += rows[rows.list_of.size() - 1].size();
  }
  check_step_count(total);
  return rows;
}

StepRows steps_of_columns(const Table& table, const Names& names, const Progress& progress) {
  std::vector<Column> columns;
  std::vector<std::vector<Step>> parsed;
  for (const std::string& name : names) {
    progress.check();
    columns.push_back(table.column(name, "step").as_category());
    std::ranges::transform(columns.back().levels(), std::back_inserter(parsed.emplace_back()), parse_step);
  }
  StepRows rows;
  StepWriter writer(rows);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (row % rows_between_checks == 0) progress.check();
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].is_blank_at(row)) continue;
      const Step& step = parsed[i][static_cast<std::size_t>(columns[i].codes()[row])];
      if (!step.name.empty()) writer.add(step);
    }
    writer.end_list();
    rows.list_of.push_back(static_cast<std::uint32_t>(row + 1));
  }
  return rows;
}

/// Where in its rows a name turns up.
struct Placing {
  std::size_t anywhere = 0;
  std::size_t first = 0;
  std::size_t last = 0;

  /// Nine times in ten, or more.
  bool ends_rows() const { return 10 * last >= 9 * anywhere; }
};

std::vector<Placing> placings_of(const StepRows& rows) {
  std::vector<Placing> placings(rows.names.size());
  for (std::size_t row = 0; row < rows.list_of.size(); ++row) {
    const auto steps = rows[row];
    if (steps.empty()) continue;
    for (const std::uint32_t step : steps) ++placings[step].anywhere;
    ++placings[steps.front()].first;
    ++placings[steps.back()].last;
  }
  return placings;
}

StepRole role_by_name(const std::string& name, const Placing& placing, bool needs_conversion) {
  if (placing.first == placing.anywhere && spells(name, {"start", "begin"})) return StepRole::Start;
  if (needs_conversion ? means_conversion(name) : placing.ends_rows() && spells(name, {"conversion"})) {
    return StepRole::Conversion;
  }
  const bool is_loss = spells(name, {"null", "noconversion", "nonconversion", "notconverted", "nopurchase"}) ||
                       (needs_conversion && spells(name, {"lost", "exit", "end", "dropoff"}));
  return is_loss && placing.ends_rows() ? StepRole::Loss : StepRole::Touch;
}

std::string_view what_is_marked(StepRole marker) {
  if (marker == StepRole::Start) return "the start";
  return marker == StepRole::Loss ? "a loss" : "a conversion";
}

[[noreturn]] void ask_for_conversion(const StepRows& rows, const std::vector<Placing>& placings) {
  constexpr std::size_t most_offered = 4;
  std::vector<std::size_t> endings;
  for (std::size_t i = 0; i < placings.size(); ++i) {
    if (placings[i].ends_rows() && 100 * placings[i].last >= rows.list_of.size()) endings.push_back(i);
  }
  std::ranges::stable_sort(endings, std::greater(), [&](std::size_t i) { return placings[i].last; });
  endings.resize(std::min(endings.size(), most_offered));

  std::string question =
      "Nothing says which journeys converted. Choose a column of conversions, or the step that "
      "marks one.";
  std::vector<Remedy> remedies;
  for (std::size_t i = 0; i < endings.size(); ++i) {
    const std::string& name = rows.names[endings[i]];
    question += fmt::format(" {} ends {}.", in_quotes(name), counted(placings[endings[i]].last, "row"));
    Remedy remedy{fmt::format("{} is the conversion", in_quotes(name)), {{"conversion-step", name}}};
    if (endings.size() == 2) {
      remedy.label += fmt::format(", and {} the loss", in_quotes(rows.names[endings[1 - i]]));
      remedy.changes["loss-step"] = rows.names[endings[1 - i]];
    }
    remedies.push_back(std::move(remedy));
  }
  remedies.push_back({"Every step is a channel, and every row converted", {{"all-converted", true}}});
  throw Refusal(question, "conversions", std::move(remedies));
}

}  // namespace

StepRows read_steps(const Table& table, const Settings& settings, Names& notes, const Progress& progress) {
  if (shape_of(settings) == Shape::Steps) return steps_of_columns(table, settings.steps, progress);
  return steps_of_paths(table.column(settings.path, "path").as_category(), settings.separator, notes, progress);
}

std::vector<StepRole> step_roles(const StepRows& rows, const Settings& settings, Names& notes) {
  const std::vector<Placing> placings = placings_of(rows);
  const std::vector<bool> converting = channels_listed(settings.conversion_step, rows.names, "conversion-step");
  const std::vector<bool> losing = channels_listed(settings.loss_step, rows.names, "loss-step");
  const bool needs_conversion = steps_decide_conversion(settings);

  std::vector<StepRole> roles;
  for (std::size_t i = 0; i < rows.names.size(); ++i) {
    StepRole role = role_by_name(rows.names[i], placings[i], needs_conversion);
    if (role == StepRole::Conversion && !settings.conversion_step.empty()) role = StepRole::Touch;
    if (losing[i]) role = StepRole::Loss;
    if (converting[i]) role = StepRole::Conversion;
    roles.push_back(role);
    if (role == StepRole::Touch) continue;
    notes.push_back(
        fmt::format("The step {} is no channel: it marks {}.", in_quotes(rows.names[i]), what_is_marked(role)));
  }
  if (needs_conversion && !contains(roles, StepRole::Conversion)) ask_for_conversion(rows, placings);
  return roles;
}

}  // namespace assay::attribution
