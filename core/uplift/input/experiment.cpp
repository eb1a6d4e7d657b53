#include "core/uplift/input/experiment.h"

#include <algorithm>

#include "core/base/refusal.h"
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
  if (table.column(settings.outcome, "outcome").type() == ColumnType::DateTime) {
    refuse_setting("outcome", "{} holds dates, but an outcome is a yes or no, or a number.",
                   in_quotes(settings.outcome));
  }
  if (settings.score.empty()) return;
  if (settings.score == settings.treatment || settings.score == settings.outcome) {
    refuse_setting("score", "{} is the treatment or the outcome, so it cannot be a score known beforehand.",
                   in_quotes(settings.score));
  }
  if (table.column(settings.score, "score").type() != ColumnType::Number) {
    refuse_setting("score", "{} does not hold numbers, so it cannot be a score.", in_quotes(settings.score));
  }
  if (settings.validation == Validation::None && settings.methods.empty()) {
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

[[noreturn]] void ask_about_blanks(const Column& outcome, std::size_t blanks) {
  throw Refusal(fmt::format("{} is blank in {}. Does a blank mean zero (nothing happened), or is the outcome unknown? "
                            "Setting aside rows that are really zeros can reverse the effect.",
                            in_quotes(outcome.name()), counted(blanks, "row")),
                "blank-outcome",
                {{"Blank means zero", {{"blank-outcome", std::string("zero")}}},
                 {"Blank means unknown", {{"blank-outcome", std::string("unknown")}}}});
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

/// An existing score is no feature, but passes for one here because it can be evaluated without any.
study::Study study_rows(const Experiment& experiment, const Settings& settings, Names& notes,
                        const Progress& progress) {
  study::Settings wanted = settings;
  Names roles = {settings.treatment};
  if (methods_to_fit(settings).empty()) {
    wanted.include.push_back(settings.score);
    std::erase(wanted.ignore, settings.score);
  } else if (!settings.score.empty()) {
    roles.push_back(settings.score);
  }
  study::Study found = study::make_study(experiment.table, wanted, {.target = &experiment.outcome, .others = roles},
                                         settings.seed, notes, progress);
  std::erase(found.screening.features, settings.score);
  return found;
}

/// Arms are numbered as they appear, so that the folds do not depend on which of them is called the control.
std::vector<double> strata_of(const Experiment& experiment) {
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

void require_enough_clusters(const Experiment& experiment) {
  const auto clusters = static_cast<std::size_t>(std::ranges::max(experiment.study.groups)) + 1;
  std::vector<std::vector<bool>> present(experiment.arm_names.size(), std::vector<bool>(clusters));
  for (const Row row : experiment.rows())
    present[experiment.arms[row]][static_cast<std::size_t>(experiment.study.groups[row])] = true;
  for (std::size_t arm = 0; arm < present.size(); ++arm) {
    const auto count = static_cast<std::size_t>(std::ranges::count(present[arm], true));
    if (count >= smallest_arm) continue;
    refuse_setting("fold-by", "The arm {} has {} of {}, and at least {} are needed to measure an effect.",
                   in_quotes(experiment.arm_names[arm]), counted(count, "value"),
                   in_quotes(experiment.study.screening.fold_by), smallest_arm);
  }
}

}  // namespace

Rows Experiment::compared_rows(ArmIndex arm, std::span<const Row> among) const {
  Rows compared(among.begin(), among.end());
  std::erase_if(compared, [&](Row row) { return arms[row] != arm && arms[row] != control_arm; });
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
  study::SplitPlan plan = study.split_plan(scheme, strata);
  plan.folds = folds;
  return plan;
}

Experiment read_experiment(const Table& table, const Settings& settings, Names& notes, const Progress& progress) {
  check_roles(table, settings);
  Arms arms = arms_with_outcomes(table, settings, notes);
  progress.check();
  Experiment experiment{.table = table,
                        .arm_names = std::move(arms.names),
                        .arms = std::move(arms.of_row),
                        .observational = settings.design == Design::Observational,
                        .seed = settings.seed};
  experiment.outcome = read_measure(table, settings, experiment.arms, notes);
  experiment.study = study_rows(experiment, settings, notes, progress);
  experiment.strata = strata_of(experiment);
  if (!experiment.study.screening.fold_by.empty()) require_enough_clusters(experiment);
  return experiment;
}

}  // namespace assay::uplift
