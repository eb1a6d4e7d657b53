#include "core/selection/settings.h"

#include "core/analysis/analysis.h"

namespace assay::selection {
namespace {

void add_basic_settings(Schema<Settings>& schema) {
  schema
      .add(&Settings::target, {.key = "target",
                               .label = "Target",
                               .help = "The column that the others should predict. Without one, the columns are only "
                                       "grouped by what they have in common.",
                               .kind = FieldKind::Column,
                               .unset = "none"})
      .add(&Settings::method, {.key = "method",
                               .label = "Method",
                               .help = "How the columns are found. The hierarchy suits most tables; the lasso and "
                                       "stepwise see only straight-line effects.",
                               .kind = FieldKind::Choice,
                               .choices = method_choices()})
      .add(&Settings::max_features, {.key = "max-features",
                                     .label = "Most columns",
                                     .help = "The search stops at this many, and recommends fewer if they do as well. "
                                             "Left empty, it is 30, or a quarter of the rows of a small table.",
                                     .kind = FieldKind::Integer,
                                     .min = 1,
                                     .unset = "automatic"})
      .add(&Settings::known, {.key = "known",
                              .label = "Known to matter",
                              .help = "Columns that you know to have an effect. Each wins over columns that say much "
                                      "the same, and the findings say what that costs.",
                              .kind = FieldKind::Columns,
                              .unset = "none"})
      .add(&Settings::pin, {.key = "pin",
                            .label = "Always keep",
                            .help = "Columns to keep even if they add nothing. The findings say what that costs.",
                            .kind = FieldKind::Columns,
                            .unset = "none"});
}

void add_expert_settings(Schema<Settings>& schema) {
  const std::string group = "Your choices";
  schema
      .add(&Settings::swap_out, {.key = "swap-out",
                                 .label = "Swap out",
                                 .help = "Kept columns that give way to those swapped in. Nothing else changes.",
                                 .kind = FieldKind::Columns,
                                 .unset = "none",
                                 .advanced = true,
                                 .group = group})
      .add(&Settings::swap_in, {.key = "swap-in",
                                .label = "Swap in",
                                .help = "Each takes the place of the swapped-out column that it is most like.",
                                .kind = FieldKind::Columns,
                                .unset = "none",
                                .advanced = true,
                                .group = group})
      .add(&Settings::measure_leaving_out,
           {.key = "measure-leaving-out",
            .label = "Say what leaving out costs",
            .help = "Also selects with the columns that you left out, such as those that are dear to collect, and "
                    "compares the two. They are never kept.",
            .kind = FieldKind::Flag,
            .advanced = true,
            .group = group})
      .add(&Settings::bar, {.key = "bar",
                            .label = "Leave out, and say what it costs",
                            .help = "Short for --ignore with --measure-leaving-out, for just this column.",
                            .kind = FieldKind::Columns,
                            .shown_when = Condition{"bar", {}},
                            .advanced = true,
                            .group = group});
}

void add_search_settings(Schema<Settings>& schema) {
  const std::string group = "Search";
  schema
      .add(&Settings::compare,
           {.key = "compare",
            .label = "Compare all methods",
            .help = "Also runs every other method on the same folds. It takes several times as long.",
            .kind = FieldKind::Flag,
            .advanced = true,
            .group = group})
      .add(&Settings::judge,
           {.key = "judge",
            .label = "Judging model",
            .help = "The model whose error judges the columns. Automatic takes the linear one, unless "
                    "boosting does clearly better.",
            .kind = FieldKind::Choice,
            .choices = judge_choices(),
            .advanced = true,
            .group = group})
      .add(&Settings::criterion, {.key = "criterion",
                                  .label = "Stepwise criterion",
                                  .help = "Forward stepwise stops when this no longer falls. AIC lets more columns in.",
                                  .kind = FieldKind::Choice,
                                  .choices = criterion_choices(),
                                  .advanced = true,
                                  .group = group})
      .add(&Settings::group_correlation,
           {.key = "group-correlation",
            .label = "Group correlation",
            .help = "Every two columns of a group are at least this correlated, one way or the other.",
            .kind = FieldKind::Number,
            .min = 0.1,
            .max = 1,
            .advanced = true,
            .group = group})
      .add(&Settings::sample_rows, {.key = "sample-rows",
                                    .label = "Rows to search",
                                    .help = "A larger table is searched on a random sample of this many rows, usually "
                                            "20,000. More rows find weaker drivers, and take longer.",
                                    .kind = FieldKind::Integer,
                                    .min = 100,
                                    .max = 1'000'000,
                                    .unset = "automatic",
                                    .advanced = true,
                                    .group = group});
}

void add_target_settings(Schema<Settings>& schema) {
  Field task = evaluate::task_field_without_ranking();
  Field positive = evaluate::positive_field();
  task.advanced = true;
  positive.advanced = true;
  task.group = positive.group = "Target";
  schema.add(&Settings::task, task).add(&Settings::positive, positive);
}

Schema<Settings> make_settings_schema() {
  Field seed = seed_field();
  seed.group = study::testing_group;
  Schema<Settings> schema;
  add_basic_settings(schema);
  add_expert_settings(schema);
  add_search_settings(schema);
  add_target_settings(schema);
  study::add_settings(schema)
      .add(
          &Settings::validation,
          {.key = "validation",
           .label = "Testing",
           .help = "How rows are kept from the selection to measure it. Automatic uses cross-validation, or later rows "
                   "if those prove harder to predict.",
           .kind = FieldKind::Choice,
           .choices = {{"auto", "Automatic", study::Validation::Automatic},
                       {"random", "At random", study::Validation::AtRandom},
                       {"time", "Past predicts future", study::Validation::Time}},
           .advanced = true,
           .group = study::testing_group})
      .add(&Settings::time, study::time_field())
      .add(&Settings::seed, seed);
  return schema;
}

}  // namespace

Names left_out_by_user(const Settings& settings) {
  Names names = settings.ignore;
  append(names, settings.bar);
  return names;
}

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = make_settings_schema();
  return schema;
}

}  // namespace assay::selection
