#include "core/selection/trials/judge.h"

#include <algorithm>
#include <numeric>

#include "core/evaluate/metrics.h"
#include "core/learn/boost.h"
#include "core/selection/trials/linear_model.h"

namespace assay::selection {
namespace {

/// Coarse bins rank features as well as fine ones do, and hundreds of small fits spend their time scanning bins.
std::size_t judging_bins(std::size_t rows) { return std::clamp<std::size_t>(rows / 64, 32, 64); }

int inner_folds(std::size_t rows) { return rows < 1000 ? 5 : 3; }

/// Among a few features, sampling them would make a useless one look like a help.
double column_share(std::size_t features) {
  return features <= 20 ? 1 : std::clamp(1000 / static_cast<double>(features), 0.1, 0.5);
}

/// Appends one row of a linear model's predictions, in the target's own units.
void append_prediction(std::vector<double>& to, const Response& response, const Matrix& predictions, std::size_t row) {
  for (std::size_t output = 0; output < predictions.columns(); ++output) {
    to.push_back(response.centre + response.scale * predictions[output][row]);
  }
}

}  // namespace

Judge::Judge(const Material& material, const Progress& progress)
    : material_(material), progress_(progress), training_(all_rows(material.training)) {
  const Response& response = material.response;
  if (response.values.empty()) return;
  // One group cannot be split, and then the search can only go by rows.
  if (study::count_groups(material.groups) > 1) group_codes_ = material.groups;
  folds_ =
      study::assign_folds(training_, {.folds = inner_folds(material.training),
                                      .strata = response.has_classes() ? response.values : std::span<const double>(),
                                      .groups = group_codes_,
                                      .seed = material.seed});
  target_ = {.loss = evaluate::usual_loss(response.task),
             .values = response.values,
             .classes = response.columns.columns(),
             .groups = {group_codes_.begin(), group_codes_.end()}};
  target_.values.resize(material.features.rows());
  if (!target_.groups.empty()) target_.groups.resize(material.features.rows());
}

const DesignMatrix& Judge::design() { return design_ ? *design_ : design_.emplace(material_, progress_); }

const learn::Features& Judge::binned() {
  return binned_ ? *binned_
                 : binned_.emplace(material_.features, material_.features.names(), training_, progress_,
                                   judging_bins(training_.size()));
}

const Trial& Judge::trial(JudgeKind kind, Features features) {
  std::ranges::sort(features);
  if (features.empty()) kind = JudgeKind::Linear;
  if (const auto known = trials_.find({kind, features}); known != trials_.end()) return known->second;
  Trial made = kind == JudgeKind::Linear ? linear_trial(features, 1) : boosting_trial(features);
  return trials_[{kind, features}] = std::move(made);
}

const Trial& Judge::of_everything(JudgeKind kind, const Features& all) {
  if (kind == JudgeKind::Boosting) return trial(kind, all);
  if (linear_of_everything_.contains(all)) return linear_of_everything_.at(all);
  // From a penalty that grows with the features, loosened for as long as that helps.
  constexpr double loosening = 6;
  double stiffness = 2 * static_cast<double>(all.size());
  Trial best = linear_trial(all, stiffness);
  while (stiffness > 1) {
    stiffness = std::max(stiffness / loosening, 1.0);
    Trial looser = linear_trial(all, stiffness);
    if (looser.loss >= best.loss) break;
    best = std::move(looser);
  }
  return linear_of_everything_[all] = std::move(best);
}

double Judge::contribution(const Trial& before, const Trial& after) {
  return no_skill() > 0 ? (before.loss - after.loss) / no_skill() : 0;
}

bool Judge::improves(const Trial& before, const Trial& after, double standard_errors) {
  const evaluate::Average gained = evaluate::paired_difference(before.losses, after.losses, sampling());
  // Against the loss that is left, so that one dominant feature does not make all others look tiny.
  const double worthwhile = tiny_contribution * std::max(before.loss, no_skill() / 20);
  return gained.value > worthwhile && !(gained.value < standard_errors * gained.standard_error);
}

Trial Judge::boosting_trial(const Features& features) {
  learn::BoostSettings settings{.learners = {learn::BaseLearner::Tree},
                                .rounds = 150,
                                .patience = 6,
                                .boosters = inner_folds(material_.training),
                                .learning_rate = 0.2,
                                .column_share = column_share(features.size()),
                                .columns = {features.begin(), features.end()},
                                .keep_held_out = true,
                                .seed = static_cast<std::uint64_t>(material_.seed)};
  const auto has_many_levels = [&](Feature feature) { return binned().encoding().columns[feature].has_many_levels(); };
  // Random effects learn in a few rounds what trees would take level by level.
  if (std::ranges::any_of(features, has_many_levels)) settings.learners.push_back(learn::BaseLearner::Linear);
  learn::Fit fit = learn::fit(binned(), target_, training_, settings, progress_);
  learn::apply_link(fit.ensemble, fit.held_out_scores);
  Rows tested(material_.tested());
  std::iota(tested.begin(), tested.end(), static_cast<Row>(material_.training));
  Trial made = scored(std::move(fit.held_out_scores), learn::predict(fit.ensemble, binned(), tested, progress_));
  made.importance = std::move(fit.importance);
  return made;
}

Trial Judge::linear_trial(const Features& features, double stiffness) {
  const Response& response = material_.response;
  const Terms terms = features.empty() ? Terms() : design().terms(features);
  // The best of many features on few rows looks better than it is, so its coefficient is held back more.
  const double crowding =
      std::min(static_cast<double>(material_.width()) / static_cast<double>(material_.training), 1.0);
  const auto predictions = [&](std::span<const float> weights, std::size_t rows) {
    const LinearSettings settings{.penalty = stiffness * (0.5 + 3 * crowding), .weights = weights};
    Matrix scores = fit_linear(terms, response, settings, progress_).scores(terms, rows);
    link_scores(response, scores);
    return scores;
  };

  std::vector<Matrix> by_fold;
  std::vector<float> weights(material_.training);
  for (std::size_t fold = 0; fold <= std::ranges::max(folds_); ++fold) {
    std::ranges::transform(folds_, weights.begin(), [&](std::uint8_t own) { return own != fold; });
    by_fold.push_back(predictions(weights, material_.training));
  }
  std::vector<double> held_out;
  for (const Row row : training_) append_prediction(held_out, response, by_fold[folds_[row]], row);

  std::vector<double> predicted;
  if (material_.tested() > 0) {
    const Matrix whole = predictions({}, material_.features.rows());
    for (std::size_t row = material_.training; row < whole.rows(); ++row)
      append_prediction(predicted, response, whole, row);
  }
  return scored(std::move(held_out), std::move(predicted));
}

Trial Judge::scored(std::vector<double> held_out, std::vector<double> predicted) const {
  const Response& response = material_.response;
  if (response.has_classes()) {
    // Half an imagined row, spread over the classes, keeps one sure and wrong guess from deciding a comparison.
    const double doubt = 0.5 / static_cast<double>(material_.training);
    const auto classes = static_cast<double>(std::max<std::size_t>(response.columns.columns(), 2));
    for (std::vector<double>* chances : {&held_out, &predicted}) {
      for (double& chance : *chances) chance += doubt * (1 / classes - chance);
    }
  }
  std::vector<double> losses =
      evaluate::row_losses({.task = response.task, .actual = response.values, .predicted = std::move(held_out)});
  const double loss = mean(losses);
  return {.losses = std::move(losses), .loss = loss, .predicted = std::move(predicted)};
}

}  // namespace assay::selection
