// Removal effects in a Markov chain of channels (Anderl and others 2016).

#include "core/attribution/models/removal.h"

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/vectorised.h"

namespace assay::attribution {
namespace {

/// Eight removals share each pass over the links: a state's values fill one cache line, and the loops vectorise.
constexpr std::size_t lane_count = 8;
struct alignas(lane_count * sizeof(double)) Lanes : std::array<double, lane_count> {};
using LaneMask = std::uint8_t;

/// By mask: 1 in each of its lanes, and 0 in the others.
constexpr auto ones_at = [] {
  std::array<Lanes, 1 << lane_count> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) table[mask][lane] = static_cast<double>(mask >> lane & 1);
  }
  return table;
}();

std::vector<double> visits_of(const Chain& chain) {
  std::vector<double> visits = chain.starts;
  std::size_t link = 0;
  for (std::size_t state = 0; state < visits.size(); ++state) {
    for (; link < chain.link_ends[state]; ++link) visits[state] += chain.link_flows[link];
  }
  return visits;
}

constexpr std::size_t sweep_limit = 20'000;

/// Solves for the t of removal.h by Gauss-Seidel sweeps. Long paths make those creep, so each is followed by Anderson's
/// extrapolation: the blend of the last three sweeps whose changes cancel best.
class RemovalSolver {
 public:
  RemovalSolver(const Chain& chain, std::span<const double> visits)
      : chain_(chain), visits_(visits), removed_(visits.size()), arrival_(visits.size()) {
    for (Sweep& sweep : history_) {
      sweep.result.resize(visits.size());
      sweep.change.resize(visits.size());
    }
  }

  /// `lanes_of` gives, for each channel, the lanes in which it is removed. Returns the number of sweeps.
  std::size_t solve(std::span<const LaneMask> lanes_of, Precision precision, const Progress& progress) {
    start_afresh(lanes_of);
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

  ByMeasure<Lanes> losses() const {
    ByMeasure<Lanes> lost;
    for (std::size_t state = 0; state < arrival_.size(); ++state) {
      if (chain_.rewards.conversions[state] == 0) continue;
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const double arrival = std::clamp(arrival_[state][lane], 0.0, 1.0);
        for (const Measure measure : measures) lost[measure][lane] += arrival * chain_.rewards[measure][state];
      }
    }
    return lost;
  }

 private:
  struct Sweep {
    std::vector<Lanes> result;
    std::vector<Lanes> change;
  };

  void start_afresh(std::span<const LaneMask> lanes_of) {
    for (std::size_t state = 0; state < arrival_.size(); ++state) {
      arrival_[state] = {};
      removed_[state] = 0;
      for_each_channel(chain_.states[state], [&](Channel channel) { removed_[state] |= lanes_of[channel]; });
    }
  }

  /// True once every lane has settled.
  ASSAY_VECTORISED bool sweep(double tolerance) {
    Lanes moved{};
    Lanes size{};
    std::size_t link = 0;
    for (std::size_t state = 0; state < arrival_.size(); ++state) {
      Lanes next{};
      for (; link < chain_.link_ends[state]; ++link) {
        const Lanes& source = arrival_[chain_.link_sources[link]];
        const double flow = chain_.link_flows[link];
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < lane_count; ++lane) next[lane] += flow * source[lane];
      }
      const double visits = visits_[state];
      const double scale = share_of(1, visits);
      const Lanes& is_removed = ones_at[removed_[state]];
      Lanes change;
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        next[lane] = next[lane] * scale * (1 - is_removed[lane]) + is_removed[lane];
        change[lane] = next[lane] - arrival_[state][lane];
        moved[lane] += visits * std::abs(change[lane]);
        size[lane] += visits * std::abs(next[lane]);
      }
      history_[0].change[state] = change;
      history_[0].result[state] = arrival_[state] = next;
    }
    return std::ranges::equal(moved, size, [&](double change, double whole) { return change <= tolerance * whole; });
  }

  /// For each lane, the a and b that minimise the size of change₀ − a(change₀ − change₁) − b(change₀ − change₂).
  ASSAY_VECTORISED std::array<Lanes, 2> best_blend() const {
    Lanes uu{}, uv{}, vv{}, uf{}, vf{};
    for (std::size_t state = 0; state < arrival_.size(); ++state) {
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

  ASSAY_VECTORISED void extrapolate() {
    const auto [a, b] = best_blend();
    for (std::size_t state = 0; state < arrival_.size(); ++state) {
      Lanes arrival = arrival_[state];
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        arrival[lane] -= a[lane] * (arrival[lane] - history_[1].result[state][lane]) +
                         b[lane] * (arrival[lane] - history_[2].result[state][lane]);
      }
      arrival_[state] = arrival;
    }
  }

  const Chain& chain_;
  std::span<const double> visits_;
  std::vector<LaneMask> removed_;
  std::vector<Lanes> arrival_;
  std::array<Sweep, 3> history_;  ///< the latest first
};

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
  const auto solve_block = [&](RemovalSolver& solver, std::size_t block) {
    const std::size_t begin = block * lane_count;
    const std::size_t end = std::min(begin + lane_count, channel_count);
    std::vector<LaneMask> lanes_of(channel_count);
    for (std::size_t channel = begin; channel < end; ++channel) {
      lanes_of[channel] = static_cast<LaneMask>(1U << (channel - begin));
    }
    sweeps[block] = solver.solve(lanes_of, precision, progress);
    const ByMeasure<Lanes> lost = solver.losses();
    for (std::size_t channel = begin; channel < end; ++channel) {
      for (const Measure measure : measures) losses[measure][channel] = lost[measure][channel - begin];
    }
  };
  // A solver takes many blocks in turn, for its memory costs as much to set up as several sweeps.
  const std::size_t solvers = std::min({sweeps.size(), solvers_that_fit(chain), thread_count()});
  parallel_for(solvers, [&](std::size_t first) {
    RemovalSolver solver(chain, visits);
    for (std::size_t block = first; block < sweeps.size(); block += solvers) solve_block(solver, block);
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
  RemovalSolver solver(chain, visits);
  solver.solve(lanes_of, Precision::Full, {});
  const ByMeasure<Lanes> in_chain = solver.losses();
  ByMeasure<double> lost{in_chain.conversions[0], in_chain.value[0]};
  for (std::size_t channel = 0; channel < removed.size(); ++channel) {
    for (const Measure measure : measures) {
      lost[measure] += removed[channel] ? chain.solo.channels[measure][channel] : 0;
    }
  }
  return lost;
}

}  // namespace assay::attribution
