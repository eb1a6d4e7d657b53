#include "core/planning/settings.h"

#include "core/analysis/analysis.h"

namespace assay::planning {
namespace {

constexpr double largest_figure = 1e15;

void add_outcome(Schema<Settings>& schema) {
  schema
      .add(&Settings::rate, {.key = "rate",
                             .label = "Rate today (0.05 is 5%)",
                             .help = "For a yes or no, such as buying: the share who do it without the treatment.",
                             .kind = FieldKind::Number,
                             .max = 1,
                             .unset = "not a rate"})
      .add(&Settings::mean, {.key = "mean",
                             .label = "Or mean today",
                             .help = "For an amount, such as spend: its mean without the treatment, zeros included.",
                             .kind = FieldKind::Number,
                             .min = -largest_figure,
                             .max = largest_figure,
                             .unset = "not an amount"})
      .add(&Settings::deviation, {.key = "deviation",
                                  .label = "Its standard deviation",
                                  .help = "How much that amount differs from person to person.",
                                  .kind = FieldKind::Number,
                                  .max = largest_figure,
                                  .unset = "not an amount"})
      .add(&Settings::lift,
           {.key = "lift",
            .label = "Lift to detect (0.1 is 10%)",
            .help = "The smallest change that matters, as a share of today's level. A fall is negative.",
            .kind = FieldKind::Number,
            .min = -1'000,
            .max = 1'000})
      .add(&Settings::treatments, {.key = "treatments",
                                   .label = "Treatments",
                                   .help = "How many arms are compared with the control.",
                                   .kind = FieldKind::Integer,
                                   .min = 1,
                                   .max = 20})
      .add(&Settings::per_day, {.key = "per-day",
                                .label = "People a day",
                                .help = "How many people enter the test each day, which gives its duration.",
                                .kind = FieldKind::Number,
                                .min = 0.001,
                                .max = largest_figure,
                                .unset = "not set"});
}

void add_design(Schema<Settings>& schema) {
  const std::string group = "Design";
  schema
      .add(&Settings::power, {.key = "power",
                              .label = "Chance of detecting it",
                              .help = "The power: how often a test of this size shows a lift that is really there.",
                              .kind = FieldKind::Number,
                              .min = 0.5,
                              .max = 0.999,
                              .advanced = true,
                              .group = group})
      .add(&Settings::control_share, {.key = "control-share",
                                      .label = "Control's share (0.1 is 10%)",
                                      .help = "The share of people in the control. The treatments share the rest.",
                                      .kind = FieldKind::Number,
                                      .min = 0.001,
                                      .max = 0.999,
                                      .unset = "equal arms",
                                      .advanced = true,
                                      .group = group})
      .add(&Settings::cluster_size,
           {.key = "cluster-size",
            .label = "People in a cluster",
            .help = "Where whole stores, schools or households go into one arm: how many people each has.",
            .kind = FieldKind::Number,
            .min = 1,
            .max = 1e9,
            .unset = "no clusters",
            .advanced = true,
            .group = group})
      .add(&Settings::correlation,
           {.key = "correlation",
            .label = "Likeness within a cluster",
            .help = "The intraclass correlation, from 0 to 1. Stores often have 0.01 to 0.05, and households more.",
            .kind = FieldKind::Number,
            .max = 1,
            .unset = "not set",
            .advanced = true,
            .group = group});
}

void add_drawing(Schema<Settings>& schema) {
  const std::string group = "Assigning people from the table";
  Field seed = seed_field();
  seed.help = "Fixes the draw. The same seed and table give the same arms.";
  seed.group = group;
  schema
      .add(&Settings::stratify, {.key = "stratify",
                                 .label = "Balance the arms on",
                                 .help = "Columns whose values are shared out evenly between the arms.",
                                 .kind = FieldKind::Columns,
                                 .unset = "none",
                                 .advanced = true,
                                 .group = group})
      .add(&Settings::cluster, {.key = "cluster",
                                .label = "Keep together",
                                .help = "A column, such as a store, whose rows all go into one arm.",
                                .kind = FieldKind::Column,
                                .unset = "none",
                                .advanced = true,
                                .group = group})
      .add(&Settings::seed, seed);
}

}  // namespace

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = [] {
    Schema<Settings> made;
    add_outcome(made);
    add_design(made);
    add_drawing(made);
    return made;
  }();
  return schema;
}

const Schema<View>& view_schema() {
  static const Schema<View> schema =
      Schema<View>().add(&View::people, {.key = "people",
                                         .label = "People in all",
                                         .help = "A size of your own, to see what it can detect. You can also drag it.",
                                         .kind = FieldKind::Number,
                                         .max = largest_figure,
                                         .unset = "as needed"});
  return schema;
}

}  // namespace assay::planning
