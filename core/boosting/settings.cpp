#include "core/boosting/settings.h"

#include <array>

#include "core/analysis/analysis.h"

namespace assay::boosting {
namespace {

struct LossName {
  learn::Loss loss;
  std::string_view name;
};

constexpr std::array<LossName, 9> loss_names = {{{learn::Loss::Squared, "squared"},
                                                 {learn::Loss::Absolute, "absolute"},
                                                 {learn::Loss::Huber, "huber"},
                                                 {learn::Loss::Quantile, "quantile"},
                                                 {learn::Loss::Poisson, "poisson"},
                                                 {learn::Loss::Tweedie, "tweedie"},
                                                 {learn::Loss::Logistic, "logistic"},
                                                 {learn::Loss::Softmax, "softmax"},
                                                 {learn::Loss::LambdaMart, "lambdamart"}}};

const std::vector<Choice>& learner_choices() {
  static const std::vector<Choice> choices = {{"tree", "Trees", learn::BaseLearner::Tree},
                                              {"stump", "Stumps", learn::BaseLearner::Stump},
                                              {"random-tree", "Randomised trees", learn::BaseLearner::RandomTree},
                                              {"linear", "Linear", learn::BaseLearner::Linear},
                                              {"svr", "Curves (SVR)", learn::BaseLearner::Svr}};
  return choices;
}

/// A number that the booster chooses to suit the table, unless it is set.
Field automatic(FieldKind kind, std::string key, std::string label, std::string help, std::array<double, 2> range) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .kind = kind,
          .min = range[0],
          .max = range[1],
          .unset = "automatic",
          .advanced = true,
          .group = "Size of the model"};
}

void add_roles(Schema<Settings>& schema) {
  Field target = evaluate::target_field();
  target.required = true;
  Field positive = evaluate::positive_field();
  positive.shown_when = Condition{"task", {"binary"}};
  schema.add(&Settings::target, target)
      .add(&Settings::task, evaluate::task_field())
      .add(&Settings::positive, positive)
      .add(&Settings::group, {.key = "group",
                              .label = "Rank within",
                              .help = "Rows that share a value of this column, such as one search's results, are "
                                      "ranked against each other.",
                              .kind = FieldKind::Column,
                              .shown_when = Condition{"task", {"ranking"}}});
  study::add_settings(schema);
}

void add_model(Schema<Settings>& schema) {
  schema
      .add(&Settings::learners,
           {.key = "learners",
            .label = "Learners",
            .help = "Each round keeps whichever of these does best. Trees find steps and interactions, the "
                    "linear learner straight trends, and SVR smooth curves.",
            .kind = FieldKind::Choices,
            .choices = learner_choices(),
            .advanced = true,
            .group = "What is learned"})
      .add(&Settings::loss,
           {.key = "loss",
            .label = "Loss",
            .help = "For a number: what counts as a good prediction. Squared error aims at the mean, and "
                    "absolute error at the median. Huber resists outliers, Poisson suits counts, and Tweedie amounts "
                    "that are mostly zero. Automatic takes Tweedie for those, and else squared error.",
            .kind = FieldKind::Choice,
            .choices = {{"auto", "Automatic"},
                        {"squared", "Squared error"},
                        {"absolute", "Absolute error"},
                        {"huber", "Huber"},
                        {"quantile", "Quantile"},
                        {"poisson", "Poisson"},
                        {"tweedie", "Tweedie"}},
            .shown_when = Condition{"task", {"regression"}},
            .advanced = true,
            .group = "What is learned"})
      .add(&Settings::quantile, {.key = "quantile",
                                 .label = "Quantile",
                                 .help = "With 0.9, nine actual values in ten should fall below their prediction.",
                                 .kind = FieldKind::Number,
                                 .min = 0.001,
                                 .max = 0.999,
                                 .shown_when = Condition{"loss", {"quantile"}},
                                 .advanced = true,
                                 .group = "What is learned"})
      .add(&Settings::huber_delta, {.key = "huber-delta",
                                    .label = "Outlier from",
                                    .help = "Misses beyond this, in the target's units, count as outliers.",
                                    .kind = FieldKind::Number,
                                    .min = 1e-12,
                                    .max = 1e15,
                                    .unset = "automatic",
                                    .shown_when = Condition{"loss", {"huber"}},
                                    .advanced = true,
                                    .group = "What is learned"})
      .add(&Settings::weight, {.key = "weight",
                               .label = "Row weights",
                               .help = "How much each row counts, in the fit and in every measure of quality.",
                               .kind = FieldKind::Column,
                               .unset = "none",
                               .advanced = true,
                               .group = "What is learned",
                               .offers = ColumnsOffered::Numbers})
      .add(&Settings::increasing, {.key = "increasing",
                                   .label = "Only raises",
                                   .help = "A higher value of these columns may never lower the prediction.",
                                   .kind = FieldKind::Columns,
                                   .unset = "none",
                                   .advanced = true,
                                   .group = "What is learned",
                                   .offers = ColumnsOffered::NumbersAndDates})
      .add(&Settings::decreasing, {.key = "decreasing",
                                   .label = "Only lowers",
                                   .help = "A higher value of these columns may never raise the prediction.",
                                   .kind = FieldKind::Columns,
                                   .unset = "none",
                                   .advanced = true,
                                   .group = "What is learned",
                                   .offers = ColumnsOffered::NumbersAndDates});
}

