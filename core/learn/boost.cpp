// Gradient boosting (Friedman 2001), with Newton steps as in Chen and Guestrin (2016).

#include "core/learn/boost.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/refusal.h"
#include "core/learn/fitting/entrants.h"

namespace assay::learn {
namespace {

/// A column that must rise or fall keeps only its own number: a date's month or weekday would undo the constraint.
std::vector<std::uint32_t> inputs_in_use(const Encoding& encoding, const BoostSettings& settings) {
  std::vector<bool> chosen(encoding.columns.size(), settings.columns.empty());
  for (const std::size_t column : settings.columns) chosen[column] = true;
  std::vector<std::uint32_t> inputs;
  for (std::uint32_t index = 0; index < encoding.inputs.size(); ++index) {
    const Input& input = encoding.inputs[index];
    const bool constrained = !settings.monotone.empty() && settings.monotone[input.column] != 0;
    const bool date_part =
        encoding.columns[input.column].type == ColumnType::DateTime && input.reading != Reading::Number;
    if (chosen[input.column] && !(constrained && date_part)) inputs.push_back(index);
  }
  return inputs;
}

std::vector<int> directions_of(const Encoding& encoding, std::span<const std::uint32_t> inputs,
                               const BoostSettings& settings) {
  std::vector<int> directions;
  for (const std::uint32_t index : inputs) {
    const Input& input = encoding.inputs[index];
    const bool is_free = settings.monotone.empty() || input.reading != Reading::Number;
    directions.push_back(is_free ? 0 : settings.monotone[input.column]);
  }
  return directions;
}

/// Follows the held-out loss, to say which rounds to keep and when to stop.
class StoppingRule {
 public:
  /// `leniency`, from 0 to 1, is how far to go on while the loss stays near its best.
  StoppingRule(std::size_t patience, double first_loss, double leniency)
      : patience_(patience), leniency_(leniency), first_(first_loss), best_(first_loss), milestone_(first_loss) {}

  void record(double loss) {
    ++rounds_;
    if (loss < best_) {
      best_ = loss;
      best_round_ = rounds_;
    }
    // The mean of the boosters overfits later than each does alone, so a few harmless rounds past their best are kept.
    if (rounds_ <= best_round_ + best_round_ / 10 && loss <= best_ * (1 + harmless_share)) kept_round_ = rounds_;
    const double slack = leniency_ * std::min(0.08 * best_, 0.15 * (first_ - best_));
    const auto furthest = static_cast<std::size_t>(static_cast<double>(best_round_) * (1 + 12 * leniency_));
    if (leniency_ > 0 && loss < best_ + slack && rounds_ <= furthest) tolerated_round_ = rounds_;
    // Small improvements count only once they add up.
    if (loss < milestone_ * (1 - least_progress) - negligible_loss) {
      milestone_ = loss;
      milestone_round_ = rounds_;
    }
  }

  std::size_t kept() const { return std::max(kept_round_, tolerated_round_); }

  bool is_done() const { return rounds_ - std::max(milestone_round_, tolerated_round_) >= patience_; }

 private:
  static constexpr double harmless_share = 0.005;
  static constexpr double negligible_loss = 1e-9;

