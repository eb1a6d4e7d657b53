#include "core/uplift/input/design.h"

#include <algorithm>
#include <array>

#include "core/analysis/yes_no.h"
#include "core/base/parallel.h"
#include "core/base/refusal.h"

namespace assay::uplift {
namespace {

constexpr double alarm_level = 0.001;
constexpr double fewest_expected = 10;  ///< in a cell of a χ² test
constexpr std::size_t most_named = 200;

/// Rows of the control and of a treatment.
struct ArmCounts {
  double control = 0;
  double treated = 0;

  double rows() const { return control + treated; }
  void add(const ArmCounts& other) {
    control += other.control;
    treated += other.treated;
  }
};

/// Joins bins until each band is large enough to test: neighbours for a number, and the rare ones for a category.
std::vector<ArmCounts> bands_of(std::span<const ArmCounts> bins, const ArmCounts& all, bool category) {
  const double least = fewest_expected * all.rows() / std::min(all.control, all.treated);
  const double enough = std::max(least, all.rows() / 10);
  std::vector<ArmCounts> bands;
  ArmCounts open;
  const auto close = [&] { bands.push_back(std::exchange(open, {})); };
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const bool stands_alone = category || bin == learn::blank_bin;
    if (bins[bin].rows() >= (stands_alone ? least : enough)) {
      if (!category && open.rows() >= least) close();
      bands.push_back(bins[bin]);
      continue;
    }
    open.add(bins[bin]);
    if (!category && open.rows() >= enough) close();
  }
  if (open.rows() >= least || bands.empty()) close();
  bands.back().add(open);
  return bands;
}

/// The lesser p of Pearson's test, which sees any difference, and the test for a trend, which sees a shift sooner.
double chance_of_difference(std::span<const ArmCounts> bins, bool category) {
  ArmCounts all;
  for (const ArmCounts& bin : bins) all.add(bin);
  if (all.control == 0 || all.treated == 0) return 1;
  const std::vector<ArmCounts> bands = bands_of(bins, all, category);
  if (bands.size() < 2) return 1;
  const double share = all.treated / all.rows();
  double pearson = 0;
  double trend = 0;
  double trend_variance = 0;
  double before = 0;
  for (const ArmCounts& band : bands) {
    const double excess = band.treated - share * band.rows();
    const double variance = share * (1 - share) * band.rows();
    const double rank = before + (band.rows() - all.rows()) / 2;
    pearson += excess * excess / variance;
    trend += rank * excess;
    trend_variance += rank * rank * variance;
    before += band.rows();
  }
  const double any = chi_squared_tail(pearson, static_cast<double>(bands.size() - 1));
  if (category || bands.size() == 2) return any;
  return 2 * std::min(any, chi_squared_tail(trend * trend / trend_variance, 1));
}

/// Rows of one cluster are not separate evidence, so each cluster gives one, at random.
Rows independent_rows(const Experiment& experiment) {
  if (experiment.study.groups.empty()) return experiment.rows();
  Rows shuffled = experiment.rows();
  Random(static_cast<std::uint64_t>(experiment.seed)).shuffle(shuffled);
  Rows rows(experiment.study.groups.size(), no_row);
  for (const Row row : shuffled) rows[static_cast<std::size_t>(experiment.study.groups[row])] = row;
  std::erase(rows, no_row);
  return rows;
}

bool follows_the_outcome(const Column& column, const Experiment& experiment, double share_of_zeros) {
  constexpr double telling_count = 20;
  std::vector<bool> level_is_no;
  for (const std::string& level : column.levels()) level_is_no.push_back(means_no(level));
  const auto is_nothing = [&](Row row) -> bool {
    if (column.is_blank_at(row)) return true;
    return column.is_category() ? level_is_no[static_cast<std::size_t>(column.codes()[row])]
                                : column.numbers()[row] == 0;
  };
  double others = 0;
  for (const Row row : experiment.rows()) {
    if (is_nothing(row)) continue;
    if (experiment.outcome.values[row] == 0) return false;
    ++others;
  }
  return others * share_of_zeros >= telling_count;
}

/// Features that are zero, no or blank in every row whose outcome is zero, where chance would have put many of their
/// other values among those rows.
Names followers_of_the_outcome(const Experiment& experiment) {
  const auto zeros = static_cast<double>(std::ranges::count(experiment.outcome.values, 0.0));
  const double share_of_zeros = zeros / static_cast<double>(experiment.rows().size());
  Names followers = experiment.study.screening.features;
  std::erase_if(followers, [&](const std::string& name) {
    return !follows_the_outcome(experiment.table.column(name), experiment, share_of_zeros);
  });
  return followers;
}

/// Features that differ between the control and a treatment, after correcting for their number.
Names unbalanced_features(const Experiment& experiment, const learn::Features& features, const Progress& progress) {
  const std::vector<learn::Input>& inputs = features.encoding().inputs;
  const std::size_t arms = experiment.arm_names.size();
  const Rows rows = independent_rows(experiment);
  std::vector<double> chances(inputs.size(), 1);
  parallel_for(inputs.size(), [&](std::size_t input) {
    progress.check();
    std::vector<std::array<double, learn::most_bins>> counts(arms);
    const learn::Bin* bins = features.bins().input(input);
    for (const Row row : rows) ++counts[experiment.arms[row]][bins[row]];
    for (std::size_t arm = 1; arm < arms; ++arm) {
      std::vector<ArmCounts> pairs(inputs[input].bins());
      for (std::size_t bin = 0; bin < pairs.size(); ++bin) pairs[bin] = {counts[control_arm][bin], counts[arm][bin]};
      chances[input] = std::min(chances[input], chance_of_difference(pairs, inputs[input].is_category()));
    }
  });
  Names unbalanced;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    const std::string& name = features.encoding().columns[inputs[input].column].name;
    const bool alarming = chances[input] * static_cast<double>(inputs.size() * experiment.treatments()) < alarm_level;
    if (alarming && (unbalanced.empty() || unbalanced.back() != name)) unbalanced.push_back(name);
  }
  return unbalanced;
}

