#include "core/attribution/models/response.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/numeric/bounded_quadratic.h"

namespace assay::attribution {
namespace {

constexpr double lowest_exponential_base = 1e-9;

/// One set's negative log likelihood, and its derivatives by the score.
struct SetLoss {
  double loss;
  double slope;
  double curvature;
};

SetLoss set_loss(Link link, double score, const JourneyTotals& tally) {
  if (link == Link::Exponential) {
    if (tally.conversions == 0) return {tally.nulls * score, tally.nulls, 0};
    const double chance = -std::expm1(-score);
    const double odds_against = (1 - chance) / chance;
    return {tally.nulls * score - tally.conversions * std::log(chance), tally.nulls - tally.conversions * odds_against,
            tally.conversions * odds_against / chance};
  }
  const double tail = std::exp(-std::abs(score));
  const double rarer = tail / (1 + tail);
  const double surprised = score > 0 ? tally.nulls : tally.conversions;
  const double excess = surprised - tally.journeys() * rarer;
  return {tally.journeys() * std::log1p(tail) + surprised * std::abs(score), score > 0 ? excess : -excess,
          tally.journeys() * rarer * (1 - rarer)};
}

/// The penalised loss near a response. The base is the last coordinate.
struct Expansion {
  double loss = 0;
  double penalty = 0;
  std::vector<double> gradient;
  std::vector<double> hessian;

  double objective() const { return loss + penalty; }
};

Expansion expand(const SetTerms& design, std::span<const JourneyTotals> tallies, const Response& response,
                 const Progress& progress) {
  const std::size_t base = design.term_count();
  const std::size_t size = base + 1;
  Expansion near{.gradient = std::vector<double>(size), .hessian = std::vector<double>(size * size)};
  for (std::size_t set = 0; set < tallies.size(); ++set) {
    if (set % 4096 == 0) progress.check();
    if (tallies[set].journeys() == 0) continue;
    const Terms terms = design.sets[set];
    const auto [loss, slope, curvature] = set_loss(response.link, response.score(terms), tallies[set]);
    near.loss += loss;
    near.gradient[base] += slope;
    near.hessian.back() += curvature;
    for (const Channel term : terms) near.gradient[term] += slope;
    for (std::size_t i = 0; curvature > 0 && i < terms.size(); ++i) {
      double* const row = &near.hessian[terms[i] * size];
      for (const Channel earlier : terms.first(i + 1)) row[earlier] += curvature;
    }
  }
  for (std::size_t term = 0; term < base; ++term) {
    near.hessian[base * size + term] = near.hessian[term * size + term];
    near.penalty += response.effects[term] * response.effects[term] / 2;
    near.gradient[term] += response.effects[term];
    near.hessian[term * size + term] += 1 + 1e-13 * near.hessian[term * size + term];
  }
  // The tiny terms keep it positive definite under rounding, whatever the counts.
  near.hessian.back() += 1e-12 + 1e-13 * near.hessian.back();
  return near;
}

/// How far each coordinate may fall.
std::vector<double> room_below(const SetTerms& design, const Response& response) {
  std::vector<double> room(design.term_count() + 1, -std::numeric_limits<double>::infinity());
  for (std::size_t channel = 0; channel < design.channel_count; ++channel) room[channel] = -response.effects[channel];
  if (response.link == Link::Exponential) room.back() = std::min(0.0, lowest_exponential_base - response.base);
  return room;
}

Response stepped(Response response, std::span<const double> step, double length) {
  for (std::size_t term = 0; term < response.effects.size(); ++term) response.effects[term] += length * step[term];
  response.base += length * step.back();
  if (response.link == Link::Exponential) response.base = std::max(response.base, lowest_exponential_base);
  return response;
}

/// Newton's method within the bounds, halving any step that overshoots. Returns the loss without its penalty.
double descend(const SetTerms& design, std::span<const JourneyTotals> tallies, Response& response, Precision precision,
               const Progress& progress) {
  constexpr int most_descents = 200;
  Expansion near = expand(design, tallies, response, progress);
  for (int count = 0; count < most_descents; ++count) {
    const std::vector<double> step =
        numeric::minimise_bounded_quadratic(near.hessian, near.gradient, room_below(design, response), progress);
    const double promised = -std::inner_product(step.begin(), step.end(), near.gradient.begin(), 0.0);
    const double negligible = std::max(precision == Precision::Full ? 1e-9 : 1e-2, 1e-13 * near.objective());
    if (!(promised > negligible)) {
      if (promised > 0) response = stepped(response, step, 1);
      break;
    }
    for (double length = 1;; length /= 2) {
      if (length < 1e-9) return near.loss;
      Response trial = stepped(response, step, length);
      Expansion there = expand(design, tallies, trial, progress);
      if (!(there.objective() <= near.objective() - 0.1 * length * promised)) continue;
      response = std::move(trial);
      near = std::move(there);
      break;
    }
  }
  return near.loss;
}

}  // namespace

double Response::chance_at(double score) const { return link == Link::Logistic ? sigmoid(score) : -std::expm1(-score); }

Path SetTerms::channels_of(std::size_t set) const {
  const Terms terms = sets[set];
  return {terms.begin(), std::ranges::lower_bound(terms, channel_count)};
}

ResponseFitter::ResponseFitter(const SetTerms& design, std::span<const JourneyTotals> tallies, const Progress& progress)
    : design_(design) {
  const JourneyTotals total = sum_of(tallies);
  const double odds = std::clamp(total.conversions / total.nulls, 1e-15, 1e15);
  const std::vector<double> no_effects(design.term_count());
  fits_.push_back({{Link::Logistic, std::log(odds), no_effects}});
  // A negative pair term could take the other link's chance below zero.
  if (design.pairs.empty()) {
    fits_.push_back({{Link::Exponential, std::max(std::log1p(odds), lowest_exponential_base), no_effects}});
  }
  fits_ = improved(tallies, Precision::Full, progress);
  // A link this far behind will not win on a resample, so it is not fitted again.
  constexpr double hopeless_gap = 50;
  const double least = std::min(fits_.front().loss, fits_.back().loss);
  std::erase_if(fits_, [&](const Fitted& fit) { return fit.loss > least + hopeless_gap; });
}

Response ResponseFitter::refit(std::span<const JourneyTotals> tallies, Precision precision,
                               const Progress& progress) const {
  return better_of(improved(tallies, precision, progress));
}

const Response& ResponseFitter::better_of(const std::vector<Fitted>& fits) {
  return (fits.back().loss < fits.front().loss * (1 - 1e-12) ? fits.back() : fits.front()).response;
}

std::vector<ResponseFitter::Fitted> ResponseFitter::improved(std::span<const JourneyTotals> tallies,
                                                             Precision precision, const Progress& progress) const {
  std::vector<Fitted> fits = fits_;
  parallel_for(fits.size(),
               [&](std::size_t i) { fits[i].loss = descend(design_, tallies, fits[i].response, precision, progress); });
  return fits;
}

}  // namespace assay::attribution
