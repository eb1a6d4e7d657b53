#include <cmath>
#include <numeric>

#include "core/learn/learners/basis.h"
#include "core/learn/learners/level_candidate.h"

namespace assay::learn {
namespace {

/// One input's functions: a number if it is one, then an indicator for each of the first `indicators` bins.
struct Block {
  std::uint32_t input = 0;
  bool has_slope = false;
  std::size_t indicators = 0;
  int sign = 0;
  std::size_t first = 0;

  std::size_t size() const { return (has_slope ? 1 : 0) + indicators; }
  std::size_t first_indicator() const { return first + (has_slope ? 1 : 0); }
};

Block whole_block(const Training& training, std::size_t place) {
  const Encoding& encoding = training.features.encoding();
  if (has_many_levels(encoding, training.inputs[place])) return {};
  const Input& input = encoding.inputs[training.inputs[place]];
  const std::size_t blanks = encoding.columns[input.column].had_blanks ? 1 : 0;
  return {.input = training.inputs[place],
          .has_slope = !input.is_category(),
          .indicators = input.is_category() ? input.bins() : blanks,
          .sign = training.monotone[place]};
}

class LinearBasis final : public Basis {
 public:
  LinearBasis(const Training& training, const LinearPlan& plan, std::span<const double> importance)
      : features_(training.features), clip_at_(plan.clip_at) {
    for (const Row place : by_importance(importance)) {
      Block block = whole_block(training, place);
      if (block.size() == 0 || size_ + block.size() > plan.most_terms) continue;
      block.first = size_;
      size_ += block.size();
      blocks_.push_back(block);
    }
  }

  std::size_t size() const override { return size_; }

  void evaluate(Row row, std::span<float> values) const override {
    for (const Block& block : blocks_) {
      const Cell cell = features_.cell(row, block.input);
      if (block.has_slope) values[block.first] = std::clamp(cell.number, -clip_at_, clip_at_);
      if (cell.bin < block.indicators) values[block.first_indicator() + cell.bin] = 1;
    }
  }

  void add_penalty(double strength, SymmetricMatrix& matrix) const override {
    for (std::size_t i = 0; i < size_; ++i) matrix.row(i)[i] += strength;
  }

  std::vector<int> signs() const override {
    if (std::ranges::all_of(blocks_, [](const Block& block) { return block.sign == 0; })) return {};
    std::vector<int> signs(size_);
    for (const Block& block : blocks_) signs[block.first] = block.sign;
    return signs;
  }

  void store(const BasisFit& fit, Ensemble& ensemble, std::span<double> gains) const override {
    std::vector<double> sizes(blocks_.size());
    for (std::size_t output = 0; output < fit.weights.size(); ++output) {
      for (std::size_t index = 0; index < blocks_.size(); ++index) {
        LinearTerm term = term_of(blocks_[index], fit.weights[output], fit.means);
        sizes[index] += size_of(term, std::span(fit.means).subspan(blocks_[index].first_indicator()));
        ensemble.outputs[output].baseline -= term.offset;
        ensemble.outputs[output].linear.push_back(std::move(term));
      }
    }
    // The gain is shared by the terms' variances, which are the squares of their sizes.
    const double largest = sizes.empty() ? 0 : std::ranges::max(sizes);
    if (largest == 0) return;
    for (double& size : sizes) size = (size / largest) * (size / largest);
    const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    for (std::size_t i = 0; i < blocks_.size(); ++i) gains[blocks_[i].input] += fit.gain * sizes[i] / total;
  }

 private:
  LinearTerm term_of(const Block& block, std::span<const double> weights, std::span<const double> means) const {
    const std::span<const double> effects = weights.subspan(block.first_indicator(), block.indicators);
    return {.input = block.input,
            .offset = -dot(&weights[block.first], &means[block.first], block.size()),
            .slope = block.has_slope ? weights[block.first] : 0,
            .low = -clip_at_,
            .high = clip_at_,
            .effects = {effects.begin(), effects.end()}};
  }

  /// About a term's standard deviation.
  static double size_of(const LinearTerm& term, std::span<const double> bin_shares) {
    double size = std::abs(term.slope);
    for (std::size_t bin = 0; bin < term.effects.size(); ++bin) {
      size = std::hypot(size, (term.effects[bin] + term.offset) * std::sqrt(bin_shares[bin]));
    }
    return size;
  }

  const Features& features_;
  float clip_at_;
  std::vector<Block> blocks_;
  std::size_t size_ = 0;
};

}  // namespace

std::unique_ptr<Basis> linear_basis(const Training& training, const LinearPlan& plan,
                                    std::span<const double> importance) {
  return std::make_unique<LinearBasis>(training, plan, importance);
}

std::size_t linear_terms_wanted(const Training& training) {
  std::size_t terms = 0;
  for (std::size_t place = 0; place < training.inputs.size(); ++place) terms += whole_block(training, place).size();
  return terms;
}

}  // namespace assay::learn
