#include "core/learn/fitting/lockstep.h"

#include <limits>
#include <numeric>

#include "core/base/parallel.h"

namespace assay::learn {
namespace {

constexpr std::size_t longest_rest = 32;
constexpr double idle_share = 0.01;  // of the greatest training gain

Range steering_range(const Layout& layout, std::size_t booster) {
  return layout.holds_out() ? layout.held_out(booster) : layout.training_sample(booster);
}

}  // namespace

Lockstep::Lockstep(const Training& training, std::vector<Entrant> entrants) : training_(training) {
  for (Entrant& entrant : entrants) standings_.push_back({.entrant = std::move(entrant)});
  const Objective& objective = training.objective;
  const Layout& layout = training.layout;
  const ScoreMatrix start = objective.baseline_scores();
  const ScoreMatrix zeros(objective.outputs(), layout.rows.size());
  for (std::size_t booster = 0; booster < layout.boosters; ++booster) {
    boosters_.push_back({layout.held_out(booster), start, zeros, zeros});
    held_out_weight_ += objective.weight_of(steering_range(layout, booster));
    training_sample_weight_ += objective.weight_of(layout.training_sample(booster));
  }
  leading_.assign(layout.boosters, start);
  proposed_ = leading_;
  held_out_loss_ = steering_loss(leading_);
}

double Lockstep::steering_loss(std::span<const ScoreMatrix> scores) const {
  double sum = 0;
  for (std::size_t booster = 0; booster < scores.size(); ++booster) {
    sum += training_.objective.loss_of(scores[booster], steering_range(training_.layout, booster));
  }
  return sum / held_out_weight_;
}

double Lockstep::training_loss() const {
  if (!training_.layout.holds_out()) return held_out_loss_;
  double sum = 0;
  for (std::size_t booster = 0; booster < boosters_.size(); ++booster) {
    sum += training_.objective.loss_of(boosters_[booster].scores, training_.layout.training_sample(booster));
  }
  return sum / training_sample_weight_;
}

/// A learner with nothing left to learn does no harm, and so would beat every unlucky step of the others for ever.
double Lockstep::merit(const Standing& standing) const {
  const double busiest = std::ranges::max_element(standings_, {}, &Standing::training_gain)->training_gain;
  const bool idle =
      standing.training_gain < idle_share * busiest && standing.improvement < least_progress * held_out_loss_;
  return idle ? std::numeric_limits<double>::lowest() : standing.improvement / standing.entrant.rate;
}

void Lockstep::bid(std::size_t index) {
  Standing& standing = standings_[index];
  const Random random(training_.seed, 1 + winners_.size() * standings_.size() + index);
  standing.training_gain = standing.entrant.candidate->propose(boosters_, proposed_, random);
  // With nothing held out, a learner that has not yet set every score is judged by its own account.
  standing.improvement =
      training_.layout.holds_out() ? held_out_loss_ - steering_loss(proposed_) : standing.training_gain;
}

BaseLearner Lockstep::play_round(std::optional<BaseLearner> only) {
  parallel_for(boosters_.size(), [&](std::size_t index) {
    Booster& booster = boosters_[index];
    booster.curvature =
        training_.objective.set_derivatives(booster.scores, booster.held_out, booster.gradients, booster.hessians);
  });

  // A learner that keeps losing rests for longer and longer, unless its last bid would beat this round's best.
  const std::size_t round = winners_.size();
  Rows order = all_rows(standings_.size());
  if (only) std::erase_if(order, [&](Row index) { return standings_[index].entrant.learner != *only; });
  std::ranges::stable_sort(order, std::greater(), [&](Row index) { return merit(standings_[index]); });
  std::size_t leader = order.front();
  for (const Row index : order) {
    Standing& standing = standings_[index];
    if (index != leader && standing.next_round > round && merit(standing) <= merit(standings_[leader])) continue;
    bid(index);
    standing.rest = std::clamp<std::size_t>(2 * standing.rest, 1, longest_rest);
    standing.next_round = round + 1 + standing.rest;
    if (index == leader || merit(standing) > merit(standings_[leader])) {
      leader = index;
      std::swap(proposed_, leading_);
    }
  }

  Standing& winner = standings_[leader];
  winner.rest = 0;
  winner.next_round = round + 1;
  winner.entrant.candidate->accept(boosters_, leading_);
  held_out_loss_ = steering_loss(leading_);
  for (std::size_t index = 0; index < boosters_.size(); ++index) std::swap(boosters_[index].scores, leading_[index]);
  winners_.push_back(leader);
  return winner.entrant.learner;
}

Ensemble Lockstep::ensemble(std::size_t rounds, std::span<double> gains) {
  const Objective& objective = training_.objective;
  const Spread units = objective.score_units();
  Ensemble ensemble{.loss = objective.loss()};
  for (std::size_t output = 0; output < objective.outputs(); ++output) {
    ensemble.outputs.push_back({.baseline = units.centre + units.scale * objective.baseline(output)});
  }
  for (std::size_t index = 0; index < standings_.size(); ++index) {
    const std::size_t steps = std::ranges::count(std::span(winners_).first(rounds), index);
    standings_[index].entrant.candidate->store(steps, ensemble, gains);
  }
  return ensemble;
}

}  // namespace assay::learn
