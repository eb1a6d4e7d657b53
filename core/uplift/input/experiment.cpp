#include "core/uplift/input/experiment.h"

#include <algorithm>
#include <iterator>

#include "core/base/refusal.h"
#include "core/study/clusters.h"
#include "core/uplift/input/measure.h"

namespace assay::uplift {
namespace {

void check_roles(const Table& table, const Settings& settings) {
  if (settings.outcome == settings.treatment) {
    refuse_setting("outcome", "{} cannot be both the treatment and the outcome.", in_quotes(settings.outcome));
  }
  if (settings.fold_by == settings.treatment || settings.fold_by == settings.outcome) {
    refuse_setting("fold-by", "Rows cannot be kept together by {}, for every fold needs each arm and outcome.",
                   in_quotes(settings.fold_by));
  }
  if (contains(settings.within, settings.treatment) || contains(settings.within, settings.outcome)) {
    refuse_setting("within", "The arms cannot be compared within the treatment or the outcome.");
  }
  if (!settings.within.empty() && settings.design == Design::Observational) {
    refuse_setting("within", "A treatment that was not randomised was not randomised within {} either.",
                   quoted_list(settings.within));
  }
  if (table.column(settings.outcome, "outcome").type() == ColumnType::DateTime) {
    refuse_setting("outcome", "{} holds dates, but an outcome is a yes or no, or a number.",
                   in_quotes(settings.outcome));
  }
  const auto require_own = [&](const Names& columns, const std::string& key, const Names& taken) {
    for (const std::string& name : columns) {
      if (name == settings.treatment || name == settings.outcome || contains(taken, name))
        refuse_setting(key, "{} is the treatment or an outcome, so it cannot have this role too.", in_quotes(name));
    }
  };
  require_own(settings.segments, "segment", settings.metrics);
  require_own(settings.sub_arms, "sub-arms", settings.metrics);
  if (contains(settings.metrics, settings.treatment))
    refuse_setting("metric", "{} cannot be both the treatment and an outcome.", in_quotes(settings.treatment));
  if (settings.score.empty()) return;
  if (settings.score == settings.treatment || settings.score == settings.outcome) {
    refuse_setting("score", "{} is the treatment or the outcome, so it cannot be a score known beforehand.",
                   in_quotes(settings.score));
  }
  if (table.column(settings.score, "score").type() != ColumnType::Number) {
    refuse_setting("score", "{} does not hold numbers, so it cannot be a score.", in_quotes(settings.score));
  }
  if (settings.validation == study::Validation::None && settings.methods.empty()) {
    refuse_setting("validation", "Without validation there is nothing to do with an existing score.");
  }
}

Rows rows_with_a_score(const Table& table, const Settings& settings, Names& notes) {
  Rows rows = all_rows(table.rows());
  if (settings.score.empty()) return rows;
  const Column& score = table.column(settings.score);
  const std::size_t blanks = std::erase_if(rows, [&](Row row) { return score.is_blank_at(row); });
  if (rows.empty()) refuse_setting("score", "{} is blank in every row.", in_quotes(settings.score));
  if (blanks > 0) notes.push_back(fmt::format("Set aside for having no score: {}.", counted(blanks, "row")));
  return rows;
}

Arms arms_with_outcomes(const Table& table, const Settings& settings, Names& notes) {
  const Column& outcome = table.column(settings.outcome);
  Rows usable = rows_with_a_score(table, settings, notes);
  if (settings.blank_outcome == BlankOutcome::Unknown) {
    const std::size_t blanks = std::erase_if(usable, [&](Row row) { return outcome.is_blank_at(row); });
    if (blanks > 0) notes.push_back(fmt::format("Set aside for an unknown outcome: {}.", counted(blanks, "row")));
  }
  Arms arms = read_arms(table, settings, usable, notes);
  std::erase_if(usable, [&](Row row) { return arms.of_row[row] == no_arm; });
  const auto blanks =
      static_cast<std::size_t>(std::ranges::count_if(usable, [&](Row row) { return outcome.is_blank_at(row); }));
  if (blanks == usable.size()) refuse_setting("outcome", "{} is blank in every row.", in_quotes(outcome.name()));
  if (blanks > 0 && settings.blank_outcome == BlankOutcome::Ask) ask_about_blanks(outcome, blanks);
  if (blanks > 0) notes.push_back(fmt::format("A blank outcome was read as zero in {}.", counted(blanks, "row")));
  return arms;
}

/// The columns besides the outcome that can never be features.
Names columns_with_roles(const Settings& settings) {
  Names roles = {settings.treatment, settings.score};
  append(roles, settings.metrics);
  append(roles, settings.sub_arms);
  return roles;
}

study::Study study_rows(const Table& table, const evaluate::Target& outcome, const Settings& settings, Names& notes,
                        const Progress& progress) {
  study::Settings wanted = settings;
  wanted.needs_features = false;
  return study::make_study(table, wanted, {.target = &outcome, .others = columns_with_roles(settings)}, settings.seed,
                           notes, progress);
}

/// Arms are numbered as they appear, so that the folds do not depend on which of them is called the control.
std::vector<double> fold_strata_of(const Experiment& experiment) {
  std::vector<double> strata(experiment.arms.size());
  std::vector<double> numbers(experiment.arm_names.size(), blank);
  double seen = 0;
  for (const Row row : experiment.rows()) {
    double& number = numbers[experiment.arms[row]];
    if (is_blank(number)) number = seen++;
    strata[row] = 2 * number + (experiment.binary() ? experiment.outcome.values[row] : 0);
  }
  return strata;
}

study::Randomised said_of(Design design) {
  if (design == Design::Auto) return study::Randomised::Perhaps;
  return design == Design::Randomised ? study::Randomised::Yes : study::Randomised::No;
}

void set_aside_all_but(const Rows& kept, evaluate::Target& outcome, std::vector<ArmIndex>& arms) {
  Rows aside;
  std::ranges::set_difference(outcome.rows, kept, std::back_inserter(aside));
  for (const Row row : aside) {
    arms[row] = no_arm;
    outcome.values[row] = blank;
  }
  outcome.rows = kept;
}

void require_enough_clusters(const Experiment& experiment) {
  const Rows& rows = experiment.rows();
  const study::Groups& groups = experiment.study.groups;
  const study::ArmTable table(groups.empty() ? std::vector<Code>(rows.size()) : study::group_codes(groups, rows), rows,
                              experiment.arm_codes());
  if (std::ranges::min(table.totals()) < smallest_arm) {
    refuse_setting("both-arms",
                   "Without the people who are in several arms and the rows that repeat others, an arm has fewer than "
                   "the {} rows that are needed to measure an effect.",
                   smallest_arm);
  }
  if (groups.empty() || table.fewest_levels() >= study::fewest_clusters) return;
  const std::string& column = experiment.study.screening.fold_by;
  refuse_setting("fold-by",
                 "One arm has only {} of {}, and at least {} are needed to tell an effect from their own "
                 "differences.",
                 counted(table.fewest_levels(), column.empty() ? "group" : "value"),
                 column.empty() ? "related rows" : in_quotes(column), study::fewest_clusters);
}

void require_shared_strata(const Experiment& experiment) {
  for (ArmIndex arm = 1; arm <= experiment.treatments(); ++arm) {
    const Rows rows = experiment.compared_rows(arm, experiment.rows());
    const auto treated =
        static_cast<std::size_t>(std::ranges::count(rows, arm, [&](Row row) { return experiment.arms[row]; }));
    if (std::min(treated, rows.size() - treated) >= smallest_arm) continue;
    throw Refusal(
        fmt::format("{} and the control are hardly ever found together within {}, so they cannot be compared "
                    "there.",
                    in_quotes(experiment.arm_names[arm]), study::strata_in_words(experiment.assignment.description)),
        "within", {{"Compare the arms as wholes", {{"within", Names()}, {"same-chance", true}}}});
  }
}

}  // namespace

Rows Experiment::compared_rows(ArmIndex arm, std::span<const Row> among) const {
  Rows compared(among.begin(), among.end());
  std::erase_if(compared, [&](Row row) {
    return (arms[row] != arm && arms[row] != control_arm) || is_blank(treated_share(arm, row));
  });
  return compared;
}

Sample Experiment::sample_of(Rows compared) const {
  Sample sample{.rows = std::move(compared), .binary = binary()};
  sample.treated.reserve(sample.size());
  sample.outcomes.reserve(sample.size());
  for (const Row row : sample.rows) {
    sample.treated.push_back(arms[row] != control_arm);
    sample.outcomes.push_back(outcome.values[row]);
    if (!study.groups.empty()) sample.clusters.push_back(study.groups[row]);
  }
  return sample;
}

study::SplitPlan Experiment::split_plan(study::Scheme scheme, int folds) const {
  study::SplitPlan plan = study.split_plan(scheme, fold_strata);
  plan.folds = folds;
  return plan;
}

Experiment with_outcome(Experiment experiment, evaluate::Target outcome) {
  set_aside_all_but(outcome.rows, experiment.outcome, experiment.arms);
  experiment.outcome = std::move(outcome);
  experiment.wants_less = false;
  experiment.fold_strata = fold_strata_of(experiment);
  experiment.shares = study::treated_shares(experiment.assignment.strata, experiment.rows(), experiment.arm_codes());
  return experiment;
}

Experiment read_experiment(const Table& table, const Settings& settings, Names& notes, const Progress& progress) {
  check_roles(table, settings);
  Arms arms = arms_with_outcomes(table, settings, notes);
  progress.check();
  Measure measure = read_measure(table, settings, arms.of_row, notes);
  study::Study study = study_rows(table, measure.target, settings, notes, progress);
  study::Assignment assignment =
      study::study_assignment(table, settings,
                              {.outcome = measure.target,
                               .arms = {arms.of_row, static_cast<ArmIndex>(arms.names.size())},
                               .others = columns_with_roles(settings),
                               .treatments = arms.treatments_in_table,
                               .randomised = said_of(settings.design)},
                              study, progress);
  set_aside_all_but(assignment.rows, measure.target, arms.of_row);
  cap_extremes(measure, settings.keep_extremes, study.description);

  Experiment experiment{.table = table,
                        .arm_names = std::move(arms.names),
                        .arms = std::move(arms.of_row),
                        .outcome = std::move(measure.target),
                        .wants_less = measure.wants_less,
                        .study = std::move(study),
                        .assignment = std::move(assignment),
                        .observational = settings.design == Design::Observational,
                        .seed = settings.seed};
  require_enough_clusters(experiment);
  experiment.fold_strata = fold_strata_of(experiment);
  experiment.shares = study::treated_shares(experiment.assignment.strata, experiment.rows(), experiment.arm_codes());
  if (experiment.is_stratified()) require_shared_strata(experiment);
  return experiment;
}

}  // namespace assay::uplift
