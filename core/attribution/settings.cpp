#include "core/attribution/settings.h"

#include "core/analysis/analysis.h"
#include "core/attribution/journeys/sequences.h"

namespace assay::attribution {
namespace {

const Condition for_logs = {"shape", {"log"}};
const Condition for_paths = {"shape", {"paths"}};
const Condition for_tables = {"shape", {"paths", "steps"}};

/// A column that a log must have.
Field log_role(std::string key, std::string label, std::string help) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::Column,
          .shown_when = for_logs,
          .required = true};
}

/// A stretch of a log's time, of up to a century.
Field days(std::string key, std::string label, std::string help, std::string unset = {}) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::Number,
          .max = 36'500,
          .unset = std::move(unset),
          .shown_when = for_logs,
          .advanced = true,
          .group = "Dates"};
}

void add_log_roles(Schema<Settings>& schema) {
  schema.add(&Settings::user, log_role("user", "User", "Who was touched: a customer or cookie id."))
      .add(&Settings::time, log_role("time", "Time", "When it happened. The rows may be in any order."))
      .add(&Settings::channel, log_role("channel", "Channel", "The channel, source or campaign of each touch."))
      .add(&Settings::converted, log_role("converted", "Conversion", "A yes/no flag, or a column of events."))
      .add(
          &Settings::conversion_events,
          {.key = "conversion-event",
           .label = "Converts when it is",
           .help =
               "The values of that column which mean a conversion, such as “purchase”. Yes, true and 1 are recognised.",
           .kind = FieldKind::Levels,
           .unset = "automatic",
           .level_of = "converted",
           .shown_when = for_logs});
}

void add_table_roles(Schema<Settings>& schema) {
  schema
      .add(&Settings::path, {.key = "path",
                             .label = "Path",
                             .help = "The channels in order, such as “Search > Email”.",
                             .kind = FieldKind::Column,
                             .shown_when = for_paths,
                             .required = true})
      .add(&Settings::steps, {.key = "step",
                              .label = "Steps",
                              .help = "The columns that hold the first touch, the second, and so on.",
                              .kind = FieldKind::Columns,
                              .shown_when = Condition{"shape", {"steps"}},
                              .required = true})
      .add(&Settings::conversions, {.key = "conversions",
                                    .label = "Conversions",
                                    .help = "How many journeys on this path converted, or a yes/no flag.",
                                    .kind = FieldKind::Column,
                                    .unset = "none",
                                    .shown_when = for_tables})
      .add(&Settings::nulls, {.key = "nulls",
                              .label = "Did not convert",
                              .help = "How many journeys on this path did not convert. Shapley needs them.",
                              .kind = FieldKind::Column,
                              .unset = "none",
                              .shown_when = for_tables});
}

void add_part_options(Schema<Settings>& schema) {
  schema
      .add(&Settings::by, {.key = "by",
                           .label = "Segment by",
                           .help = "A column, such as the device or the country, by whose values to divide the credit.",
                           .kind = FieldKind::Column,
                           .unset = "none"})
      .add(&Settings::period, {.key = "period",
                               .label = "Period",
                               .help = "The stretches of time by which to divide the credit.",
                               .kind = FieldKind::Choice,
                               .choices = period_choices(),
                               .unset = "automatic",
                               .shown_when = for_logs})
      .add(&Settings::event, {.key = "event",
                              .label = "Funnel events",
                              .help = "The column that holds the steps of a funnel, such as view, cart and purchase.",
                              .kind = FieldKind::Column,
                              .unset = "none",
                              .shown_when = for_logs})
      .add(&Settings::funnel_steps,
           {.key = "funnel-step",
            .label = "Funnel steps",
            .help = "The events that are steps. They are put in order from the one that most users take.",
            .kind = FieldKind::Levels,
            .unset = "all",
            .level_of = "event",
            .shown_when = for_logs})
      .add(&Settings::funnel, {.key = "funnel",
                               .label = "Funnel order",
                               .help = "The steps in an order of your own, separated by commas.",
                               .kind = FieldKind::Text,
                               .unset = "automatic",
                               .shown_when = for_logs,
                               .advanced = true,
                               .group = "Funnel and experiment"})
      .add(&Settings::tested_channel, {.key = "tested-channel",
                                       .label = "Channel tested",
                                       .help = "The channel that the linked experiment held back.",
                                       .kind = FieldKind::Text,
                                       .unset = "automatic",
                                       .advanced = true,
                                       .group = "Funnel and experiment"});
}

