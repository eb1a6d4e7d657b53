#include "core/selection/settings.h"

#include "core/analysis/analysis.h"

namespace assay::selection {
namespace {

void add_basic_settings(Schema<Settings>& schema) {
  schema
      .add(&Settings::target, {.key = "target",
                               .label = "Target",
                               .help = "The column that the features should predict. Without one, the columns are only "
                                       "grouped by what they have in common.",
                               .kind = FieldKind::Column,
                               .unset = "none"})
      .add(&Settings::method, {.key = "method",
                               .label = "Method",
                               .help = "How the features are found. The hierarchy suits most tables; the lasso and "
                                       "stepwise see only straight-line effects.",
                               .kind = FieldKind::Choice,
                               .choices = method_choices()})
      .add(&Settings::max_features, {.key = "max-features",
                                     .label = "Most features",
                                     .help = "The search stops at this many, and recommends fewer if they do as well. "
                                             "Left empty, it is 30, or a quarter of the rows of a small table.",
                                     .kind = FieldKind::Integer,
                                     .min = 1,
                                     .unset = "automatic"})
      .add(&Settings::pin, {.key = "pin",
                            .label = "Pinned",
                            .help = "Features to keep whatever they add. The findings say what that does to the error.",
                            .kind = FieldKind::Columns})
      .add(&Settings::bar, {.key = "bar",
                            .label = "Barred",
                            .help = "Features never to keep, such as those that are dear to collect. They stay in the "
                                    "hierarchy, and the findings say what doing without them costs.",
                            .kind = FieldKind::Columns});
}

void add_search_settings(Schema<Settings>& schema) {
  schema
      .add(&Settings::compare,
           {.key = "compare",
            .label = "Compare all methods",
            .help = "Also runs every other method on the same folds. It takes several times as long.",
            .kind = FieldKind::Flag,
            .advanced = true})
      .add(&Settings::judge,
           {.key = "judge",
            .label = "Judging model",
            .help = "The model whose error judges the features. Automatic takes the linear one, unless "
                    "boosting does clearly better.",
            .kind = FieldKind::Choice,
            .choices = judge_choices(),
            .advanced = true})
      .add(&Settings::criterion,
           {.key = "criterion",
            .label = "Stepwise criterion",
            .help = "Forward stepwise stops when this no longer falls. AIC lets more features in.",
            .kind = FieldKind::Choice,
            .choices = criterion_choices(),
            .advanced = true})
      .add(&Settings::group_correlation,
           {.key = "group-correlation",
            .label = "Group correlation",
            .help = "Every two features of a group are at least this correlated, one way or the other.",
            .kind = FieldKind::Number,
            .min = 0.1,
            .max = 1,
            .advanced = true})
      .add(&Settings::sample_rows, {.key = "sample-rows",
                                    .label = "Rows to search",
                                    .help = "A larger table is searched on a random sample of this many rows, usually "
                                            "20,000. More rows find weaker features, and take longer.",
                                    .kind = FieldKind::Integer,
                                    .min = 100,
                                    .max = 1'000'000,
                                    .unset = "automatic",
                                    .advanced = true});
}

void add_target_settings(Schema<Settings>& schema) {
  Field task = evaluate::task_field_without_ranking();
  Field positive = evaluate::positive_field();
  task.advanced = true;
  positive.advanced = true;
  schema.add(&Settings::task, task).add(&Settings::positive, positive);
}

Schema<Settings> make_settings_schema() {
  Schema<Settings> schema;
  add_basic_settings(schema);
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
           .advanced = true})
      .add(&Settings::time, study::time_field())
      .add(&Settings::seed, seed_field());
  return schema;
}

}  // namespace

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = make_settings_schema();
  return schema;
}

}  // namespace assay::selection
