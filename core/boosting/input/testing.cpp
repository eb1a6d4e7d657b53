#include "core/boosting/input/testing.h"

#include <algorithm>
#include <utility>

#include "core/base/refusal.h"

namespace assay::boosting {
namespace {

/// The first that is not left out and is seldom blank, as the date of an outcome would be.
const Column* first_dates(const Problem& problem) {
  for (const std::string& name : problem.screening.features) {
    const Column& column = problem.table.column(name);
    if (column.type() != ColumnType::DateTime) continue;
    if (std::cmp_less_equal(10 * std::ranges::count_if(column.numbers(), is_blank), column.size())) return &column;
  }
  return nullptr;
}

const Column& time_column(Problem& problem) {
  if (!problem.settings.time.empty()) return problem.table.column(problem.settings.time, "time");
  const Column* dated = first_dates(problem);
  if (!dated) {
    refuse_setting("time", "Testing on the future needs a column of dates or numbers that puts the rows in order.");
  }
  problem.notes.push_back(fmt::format("{} was taken as the time of each row.", in_quotes(dated->name())));
  return *dated;
}

evaluate::Scheme scheme_for(const Problem& problem) {
  const Settings& settings = problem.settings;
  if (settings.validation == Validation::Folds) return evaluate::Scheme::Folds;
  if (settings.validation == Validation::HoldOut) return evaluate::Scheme::HoldOut;
  if (settings.validation == Validation::Time || !settings.time.empty()) return evaluate::Scheme::Time;
  return evaluate::default_scheme(problem.target.rows.size());
}

}  // namespace

void plan_splits(Problem& problem) {
  const Settings& settings = problem.settings;
  evaluate::SplitPlan plan{.scheme = scheme_for(problem),
                           .folds = settings.folds,
                           .test_share = settings.test_share,
                           .strata = problem.target.strata(),
                           .groups = problem.clusters,
                           .seed = settings.seed};

  if (plan.scheme == evaluate::Scheme::Time) {
    plan.time = &time_column(problem);
    if (settings.fold_by.empty()) {
      // People return, so predicting their future from their past is a fair test unless the user says otherwise.
      plan.groups = problem.queries;
      std::erase(problem.notes, evaluate::grouping_note(problem.screening.fold_by));
    }
  } else if (!settings.time.empty()) {
    problem.notes.push_back(
        fmt::format("Rows were tested at random, as asked, and not by {}.", in_quotes(settings.time)));
  } else if (const Column* dated = first_dates(problem)) {
    problem.unheeded_time = dated->name();
  }
  problem.splits = evaluate::make_splits(problem.target.rows, plan);
  problem.method.push_back(evaluate::describe_splits(plan, problem.splits));

  const evaluate::Split& first = problem.splits.front();
  if (const std::size_t unused = problem.target.rows.size() - first.train.size() - first.test.size(); unused > 0) {
    problem.notes.push_back(fmt::format("The test left out {} that had no time, or belonged to a group seen earlier.",
                                        counted(unused, "row")));
  }
}

}  // namespace assay::boosting