void add_cleaning_options(Schema<Settings>& schema) {
  schema
      .add(&Settings::order_id,
           {.key = "order-id",
            .label = "Order id",
            .help = "A user's rows with one id are one conversion, and a refund with that id is its own.",
            .kind = FieldKind::Column,
            .unset = "automatic",
            .shown_when = for_logs,
            .advanced = true,
            .group = "Duplicates and robots"})
      .add(&Settings::duplicate_seconds,
           {.key = "duplicate-seconds",
            .label = "Duplicates within (s)",
            .help = "A user's conversions of one value that are at most this many seconds apart count once.",
            .kind = FieldKind::Number,
            .unset = "automatic",
            .shown_when = for_logs,
            .advanced = true,
            .group = "Duplicates and robots"})
      .add(&Settings::keep_duplicates, {.key = "keep-duplicates",
                                        .label = "Keep duplicates",
                                        .help = "Counts every converting row, even one that logs a conversion again.",
                                        .kind = FieldKind::Flag,
                                        .shown_when = for_logs,
                                        .advanced = true,
                                        .group = "Duplicates and robots"})
      .add(&Settings::keep_robots, {.key = "keep-robots",
                                    .label = "Keep robots",
                                    .help = "Keeps the users who have far more touches than a person makes.",
                                    .kind = FieldKind::Flag,
                                    .shown_when = for_logs,
                                    .advanced = true,
                                    .group = "Duplicates and robots"});
}

void add_time_options(Schema<Settings>& schema) {
  schema
      .add(&Settings::lookback,
           days("lookback", "Lookback (days)", "Drops touches more than this long before the journey's end.", "none"))
      .add(&Settings::gap,
           days("gap", "Inactivity gap (days)",
                "A longer silence ends the journey without a conversion, and starts a new one.", "none"))
      .add(&Settings::from, {.key = "from",
                             .label = "From date",
                             .help = "Keeps the conversions from this day on (2024-03-01), with their earlier touches.",
                             .kind = FieldKind::Text,
                             .unset = "start",
                             .shown_when = for_logs,
                             .advanced = true,
                             .group = "Dates"})
      .add(&Settings::until, {.key = "until",
                              .label = "Until date",
                              .help = "Keeps the conversions up to and including this day (2024-03-31).",
                              .kind = FieldKind::Text,
                              .unset = "end",
                              .shown_when = for_logs,
                              .advanced = true,
                              .group = "Dates"})
      .add(&Settings::open_days,
           days("open-days", "Open for (days)",
                "A journey touched this close to the log's end may yet convert. An inactivity gap takes its place."))
      .add(&Settings::exclude_open, {.key = "exclude-open",
                                     .label = "Exclude open journeys",
                                     .help = "Leaves out the journeys that may yet convert.",
                                     .kind = FieldKind::Flag,
                                     .shown_when = for_logs,
                                     .advanced = true,
                                     .group = "Dates"});
}

