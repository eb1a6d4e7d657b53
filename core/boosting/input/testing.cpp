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

/// Rows of one day share its luck. Held out at random, they would reward a fit for learning each day by heart, so the
/// booster's inner folds are made of whole periods. Returns the period of each row of the table, or nothing where
/// periods would do harm.
std::vector<std::uint32_t> periods_of(const Column& time, const Rows& rows, std::size_t training_rows) {
  constexpr std::size_t training_periods = 10;
  // Beyond this a lone booster may do the work, and it never learns from what it holds out.
  constexpr std::size_t most_rows = 100'000;
  if (rows.size() > most_rows) return {};

  Rows dated = rows;
  std::erase_if(dated, [&](Row row) { return time.is_blank_at(row); });
  const auto time_of = [&](Row row) { return time.numbers()[row]; };
  std::ranges::sort(dated, {}, time_of);

  std::vector<std::uint32_t> periods(time.size());
  for (const Row row : rows) periods[row] = row % training_periods;  // which rows without a time keep
  for (const Row row : dated) {
    const auto simultaneous = std::ranges::equal_range(dated, time_of(row), {}, time_of);
    const bool is_too_much_to_hold_out = simultaneous.size() > training_rows / 4;
    if (is_too_much_to_hold_out) return {};
    const auto earlier = static_cast<std::size_t>(simultaneous.begin() - dated.begin());
    periods[row] = static_cast<std::uint32_t>(earlier * training_periods / training_rows);
  }
  return periods;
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
  if (plan.time && !problem.clusters) {
    problem.goal.groups = periods_of(*plan.time, problem.target.rows, first.train.size());
  }
  if (const std::size_t unused = problem.target.rows.size() - first.train.size() - first.test.size(); unused > 0) {
    problem.notes.push_back(fmt::format("The test left out {} that had no time, or belonged to a group seen earlier.",
                                        counted(unused, "row")));
  }
}

}  // namespace assay::boosting
