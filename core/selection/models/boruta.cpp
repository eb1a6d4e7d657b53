// Boruta (Kursa and Rudnicki 2010).

#include <algorithm>
#include <cmath>

#include "core/learn/trees/tree_grower.h"
#include "core/selection/models/methods.h"

namespace assay::selection {
namespace {

constexpr int most_forests = 30;
constexpr std::size_t trees_in_a_forest = 40;
constexpr std::size_t most_forest_rows = 5000;
constexpr double boruta_significance = 0.01;

/// The share of the distinct rows in a bootstrap sample, 1 - 1/e.
constexpr double bagged_share = 0.632;

/// With few shadows left, the best of them would be too easy to beat.
constexpr std::size_t fewest_shadows = 50;

/// The chance of at least so many heads in so many tosses.
double chance_of_at_least(int heads, int tosses) {
  double term = std::pow(0.5, tosses);
  double sum = 0;
  for (int count = tosses; count >= heads; --count) {
    sum += term;
    term *= static_cast<double>(count) / (tosses - count + 1);
  }
  return sum;
}

class ShadowForests {
 public:
  explicit ShadowForests(Context& context)
      : context_(context),
        binned_(context.judge().binned()),
        random_(static_cast<std::uint64_t>(context.material().seed)),
        rows_(all_rows(context.material().training)),
        inputs_of_(context.material().width()) {
    for (std::size_t input = 0; input < binned_.encoding().inputs.size(); ++input) {
      inputs_of_[binned_.encoding().inputs[input].column].push_back(input);
    }
  }

  /// The gain in one forest of each of `features`, and then of a shuffled copy of each of `shadowed`.
  std::vector<double> gains(const Features& features, const Features& shadowed) {
    random_.shuffle(rows_);
    const Rows rows(rows_.data(), rows_.data() + std::min(rows_.size(), most_forest_rows));
    std::vector<learn::InputShape> shapes;
    learn::Buffer<learn::Bin> bins;
    std::vector<std::size_t> owners;
    Rows sources = rows;
    for (std::size_t place = 0; place < features.size() + shadowed.size(); ++place) {
      const bool shadow = place >= features.size();
      if (shadow) random_.shuffle(sources);
      for (const std::size_t input : inputs_of_[shadow ? shadowed[place - features.size()] : features[place]]) {
        shapes.push_back(binned_.bins().shapes()[input]);
        owners.push_back(place);
        for (const Row row : sources) bins.push_back(binned_.bins().input(input)[row]);
      }
    }
    return grow_forest(learn::BinMatrix(std::move(shapes), rows.size(), std::move(bins)), rows, owners);
  }

 private:
  std::vector<double> grow_forest(const learn::BinMatrix& bins, const Rows& rows,
                                  const std::vector<std::size_t>& owners) {
    const Matrix& response = context_.material().response.columns;
    const learn::TreeLimits limits{.leaves = 32,
                                   .min_leaf_rows = std::clamp(static_cast<double>(rows.size()) / 100, 3.0, 20.0),
                                   .l2 = 1e-3,
                                   .column_share = std::max(0.15, 1 / std::sqrt(static_cast<double>(bins.width())))};
    const std::vector<float> hessians(rows.size(), 1);
    std::vector<float> gradients(rows.size());
    std::vector<double> gains(owners.back() + 1);
    learn::TreeGrower grower(bins);
    for (std::size_t index = 0; index < std::max(trees_in_a_forest, response.columns()); ++index) {
      context_.progress().check();
      Rows bag;
      for (Row row = 0; row < rows.size(); ++row) {
        gradients[row] = -response[index % response.columns()][rows[row]];
        if (bag.empty() || random_.chance(bagged_share)) bag.push_back(row);
      }
      const learn::Tree tree = grower.grow(gradients, hessians, bag, limits, random_);
      for (std::size_t node = 0; node < tree.size(); ++node) {
        if (!tree.is_leaf(node)) gains[owners[tree.inputs[node]]] += grower.gain_at(node);
      }
    }
    return gains;
  }

  Context& context_;
  const learn::Features& binned_;
  Random random_;
  Rows rows_;
  std::vector<std::vector<std::size_t>> inputs_of_;
};

void record(BorutaHits& record, double gain, double best_shadow, std::size_t candidates) {
  record.hits += gain > best_shadow;
  ++record.forests;
  const double multiple = best_shadow > 0 ? gain / best_shadow : 0;
  record.importance += (multiple - record.importance) / record.forests;
  if (record.decision != BorutaDecision::Tentative) return;
  // Only a confirmation has to allow for the number of candidates: a wrong rejection is no likelier among many.
  if (chance_of_at_least(record.hits, record.forests) * static_cast<double>(candidates) < boruta_significance) {
    record.decision = BorutaDecision::Confirmed;
  } else if (chance_of_at_least(record.forests - record.hits, record.forests) < boruta_significance) {
    record.decision = BorutaDecision::Rejected;
  }
}

}  // namespace

Search search_boruta(Context& context, const Rules& rules) {
  const Features candidates = rules.allowed(context.material().width());
  std::vector<BorutaHits> boruta_hits(context.material().width());
  for (Feature feature = 0; feature < boruta_hits.size(); ++feature) boruta_hits[feature].feature = feature;
  const auto is = [&](BorutaDecision decision) {
    return [&, decision](Feature feature) { return boruta_hits[feature].decision == decision; };
  };

  ShadowForests forests(context);
  Features playing = candidates;
  for (int forest = 0; forest < most_forests && std::ranges::any_of(playing, is(BorutaDecision::Tentative)); ++forest) {
    Features shadowed = playing;
    while (shadowed.size() < std::clamp<std::size_t>(candidates.size(), 5, fewest_shadows)) {
      shadowed.push_back(candidates[shadowed.size() % candidates.size()]);
    }
    const std::vector<double> gains = forests.gains(playing, shadowed);
    const double best_shadow = std::ranges::max(std::span(gains).subspan(playing.size()));
    for (std::size_t place = 0; place < playing.size(); ++place)
      record(boruta_hits[playing[place]], gains[place], best_shadow, candidates.size());
    std::erase_if(playing, is(BorutaDecision::Rejected));
  }

  std::erase_if(boruta_hits, [](const BorutaHits& record) { return record.hits == 0; });
  std::ranges::stable_sort(boruta_hits, std::greater(), &BorutaHits::importance);
  Picks picks = context.start_picks(rules);
  for (const BorutaHits& record : boruta_hits) {
    // Those still undecided are settled by their majority, as Boruta's own rough fix does.
    const bool likely = record.decision == BorutaDecision::Tentative && 2 * record.hits > record.forests;
    if (record.decision == BorutaDecision::Confirmed || likely) picks.offer(record.feature);
  }
  return {.path = picks.list(), .boruta_hits = std::move(boruta_hits)};
}

}  // namespace assay::selection
