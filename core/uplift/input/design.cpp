#include "core/uplift/input/design.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/uplift/input/metrics.h"
#include "core/uplift/input/other_outcomes.h"
#include "core/uplift/input/sub_arms.h"

namespace assay::uplift {
namespace {

constexpr double fewest_expected = 10;  ///< in a cell of a χ² test
constexpr std::size_t most_named = 200;

/// Rows of the control and of a treatment, against the treated shares of their strata.
struct ArmCounts {
  double rows = 0;
  double excess = 0;  ///< treated rows, beyond those expected
  double variance = 0;

  void add(const ArmCounts& other) {
    rows += other.rows;
    excess += other.excess;
    variance += other.variance;
  }
};

/// Joins bins until each band is large enough to test: neighbours for a number, and the rare ones for a category.
std::vector<ArmCounts> bands_of(std::span<const ArmCounts> bins, const ArmCounts& all, bool category) {
  const double smaller_share = 0.5 - std::sqrt(std::max(0.0, 0.25 - all.variance / all.rows));
  const double least = fewest_expected / smaller_share;
  const double enough = std::max(least, all.rows / 10);
  std::vector<ArmCounts> bands;
  ArmCounts open;
  const auto close = [&] { bands.push_back(std::exchange(open, {})); };
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const bool stands_alone = category || bin == learn::blank_bin;
    if (bins[bin].rows >= (stands_alone ? least : enough)) {
      if (!category && open.rows >= least) close();
      bands.push_back(bins[bin]);
      continue;
    }
    open.add(bins[bin]);
    if (!category && open.rows >= enough) close();
  }
  if (open.rows >= least || bands.empty()) close();
  bands.back().add(open);
  return bands;
}

/// The lesser p of Pearson's test, which sees any difference, and the test for a trend, which sees a shift sooner.
double chance_of_difference(std::span<const ArmCounts> bins, bool category) {
  ArmCounts all;
  for (const ArmCounts& bin : bins) all.add(bin);
  if (all.rows == 0) return 1;
  const std::vector<ArmCounts> bands = bands_of(bins, all, category);
  if (bands.size() < 2) return 1;
  double pearson = 0;
  double trend = 0;
  double trend_variance = 0;
  double before = 0;
  for (const ArmCounts& band : bands) {
    const double rank = before + (band.rows - all.rows) / 2;
    pearson += band.excess * band.excess / band.variance;
    trend += rank * band.excess;
    trend_variance += rank * rank * band.variance;
    before += band.rows;
  }
  const double any = chi_squared_tail(pearson, static_cast<double>(bands.size() - 1));
  if (category || bands.size() == 2) return any;
  return 2 * std::min(any, chi_squared_tail(trend * trend / trend_variance, 1));
}

double chance_of_difference(const Experiment& experiment, const learn::Features& features, std::size_t input) {
  const learn::Input& read = features.encoding().inputs[input];
  const learn::Bin* bins = features.bins().input(input);
  double chance = 1;
  for (ArmIndex arm = 1; arm <= experiment.treatments(); ++arm) {
    std::vector<ArmCounts> counts(read.bins());
    for (const Row row : experiment.assignment.independent_rows) {
      const ArmIndex own = experiment.arms[row];
      const double share = experiment.treated_share(arm, row);
      if ((own != arm && own != control_arm) || is_blank(share)) continue;
      counts[bins[row]].add({1, (own == arm ? 1 : 0) - share, share * (1 - share)});
    }
    chance = std::min(chance, chance_of_difference(counts, read.is_category()));
  }
  return chance;
}

/// A feature that differs between the arms.
struct Unbalanced {
  std::string name;
  study::ArmSpread spread;
};

/// Each feature is tested in bands and level by level, and the tests are corrected for their number.
std::vector<Unbalanced> unbalanced_features(const Experiment& experiment, const learn::Features& features,
                                            const Progress& progress) {
  const learn::Encoding& encoding = features.encoding();
  std::vector<double> chances(encoding.inputs.size());
  parallel_for(chances.size(), [&](std::size_t input) {
    progress.check();
    chances[input] = chance_of_difference(experiment, features, input);
  });
  std::vector<Unbalanced> found(encoding.columns.size());
  parallel_for(found.size(), [&](std::size_t column) {
    progress.check();
    const std::string& name = encoding.columns[column].name;
    found[column] = {name, study::arm_spread(experiment.table.column(name), experiment.assignment,
                                             experiment.arm_codes(), experiment.shares)};
  });
  for (std::size_t input = 0; input < chances.size(); ++input) {
    double& p = found[encoding.inputs[input].column].spread.p;
    p = std::min(p, chances[input]);
  }
  const auto tests = static_cast<double>((chances.size() + found.size()) * experiment.treatments());
  const study::AssignmentDescription& known = experiment.assignment.description;
  std::erase_if(found, [&](const Unbalanced& feature) {
    const bool forms_strata =
        contains(known.within, feature.name) || (known.ramp && known.ramp->column == feature.name);
    return forms_strata || feature.spread.p * tests >= study::alarm_level;
  });
  return found;
}

Names united(Names names, const Names& more) {
  for (const std::string& name : more) {
    if (!contains(names, name)) names.push_back(name);
  }
  return names;
}

/// For the features that say most about the arm, as a store does more than its region.
std::vector<Remedy> randomised_remedies(std::vector<Unbalanced> unbalanced, const Settings& settings) {
  constexpr std::size_t most_buttons = 3;
  std::ranges::stable_sort(unbalanced, {}, [](const Unbalanced& feature) {
    return std::pair(!feature.spread.names_things, feature.spread.mixing);
  });
  std::vector<Remedy> remedies;
  for (const auto& [name, spread] : unbalanced) {
    if (spread.could_be_strata) {
      remedies.push_back({"Randomised within " + in_quotes(name), {{"within", united(settings.within, {name})}}});
    }
    if (spread.could_be_clusters) remedies.push_back({"Randomised by " + in_quotes(name), {{"fold-by", name}}});
  }
  remedies.resize(std::min(remedies.size(), most_buttons));
  return remedies;
}

/// Other outcomes join the scorecard, and the rest are left out.
Remedy measured_afterwards(const OtherOutcomes& outcomes, Names ignored, const Experiment& experiment,
                           const Settings& settings) {
  constexpr std::size_t most_metrics = 8;
  Names metrics;
  for (const std::string& name : outcomes.all()) {
    const bool joins = metrics.size() < most_metrics && is_plain_metric(experiment.table.column(name), experiment);
    (joins ? metrics : ignored).push_back(name);
  }
  Remedy remedy{"Measured after the treatment"};
  if (!metrics.empty()) remedy.changes["metric"] = united(settings.metrics, metrics);
  if (!ignored.empty()) remedy.changes["ignore"] = united(settings.ignore, ignored);
  return remedy;
}

[[noreturn]] void ask_about(const OtherOutcomes& outcomes, const std::vector<Unbalanced>& unbalanced,
                            const Experiment& experiment, const Settings& settings) {
  Names differing;
  for (const Unbalanced& feature : unbalanced) differing.push_back(feature.name);
  const Names doubted = united(outcomes.all(), differing);
  Names sentences = in_words(outcomes, experiment);
  std::vector<Remedy> remedies = {measured_afterwards(outcomes, differing, experiment, settings)};
  std::string otherwise = "or known beforehand";
  if (differing.empty()) {
    remedies.push_back({"Known beforehand", {{"include", united(settings.include, doubted)}}});
  } else {
    sentences.push_back(fmt::format(
        "{} {} between the arms far beyond chance. Had everyone had the same chance of being treated, nothing known "
        "beforehand would.",
        quoted_list(differing, most_named), differing.size() == 1 ? "differs" : "differ"));
    const auto names_versions = [&](const std::string& name) {
      return varies_only_among_treated(experiment.table.column(name), experiment.rows(), experiment.arms);
    };
    if (std::ranges::all_of(differing, names_versions)) {
      sentences.push_back(fmt::format("{} only among the treated, as versions of the treatment would.",
                                      differing.size() == 1 ? "It varies" : "They vary"));
      remedies.push_back({"Versions given at random", {{"sub-arms", united(settings.sub_arms, differing)}}});
    }
    // Where the whole control has one value, the other groups have no control to be compared with.
    std::vector<Unbalanced> groupings = unbalanced;
    std::erase_if(groupings, [&](const Unbalanced& feature) { return names_versions(feature.name); });
    const std::vector<Remedy> randomised = randomised_remedies(std::move(groupings), settings);
    append(remedies, randomised);
    Values observational = {{"design", std::string("observational")}};
    if (!settings.within.empty()) observational["within"] = Names();
    remedies.push_back({"Not randomised", std::move(observational)});
    otherwise = randomised.empty() ? "or was the treatment not randomised"
                                   : "or was the treatment randomised group by group, or not at all";
  }
  sentences.push_back(fmt::format("{} measured with or after the treatment, and so to be left out, {}?",
                                  doubted.size() == 1 ? "Was it" : "Were they", otherwise));
  throw Refusal(joined(sentences, " "), "ignore", std::move(remedies));
}

}  // namespace

void question_design(const Experiment& experiment, const learn::Features& features, const Settings& settings,
                     const Progress& progress) {
  OtherOutcomes outcomes = find_other_outcomes(experiment, settings.include);
  std::vector<Unbalanced> unbalanced;
  if (settings.design == Design::Auto) unbalanced = unbalanced_features(experiment, features, progress);
  // Another outcome differs between the arms whenever the treatment works, so it says nothing of the design.
  const Names doubted = outcomes.all();
  std::erase_if(unbalanced, [&](const Unbalanced& feature) { return contains(doubted, feature.name); });
  const bool features_are_read = !methods_to_fit(settings).empty() || experiment.observational;
  if (!features_are_read) outcomes = {};
  if (!outcomes.all().empty() || !unbalanced.empty()) ask_about(outcomes, unbalanced, experiment, settings);
}

}  // namespace assay::uplift