void add_testing(Schema<Settings>& schema) {
  Field time = study::time_field();
  time.group = "Testing";
  schema
      .add(
          &Settings::validation,
          {.key = "validation",
           .label = "Testing",
           .help =
               "How rows are kept from the model to measure it. Automatic tests on later rows if those prove harder to "
               "predict. Otherwise it uses a hold-out where there are plenty of rows, and else cross-validation.",
           .kind = FieldKind::Choice,
           .choices = {{"auto", "Automatic", study::Validation::Automatic},
                       {"random", "At random", study::Validation::AtRandom},
                       {"folds", "Cross-validation", study::Validation::Folds},
                       {"holdout", "Hold-out", study::Validation::HoldOut},
                       {"time", "Past predicts future", study::Validation::Time},
                       {"none", "None", study::Validation::None}},
           .advanced = true,
           .group = "Testing"})
      .add(&Settings::folds, {.key = "folds",
                              .label = "Folds",
                              .help = "The rows are dealt into this many parts, and each is predicted from the others.",
                              .kind = FieldKind::Integer,
                              .min = 2,
                              .max = 20,
                              .shown_when = Condition{"validation", {"folds"}},
                              .advanced = true,
                              .group = "Testing"})
      .add(
          &Settings::test_share,
          {.key = "test-share",
           .label = "Share tested",
           .help = "The share of the rows that is kept from the model: by default 0.2 for a hold-out, and 0.4 by time.",
           .kind = FieldKind::Number,
           .min = 0.01,
           .max = 0.9,
           .unset = "automatic",
           .shown_when = Condition{"validation", {"holdout", "time"}},
           .advanced = true,
           .group = "Testing"})
      .add(&Settings::time, time)
      .add(&Settings::ranking_depth, {.key = "ndcg-at",
                                      .label = "Places judged",
                                      .help = "NDCG judges this many places at the top of each list.",
                                      .kind = FieldKind::Integer,
                                      .min = 1,
                                      .max = 100,
                                      .shown_when = Condition{"task", {"ranking"}},
                                      .advanced = true,
                                      .group = "Testing"})
      .add(&Settings::compare,
           {.key = "compare",
            .label = "Compare variants",
            .help = "Also test trees, a linear model and curves on the same rows, each alone and all combined.",
            .kind = FieldKind::Flag,
            .advanced = true,
            .group = "Testing"})
      .add(&Settings::tune,
           {.key = "tune",
            .label = "Tuning trials",
            .help = "Try this many combinations of the automatic settings below, on training rows only. Each "
                    "trial takes about as long as a run without tuning.",
            .kind = FieldKind::Integer,
            .min = 2,
            .max = 500,
            .unset = "none",
            .advanced = true,
            .group = "Testing"});
}

void add_capacity(Schema<Settings>& schema) {
  schema
      .add(
          &Settings::rounds,
          automatic(FieldKind::Integer, "rounds", "Rounds",
                    "The most rounds of boosting; it stops sooner once it no longer improves. Without testing, exactly "
                    "this many.",
                    {1, 100'000}))
      .add(&Settings::learning_rate,
           automatic(FieldKind::Number, "learning-rate", "Learning rate",
                     "Smaller steps take more rounds, and often predict a little better.", {0.0001, 1}))
      .add(&Settings::leaves,
           automatic(FieldKind::Integer, "leaves", "Leaves", "The most leaves of one tree.", {2, 4096}))
      .add(&Settings::depth,
           automatic(FieldKind::Integer, "depth", "Depth", "The most splits from a tree's root to a leaf.", {1, 64}))
      .add(&Settings::min_leaf_rows, automatic(FieldKind::Integer, "min-leaf-rows", "Rows in a leaf",
                                               "The fewest rows in a leaf. More gives a smoother model.", {1, 1e7}))
      .add(&Settings::l2,
           automatic(FieldKind::Number, "l2", "Leaf penalty", "Shrinks the leaves that have few rows.", {0, 1e9}))
      .add(&Settings::row_share, automatic(FieldKind::Number, "row-share", "Row share",
                                           "The share of the rows that each tree sees, drawn at random.", {0.01, 1}))
      .add(&Settings::column_share,
           automatic(FieldKind::Number, "column-share", "Column share",
                     "The share of the features that each split may choose from, drawn at random.", {0.01, 1}))
      .add(&Settings::landmarks,
           automatic(FieldKind::Integer, "landmarks", "SVR landmarks",
                     "The rows that SVR builds its curves around. More can follow finer shapes, and take longer.",
                     {1, 4000}));
}

Schema<Settings> make_settings_schema() {
  Schema<Settings> schema;
  add_roles(schema);
  add_model(schema);
  add_testing(schema);
  add_capacity(schema);
  schema
      .add(&Settings::explain,
           {.key = "explain",
            .label = "Explanations",
            .help = "Works out how much each feature moves the predictions, on a sample of the rows.",
            .kind = FieldKind::Choice,
            .choices = {{"sample", "On a sample", Explain::Sample}, {"none", "None", Explain::None}},
            .advanced = true,
            .group = "Other"})
      .add(&Settings::seed, seed_field());
  return schema;
}

}  // namespace

const Schema<Settings>& settings_schema() {
  static const Schema<Settings> schema = make_settings_schema();
  return schema;
}

const Choice& learner_choice(learn::BaseLearner learner) { return choice_for(learner_choices(), learner); }

std::string loss_name(learn::Loss loss) {
  return std::string(std::ranges::find(loss_names, loss, &LossName::loss)->name);
}

std::optional<learn::Loss> loss_named(std::string_view name) {
  const auto* found = std::ranges::find(loss_names, name, &LossName::name);
  return found == loss_names.end() ? std::nullopt : std::optional(found->loss);
}

}  // namespace assay::boosting
