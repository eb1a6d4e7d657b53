#include "core/attribution/models/removal.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/parallel.h"
#include "core/base/refusal.h"

namespace assay::attribution {
namespace {

/// Eight removals share each pass over the links: a state's values fill one cache line, and the loops vectorise.
constexpr std::size_t lane_count = 8;
using Lanes = std::array<double, lane_count>;
using LaneMask = std::uint8_t;

constexpr std::size_t sweep_limit = 20'000;

/// Solves for the t of removal.h by Gauss-Seidel sweeps. Long paths make those creep, so each is followed by Anderson's
/// extrapolation: the blend of the last three sweeps whose changes cancel best.
class RemovalSolver {
 public:
  /// `lanes_of` gives, for each channel, the lanes in which it is removed.
  RemovalSolver(const Chain& chain, std::span<const double> visits, std::span<const LaneMask> lanes_of)
      : chain_(chain), visits_(visits), removed_(visits.size()), reach_(visits.size()) {
    for (std::size_t state = 0; state < visits.size(); ++state) {
      for_each_channel(chain.states[state], [&](Channel channel) { removed_[state] |= lanes_of[channel]; });
    }
    for (Sweep& sweep : history_) sweep = {reach_, reach_};
  }

  /// Returns the number of sweeps.
  std::size_t solve(Precision precision, const Progress& progress) {
    // What is left of a change adds up over the rest of a walk, so longer walks need smaller changes.
    const double steps = share_of(sum_of(visits_), sum_of(chain_.starts));
    const double tolerance = std::max(1e-14, (precision == Precision::Full ? 1e-11 : 1e-5) / std::max(steps, 1.0));
    for (std::size_t count = 1; count <= sweep_limit; ++count) {
      progress.check();
      std::ranges::rotate(history_, history_.end() - 1);
      if (sweep(tolerance)) return count;
      if (count >= history_.size()) extrapolate();
    }
    refuse_setting("order", "The Markov chain of order {} has loops too long to solve. Choose a lower order.",
                   chain_.order);
  }

  ByMeasure<double> loss(std::size_t lane) const {
    ByMeasure<double> lost;
    for (std::size_t state = 0; state < reach_.size(); ++state) {
      const double reach = std::clamp(reach_[state][lane], 0.0, 1.0);
      for (const Measure measure : measures) lost[measure] += reach * chain_.rewards[measure][state];
    }
    return lost;
  }

 private:
  struct Sweep {
    std::vector<Lanes> result;
    std::vector<Lanes> change;
  };

  /// True once every lane has settled.
  bool sweep(double tolerance) {
    Lanes moved{};
    Lanes size{};
    std::size_t link = 0;
    for (std::size_t state = 0; state < reach_.size(); ++state) {
      Lanes next{};
      for (; link < chain_.link_ends[state]; ++link) {
        const Lanes& source = reach_[chain_.link_sources[link]];
        const double flow = chain_.link_flows[link];
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < lane_count; ++lane) next[lane] += flow * source[lane];
      }
      const double visits = visits_[state];
      const double scale = share_of(1, visits);
      for (double& each : next) each *= scale;
      for (unsigned mask = removed_[state]; mask != 0; mask &= mask - 1) next[std::countr_zero(mask)] = 1;
      Lanes change;
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        change[lane] = next[lane] - reach_[state][lane];
        moved[lane] += visits * std::abs(change[lane]);
        size[lane] += visits * std::abs(next[lane]);
      }
      history_[0].change[state] = change;
      history_[0].result[state] = reach_[state] = next;
    }
    return std::ranges::equal(moved, size, [&](double change, double whole) { return change <= tolerance * whole; });
  }

