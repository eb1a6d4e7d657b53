#include "core/uplift/settings.h"

#include <algorithm>

#include "core/analysis/analysis.h"

namespace assay::uplift {
namespace {

Field under(std::string group, Field field) {
  field.group = std::move(group);
  return field;
}

void add_roles(Schema<Settings>& schema) {
  const std::string group = "Arms and outcome";
  Field ignore = study::ignore_field();
  ignore.label = "Not known beforehand";
  ignore.help =
      "Columns to leave out. Every other column must have been known before the treatment was given: anything "
      "measured later would make targeting look better than it can be.";
  ignore.advanced = false;

  schema
      .add(&Settings::treatment, {.key = "treatment",
                                  .label = "Treatment",
                                  .help = "The column that says which arm of the experiment each row was in.",
                                  .kind = FieldKind::Column,
                                  .required = true})
      .add(&Settings::control, {.key = "control",
                                .label = "Control",
                                .help = "The value of the treatment column for those who were left alone.",
                                .kind = FieldKind::Level,
                                .level_of = "treatment",
                                .required = true})
      .add(&Settings::outcome, {.key = "outcome",
                                .label = "Outcome",
                                .help = "What the treatment should change: a yes or no, or a number such as revenue.",
                                .kind = FieldKind::Column,
                                .required = true})
      .add(&Settings::metrics,
           {.key = "metric",
            .label = "Other outcomes",
            .help = "More columns for the scorecard, each a yes or no or a number. They are never used for targeting.",
            .kind = FieldKind::Columns,
            .unset = "none"})
      .add(&Settings::segments,
           {.key = "segment",
            .label = "Segments",
            .help = "Columns, known beforehand, across whose values the effect is compared and tested.",
            .kind = FieldKind::Columns,
            .unset = "none"})
      .add(&Settings::ignore, ignore)
      .add(&Settings::want,
           {.key = "want",
            .label = "Better is",
            .help = "Whether you want more of the outcome or less. By default less of a cost or a loss.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Automatic", Want::Auto}, {"more", "More", Want::More}, {"less", "Less", Want::Less}},
            .advanced = true,
            .group = group})
      .add(&Settings::sub_arms,
           {.key = "sub-arms",
            .label = "Versions of the treatment",
            .help = "Columns that say which version each of the treated got at random. Each version becomes an arm.",
            .kind = FieldKind::Columns,
            .unset = "none",
            .advanced = true,
            .group = group})
      .add(&Settings::treated, {.key = "treated",
                                .label = "Treatments",
                                .help = "The arms to compare with the control. Rows of other arms are set aside.",
                                .kind = FieldKind::Levels,
                                .unset = "all",
                                .level_of = "treatment",
                                .advanced = true,
                                .group = group})
      .add(&Settings::positive,
           {.key = "positive",
            .label = "Value to count",
            .help =
                "The value of a yes/no outcome that counts as a yes. If you name it, more of it is taken to be better.",
            .kind = FieldKind::Level,
            .unset = "automatic",
            .level_of = "outcome",
            .advanced = true,
            .group = group})
      .add(&Settings::score,
           {.key = "score",
            .label = "Existing score",
            .help = "A column of scores to evaluate, highest first. Nothing is fitted unless methods are chosen too.",
            .kind = FieldKind::Column,
            .unset = "none",
            .advanced = true,
            .group = group});
}

void add_design(Schema<Settings>& schema) {
  const std::string group = "How it was run";
  const std::string rows = "Rows and columns";
  schema
      .add(&Settings::design,
           {.key = "design",
            .label = "Design",
            .help = "Whether chance alone decided who was treated. If not, the arms are weighted to be alike, which "
                    "is right only if the table holds everything that decided it.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Check, and ask", Design::Auto},
                        {"randomised", "Randomised", Design::Randomised},
                        {"observational", "Not randomised", Design::Observational}},
            .advanced = true,
            .group = group})
      .add(&Settings::blank_outcome,
           {.key = "blank-outcome",
            .label = "Blank outcomes",
            .help = "Whether a blank outcome means zero (nothing was bought) or unknown (the row is set aside).",
            .kind = FieldKind::Choice,
            .choices = {{"ask", "Ask", BlankOutcome::Ask},
                        {"zero", "Zero", BlankOutcome::Zero},
                        {"unknown", "Unknown", BlankOutcome::Unknown}},
            .advanced = true,
            .group = group})
      .add(&Settings::within, under(group, study::within_field()))
      .add(&Settings::same_chance, under(group, study::same_chance_field()))
      .add(&Settings::both_arms, under(group, study::both_arms_field()))
      .add(&Settings::include, under(rows, study::include_field()))
      .add(&Settings::keep_extremes, under(rows, study::keep_extremes_field()))
      .add(&Settings::fold_by, under(rows, study::fold_by_field()))
      .add(&Settings::separate_rows, under(rows, study::separate_rows_field()));
}