Names united(Names names, const Names& more) {
  for (const std::string& name : more) {
    if (!contains(names, name)) names.push_back(name);
  }
  return names;
}

[[noreturn]] void ask_about(const Names& followers, const Names& unbalanced, const Settings& settings) {
  const Names doubted = united(followers, unbalanced);
  std::string message;
  std::vector<Remedy> remedies = {{"Measured after the treatment", {{"ignore", united(settings.ignore, doubted)}}}};
  if (!followers.empty()) {
    message = fmt::format("{} {} zero or blank wherever {} is zero, as if measured along with the outcome. ",
                          quoted_list(followers, most_named), followers.size() == 1 ? "is" : "are",
                          in_quotes(settings.outcome));
  }
  if (!unbalanced.empty()) {
    message += fmt::format(
        "{} {} between the arms far beyond chance, which cannot happen to anything known before a random assignment. ",
        quoted_list(unbalanced, most_named), unbalanced.size() == 1 ? "differs" : "differ");
    remedies.push_back({"Not randomised", {{"design", std::string("observational")}}});
  } else {
    remedies.push_back({"Known beforehand", {{"include", united(settings.include, followers)}}});
  }
  message += fmt::format("{} measured with or after the treatment, and so to be left out, or {}?",
                         doubted.size() == 1 ? "Was it" : "Were they",
                         unbalanced.empty() ? "known beforehand" : "was the treatment not randomised");
  throw Refusal(message, "ignore", std::move(remedies));
}

}  // namespace

void question_design(const Experiment& experiment, const learn::Features& features, const Settings& settings,
                     const Progress& progress) {
  Names followers = followers_of_the_outcome(experiment);
  std::erase_if(followers, [&](const std::string& name) { return contains(settings.include, name); });
  Names unbalanced = settings.design == Design::Auto ? unbalanced_features(experiment, features, progress) : Names();
  // What follows the outcome differs between the arms whenever the treatment works, so it says nothing of the design.
  std::erase_if(unbalanced, [&](const std::string& name) { return contains(followers, name); });
  const bool features_are_read = !methods_to_fit(settings).empty() || experiment.observational;
  if (!features_are_read) followers.clear();
  if (!followers.empty() || !unbalanced.empty()) ask_about(followers, unbalanced, settings);
}

}  // namespace assay::uplift