  /// For each lane, the a and b that minimise the size of change₀ − a(change₀ − change₁) − b(change₀ − change₂).
  std::array<Lanes, 2> best_blend() const {
    Lanes uu{}, uv{}, vv{}, uf{}, vf{};
    for (std::size_t state = 0; state < reach_.size(); ++state) {
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const double f = history_[0].change[state][lane];
        const double u = f - history_[1].change[state][lane];
        const double v = f - history_[2].change[state][lane];
        uu[lane] += visits_[state] * u * u;
        uv[lane] += visits_[state] * u * v;
        vv[lane] += visits_[state] * v * v;
        uf[lane] += visits_[state] * u * f;
        vf[lane] += visits_[state] * v * f;
      }
    }
    std::array<Lanes, 2> blend{};
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const double determinant = uu[lane] * vv[lane] - uv[lane] * uv[lane];
      if (determinant > 1e-10 * uu[lane] * vv[lane]) {
        blend[0][lane] = (uf[lane] * vv[lane] - vf[lane] * uv[lane]) / determinant;
        blend[1][lane] = (vf[lane] * uu[lane] - uf[lane] * uv[lane]) / determinant;
      } else {
        blend[0][lane] = share_of(uf[lane], uu[lane]);
      }
    }
    return blend;
  }

  void extrapolate() {
    const auto [a, b] = best_blend();
    for (std::size_t state = 0; state < reach_.size(); ++state) {
      Lanes reach = reach_[state];
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        reach[lane] -= a[lane] * (reach[lane] - history_[1].result[state][lane]) +
                       b[lane] * (reach[lane] - history_[2].result[state][lane]);
      }
      reach_[state] = reach;
    }
  }

  const Chain& chain_;
  std::span<const double> visits_;
  std::vector<LaneMask> removed_;
  std::vector<Lanes> reach_;
  std::array<Sweep, 3> history_;  ///< the latest first
};

std::vector<double> visits_of(const Chain& chain) {
  std::vector<double> visits = chain.starts;
  std::size_t link = 0;
  for (std::size_t state = 0; state < visits.size(); ++state) {
    for (; link < chain.link_ends[state]; ++link) visits[state] += chain.link_flows[link];
  }
  return visits;
}

}  // namespace

std::size_t solvers_that_fit(const Chain& chain) {
  constexpr std::size_t bytes_a_state = 7 * sizeof(Lanes);
  return std::max<std::size_t>(1, (std::size_t{2} << 30) / (bytes_a_state * chain.states.size() + 1));
}

MarkovCredit markov_credit(const Chain& chain, Precision precision, const Progress& progress) {
  const std::size_t channel_count = chain.solo.channels.conversions.size();
  const std::vector<double> visits = visits_of(chain);
  ByMeasure<std::vector<double>> losses = Credit::none(channel_count).channels;
  std::vector<std::size_t> sweeps((channel_count + lane_count - 1) / lane_count);
  const auto solve_block = [&](std::size_t block) {
    const std::size_t begin = block * lane_count;
    const std::size_t end = std::min(begin + lane_count, channel_count);
    std::vector<LaneMask> lanes_of(channel_count);
    for (std::size_t channel = begin; channel < end; ++channel) {
      lanes_of[channel] = static_cast<LaneMask>(1U << (channel - begin));
    }
    RemovalSolver solver(chain, visits, lanes_of);
    sweeps[block] = solver.solve(precision, progress);
    for (std::size_t channel = begin; channel < end; ++channel) {
      const ByMeasure<double> lost = solver.loss(channel - begin);
      for (const Measure measure : measures) losses[measure][channel] = lost[measure];
    }
  };
  const std::size_t solvers = std::min(sweeps.size(), solvers_that_fit(chain));
  parallel_for(solvers, [&](std::size_t solver) {
    for (std::size_t block = solver; block < sweeps.size(); block += solvers) solve_block(block);
  });

  MarkovCredit result{.credit = chain.solo, .sweeps = std::accumulate(sweeps.begin(), sweeps.end(), std::size_t{0})};
  for (const Measure measure : measures) {
    const std::vector<double>& solo = chain.solo.channels[measure];
    const double in_chain = sum_of(chain.rewards[measure]);
    const double in_all = in_chain + sum_of(solo);
    const double all_losses = sum_of(losses[measure]);
    for (std::size_t channel = 0; channel < channel_count; ++channel) {
      result.credit.channels[measure][channel] += in_chain * share_of(losses[measure][channel], all_losses);
      result.removal_effects[measure].push_back(share_of(losses[measure][channel] + solo[channel], in_all));
    }
  }
  return result;
}

ByMeasure<double> loss_without(const Chain& chain, const std::vector<bool>& removed) {
  const std::vector<double> visits = visits_of(chain);
  const std::vector<LaneMask> lanes_of(removed.begin(), removed.end());
  RemovalSolver solver(chain, visits, lanes_of);
  solver.solve(Precision::Full, {});
  ByMeasure<double> lost = solver.loss(0);
  for (std::size_t channel = 0; channel < removed.size(); ++channel) {
    for (const Measure measure : measures) {
      lost[measure] += removed[channel] ? chain.solo.channels[measure][channel] : 0;
    }
  }
  return lost;
}

}  // namespace assay::attribution
