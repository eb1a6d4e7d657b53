#include "core/project/linked/journeys.h"

#include <map>
#include <sstream>

#include "core/attribution/guess.h"
#include "core/attribution/input/read_journeys.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/project/linked/log_query.h"

namespace assay::linked {
namespace {

using attribution::JourneyTotals;
using PathTotals = std::map<std::string, JourneyTotals>;

const Names log_roles{"user",      "time",     "channel", "converted",         "conversion-event", "order-id",
                      "value",     "lookback", "gap",     "duplicate-seconds", "keep-duplicates",  "keep-robots",
                      "open-days", "shape"};
const Names channel_edits{"merge-repeats", "drop", "groups", "max-channels"};
const Names model_options{"models", "direct", "half-life", "order", "separate-solo", "pair-terms", "bootstrap", "seed"};

void check_settings(const AnalysisKind& kind, const Values& values, const attribution::Settings& settings) {
  if (attribution::shape_of(settings) != attribution::Shape::Log) throw NeedsRows("the table holds paths already");
  for (const Field& field : kind.settings) {
    const Value& value = current_value(field, values);
    if (!is_shown(field, kind.settings, changed(values, {{"shape", std::string("log")}}))) continue;
    if (field.required && is_empty(value)) refuse_setting(field.key, "“{}” is not set. {}", field.label, field.help);
    const bool is_known =
        contains(log_roles, field.key) || contains(channel_edits, field.key) || contains(model_options, field.key);
    if (!is_known && !is_empty(value) && value != field.initial)
      throw NeedsRows(fmt::format("“{}” needs each touch", field.label));
  }
  if (contains(settings.models, attribution::Model::Decay) && settings.models != attribution::every_model()) {
    throw NeedsRows("time decay needs the time of each touch");
  }
}

Values only_these(Values values, std::initializer_list<const Names*> lists) {
  std::erase_if(values, [&](const auto& entry) {
    return std::ranges::none_of(lists, [&](const Names* keys) { return contains(*keys, entry.first); });
  });
  return values;
}

Values path_roles(bool has_value) {
  using namespace std::string_literals;
  return {{"shape", "paths"s}, {"path", "path"s},        {"conversions", "conversions"s},
          {"nulls", "nulls"s}, {"path-separator", ">"s}, {"value", has_value ? "value"s : ""s}};
}

Table path_table(const PathTotals& paths) {
  Names texts;
  std::vector<double> conversions;
  std::vector<double> nulls;
  std::vector<double> values;
  for (const auto& [path, totals] : paths) {
    texts.push_back(path);
    conversions.push_back(totals.conversions);
    nulls.push_back(totals.nulls);
    values.push_back(totals.value);
  }
  return Table({Column::of_texts("path", texts), Column::of_numbers("conversions", std::move(conversions)),
                Column::of_numbers("nulls", std::move(nulls)), Column::of_numbers("value", std::move(values))});
}

/// In a path, a name such as "start", "A > B" or "A x 2" would be read as something else than one touch.
void check_channel_names(const Names& channels) {
  PathTotals alone;
  for (const std::string& name : channels) alone[name] = {.conversions = 1};
  try {
    const attribution::Journeys read =
        attribution::read_journeys(path_table(alone), attribution::settings_schema().read(path_roles(false)), {});
    if (std::ranges::is_permutation(read.channels, channels) && read.paths.items.size() == channels.size()) return;
  } catch (const Refusal&) {
    throw NeedsRows("there are so many channels, or their names cannot stand in a path");
  }
  throw NeedsRows("a channel's name cannot stand in a path");
}

void add_server_paths(const Table& counts, const Names& channels, PathTotals& paths) {
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    Names steps;
    std::istringstream codes(counts.column("path").text(row));
    for (std::size_t code = 0; codes >> code; codes.ignore()) steps.push_back(channels.at(code));
    const auto count = [&](const char* name) { return counts.column(name).numbers()[row]; };
    paths[joined(steps, " > ")] +=
        {.conversions = count("conversions"), .value = count("value"), .nulls = count("nulls")};
  }
}

/// Returns a note on what was cleaned.
std::string add_cleaned_paths(const Table& rows, const attribution::Settings& settings, PathTotals& paths,
                              const Progress& progress) {
  attribution::Settings plain =
      attribution::settings_schema().read(only_these(attribution::settings_schema().write(settings), {&log_roles}));
  plain.keep_robots = true;  // the whole log has none
  attribution::Journeys journeys;
  try {
    journeys = attribution::read_journeys(rows, plain, progress);
  } catch (const Refusal&) {
    throw NeedsRows("its refunds must be weighed against all its purchases");
  }
  const auto is_negative = [](double value) { return value < 0; };
  if (!plain.value.empty() && journeys.cleaning.refunds.rows == 0 &&
      std::ranges::any_of(rows.column(plain.value).numbers(), is_negative)) {
    throw NeedsRows("its negative values may not be refunds");
  }
  for (std::size_t path = 0; path < journeys.paths.size(); ++path) {
    Names steps;
    for (const attribution::Channel channel : journeys.paths[path]) steps.push_back(journeys.channels[channel]);
    paths[joined(steps, " > ")] += journeys.tallies[path];
  }
  paths[""] += journeys.unattributed;
  const attribution::Cleaning& found = journeys.cleaning;
  return fmt::format("{} of users with a possible duplicate or refund came here. Among them, {} {}, and {} netted.",
                     counted(rows.rows(), "row"),
                     counted(static_cast<std::size_t>(found.duplicates.by_order + found.duplicates.by_time),
                             "duplicate conversion was", "duplicate conversions were"),
                     plain.keep_duplicates ? "kept" : "dropped",
                     counted(static_cast<std::size_t>(found.refunds.rows), "refund was", "refunds were"));
}

}  // namespace

Computed attribute_on_server(const RunRequest& request) {
  Computed computed;
  const Values values = attribution::with_roles(request.data.table, request.settings, computed.notes);
  const attribution::Settings settings = attribution::settings_schema().read(values);
  check_settings(request.kind, values, settings);
  const LinkedTable there(request.link, request.progress.part(0, 0.3));
  const LogQuery log(there, request.data.table, settings);
  check_channel_names(log.channels());
  if (!settings.keep_robots && log.may_have_robots())
    throw NeedsRows("a few users have so many rows that they may be robots");

  PathTotals paths;
  const Table to_clean = log.rows_to_clean();
  if (to_clean.rows() > 0)
    computed.notes.push_back(add_cleaned_paths(to_clean, log.settings(), paths, request.progress.silent()));
  add_server_paths(log.paths(to_clean.rows() > 0), log.channels(), paths);
  computed.table = path_table(paths);
  computed.result =
      run_analysis(request.kind, computed.table,
                   changed(only_these(values, {&channel_edits, &model_options}), path_roles(!settings.value.empty())),
                   request.progress.part(0.3, 1), request.others);
  computed.notes.push_back(
      fmt::format("The server built the journeys from all {}, and counted them into {}. Time decay, and whatever else "
                  "needs the time or the user "
                  "of each touch, is left out; for those, copy the rows here.",
                  counted(static_cast<std::size_t>(request.link.rows), "row"), counted(paths.size(), "path")));
  return computed;
}

}  // namespace assay::linked
