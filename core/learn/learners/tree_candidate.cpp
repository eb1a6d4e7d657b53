#include "core/learn/learners/tree_candidate.h"

#include <numeric>

#include "core/base/parallel.h"
#include "core/learn/trees/leaf_finder.h"

namespace assay::learn {
namespace {

/// One booster's buffers.
struct BoosterBuffers {
  TreeGrower grower;
  Rows fitted;
  Rows drawn;
};

bool uses_all_in_order(const Training& training) {
  const Rows& rows = training.layout.rows;
  return training.inputs.size() == training.features.bins().width() && rows.size() == training.features.rows() &&
         std::ranges::is_sorted(rows);
}

/// What the tree learners of a fit share.
struct SharedBins {
  explicit SharedBins(const Training& training) : bins(uses_all_in_order(training) ? training.features.bins() : taken) {
    if (&bins == &taken) taken = training.features.bins().take(training.layout.rows, training.inputs);
    for (std::size_t booster = 0; booster < training.layout.boosters; ++booster) {
      BoosterBuffers& buffers = by_booster.emplace_back(BoosterBuffers{.grower = TreeGrower(bins)});
      const Range held_out = training.layout.held_out(booster);
      for (Row row = 0; row < bins.rows(); ++row) {
        if (!held_out.contains(row)) buffers.fitted.push_back(row);
      }
    }
  }

  BinMatrix taken;
  const BinMatrix& bins;  ///< by position in the layout and place among the inputs in use
  std::vector<BoosterBuffers> by_booster;
};

/// Spends 16 random bits on each run of rows. A run is always written and only sometimes kept, so there is no branch.
template <std::size_t RunRows>
void draw_runs(const Rows& rows, double share, Random& random, Rows& drawn) {
  drawn.resize(rows.size());
  const auto limit = static_cast<std::uint64_t>(share * 0x10000);
  std::size_t count = 0;
  std::uint64_t bits = 0;
  for (std::size_t run = 0; run * RunRows < rows.size(); ++run) {
    bits = run % 4 == 0 ? random() : bits >> 16;
    const std::size_t size = RunRows == 1 ? 1 : std::min(RunRows, rows.size() - run * RunRows);
    std::copy_n(&rows[run * RunRows], size, &drawn[count]);
    count += (bits & 0xffff) < limit ? size : 0;
  }
  drawn.resize(count);
}

/// A table that outgrows the processor's cache is drawn in runs, so that each line of memory that is fetched is used.
void draw_rows(BoosterBuffers& buffers, double share, Random& random) {
  constexpr std::size_t most_drawn_singly = 200'000;
  const auto draw = buffers.fitted.size() > most_drawn_singly ? draw_runs<16> : draw_runs<1>;
  draw(buffers.fitted, share, random, buffers.drawn);
}

struct GrownTree {
  Tree tree;
  std::vector<float> gains;  ///< of each node's split
};

class TreeCandidate final : public Candidate {
 public:
  TreeCandidate(const Training& training, const TreePlan& plan, std::shared_ptr<SharedBins> shared)
      : training_(training), plan_(plan), shared_(std::move(shared)), outputs_(training.objective.outputs()) {
    plan_.limits.monotone = training.monotone;
  }

  double propose(std::span<const Booster> boosters, std::span<ScoreMatrix> proposed, Random random) override {
    latest_.resize(boosters.size() * outputs_);
    const std::uint64_t seed = random();
    parallel_for(boosters.size(), [&](std::size_t index) {
      Random own(seed, index);
      BoosterBuffers& buffers = shared_->by_booster[index];
      if (plan_.row_share < 1) draw_rows(buffers, plan_.row_share, own);
      for (std::size_t output = 0; output < outputs_; ++output) {
        training_.progress.check();
        latest_[index * outputs_ + output] = step(boosters[index], output, buffers, proposed[index].of(output), own);
      }
    });
    double gain = 0;
    for (const GrownTree& grown : latest_) gain = std::accumulate(grown.gains.begin(), grown.gains.end(), gain);
    return gain;
  }

  void accept(std::span<const Booster> /*boosters*/, std::span<ScoreMatrix> /*proposed*/) override {
    kept_.push_back(std::exchange(latest_, {}));
  }

  void store(std::size_t steps, Ensemble& ensemble, std::span<double> gains) override {
    for (std::vector<GrownTree>& round : std::span(kept_).first(steps)) {
      for (std::size_t index = 0; index < round.size(); ++index) {
        Tree& tree = round[index].tree;
        for (std::size_t node = 0; node < tree.size(); ++node) {
          tree.values[node] *= training_.step_scale();
          if (tree.is_leaf(node)) continue;
          tree.inputs[node] = training_.inputs[tree.inputs[node]];
          gains[tree.inputs[node]] += round[index].gains[node];
        }
        Output& output = ensemble.outputs[index % outputs_];
        if (tree.size() == 1) {
          output.baseline += tree.values[0];
        } else {
          output.trees.push_back(std::move(tree));
        }
      }
    }
  }

 private:
  GrownTree step(const Booster& booster, std::size_t output, BoosterBuffers& buffers, std::span<float> after,
                 Random& random) const {
    const bool logarithmic = training_.objective.is_logarithmic();
    const bool sampled = plan_.row_share < 1;
    TreeLimits limits = plan_.limits;
    // The Hessians of the robust losses depend on the size of the residuals, so there the penalty counts rows.
    if (!logarithmic) limits.l2 *= booster.curvature;
    GrownTree grown{.tree = buffers.grower.grow(booster.gradients.of(output), booster.hessians.of(output),
                                                sampled ? buffers.drawn : buffers.fitted, limits, random)};
    for (std::size_t node = 0; node < grown.tree.size(); ++node) {
      double& value = grown.tree.values[node];
      value = plan_.rate * (logarithmic ? std::clamp(value, -longest_log_step, longest_log_step) : value);
      grown.gains.push_back(static_cast<float>(plan_.rate * buffers.grower.gain_at(node)));
    }
    add_leaf_values(grown.tree, booster.scores.of(output), after);
    return grown;
  }

  void add_leaf_values(const Tree& tree, std::span<const float> before, std::span<float> after) const {
    const LeafFinder finder(tree, shared_->bins);
    const std::vector<float> values(tree.values.begin(), tree.values.end());
    parallel_blocks(after.size(), 8 * LeafFinder::block_rows, [&](std::size_t begin, std::size_t end) {
      finder.for_rows(begin, end,
                      [&](std::size_t row, std::uint32_t leaf) { after[row] = before[row] + values[leaf]; });
    });
  }

  const Training& training_;
  TreePlan plan_;
  std::shared_ptr<SharedBins> shared_;
  std::size_t outputs_;
  std::vector<GrownTree> latest_;  ///< for each booster and output
  std::vector<std::vector<GrownTree>> kept_;
};

}  // namespace

std::vector<std::unique_ptr<Candidate>> tree_candidates(const Training& training, std::span<const TreePlan> plans) {
  if (plans.empty()) return {};
  const auto shared = std::make_shared<SharedBins>(training);
  std::vector<std::unique_ptr<Candidate>> candidates;
  for (const TreePlan& plan : plans) candidates.push_back(std::make_unique<TreeCandidate>(training, plan, shared));
  return candidates;
}

}  // namespace assay::learn