void add_channel_options(Schema<Settings>& schema) {
  schema
      .add(&Settings::merge_repeats, {.key = "merge-repeats",
                                      .label = "Merge repeats",
                                      .help = "Counts a run of touches by one channel as one touch.",
                                      .kind = FieldKind::Flag,
                                      .advanced = true,
                                      .group = "Channels"})
      .add(&Settings::drop,
           {.key = "drop",
            .label = "Drop unless alone",
            .help = "Channels, such as Direct, to drop from every journey that has another. Separate them with commas.",
            .kind = FieldKind::Text,
            .unset = "none",
            .advanced = true,
            .group = "Channels"})
      .add(&Settings::groups,
           {.key = "groups",
            .label = "Group channels",
            .help = "Written as “Social = Facebook, Instagram; Ads = GAds*”. A star matches any text.",
            .kind = FieldKind::Text,
            .unset = "none",
            .advanced = true,
            .group = "Channels"})
      .add(&Settings::max_channels, {.key = "max-channels",
                                     .label = "Most channels",
                                     .help = "Pools the smallest channels into one, so that this many remain.",
                                     .kind = FieldKind::Integer,
                                     .min = 2,
                                     .max = channel_limit,
                                     .unset = "all",
                                     .advanced = true,
                                     .group = "Channels"});
}

void add_model_options(Schema<Settings>& schema) {
  Field half_life =
      days("half-life", "Half-life (days)", "Under time decay, a touch this much older gets half the credit.");
  half_life.min = 0.001;
  half_life.group = "Models";
  std::vector<Choice> runnable;
  for (const Model model : every_model()) runnable.push_back(choice_for(model_choices(), model));
  schema
      .add(&Settings::models, {.key = "models",
                               .label = "Models",
                               .help = "The ways of dividing credit to compare.",
                               .kind = FieldKind::Choices,
                               .choices = runnable,
                               .advanced = true,
                               .group = "Models"})
      .add(&Settings::direct, {.key = "direct",
                               .label = "Direct channels",
                               .help = "The channels that “Last non-direct” passes over.",
                               .kind = FieldKind::Text,
                               .unset = "automatic",
                               .advanced = true,
                               .group = "Models"})
      .add(&Settings::half_life, half_life)
      .add(&Settings::order,
           {.key = "order",
            .label = "Markov order",
            .help = "How many touches the chain remembers. Automatic takes the lowest order that predicts held-out "
                    "journeys as well as any.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Automatic"}, {"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "4"}, {"5", "5"}},
            .advanced = true,
            .group = "Models"})
      .add(&Settings::separate_solo,
           {.key = "separate-solo",
            .label = "One-channel journeys apart",
            .help = "Keeps journeys with a single channel out of the Markov chain, and credits that channel in full.",
            .kind = FieldKind::Flag,
            .advanced = true,
            .group = "Models"})
      .add(&Settings::pair_terms,
           {.key = "pair-terms",
            .label = "Shapley pair terms",
            .help = "Lets common pairs of channels help or hinder each other in the Shapley model.",
            .kind = FieldKind::Flag,
            .advanced = true,
            .group = "Models"})
      .add(&Settings::resamples, {.key = "bootstrap",
                                  .label = "Resamples",
                                  .help = "How often the journeys are resampled for intervals: none with 0, else at "
                                          "least 10. Automatic suits the size of the job.",
                                  .kind = FieldKind::Integer,
                                  .max = 5000,
                                  .unset = "automatic",
                                  .advanced = true,
                                  .group = "Models"});
}

void add_table_options(Schema<Settings>& schema) {
  schema
      .add(&Settings::journeys,
           {.key = "journeys",
            .label = "All journeys",
            .help = "How many journeys took this path in all, where no column counts those that did not convert.",
            .kind = FieldKind::Column,
            .unset = "none",
            .shown_when = for_tables,
            .advanced = true,
            .group = "Reading paths"})
      .add(&Settings::separator, {.key = "path-separator",
                                  .label = "Separator",
                                  .help = "What stands between the channels of a path.",
                                  .kind = FieldKind::Text,
                                  .unset = "automatic",
                                  .shown_when = for_paths,
                                  .advanced = true,
                                  .group = "Reading paths"})
      .add(&Settings::conversion_step, {.key = "conversion-step",
                                        .label = "Conversion step",
                                        .help = "A step that is no channel, but marks a conversion.",
                                        .kind = FieldKind::Text,
                                        .unset = "automatic",
                                        .shown_when = for_tables,
                                        .advanced = true,
                                        .group = "Reading paths"})
      .add(&Settings::loss_step, {.key = "loss-step",
                                  .label = "Loss step",
                                  .help = "A step that is no channel, but marks a journey that was lost.",
                                  .kind = FieldKind::Text,
                                  .unset = "automatic",
                                  .shown_when = for_tables,
                                  .advanced = true,
                                  .group = "Reading paths"})
      .add(&Settings::all_converted,
           {.key = "all-converted",
            .label = "Every row converted",
            .help = "Without a column of conversions, counts each row as one converting journey.",
            .kind = FieldKind::Flag,
            .shown_when = for_tables,
            .advanced = true,
            .group = "Reading paths"});
}

