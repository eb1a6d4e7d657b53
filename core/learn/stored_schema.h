#pragma once

#include "core/learn/features/encoding.h"
#include "core/learn/kernel.h"
#include "core/learn/model.h"
#include "core/learn/settings.h"
#include "core/learn/target.h"
#include "core/learn/trees/tree.h"
#include "core/table/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::learn {

constexpr auto stored_schema(stored::Type<SourceColumn>) {
  return stored::Record{
      "learn.feature",
      stored::Member{"name", &SourceColumn::name},
      stored::Member{"type", &SourceColumn::type},
      stored::Member{"had_blanks", &SourceColumn::had_blanks},
      stored::Member{"levels", &SourceColumn::levels},
      stored::Member{"level_counts", &SourceColumn::counts},
      stored::Member{"uses_local_time", &SourceColumn::reads_own_clocks},
  };
}

constexpr auto stored_schema(stored::Type<Reading>) {
  return stored::enumeration<Reading>("learn.transform", {
                                                             {"number", Reading::Number},
                                                             {"levels", Reading::Levels},
                                                             {"level_count", Reading::LevelCount},
                                                             {"month", Reading::Month},
                                                             {"day_of_month", Reading::MonthDay},
                                                             {"weekday", Reading::Weekday},
                                                             {"hour", Reading::Hour},
                                                         });
}

constexpr auto stored_schema(stored::Type<Input>) {
  return stored::Record{
      "learn.input",
      stored::Member{"column", &Input::column},
      stored::Member{"transform", &Input::reading},
      stored::Member{"bin_edges", &Input::cuts},
      stored::Member{"first_level", &Input::first_level},
      stored::Member{"level_count", &Input::level_count},
      stored::Member{"centre", &Input::centre},
      stored::Member{"scale", &Input::scale},
  };
}

constexpr auto stored_schema(stored::Type<Encoding>) {
  return stored::Record{
      "learn.encoding",
      stored::Member{"columns", &Encoding::columns},
      stored::Member{"inputs", &Encoding::inputs},
  };
}

constexpr auto stored_schema(stored::Type<Loss>) {
  return stored::enumeration<Loss>("learn.loss", {
                                                     {"squared", Loss::Squared},
                                                     {"absolute", Loss::Absolute},
                                                     {"huber", Loss::Huber},
                                                     {"quantile", Loss::Quantile},
                                                     {"poisson", Loss::Poisson},
                                                     {"logistic", Loss::Logistic},
                                                     {"softmax", Loss::Softmax},
                                                     {"lambdamart", Loss::LambdaMart},
                                                     {"tweedie", Loss::Tweedie},
                                                 });
}

constexpr auto stored_schema(stored::Type<Tree>) {
  return stored::Record{
      "learn.tree",
      stored::Member{"left_children", &Tree::lefts},
      stored::Member{"split_inputs", &Tree::inputs},
      stored::Member{"split_rules", &Tree::rules},
      stored::Member{"leaf_values", &Tree::values},
      stored::Member{"covers", &Tree::covers},
      stored::Member{"category_sets", &Tree::sets},
  };
}

constexpr auto stored_schema(stored::Type<LinearTerm>) {
  return stored::Record{
      "learn.linear_term",
      stored::Member{"input", &LinearTerm::input},
      stored::Member{"offset", &LinearTerm::offset},
      stored::Member{"slope", &LinearTerm::slope},
      stored::Member{"low", &LinearTerm::low},
      stored::Member{"high", &LinearTerm::high},
      stored::Member{"effects", &LinearTerm::effects},
  };
}

constexpr auto stored_schema(stored::Type<Output>) {
  return stored::Record{
      "learn.output",
      stored::Member{"baseline", &Output::baseline},
      stored::Member{"trees", &Output::trees},
      stored::Member{"linear", &Output::linear},
  };
}

constexpr auto stored_schema(stored::Type<KernelAxis>) {
  return stored::Record{
      "learn.kernel_axis",
      stored::Member{"input", &KernelAxis::input},
      stored::Member{"is_category", &KernelAxis::category},
      stored::Member{"centre", &KernelAxis::centre},
      stored::Member{"scale", &KernelAxis::spread},
      stored::Member{"distance_scale", &KernelAxis::stretch},
      stored::Member{"landmarks", &KernelAxis::places},
  };
}

constexpr auto stored_schema(stored::Type<Kernel>) {
  return stored::Record{
      "learn.kernel",
      stored::Member{"axes", &Kernel::axes},
      stored::Member{"weights", &Kernel::weights},
      stored::Member{"cosines", &Kernel::cosines},
  };
}

constexpr auto stored_schema(stored::Type<Ensemble>) {
  return stored::Record{
      "learn.ensemble",
      stored::Member{"loss", &Ensemble::loss},
      stored::Member{"outputs", &Ensemble::outputs},
      stored::Member{"kernels", &Ensemble::kernels},
      stored::Member{"non_negative", &Ensemble::never_negative},
  };
}

constexpr auto stored_schema(stored::Type<Background>) {
  return stored::Record{
      "learn.background",
      stored::Member{"rows", &Background::rows},
      stored::Member{"bins", &Background::bins},
      stored::Member{"numbers", &Background::numbers},
  };
}

constexpr auto stored_schema(stored::Type<Model>) {
  return stored::Record{
      "learn.model",
      stored::Member{"encoding", &Model::encoding},
      stored::Member{"ensemble", &Model::ensemble},
      stored::Member{"background", &Model::background},
  };
}

constexpr auto stored_schema(stored::Type<BaseLearner>) {
  return stored::enumeration<BaseLearner>("learn.learner", {
                                                               {"tree", BaseLearner::Tree},
                                                               {"stump", BaseLearner::Stump},
                                                               {"random_tree", BaseLearner::RandomTree},
                                                               {"linear", BaseLearner::Linear},
                                                               {"svr", BaseLearner::Svr},
                                                           });
}

}  // namespace assay::learn
