// Shapley values (Shapley 1953) of channels, as in Dalessandro and others (2012).

#include "core/attribution/models/shapley_values.h"

#include <algorithm>
#include <array>
#include <bit>
#include <complex>
#include <numbers>

#include "core/base/random.h"

namespace assay::attribution {
namespace {

using std::numbers::pi;

struct QuadratureNode {
  double at;
  double weight;
};

constexpr unsigned most_nodes = 64;

/// Gauss-Legendre nodes on [0, 1], exact for polynomials of degree below twice their `count`.
std::span<const QuadratureNode> quadrature(std::size_t count) {
  static const auto rules = [] {
    std::vector<std::vector<QuadratureNode>> made(most_nodes + 1);
    for (unsigned n = 1; n <= most_nodes; ++n) {
      const auto slope = [n](double x) {
        return n * (x * std::legendre(n, x) - std::legendre(n - 1, x)) / (x * x - 1);
      };
      for (unsigned i = 0; i < n; ++i) {
        double root = std::cos(pi * (i + 0.75) / (n + 0.5));
        for (int step = 0; step < 5; ++step) root -= std::legendre(n, root) / slope(root);
        made[n].push_back({(1 + root) / 2, 1 / ((1 - root * root) * slope(root) * slope(root))});
      }
    }
    return made;
  }();
  return rules[std::min<std::size_t>(count, most_nodes)];
}

/// Adds the real part of `scale` times the Shapley values of the game in which each player multiplies the pay-off by
/// its factor. By Owen's formula, player i earns (factor_i − 1) ∫ Π (1 − t + t·factor_j) dt, over the other players j.
template <class Number>
void add_product_game(std::span<const Number> factors, Number scale, std::span<const QuadratureNode> nodes,
                      std::vector<Number>& before, std::span<double> earned) {
  before.resize(factors.size());
  for (const auto [t, weight] : nodes) {
    Number product = scale * weight;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      before[i] = product;
      product *= 1 - t + t * factors[i];
    }
    Number after = 1;
    for (std::size_t i = factors.size(); i-- > 0;) {
      earned[i] += std::real(before[i] * after * (factors[i] - 1.0));
      after *= 1 - t + t * factors[i];
    }
  }
}

/// The logistic curve is a sum of waves, with weight π / (i sinh πω) at frequency ω, and a wave of a sum is a product.
/// The midpoint rule over ω converges geometrically: `margin` is minus the logarithm of its relative error.
void add_logistic_game(double base, std::span<const double> effects, double margin,
                       std::span<const QuadratureNode> nodes, std::span<double> earned) {
  using Complex = std::complex<double>;
  const double top = base + sum_of(effects);
  const double farthest = std::max(std::abs(base), std::abs(top));
  const double nearest = std::abs(std::clamp(0.0, base, top));
  const double spacing = 2 * pi / (farthest + nearest + margin);
  const double highest = (nearest + margin + 2) / pi;

  std::vector<Complex> waves;
  std::vector<Complex> turns;
  std::vector<Complex> scratch;
  for (const double effect : effects) {
    waves.push_back(std::polar(1.0, effect * spacing / 2));
    turns.push_back(waves.back() * waves.back());
  }
  for (double frequency = spacing / 2; frequency < highest; frequency += spacing) {
    const Complex scale = std::polar(spacing / std::sinh(pi * frequency), frequency * base - pi / 2);
    add_product_game<Complex>(waves, scale, nodes, scratch, earned);
    for (std::size_t i = 0; i < waves.size(); ++i) waves[i] *= turns[i];
  }
}

}  // namespace

ShapleyGame::ShapleyGame(const SetTerms& design, const Response& response, Precision precision, int seed)
    : design_(design), response_(response), precision_(precision), seed_(seed) {}

std::span<const double> ShapleyGame::values(std::size_t set) {
  gather_players(set);
  earned_.assign(seats_.size(), 0);
  const std::size_t most_enumerated = (precision_ == Precision::Full ? 12 : 9) + (bonds_.empty() ? 0 : 2);
  if (seats_.size() <= most_enumerated) {
    enumerate_subsets();
  } else if (bonds_.empty()) {
    integrate();
  } else {
    sample_orders(set);
  }

  // Whatever rounding leaves over is spread in proportion, so that the credit reconciles exactly.
  double size = 0;
  for (const double each : earned_) size += std::abs(each);
  const double left = response_.chance(design_.sets[set]) - response_.chance({}) - sum_of(earned_);
  values_.assign(design_.channels_of(set).size(), 0);
  for (std::size_t i = 0; i < seats_.size(); ++i) {
    const double value = earned_[i] + left * share_of(std::abs(earned_[i]), size);
    values_[seats_[i]] = bonds_.empty() ? std::max(value, 0.0) : value;
  }
  return values_;
}

