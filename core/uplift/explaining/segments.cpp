#include "core/uplift/explaining/segments.h"

#include <algorithm>

#include "core/learn/trees/tree_grower.h"
#include "core/uplift/explaining/rules.h"
#include "core/uplift/models/honest_tree.h"

namespace assay::uplift {
namespace {

/// The gain that noise exceeds about once in twenty, when each input offers some ten distinct splits.
double chance_gain(std::span<const float> gradients, const Residuals& residuals, std::span<const Row> rows,
                   std::size_t inputs) {
  double squares = 0;
  double weight = 0;
  for (const Row row : rows) {
    squares += static_cast<double>(gradients[row]) * gradients[row];
    weight += residuals.weights[row];
  }
  const double z = z_95_among(10 * inputs);
  return z * z * squares / weight;
}

/// A node that waits to be measured, with the places in the sample of all its rows.
struct OpenNode {
  std::size_t node = 0;
  Places places;
};

}  // namespace

FoundSegments find_segments(Training& training, const learn::Features& features, const Sample& sample) {
  const Residuals& residuals = training.residuals();
  const std::vector<float> gradients = effect_gradients(residuals);
  Random random(static_cast<std::uint64_t>(training.experiment().seed));
  const Halves halves = draw_halves(training, 1, random);
  const double smallest = std::max<double>(training.smallest_leaf(), 0.05 * static_cast<double>(halves.shaping.size()));
  learn::TreeGrower grower(features.bins());
  const learn::Tree tree = grower.grow(gradients, residuals.weights, halves.shaping,
                                       {.leaves = most_segments, .depth = 3, .min_leaf_rows = smallest}, random);
  const double needed = chance_gain(gradients, residuals, halves.shaping, features.bins().width());
  std::vector<bool> measures(gradients.size());
  for (const Row row : halves.measuring) measures[row] = true;

  std::vector<Segment> segments = {{.rule = "Everyone"}};
  std::vector<std::uint8_t> leaves(gradients.size());
  std::vector<OpenNode> open = {{0, all_rows(sample.size())}};
  for (std::size_t index = 0; index < open.size(); ++index) {
    training.progress().check();
    const OpenNode here = std::move(open[index]);
    for (const std::uint32_t place : here.places) leaves[sample.rows[place]] = static_cast<std::uint8_t>(index);
    Places measuring = here.places;
    std::erase_if(measuring, [&](std::uint32_t place) { return !measures[sample.rows[place]]; });
    segments[index].share = static_cast<double>(here.places.size()) / static_cast<double>(sample.size());
    segments[index].measured = effect_among(sample, measuring);
    if (tree.is_leaf(here.node) || !(grower.gain_at(here.node) > needed)) continue;

    Rows rows;
    std::array<OpenNode, 2> children = {OpenNode{tree.left(here.node)}, OpenNode{tree.right(here.node)}};
    const learn::Bin* bins = features.bins().input(tree.inputs[here.node]);
    for (const std::uint32_t place : here.places) {
      rows.push_back(sample.rows[place]);
      children[tree.goes_left(here.node, bins[rows.back()]) ? 0 : 1].places.push_back(place);
    }
    for (const std::string& rule : split_in_words(tree, here.node, features, training.experiment().table, rows)) {
      segments.push_back({.parent = static_cast<std::int32_t>(index), .rule = rule});
    }
    std::ranges::move(children, std::back_inserter(open));
  }
  if (segments.size() == 1) return {};
  return {std::move(segments), std::move(leaves)};
}

std::vector<const Segment*> leaves_by_effect(std::span<const Segment> segments) {
  std::vector<const Segment*> leaves;
  for (const Segment& segment : segments) {
    if (!contains(segments, &segment - segments.data(), &Segment::parent)) leaves.push_back(&segment);
  }
  std::ranges::stable_sort(leaves, std::greater(), [](const Segment* leaf) {
    const double effect = leaf->measured.effect.value;
    return is_blank(effect) ? std::numeric_limits<double>::lowest() : effect;
  });
  return leaves;
}

}  // namespace assay::uplift
