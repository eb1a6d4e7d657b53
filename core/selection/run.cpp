#include "core/selection/run.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/selection/judging/verification.h"
#include "core/selection/models/description.h"
#include "core/selection/models/preferences.h"

namespace assay::selection {
namespace {

void note_shortcuts(const Problem& problem, Outcome& outcome) {
  if (outcome.searched_rows < outcome.usable_rows) {
    outcome.notes.push_back(fmt::format("The search and its figures use a random sample of {} of the {}.",
                                        in_words(static_cast<double>(outcome.searched_rows), NumberStyle::Count),
                                        counted(outcome.usable_rows, "row")));
  }
  if (std::string note = problem.thinning.note(); !note.empty()) outcome.notes.push_back(std::move(note));
}

void select_for_target(const Problem& problem, Outcome& outcome, const Progress& progress) {
  progress.report(0, "Selecting on all rows and inside each fold");
  const auto describe = [&](Context& context, const Attempt& main) {
    describe_structure(context, problem, outcome);
    const bool keeps_columns = problem.settings.method != Method::Components;
    describe_choice(context, problem.rules, keeps_columns ? main : Attempt(), outcome);
  };
  outcome.verification = select_and_verify(problem, describe, progress);
}

void group_without_target(const Problem& problem, Outcome& outcome, const Progress& progress) {
  progress.report(0, "Grouping the features");
  Context context(problem.material({.train = problem.rows}), problem.settings.judge, progress);
  describe_structure(context, problem, outcome);
  progress.report(0.7);
  Search search{.path = choose_representatives(context, problem.rules, outcome.likeness)};
  make_swaps(context, problem.rules, search);
  outcome.representatives = search.path;
  describe_choice(context, problem.rules, {.search = std::move(search)}, outcome);
}

}  // namespace

Outcome run(const Table& table, const Settings& settings, const Progress& progress) {
  constexpr double screened_at = 0.05;
  Outcome outcome{.settings = settings_schema().write(settings)};
  std::optional<evaluate::Target> target;
  if (!settings.target.empty()) target = evaluate::read_target(table, settings, outcome.notes);
  const evaluate::Target* aim = target ? &*target : nullptr;
  study::PredictionSettings wanted = settings;
  for (const Names& names : {settings.pin, settings.known, settings.swap_in}) append(wanted.include, names);
  // They stay among the features, and the rules bar them.
  if (settings.measure_leaving_out && target)
    std::erase_if(wanted.ignore, [&](const std::string& name) { return table.find(name) != nullptr; });
  const Progress studying = progress.part(0, screened_at);
  const study::Study study = target ? study::make_prediction_study(table, wanted, settings.validation, *target, {},
                                                                   settings.seed, outcome.notes, studying)
                                    : study::make_study(table, wanted, {}, settings.seed, outcome.notes, studying);
  outcome.screening = study.screening;
  if (target) outcome.study = study.description;
  check_choices(settings, outcome.screening.features);

  const Source source{.table = table, .features = outcome.screening.features, .target = aim, .study = study};
  const Rows usable = target ? std::move(target->rows) : all_rows(table.rows());
  const Problem problem = pose_problem(source, usable, settings);
  outcome.usable_rows = usable.size();
  outcome.searched_rows = problem.rows.size();
  note_shortcuts(problem, outcome);

  if (target) {
    select_for_target(problem, outcome, progress.part(screened_at, 1));
  } else {
    group_without_target(problem, outcome, progress.part(screened_at, 1));
  }
  return outcome;
}

}  // namespace assay::selection
