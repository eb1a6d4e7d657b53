#include "core/uplift/models/training.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/learn/sampling.h"
#include "core/study/cross_fit.h"

namespace assay::uplift {
namespace {

/// A supporting model only has to be roughly right, and gains little from more.
constexpr std::size_t most_supporting_rows = 500'000;

/// No row counts for more than about this many, however unlikely its arm was.
constexpr double heaviest_weight = 25;

}  // namespace

Training::Training(const Experiment& experiment, const learn::Features& features, ArmIndex arm,
                   std::span<const Row> among, const Progress& progress)
    : experiment_(experiment),
      features_(features),
      rows_(experiment.compared_rows(arm, among)),
      progress_(progress.silent()) {
  const auto treated_rows = std::ranges::count_if(rows_, [&](Row row) { return treated(row); });
  if (treated_rows == 0 || treated_rows == std::ssize(rows_)) {
    refuse_setting("fold-by", "One fold holds nearly all of an arm, so the others have too little to learn from.");
  }
  treated_share_ = static_cast<double>(treated_rows) / static_cast<double>(rows_.size());
  if (experiment.observational) fit_propensities();
  if (!experiment.is_stratified()) return;
  propensities_.resize(experiment.arms.size());
  for (const Row row : rows_) propensities_[row] = experiment.treated_share(arm, row);
}

Rows Training::rows_in(bool treated_arm) const {
  Rows rows = rows_;
  std::erase_if(rows, [&](Row row) { return treated(row) != treated_arm; });
  return rows;
}

int Training::smallest_leaf() const {
  return static_cast<int>(std::sqrt(static_cast<double>(rows_.size()) / smaller_share() / 2));
}

learn::Target Training::empty_target(learn::Loss loss) const {
  return {.loss = loss,
          .values = std::vector<double>(experiment_.arms.size()),
          .groups = {experiment_.study.groups.begin(), experiment_.study.groups.end()}};
}

learn::Target Training::outcome_target() const {
  learn::Target target = empty_target(experiment_.binary() ? learn::Loss::Logistic : learn::Loss::Squared);
  for (const Row row : rows_) target.values[row] = outcome(row);
  if (!experiment_.is_stratified()) return target;
  target.weights.resize(target.values.size());
  for (const Row row : rows_) target.weights[row] = weight(row);
  return target;
}

learn::BoostSettings Training::supporting_settings() const {
  return {.learners = {learn::BaseLearner::Tree, learn::BaseLearner::Linear},
          .rounds = 300,
          .boosters = 1,
          .learning_rate = 0.2,
          .leaves = rows_.size() < 200'000 ? 8 : 24,
          .seed = static_cast<std::uint64_t>(experiment_.seed)};
}

CrossFit Training::cross_fit(const learn::Target& target, std::optional<bool> only_arm) const {
  const int folds = rows_.size() < 10'000 ? 4 : 2;
  const std::vector<study::Split> splits =
      study::make_splits(rows_, experiment_.split_plan(study::Scheme::Folds, folds));
  const study::Learner<Scorer> learner = [&](Rows seen, std::size_t /*fold*/, const Progress& progress) {
    if (only_arm) std::erase_if(seen, [&](Row row) { return treated(row) != *only_arm; });
    if (seen.empty())
      refuse_setting("fold-by", "One fold holds all of an arm, so the others have nothing to learn from.");
    seen = learn::spread_sample(seen, most_supporting_rows);
    Scorer scorer{.terms = {{1, learn::fit(features_, target, seen, supporting_settings(), progress).ensemble}}};
    return std::vector<study::Fitted<Scorer>>{{study::borrowed(features_), std::move(scorer)}};
  };
  const study::OutOfFold<Scorer> by_fold =
      std::move(study::cross_fit(learner, splits, {.keeps_models = true}, progress_)[0]);
  CrossFit fitted{.values = std::vector<double>(target.values.size())};
  for (std::size_t fold = 0; fold < splits.size(); ++fold) {
    for (std::size_t i = 0; i < splits[fold].test.size(); ++i)
      fitted.values[splits[fold].test[i]] = by_fold.tested[fold][i];
    fitted.scorer.add(by_fold.models[fold], 1 / static_cast<double>(splits.size()));
  }
  return fitted;
}

void Training::fit_propensities() {
  learn::Target target = empty_target(learn::Loss::Logistic);
  for (const Row row : rows_) target.values[row] = treated(row);
  propensities_ = cross_fit(target, std::nullopt).values;
  lowest_propensity_ = treated_share_ / heaviest_weight;
  highest_propensity_ = 1 - (1 - treated_share_) / heaviest_weight;
}

const CrossFit& Training::response() {
  if (!response_) response_ = cross_fit(outcome_target(), std::nullopt);
  return *response_;
}

const CrossFit& Training::response_in(bool treated_arm) {
  std::optional<CrossFit>& fitted = arm_responses_[treated_arm];
  if (!fitted) fitted = cross_fit(outcome_target(), treated_arm);
  return *fitted;
}

const Residuals& Training::residuals() {
  if (residuals_) return *residuals_;
  const std::vector<double>& expected = response().values;
  const auto surprise = [&](Row row) { return treated(row) - propensity(row); };
  double products = 0;
  double weights = 0;
  for (const Row row : rows_) {
    products += surprise(row) * (outcome(row) - expected[row]);
    weights += surprise(row) * surprise(row);
  }
  const double scale = static_cast<double>(rows_.size()) / weights;
  Residuals made{std::vector<float>(expected.size()), std::vector<float>(expected.size()), products / weights};
  for (const Row row : rows_) {
    made.products[row] = static_cast<float>(scale * surprise(row) * (outcome(row) - expected[row]));
    made.weights[row] = static_cast<float>(scale * surprise(row) * surprise(row));
  }
  return residuals_.emplace(std::move(made));
}

double Training::adjusted_outcome(Row row) {
  return outcome(row) - std::lerp(response_in(true).values[row], response_in(false).values[row], propensity(row));
}

double Training::doubly_robust_effect(Row row) {
  return adjusted_outcome(row) / (treated(row) ? propensity(row) : propensity(row) - 1);
}

}  // namespace assay::uplift