  std::size_t patience_;
  double leniency_;
  double first_;
  double best_;
  double milestone_;
  std::size_t rounds_ = 0;
  std::size_t best_round_ = 0;
  std::size_t kept_round_ = 0;
  std::size_t milestone_round_ = 0;
  std::size_t tolerated_round_ = 0;
};

/// By row of the features and output.
void record_held_out(const Training& training, std::span<const Booster> boosters, std::vector<double>& scores) {
  const std::size_t outputs = training.objective.outputs();
  const Spread units = training.objective.score_units();
  scores.resize(training.features.rows() * outputs, blank);
  for (const Booster& booster : boosters) {
    for (std::size_t output = 0; output < outputs; ++output) {
      for (std::size_t i = booster.held_out.begin; i < booster.held_out.end; ++i) {
        scores[training.layout.rows[i] * outputs + output] = units.centre + units.scale * booster.scores.of(output)[i];
      }
    }
  }
}

void report_round(const Fit& fit, Loss loss, const Progress& progress) {
  const auto round = static_cast<double>(fit.winners.size());
  const double planned = round / *fit.settings.rounds;
  // Nobody knows when an early stop will come, so the bar slows as it goes.
  progress.report(fit.settings.stop_early ? std::max(planned, round / (round + 200)) : planned);
  if (fit.winners.size() % 5 != 0) return;
  progress.draw({.title = "Learning curve",
                 .x_title = "Round",
                 .y_title = std::string(curve_title(loss)),
                 .y = fit.held_out_curve.empty() ? fit.training_curve : fit.held_out_curve});
}

enum class Opening {
  Free,
  Linear,       ///< the linear learner alone, for as long as it gains
  LinearTrial,  ///< the same, but given up once the others prove to have much to add
};

/// Returns whether it played to the end.
bool play_rounds(Lockstep& lockstep, const Training& training, Opening opening, Fit& fit, const Progress& progress) {
  const BoostSettings& settings = fit.settings;
  const bool holds_out = training.layout.holds_out();
  const bool watched = settings.stop_early && holds_out;
  const int rounds =
      settings.stop_early && !holds_out ? std::min(*settings.rounds, unwatched_rounds) : *settings.rounds;
  // Rows that have come twice will come again. Further rounds fit those better, and on new rows the mean of several
  // boosters loses next to nothing by them.
  constexpr double many_copies = 0.15;
  const double leniency = training.layout.boosters > 2 ? std::min(1.0, settings.copied_share / many_copies) : 0;
  StoppingRule rule(*settings.patience, lockstep.held_out_loss(), leniency);
  constexpr double much_to_add = 0.003;  // of the loss that the linear learner leaves
  std::optional<BaseLearner> only = opening == Opening::Free ? std::nullopt : std::optional(BaseLearner::Linear);
  double linear_loss = lockstep.held_out_loss();
  while (std::ssize(fit.winners) < rounds && !(watched && rule.is_done())) {
    fit.winners.push_back(lockstep.play_round(only));
    if (only) {
      const double before = std::exchange(linear_loss, lockstep.held_out_loss());
      if (linear_loss >= before * (1 - least_progress)) only.reset();
    } else if (opening == Opening::LinearTrial && lockstep.held_out_loss() < linear_loss * (1 - much_to_add)) {
      return false;
    }
    fit.training_curve.push_back(training.objective.readable(lockstep.training_loss()));
    if (holds_out) fit.held_out_curve.push_back(training.objective.readable(lockstep.held_out_loss()));
    rule.record(lockstep.held_out_loss());
    fit.rounds = watched ? rule.kept() : fit.winners.size();
    if (settings.keep_held_out && fit.rounds == fit.winners.size()) {
      record_held_out(training, lockstep.boosters(), fit.held_out_scores);
    }
    report_round(fit, training.objective.loss(), progress);
  }
  return true;
}

std::vector<double> column_shares(const Encoding& encoding, std::span<const double> gains) {
  const double total = std::accumulate(gains.begin(), gains.end(), 0.0);
  std::vector<double> shares(encoding.columns.size());
  for (std::size_t input = 0; total > 0 && input < gains.size(); ++input) {
    shares[encoding.inputs[input].column] += gains[input] / total;
  }
  return shares;
}

std::vector<double> rows_of(std::span<const double> by_row, std::span<const Row> rows, std::size_t outputs) {
  std::vector<double> taken;
  for (const Row row : rows) append(taken, by_row.subspan(row * outputs, outputs));
  return taken;
}

Layout checked_layout(const Target& target, std::span<const Row> rows, const Plan& plan) {
  if (plan.settings.learners.empty()) refuse("Choose at least one learner.");
  Layout layout = lay_out(target, rows, plan.folds, *plan.settings.boosters, plan.settings.seed);
  if (layout.rows.empty()) refuse("There is nothing to fit: no row has both a target and a weight above zero.");
  return layout;
}

}  // namespace

struct Fitter::Setup {
  Setup(const Features& features, const Target& target, std::span<const Row> fitted, const BoostSettings& settings,
        const Progress& progress)
      : rows(fitted),
        never_negative(target.never_negative),
        inputs(inputs_in_use(features.encoding(), settings)),
        size{.rows = std::max<std::size_t>(rows.size(), 1),
             .inputs = inputs.size(),
             .outputs = target.loss == Loss::Softmax ? target.classes : 1,
             .evenness = evenness_of(target, rows)},
        first_plan(make_plan(settings, target.loss, size)),
        layout(checked_layout(target, rows, first_plan)),
        objective(target, layout),
        training{.features = features,
                 .layout = layout,
                 .objective = objective,
                 .inputs = inputs,
                 .monotone = directions_of(features.encoding(), inputs, settings),
                 .seed = settings.seed,
                 .progress = progress.silent()},
        entrants(training, target, first_plan) {}

