#include "core/attribution/settings.h"

#include "core/analysis/analysis.h"
#include "core/attribution/journeys/sequences.h"

namespace assay::attribution {
namespace {

const Condition for_logs = {"shape", {"log"}};
const Condition for_paths = {"shape", {"paths"}};
const Condition for_tables = {"shape", {"paths", "steps"}};

/// The part of a Field that most settings here share.
struct Wording {
  std::string key;
  std::string label;
  std::string help;
  std::string unset;
};

Field basic(FieldKind kind, Wording wording, std::optional<Condition> shown_when = {}) {
  return {.key = std::move(wording.key),
          .label = std::move(wording.label),
          .help = std::move(wording.help),
          .kind = kind,
          .unset = std::move(wording.unset),
          .shown_when = std::move(shown_when)};
}

Field required(FieldKind kind, Wording wording, const Condition& shown_when) {
  Field field = basic(kind, std::move(wording), shown_when);
  field.required = true;
  return field;
}

Field advanced(FieldKind kind, Wording wording, std::optional<Condition> shown_when = {}) {
  Field field = basic(kind, std::move(wording), std::move(shown_when));
  field.advanced = true;
  return field;
}

Field between(double min, double max, Field field) {
  field.min = min;
  field.max = max;
  return field;
}

Field days(Wording wording, double min = 0) {
  return between(min, 36'500, advanced(FieldKind::Number, std::move(wording), for_logs));
}

Field among(std::vector<Choice> choices, Field field) {
  field.choices = std::move(choices);
  return field;
}

void add_log_roles(Schema<Settings>& schema) {
  using enum FieldKind;
  Field events = basic(Levels,
                       {"conversion-event", "Converts when it is",
                        "The values of that column which mean a conversion, such as “purchase”. Yes, true and 1 are "
                        "recognised.",
                        "automatic"},
                       for_logs);
  events.level_of = "converted";
  schema.add(&Settings::user, required(Column, {"user", "User", "Who was touched: a customer or cookie id."}, for_logs))
      .add(&Settings::time,
           required(Column, {"time", "Time", "When it happened. The rows may be in any order."}, for_logs))
      .add(&Settings::channel,
           required(Column, {"channel", "Channel", "The channel, source or campaign of each touch."}, for_logs))
      .add(&Settings::converted,
           required(Column, {"converted", "Conversion", "A yes/no flag, or a column of events."}, for_logs))
      .add(&Settings::conversion_events, std::move(events));
}

void add_table_roles(Schema<Settings>& schema) {
  using enum FieldKind;
  schema
      .add(&Settings::path,
           required(Column, {"path", "Path", "The channels in order, such as “Search > Email”."}, for_paths))
      .add(&Settings::steps,
           required(Columns, {"step", "Steps", "The columns that hold the first touch, the second, and so on."},
                    {"shape", {"steps"}}))
      .add(&Settings::conversions,
           basic(Column,
                 {"conversions", "Conversions", "How many journeys on this path converted, or a yes/no flag.", "none"},
                 for_tables))
      .add(&Settings::nulls, basic(Column,
                                   {"nulls", "Did not convert",
                                    "How many journeys on this path did not convert. Shapley needs them.", "none"},
                                   for_tables));
}

void add_table_options(Schema<Settings>& schema) {
  using enum FieldKind;
  schema
      .add(&Settings::journeys,
           advanced(
               Column,
               {"journeys", "All journeys",
                "How many journeys took this path in all, where no column counts those that did not convert.", "none"},
               for_tables))
      .add(&Settings::separator,
           advanced(Text, {"path-separator", "Separator", "What stands between the channels of a path.", "automatic"},
                    for_paths))
      .add(&Settings::conversion_step, advanced(Text,
                                                {"conversion-step", "Conversion step",
                                                 "A step that is no channel, but marks a conversion.", "automatic"},
                                                for_tables))
      .add(&Settings::loss_step,
           advanced(
               Text,
               {"loss-step", "Loss step", "A step that is no channel, but marks a journey that was lost.", "automatic"},
               for_tables))
      .add(&Settings::all_converted,
           advanced(Flag,
                    {"all-converted", "Every row converted",
                     "Without a column of conversions, counts each row as one converting journey."},
                    for_tables));
}

void add_journey_options(Schema<Settings>& schema) {
  using enum FieldKind;
  schema
      .add(&Settings::lookback,
           days({"lookback", "Lookback (days)", "Drops touches more than this long before the journey's end.", "none"}))
      .add(&Settings::gap,
           days({"gap", "Inactivity gap (days)",
                 "A longer silence ends the journey without a conversion, and starts a new one.", "none"}))
      .add(&Settings::from,
           advanced(Text,
                    {"from", "From date",
                     "Keeps journeys that end on or after this day (2024-03-01), with their earlier touches.", "start"},
                    for_logs))
      .add(&Settings::until,
           advanced(Text, {"until", "Until date", "Sets aside the rows after this day (2024-03-31).", "end"}, for_logs))
      .add(&Settings::open_days,
           days({"open-days", "Open for (days)",
                 "A journey touched this close to the log's end may yet convert. An inactivity gap takes its place."}))
      .add(&Settings::exclude_open,
           advanced(Flag, {"exclude-open", "Exclude open journeys", "Leaves out the journeys that may yet convert."},
                    for_logs))
      .add(&Settings::merge_repeats,
           advanced(Flag, {"merge-repeats", "Merge repeats", "Counts a run of touches by one channel as one touch."}))
      .add(&Settings::drop,
           advanced(Text, {"drop", "Drop unless alone",
                           "Channels, such as Direct, to drop from every journey that has another. Separate them with "
                           "commas.",
                           "none"}))
      .add(&Settings::groups,
           advanced(Text, {"groups", "Group channels",
                           "Written as “Social = Facebook, Instagram; Ads = GAds*”. A star matches any text.", "none"}))
      .add(&Settings::max_channels,
           between(2, channel_limit,
                   advanced(Integer, {"max-channels", "Most channels",
                                      "Pools the smallest channels into one, so that this many remain.", "all"})));
}

void add_model_options(Schema<Settings>& schema) {
  using enum FieldKind;
  schema
      .add(&Settings::models,
           among(model_choices(), advanced(Choices, {"models", "Models", "The ways of dividing credit to compare."})))
      .add(&Settings::direct, advanced(Text, {"direct", "Direct channels",
                                              "The channels that “Last non-direct” passes over.", "automatic"}))
      .add(&Settings::half_life,
           days({"half-life", "Half-life (days)", "Under time decay, a touch this much older gets half the credit."},
                0.001))
      .add(&Settings::order,
           among({{"auto", "Automatic"}, {"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "4"}, {"5", "5"}},
                 advanced(Choice, {"order", "Markov order",
                                   "How many touches the chain remembers. Automatic takes the lowest order that "
                                   "predicts held-out journeys as well as any."})))
      .add(&Settings::separate_solo,
           advanced(Flag, {"separate-solo", "One-channel journeys apart",
                           "Keeps journeys with a single channel out of the Markov chain, and credits that channel in "
                           "full."}))
      .add(&Settings::pair_terms,
           advanced(Flag, {"pair-terms", "Shapley pair terms",
                           "Lets common pairs of channels help or hinder each other in the Shapley model."}))
      .add(&Settings::resamples,
           between(0, 5000,
                   advanced(Integer, {"bootstrap", "Resamples",
                                      "How often the journeys are resampled for intervals: none with 0, else at least "
                                      "10. Automatic suits the size of the job.",
                                      "automatic"})));
}

}  // namespace

const std::vector<Choice>& model_choices() {
  static const std::vector<Choice> choices = {
      {"first", "First touch"}, {"last", "Last touch"},   {"last-non-direct", "Last non-direct"},
      {"linear", "Linear"},     {"position", "Position"}, {"decay", "Time decay"},
      {"equal", "Equal"},       {"markov", "Markov"},     {"shapley", "Shapley"}};
  return choices;
}

const std::string& model_key(Model model) { return model_choices()[static_cast<std::size_t>(model)].key; }
const std::string& model_name(Model model) { return model_choices()[static_cast<std::size_t>(model)].label; }

std::vector<Model> every_model() {
  std::vector<Model> models;
  for (std::size_t i = 0; i < model_choices().size(); ++i) models.push_back(static_cast<Model>(i));
  return models;
}

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = [] {
    Schema<Settings> made;
    made.add(&Settings::shape,
             among({{"log", "A touch"}, {"paths", "A path, in one column"}, {"steps", "A path, a step per column"}},
                   basic(FieldKind::Choice, {"shape", "Each row is", "How the table records journeys.", "automatic"})));
    add_log_roles(made);
    add_table_roles(made);
    made.add(&Settings::value,
             basic(FieldKind::Column, {"value", "Value", "What the row's conversions were worth in all.", "none"}));
    add_journey_options(made);
    add_model_options(made);
    add_table_options(made);
    made.add(&Settings::seed, seed_field());
    return made;
  }();
  return schema;
}

std::optional<Shape> shape_of(const Settings& settings) {
  if (settings.shape) return settings.shape;
  if (!settings.path.empty()) return Shape::Paths;
  if (!settings.steps.empty()) return Shape::Steps;
  if (!(settings.user + settings.time + settings.channel + settings.converted).empty()) return Shape::Log;
  return std::nullopt;
}

}  // namespace assay::attribution