void add_fitting(Schema<Settings>& schema) {
  const std::string group = "Models";
  std::vector<Choice> methods;
  for (const MethodDescription& method : method_descriptions()) {
    if (can_be_asked_for(method.method)) methods.push_back({method.key, method.label, method.method});
  }
  schema
      .add(&Settings::methods,
           {.key = "methods",
            .label = "Methods",
            .help = "The models to compare on the same folds. By default: logistic, R-learner and uplift forest.",
            .kind = FieldKind::Choices,
            .choices = methods,
            .unset = "automatic",
            .advanced = true,
            .group = group})
      .add(&Settings::trees, {.key = "trees",
                              .label = "Trees",
                              .help = "The trees in the forest, and the most rounds for a boosted method.",
                              .kind = FieldKind::Integer,
                              .min = 1,
                              .max = 10'000,
                              .unset = "automatic",
                              .advanced = true,
                              .group = group})
      .add(&Settings::depth, {.key = "depth",
                              .label = "Tree depth",
                              .help = "The most questions that a tree may ask about one row.",
                              .kind = FieldKind::Integer,
                              .min = 1,
                              .max = 30,
                              .unset = "automatic",
                              .advanced = true,
                              .group = group})
      .add(&Settings::feature_share, {.key = "feature-share",
                                      .label = "Feature share",
                                      .help = "The share of the features that each split may choose from, up to 1.",
                                      .kind = FieldKind::Number,
                                      .min = 0.01,
                                      .max = 1,
                                      .unset = "automatic",
                                      .advanced = true,
                                      .group = group});
}

void add_evaluation(Schema<Settings>& schema) {
  const std::string group = "Testing";
  schema
      .add(&Settings::validation,
           {.key = "validation",
            .label = "Validation",
            .help = "Automatic is five folds, or one untouched fifth above a million rows. With none, a model is "
                    "fitted but there are no curves and no verdict.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Automatic", study::Validation::Automatic},
                        {"folds", "Five folds", study::Validation::Folds},
                        {"holdout", "One fifth", study::Validation::HoldOut},
                        {"none", "None", study::Validation::None}},
            .advanced = true,
            .group = group})
      .add(&Settings::bootstrap, {.key = "bootstrap",
                                  .label = "Resamples",
                                  .help = "How many times the rows are resampled for the bands and intervals.",
                                  .kind = FieldKind::Integer,
                                  .min = 50,
                                  .max = 5'000,
                                  .advanced = true,
                                  .group = group})
      .add(&Settings::explain,
           {.key = "explain",
            .label = "Explanations",
            .help = "Whether to look for segments and for what drives the uplift.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Segments and drivers", Explain::Auto}, {"none", "None", Explain::None}},
            .advanced = true,
            .group = group})
      .add(&Settings::seed, under(group, seed_field()));
}

Schema<Settings> make_settings_schema() {
  Schema<Settings> schema;
  add_roles(schema);
  add_design(schema);
  add_fitting(schema);
  add_evaluation(schema);
  return schema;
}

}  // namespace

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = make_settings_schema();
  return schema;
}

std::vector<Method> methods_to_fit(const Settings& settings) {
  if (settings.methods.empty() && settings.score.empty()) return {Method::Logistic, Method::R, Method::Forest};
  std::vector<Method> methods = settings.methods;
  std::ranges::sort(methods);
  methods.erase(std::unique(methods.begin(), methods.end()), methods.end());
  return methods;
}

}  // namespace assay::uplift