  struct Played {
    Fit fit;
    bool is_finished = true;  ///< otherwise it has only its curves

    double best_loss() const { return std::ranges::min(fit.held_out_curve); }
  };
  Played play(const Plan& plan, Opening opening, const Progress& progress) const;

  std::span<const Row> rows;
  bool never_negative;
  std::vector<std::uint32_t> inputs;
  ProblemSize size;
  Plan first_plan;
  Layout layout;
  Objective objective;
  Training training;
  Entrants entrants;
};

Fitter::Setup::Played Fitter::Setup::play(const Plan& plan, Opening opening, const Progress& progress) const {
  Fit fit{.settings = plan.settings};
  fit.settings.boosters = static_cast<int>(layout.boosters);
  std::vector<Entrant> entered = entrants.enter(plan);
  const bool can_learn = !entered.empty();
  Lockstep lockstep(training, std::move(entered));
  if (plan.settings.keep_held_out) record_held_out(training, lockstep.boosters(), fit.held_out_scores);
  if (can_learn && !play_rounds(lockstep, training, opening, fit, progress)) return {std::move(fit), false};
  if (plan.settings.keep_held_out) fit.held_out_scores = rows_of(fit.held_out_scores, rows, objective.outputs());

  const Encoding& encoding = training.features.encoding();
  std::vector<double> gains(encoding.inputs.size());
  fit.ensemble = lockstep.ensemble(fit.rounds, gains);
  fit.ensemble.never_negative = never_negative;
  fit.importance = column_shares(encoding, gains);
  return {std::move(fit)};
}

Fitter::Fitter(const Features& features, const Target& target, std::span<const Row> rows, const BoostSettings& settings,
               const Progress& progress)
    : setup_(std::make_unique<const Setup>(features, target, rows, settings, progress)) {}

Fitter::~Fitter() = default;

/// Early trees can take a straight line for steps, and leave noise that nothing removes. So the linear learner is tried
/// first, and a free opening has to do at least as well.
Fit Fitter::fit(const BoostSettings& settings, const Progress& progress) const {
  constexpr double tried_at = 0.1;
  const Plan plan = make_plan(settings, setup_->objective.loss(), setup_->size);
  const bool can_compare = settings.stop_early && setup_->layout.holds_out() && !setup_->inputs.empty();
  if (!can_compare || !plan.linear || settings.learners.size() == 1)
    return setup_->play(plan, Opening::Free, progress).fit;
  Setup::Played linear = setup_->play(plan, Opening::LinearTrial, progress.part(0, tried_at));
  if (linear.is_finished) return std::move(linear.fit);
  Setup::Played mixed = setup_->play(plan, Opening::Free, progress.part(tried_at, 1));
  return mixed.best_loss() <= linear.best_loss() ? std::move(mixed.fit)
                                                 : setup_->play(plan, Opening::Linear, progress.silent()).fit;
}

Fit fit(const Features& features, const Target& target, std::span<const Row> rows, const BoostSettings& settings,
        const Progress& progress) {
  return Fitter(features, target, rows, settings, progress).fit(settings, progress);
}

std::string_view curve_title(Loss loss) {
  switch (loss) {
    case Loss::Squared:
      return "Root mean squared error";
    case Loss::Absolute:
      return "Mean absolute error";
    case Loss::Huber:
      return "Huber loss";
    case Loss::Quantile:
      return "Pinball loss";
    case Loss::Poisson:
      return "Poisson deviance";
    case Loss::Tweedie:
      return "Tweedie deviance";
    case Loss::LambdaMart:
      return "Pairwise log loss";
    default:
      return "Log loss";
  }
}

}  // namespace assay::learn
