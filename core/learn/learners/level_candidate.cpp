#include "core/learn/learners/level_candidate.h"

#include <cmath>
#include <map>
#include <numeric>

#include "core/base/parallel.h"

namespace assay::learn {
namespace {

/// A row's slot is 0 for a blank, 1 for a level without a bin, and otherwise 2 + its level.
constexpr std::size_t other_slot = 1;

class LevelCandidate final : public Candidate {
 public:
  LevelCandidate(const Training& training, std::vector<std::uint32_t> inputs, double rate)
      : training_(training),
        inputs_(std::move(inputs)),
        rate_(rate),
        outputs_(training.objective.outputs()),
        slots_(training.layout.rows.size(), other_slot) {
    for (const std::uint32_t index : inputs_) {
      const Input& input = training.features.encoding().inputs[index];
      const Bin* bins = training.features.bins().input(index);
      for (std::size_t i = 0; i < slots_.size(); ++i) {
        const Bin bin = bins[training.layout.rows[i]];
        if (bin != other_slot) slots_[i] = static_cast<std::uint16_t>(bin == blank_bin ? 0 : input.first_level + bin);
      }
      shares_.resize(input.first_level + input.bins());
    }
    for (const std::uint16_t slot : slots_) shares_[slot] += 1 / static_cast<double>(slots_.size());
    totals_.assign(training.layout.boosters * outputs_, std::vector<double>(shares_.size()));
    latest_ = totals_;
  }

  double propose(std::span<const Booster> boosters, std::span<ScoreMatrix> proposed, Random /*random*/) override {
    std::vector<double> gains(totals_.size());
    parallel_for(totals_.size(), [&](std::size_t line) {
      const Booster& booster = boosters[line / outputs_];
      gains[line] = choose_steps(line, booster.gradients.of(line % outputs_), booster.hessians.of(line % outputs_));
      std::ranges::transform(booster.scores.of(line % outputs_), slots_,
                             proposed[line / outputs_].of(line % outputs_).begin(),
                             [&](float score, std::uint16_t slot) { return score + latest_[line][slot]; });
    });
    latest_gain_ = std::max(std::accumulate(gains.begin(), gains.end(), 0.0), 0.0);
    return latest_gain_;
  }

  void accept(std::span<const Booster> /*boosters*/, std::span<ScoreMatrix> /*proposed*/) override {
    const double gain = latest_gain_ + (kept_.empty() ? 0 : kept_.back().gain);
    State& state = kept_.emplace_back(State{std::vector(outputs_, std::vector<double>(shares_.size())), gain});
    for (std::size_t line = 0; line < totals_.size(); ++line) {
      std::vector<double>& effects = state.effects[line % outputs_];
      std::ranges::transform(totals_[line], latest_[line], totals_[line].begin(), std::plus());
      std::ranges::transform(effects, totals_[line], effects.begin(), std::plus());
    }
  }

  void store(std::size_t steps, Ensemble& ensemble, std::span<double> gains) override {
    if (steps == 0) return;
    gains[inputs_.front()] += kept_[steps - 1].gain;
    for (std::size_t output = 0; output < outputs_; ++output) {
      const std::vector<double>& effects = kept_[steps - 1].effects[output];
      ensemble.outputs[output].baseline += effects[other_slot] * training_.step_scale();
      for (const std::uint32_t input : inputs_) {
        LinearTerm term = term_of(input, effects);
        ensemble.outputs[output].baseline -= term.offset;
        ensemble.outputs[output].linear.push_back(std::move(term));
      }
    }
  }

 private:
  /// After some steps.
  struct State {
    std::vector<std::vector<double>> effects;  ///< for each output and slot, summed over the boosters
    double gain = 0;
  };

  /// Moves towards random effects: each is shrunk by the ratio of the noise to the variance between levels.
  double choose_steps(std::size_t line, std::span<const float> gradients, std::span<const float> hessians) {
    const std::vector<double>& totals = totals_[line];
    std::vector<double> gradient(totals.size());
    std::vector<double> hessian(totals.size());
    double squares = 0;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      gradient[slots_[i]] += gradients[i];
      hessian[slots_[i]] += hessians[i];
      squares += static_cast<double>(gradients[i]) * gradients[i];
    }
    const double all = std::accumulate(hessian.begin(), hessian.end(), 1e-30);
    const double noise = squares / all + 1e-30;
    double between = 0;
    for (std::size_t slot = 0; slot < totals.size(); ++slot) {
      if (hessian[slot] <= 0) continue;
      const double pull = totals[slot] * hessian[slot] - gradient[slot];
      between += (pull * pull / hessian[slot] - noise) / all;
    }
    const double penalty = noise / std::max(between, 1e-6 * noise);

    const double longest = training_.objective.is_logarithmic() ? longest_log_step : HUGE_VAL;
    double gain = 0;
    for (std::size_t slot = 0; slot < totals.size(); ++slot) {
      const double step = -(gradient[slot] + penalty * totals[slot]) / (hessian[slot] + penalty);
      latest_[line][slot] = rate_ * std::clamp(step, -longest, longest);
      gain -= gradient[slot] * latest_[line][slot];
    }
    return gain;
  }

  /// A row is "other" to every input but its own, so effects are told from the other slot's, and blanks count once.
  LinearTerm term_of(std::uint32_t index, std::span<const double> effects) const {
    const Input& input = training_.features.encoding().inputs[index];
    LinearTerm term{.input = index, .effects = std::vector<double>(input.bins())};
    for (std::size_t bin = 0; bin < input.bins(); ++bin) {
      if (bin <= other_slot && input.first_level > 0) continue;
      term.effects[bin] = (effects[input.first_level + bin] - effects[other_slot]) * training_.step_scale();
      term.offset -= term.effects[bin] * shares_[input.first_level + bin];
    }
    return term;
  }

  const Training& training_;
  std::vector<std::uint32_t> inputs_;
  double rate_;
  std::size_t outputs_;
  std::vector<std::uint16_t> slots_;
  std::vector<double> shares_;               ///< of the rows, for each slot
  std::vector<std::vector<double>> totals_;  ///< for each booster and output, and each slot
  std::vector<std::vector<double>> latest_;
  double latest_gain_ = 0;
  std::vector<State> kept_;
};

}  // namespace

std::vector<std::unique_ptr<Candidate>> level_candidates(const Training& training, double rate) {
  const Encoding& encoding = training.features.encoding();
  std::map<std::uint32_t, std::vector<std::uint32_t>> by_column;
  for (const std::uint32_t input : training.inputs) {
    if (has_many_levels(encoding, input)) by_column[encoding.inputs[input].column].push_back(input);
  }
  std::vector<std::unique_ptr<Candidate>> candidates;
  for (const auto& [column, inputs] : by_column) {
    candidates.push_back(std::make_unique<LevelCandidate>(training, inputs, rate));
  }
  return candidates;
}

}  // namespace assay::learn
