#include "core/boosting/input/problem.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/boosting/guess.h"

namespace assay::boosting {
namespace {

using evaluate::Task;

template <class Predicate>
void set_aside(Problem& problem, const std::string& key, const std::string& reason, Predicate is_unusable) {
  evaluate::Target& target = problem.target;
  const std::size_t count = std::erase_if(target.rows, [&](Row row) {
    if (is_unusable(row)) target.values[row] = blank;
    return is_blank(target.values[row]);
  });
  if (count == 0) return;
  problem.notes.push_back(
      fmt::format("{} {} {} set aside.", counted(count, "row"), reason, count == 1 ? "was" : "were"));
  const auto differs = [&](Row row) { return target.values[row] != target.values[target.rows.front()]; };
  if (std::ranges::none_of(target.rows, differs)) {
    refuse_setting(key, "Once the rows {} are set aside, {} no longer varies, so there is nothing to predict.", reason,
                   in_quotes(target.name));
  }
}

/// A weight too small to divide by counts as zero.
bool carries_weight(double weight) { return weight > 1e-100; }

void read_weights(Problem& problem) {
  constexpr double heaviest = 1e15;
  if (problem.settings.weight.empty()) return;
  const Column& column = problem.table.column(problem.settings.weight, "weight");
  const std::string name = in_quotes(column.name());
  if (column.name() == problem.target.name) refuse_setting("weight", "The target cannot also be the weight.");
  if (column.type() != ColumnType::Number) refuse_setting("weight", "Weights must be numbers, and {} is not.", name);
  const std::span<const double> weights = column.numbers();
  for (const Row row : problem.target.rows) {
    if (weights[row] < 0 || weights[row] > heaviest) {
      refuse_setting("weight", "Weights must be between 0 and {}, but {} is {} in row {}.", heaviest, name,
                     weights[row], row + 1);
    }
  }
  set_aside(problem, "weight", "with a blank or zero " + name, [&](Row row) { return !carries_weight(weights[row]); });
  problem.goal.weights.resize(weights.size());
  for (const Row row : problem.target.rows) problem.goal.weights[row] = weights[row];
}

void require_target_within(const Problem& problem, double highest, const std::string& key, const std::string& rule) {
  for (const Row row : problem.target.rows) {
    const double value = problem.target.values[row];
    if (value >= 0 && value <= highest) continue;
    refuse_setting(key, "{}, but {} is {} in row {}.", rule, in_quotes(problem.target.name), value, row + 1);
  }
}

void read_queries(Problem& problem) {
  constexpr double highest_grade = 30;
  std::string name = problem.settings.group;
  if (name.empty()) {
    name = guess_group(problem.table, problem.target.name);
    if (name.empty()) refuse_setting("group", "Ranking needs a column that says which rows are ranked together.");
    problem.notes.push_back(fmt::format("Rows were ranked within each value of {}.", in_quotes(name)));
  }
  if (name == problem.target.name) refuse_setting("group", "Rows cannot be ranked within the target itself.");
  const Column& queries = problem.table.column(name, "group");
  problem.queries = &queries;
  set_aside(problem, "group", "without a value for " + in_quotes(name),
            [&](Row row) { return queries.is_blank_at(row); });
  require_target_within(problem, highest_grade, "target", "Ranking needs grades of relevance from 0 to 30");
  const std::vector<Code> codes = study::group_codes(queries, problem.target.rows);
  if (static_cast<std::size_t>(codes.back()) + 1 == codes.size()) {
    refuse_setting("group", "No two rows share a value of {}, so there is nothing to rank.", in_quotes(name));
  }
}

bool is_never_negative(const evaluate::Target& target) {
  return std::ranges::none_of(target.rows, [&](Row row) { return target.values[row] < 0; });
}

/// Squared error is every task's unspoken default, and so says nothing of the task.
bool is_loss_for_numbers(const Settings& settings) {
  return loss_named(settings.loss).value_or(learn::Loss::Squared) != learn::Loss::Squared;
}

learn::Loss loss_for(Problem& problem) {
  const evaluate::Target& target = problem.target;
  const std::optional<learn::Loss> chosen = loss_named(problem.settings.loss);
  if (target.task != Task::Regression) {
    if (is_loss_for_numbers(problem.settings)) {
      problem.notes.push_back(
          fmt::format("The {} loss is only for predicting a number, and was not used.", problem.settings.loss));
    }
    return evaluate::usual_loss(target.task);
  }
  if (chosen && learn::has_log_link(*chosen)) {
    require_target_within(problem, std::numeric_limits<double>::max(), "loss",
                          *chosen == learn::Loss::Poisson ? "The Poisson loss needs counts from 0 up"
                                                          : "The Tweedie loss needs amounts from 0 up");
  }
  if (chosen) return *chosen;
  const auto zeros = std::ranges::count_if(target.rows, [&](Row row) { return target.values[row] == 0; });
  if (2 * zeros <= std::ssize(target.rows) || !is_never_negative(target)) return learn::Loss::Squared;
  problem.notes.push_back(fmt::format(
      "{} is zero in {} of the rows, so the model was fitted with the Tweedie loss.", in_quotes(target.name),
      in_words(static_cast<double>(zeros) / static_cast<double>(target.rows.size()), NumberStyle::Percent)));
  return learn::Loss::Tweedie;
}

/// For each row of the table.
std::vector<std::uint32_t> codes_by_row(const Column& column, const Rows& rows) {
  const std::vector<Code> codes = study::group_codes(column, rows);
  std::vector<std::uint32_t> by_row(column.size());
  for (std::size_t i = 0; i < rows.size(); ++i) by_row[rows[i]] = static_cast<std::uint32_t>(codes[i]);
  return by_row;
}

void plan_splits(Problem& problem) {
  const Settings& settings = problem.settings;
  study::SplitPlan plan =
      problem.study.split_plan(study::default_scheme(problem.study, problem.target), problem.target.strata());
  if (settings.validation == study::Validation::Folds) plan.scheme = study::Scheme::Folds;
  if (settings.validation == study::Validation::HoldOut) plan.scheme = study::Scheme::HoldOut;
  plan.folds = settings.folds;
  plan.test_share = settings.test_share;
  problem.splits = study::make_splits(problem.target.rows, plan);
  problem.method.push_back(study::describe_splits(plan, problem.splits));
}

void check_constraints(const Problem& problem, const Names& names, const std::string& key) {
  for (const std::string& name : names) {
    if (problem.target.task == Task::Multiclass) {
      refuse_setting(key, "With several classes there is no one prediction for {} to raise or lower.", in_quotes(name));
    }
    if (problem.table.column(name, key).is_category()) {
      refuse_setting(key, "{} holds text, which has no higher and lower values.", in_quotes(name));
    }
    if (!contains(problem.study.screening.features, name)) {
      refuse_setting(key, "{} is not a feature of this model.", in_quotes(name));
    }
    if (key == "decreasing" && contains(problem.settings.increasing, name)) {
      refuse_setting(key, "{} cannot both only raise and only lower the prediction.", in_quotes(name));
    }
  }
}

}  // namespace

Problem pose_problem(const Table& table, const Settings& settings, const Progress& progress) {
  if (settings.compare && settings.validation == study::Validation::None) {
    throw Refusal("Variants cannot be compared without testing them.", "validation",
                  {{"Test them", {{"validation", std::string("auto")}}}});
  }
  if (settings.learners.empty()) refuse_setting("learners", "Choose at least one learner.");
  Problem problem{.table = table, .settings = settings};
  evaluate::TargetSettings asked = settings;
  if (!asked.task && !settings.group.empty()) asked.task = Task::Ranking;
  if (!asked.task && is_loss_for_numbers(settings)) asked.task = Task::Regression;
  problem.target = evaluate::read_target(table, asked, problem.notes);
  if (problem.target.task == Task::Ranking) read_queries(problem);
  read_weights(problem);

  study::Roles roles{.lists = problem.queries};
  if (!settings.weight.empty()) roles.others.push_back(settings.weight);
  if (problem.queries) roles.others.push_back(problem.queries->name());
  problem.study = study::make_prediction_study(table, settings, settings.validation, problem.target, roles,
                                               settings.seed, problem.notes, progress);

  learn::Target& goal = problem.goal;
  goal.loss = loss_for(problem);
  goal.never_negative = problem.target.task == Task::Regression && is_never_negative(problem.target);
  goal.classes = problem.target.classes.size();
  goal.quantile = settings.quantile;
  goal.huber_delta = settings.huber_delta;
  if (problem.queries) goal.queries = codes_by_row(*problem.queries, problem.target.rows);
  goal.groups.assign(problem.study.inner_groups().begin(), problem.study.inner_groups().end());
  check_constraints(problem, settings.increasing, "increasing");
  check_constraints(problem, settings.decreasing, "decreasing");
  goal.values = problem.target.values;
  if (settings.validation != study::Validation::None) plan_splits(problem);
  return problem;
}

}  // namespace assay::boosting
