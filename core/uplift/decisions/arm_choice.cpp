#include "core/uplift/decisions/arm_choice.h"

#include <algorithm>

#include "core/base/random.h"
#include "core/uplift/judging/curves.h"

namespace assay::uplift {
namespace {

/// One person's move to a cheaper option.
struct Saving {
  Row person = 0;
  std::uint8_t option = 0;
};

/// The treatments, and last no treatment, as they stand for the person last read.
class Options {
 public:
  Options(const Terms& terms, const EffectReader& read_effects)
      : read_effects_(read_effects), value_(terms.value), costs_(terms.costs), effects_(terms.costs.size() + 1) {
    costs_.push_back(0);
  }

  void read(std::size_t person) { read_effects_(person, std::span(effects_).first(none())); }
  double cost(std::uint8_t option) const { return costs_[option]; }

  /// The outcomes lost for each unit of money saved.
  double loss(std::uint8_t from, std::uint8_t to) const {
    return (effects_[from] - effects_[to]) / (costs_[from] - costs_[to]);
  }

  std::uint8_t most_profitable() const {
    std::uint8_t best = none();
    for (std::uint8_t option = 0; option < none(); ++option) {
      if (profit(option) > profit(best)) best = option;
    }
    return best;
  }

  /// For an option that costs something.
  std::uint8_t mildest_step_down(std::uint8_t from) const {
    std::uint8_t best = none();
    for (std::uint8_t option = 0; option < none(); ++option) {
      if (cost(option) < cost(from) && loss(from, option) < loss(from, best)) best = option;
    }
    return best;
  }

 private:
  std::uint8_t none() const { return static_cast<std::uint8_t>(costs_.size() - 1); }
  double profit(std::uint8_t option) const { return value_ * effects_[option] - costs_[option]; }

  const EffectReader& read_effects_;
  double value_;
  std::vector<double> costs_;
  std::vector<double> effects_;
};

/// Every step from each person's choice down to one that costs nothing, the mildest first.
std::vector<Saving> savings_in_order(Options& options, std::span<const std::uint8_t> choices,
                                     const Progress& progress) {
  // Shuffled, so that a cut through tied scores favours no part of the table.
  Rows people = all_rows(choices.size());
  Random(default_seed).shuffle(people);
  std::vector<Saving> savings;
  std::vector<double> mildness;
  for (const Row person : people) {
    progress.check();
    if (options.cost(choices[person]) == 0) continue;
    options.read(person);
    double loss = 0;
    for (std::uint8_t from = choices[person]; options.cost(from) > 0;) {
      const std::uint8_t to = options.mildest_step_down(from);
      loss = std::max(loss, options.loss(from, to));  // rounding must not reorder one person's steps
      savings.push_back({person, to});
      mildness.push_back(-loss);
      from = to;
    }
  }
  std::vector<Saving> ordered;
  for (const Order order = order_by(mildness, progress); const std::uint32_t place : order.places)
    ordered.push_back(savings[place]);
  return ordered;
}

}  // namespace

std::vector<std::uint8_t> choose_arms(const Terms& terms, std::size_t people, const EffectReader& read_effects,
                                      const Progress& progress) {
  Options options(terms, read_effects);
  std::vector<std::uint8_t> choices(people);
  double spend = 0;
  for (std::size_t person = 0; person < people; ++person) {
    options.read(person);
    choices[person] = options.most_profitable();
    spend += options.cost(choices[person]);
  }

  constexpr double rounding_slack = 1 + 1e-9;
  const double budget = terms.budget_per_person * static_cast<double>(people) * rounding_slack;
  if (!(spend > budget)) return choices;
  for (const auto& [person, option] : savings_in_order(options, choices, progress)) {
    spend -= options.cost(choices[person]) - options.cost(option);
    choices[person] = option;
    if (spend <= budget) break;
  }
  return choices;
}

}  // namespace assay::uplift