/// A channel with no effect and no pair earns nothing and changes nobody's value, so it does not play.
void ShapleyGame::gather_players(std::size_t set) {
  const Path channels = design_.channels_of(set);
  const Terms pair_terms = design_.sets[set].subspan(channels.size());
  seats_.clear();
  effects_.clear();
  for (std::size_t seat = 0; seat < channels.size(); ++seat) {
    if (response_.effects[channels[seat]] == 0 && pair_terms.empty()) continue;
    seats_.push_back(seat);
    effects_.push_back(response_.effects[channels[seat]]);
  }
  bonds_.clear();
  const auto seat_of = [&](Channel channel) {
    return static_cast<std::size_t>(std::ranges::lower_bound(channels, channel) - channels.begin());
  };
  for (const Channel term : pair_terms) {
    const ChannelPair& pair = design_.pairs[term - design_.channel_count];
    bonds_.push_back({seat_of(pair.first), seat_of(pair.second), response_.effects[term]});
  }
}

/// Exact. With w(k) = k!(m − k − 1)!/m!, a player earns w(|T| − 1)·p(T) from each subset T that holds it, and pays
/// w(|T|)·p(T) for each that does not.
void ShapleyGame::enumerate_subsets() {
  const std::size_t players = seats_.size();
  if (players == 0) return;
  subsets_.assign(1, std::exp(-response_.base));  // exp(−score), of which both links are simple functions
  subsets_.resize(std::size_t{1} << players);
  for (std::size_t i = 0, half = 1; i < players; ++i, half *= 2) {
    const double factor = std::exp(-effects_[i]);
    for (std::size_t subset = 0; subset < half; ++subset) subsets_[half + subset] = subsets_[subset] * factor;
  }
  for (const Bond& bond : bonds_) {
    const std::size_t both = std::size_t{1} << bond.first | std::size_t{1} << bond.second;
    const double factor = std::exp(-bond.effect);
    for (std::size_t subset = both; subset < subsets_.size(); subset = (subset + 1) | both) subsets_[subset] *= factor;
  }

  std::array<double, 16> weights{};  // weights[k] is w(k − 1)
  weights[1] = 1 / static_cast<double>(players);
  for (std::size_t k = 1; k < players; ++k) {
    weights[k + 1] = weights[k] * static_cast<double>(k) / static_cast<double>(players - k);
  }
  double paid_by_all = 0;
  for (std::size_t subset = 0; subset < subsets_.size(); ++subset) {
    const double chance = response_.link == Link::Logistic ? 1 / (1 + subsets_[subset]) : 1 - subsets_[subset];
    const auto size = static_cast<std::size_t>(std::popcount(subset));
    paid_by_all += weights[size + 1] * chance;
    subsets_[subset] = (weights[size] + weights[size + 1]) * chance;
  }
  // The upper half holds the last player; folding it onto the lower half leaves the same problem without that player.
  for (std::size_t i = players, half = subsets_.size() / 2; i-- > 0; half /= 2) {
    earned_[i] = sum_of(std::span(subsets_).subspan(half, half)) - paid_by_all;
    for (std::size_t subset = 0; subset < half; ++subset) subsets_[subset] += subsets_[half + subset];
  }
}

void ShapleyGame::integrate() {
  const bool is_full = precision_ == Precision::Full;
  const double smooth_enough = is_full ? 6 + 1.5 * sum_of(effects_) : 3 + 0.5 * sum_of(effects_);
  const auto nodes = quadrature(std::min((seats_.size() + 1) / 2, static_cast<std::size_t>(smooth_enough)));
  if (response_.link == Link::Logistic) {
    add_logistic_game(response_.base, effects_, is_full ? 22 : 7, nodes, earned_);
  } else {
    std::vector<double> factors;
    for (const double effect : effects_) factors.push_back(std::exp(-effect));
    add_product_game<double>(factors, -std::exp(-response_.base), nodes, subsets_, earned_);
  }
}

/// Averages over random orders of arrival, each also reversed.
void ShapleyGame::sample_orders(std::size_t set) {
  const int orders = precision_ == Precision::Full ? 512 : 32;
  Random random(static_cast<std::uint64_t>(seed_), set);
  std::vector<std::size_t> turn_of(seats_.size());
  std::iota(turn_of.begin(), turn_of.end(), 0);
  std::vector<std::size_t> player_at(seats_.size());
  for (int order = 0; order < orders; ++order) {
    if (order % 2 == 0) random.shuffle(turn_of);
    for (std::size_t player = 0; player < turn_of.size(); ++player) {
      turn_of[player] = turn_of.size() - 1 - turn_of[player];
      player_at[turn_of[player]] = player;
    }
    std::vector<double> brought = effects_;
    for (const Bond& bond : bonds_) {
      brought[turn_of[bond.first] > turn_of[bond.second] ? bond.first : bond.second] += bond.effect;
    }
    double score = response_.base;
    double chance = response_.chance_at(score);
    for (const std::size_t player : player_at) {
      score += brought[player];
      const double next = response_.chance_at(score);
      earned_[player] += (next - chance) / orders;
      chance = next;
    }
  }
}

}  // namespace assay::attribution
