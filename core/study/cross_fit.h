#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/base/parallel.h"
#include "core/learn/predictor.h"
#include "core/study/splits.h"

/// Predictions from models that had not seen the rows, for every analysis.
namespace assay::study {

template <learn::Predictor Model>
struct Fitted {
  std::shared_ptr<const learn::Features> features;  ///< what it reads
  Model model;
};

/// For features that outlive the cross-fit.
inline std::shared_ptr<const learn::Features> borrowed(const learn::Features& features) {
  return {std::shared_ptr<void>(), &features};
}

/// Fits models on the training rows alone: several, and always as many, where they share work. Called on any thread.
template <class Model>
using Learner =
    std::function<std::vector<Fitted<Model>>(const Rows& training, std::size_t split, const Progress& progress)>;

/// What one of a learner's models gave on each split.
template <class Model>
struct OutOfFold {
  std::vector<std::vector<double>> tested;  ///< predictions of the split's test rows
  std::vector<std::vector<double>> probed;  ///< and of the probe rows
  std::vector<Model> models;                ///< if they are kept
};

struct Schedule {
  std::size_t most_at_once = thread_count();    ///< fewer where memory is short
  std::string stage;                            ///< "Fitting model", to which a count is added
  std::function<void(const Progress&)> beside;  ///< one more job, which starts first, such as the fit on all rows
};

/// Calls `work` for each of so many splits, several at a time, for one fit seldom keeps every core busy.
void for_each_split(std::size_t splits, const std::function<void(std::size_t split, const Progress&)>& work,
                    const Schedule& schedule, const Progress& progress);

struct CrossFitPlan {
  Schedule schedule;
  Rows probe;  ///< rows for every split's models to predict, so that they can be compared
  bool keeps_models = false;
};

template <class Model>
std::vector<OutOfFold<Model>> cross_fit(const Learner<Model>& learner, std::span<const Split> splits,
                                        const CrossFitPlan& plan, const Progress& progress) {
  std::vector<OutOfFold<Model>> by_split(splits.size());
  const auto fit = [&](std::size_t split, const Progress& own) {
    for (auto& [features, model] : learner(splits[split].train, split, own)) {
      by_split[split].tested.push_back(model.predict(*features, splits[split].test, own.silent()));
      by_split[split].probed.push_back(model.predict(*features, plan.probe, own.silent()));
      if (plan.keeps_models) by_split[split].models.push_back(std::move(model));
    }
  };
  for_each_split(splits.size(), fit, plan.schedule, progress);

  std::vector<OutOfFold<Model>> by_model(splits.empty() ? 0 : by_split[0].tested.size());
  for (OutOfFold<Model>& split : by_split) {
    for (std::size_t model = 0; model < by_model.size(); ++model) {
      by_model[model].tested.push_back(std::move(split.tested[model]));
      by_model[model].probed.push_back(std::move(split.probed[model]));
      if (plan.keeps_models) by_model[model].models.push_back(std::move(split.models[model]));
    }
  }
  return by_model;
}

}  // namespace assay::study