Schema<Settings> make_settings_schema() {
  Schema<Settings> schema;
  schema.add(&Settings::shape, {.key = "shape",
                                .label = "Each row is",
                                .help = "How the table records journeys.",
                                .kind = FieldKind::Choice,
                                .choices = {{"log", "A touch", Shape::Log},
                                            {"paths", "A path, in one column", Shape::Paths},
                                            {"steps", "A path, a step per column", Shape::Steps}},
                                .unset = "automatic"});
  add_log_roles(schema);
  add_table_roles(schema);
  schema.add(&Settings::value, {.key = "value",
                                .label = "Value",
                                .help = "What the row's conversions were worth in all. A negative value is a refund.",
                                .kind = FieldKind::Column,
                                .unset = "none"});
  add_part_options(schema);
  add_time_options(schema);
  add_cleaning_options(schema);
  add_channel_options(schema);
  add_table_options(schema);
  add_model_options(schema);
  schema.add(&Settings::seed, seed_field());
  return schema;
}

}  // namespace

const std::vector<Choice>& model_choices() {
  static const std::vector<Choice> choices = {{"first", "First touch", Model::First},
                                              {"last", "Last touch", Model::Last},
                                              {"last-non-direct", "Last non-direct", Model::LastNonDirect},
                                              {"linear", "Linear", Model::Linear},
                                              {"position", "Position", Model::Position},
                                              {"decay", "Time decay", Model::Decay},
                                              {"equal", "Equal", Model::Equal},
                                              {"markov", "Markov", Model::Markov},
                                              {"shapley", "Shapley", Model::Shapley},
                                              {"calibrated", "Calibrated", Model::Calibrated}};
  return choices;
}

const std::string& model_key(Model model) { return choice_for(model_choices(), model).key; }
const std::string& model_name(Model model) { return choice_for(model_choices(), model).label; }

std::vector<Model> every_model() {
  std::vector<Model> models = enumerators_of<Model>(model_choices());
  std::erase(models, Model::Calibrated);
  return models;
}

double days_in(PeriodLength length) {
  constexpr double days_a_month = 365.25 / 12;
  if (length == PeriodLength::Week) return 7;
  return length == PeriodLength::Month ? days_a_month : 3 * days_a_month;
}

const std::vector<Choice>& period_choices() {
  static const std::vector<Choice> choices = {{"week", "Week", PeriodLength::Week},
                                              {"month", "Month", PeriodLength::Month},
                                              {"quarter", "Quarter", PeriodLength::Quarter}};
  return choices;
}

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = make_settings_schema();
  return schema;
}

std::optional<Shape> shape_of(const Settings& settings) {
  if (settings.shape) return settings.shape;
  if (!settings.path.empty()) return Shape::Paths;
  if (!settings.steps.empty()) return Shape::Steps;
  if (!(settings.user + settings.time + settings.channel + settings.converted).empty()) return Shape::Log;
  return std::nullopt;
}

std::optional<int> order_asked_for(const Settings& settings) {
  if (settings.order.empty() || settings.order == "auto") return std::nullopt;
  return std::stoi(settings.order);
}

}  // namespace assay::attribution
