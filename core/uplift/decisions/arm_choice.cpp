#include "core/uplift/decisions/arm_choice.h"

#include <algorithm>
#include <utility>

#include "core/base/random.h"

namespace assay::uplift {
namespace {

/// One person's move to a cheaper option.
struct Saving {
  double loss = 0;        ///< in outcomes, for each unit of money saved
  std::uint64_t lot = 0;  ///< breaks ties at random, so that they favour no part of the table
  double amount = 0;
  std::uint32_t person = 0;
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

/// Every step from each person's choice down to one that costs nothing.
std::vector<Saving> possible_savings(Options& options, std::span<const std::uint8_t> choices,
                                     const Progress& progress) {
  Random random(default_seed);
  std::vector<Saving> savings;
  savings.reserve(choices.size());
  for (std::uint32_t person = 0; person < choices.size(); ++person) {
    progress.check();
    options.read(person);
    const std::uint64_t lot = random();
    for (std::uint8_t from = choices[person]; options.cost(from) > 0;) {
      const std::uint8_t to = options.mildest_step_down(from);
      savings.push_back({options.loss(from, to), lot, options.cost(from) - options.cost(to), person, to});
      from = to;
    }
  }
  return savings;
}

/// The mildest savings that add up to `needed`. They are found by halving, for a sort would hold up a drag.
std::span<const Saving> mildest(std::span<Saving> savings, double needed) {
  std::size_t taken = 0;
  for (std::span<Saving> open = savings; !open.empty() && needed > 0;) {
    const std::span<Saving> milder = open.first((open.size() + 1) / 2);
    std::ranges::nth_element(open, milder.end() - 1, {},
                             [](const Saving& one) { return std::pair(one.loss, one.lot); });
    double amount = 0;
    for (const Saving& saving : milder) amount += saving.amount;
    if (amount > needed && milder.size() > 1) {
      open = milder;
    } else {
      needed -= amount;
      taken += milder.size();
      open = open.subspan(milder.size());
    }
  }
  return savings.first(taken);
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
  std::vector<Saving> savings = possible_savings(options, choices, progress);
  for (const Saving& saving : mildest(savings, spend - budget)) {
    std::uint8_t& choice = choices[saving.person];
    if (options.cost(saving.option) < options.cost(choice)) choice = saving.option;
  }
  return choices;
}

}  // namespace assay::uplift
