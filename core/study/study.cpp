#include "core/study/study.h"

#include <algorithm>
#include <set>

#include "core/base/refusal.h"
#include "core/evaluate/names.h"
#include "core/study/copies.h"
#include "core/study/drift.h"
#include "core/study/extremes.h"
#include "core/study/repeated_rows.h"
#include "core/study/timeline.h"
#include "core/study/units.h"

namespace assay::study {
namespace {

/// The columns without a role, and why each is no feature.
struct Candidates {
  std::vector<Column> columns;
  std::vector<std::optional<Exclusion>> exclusions;

  template <class Predicate>
  std::vector<Column> where(Predicate is_wanted) const {
    std::vector<Column> wanted;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (is_wanted(columns[i], exclusions[i])) wanted.push_back(columns[i]);
    }
    return wanted;
  }

  std::vector<Column> excluded_as(std::optional<Exclusion> reason) const {
    return where([&](const Column&, std::optional<Exclusion> own) { return own == reason; });
  }
};

Candidates candidates_of(const Table& table, const Settings& settings, const Roles& roles, const Progress& progress) {
  Candidates candidates;
  for (const Column& column : table.columns()) {
    const std::string& name = column.name();
    const bool has_role = (roles.target && name == roles.target->name) || contains(roles.others, name) ||
                          (!settings.fold_by.empty() && name == settings.fold_by && !contains(settings.include, name));
    if (!has_role) candidates.columns.push_back(column);
  }
  candidates.exclusions = exclusions_of(candidates.columns, table, roles.target, progress);
  return candidates;
}

/// The user's, or a person's id. An id that is left out of the features still says which rows belong together.
std::optional<Units> named_units(const Table& table, const Settings& settings, const Candidates& candidates) {
  if (!settings.fold_by.empty()) {
    return Units{.columns = {settings.fold_by}, .groups = groups_by(table.column(settings.fold_by, "fold-by"))};
  }
  if (settings.separate_rows) return std::nullopt;
  for (const Column& id : candidates.excluded_as(Exclusion::UnitId)) {
    if (!contains(settings.include, id.name())) return Units{.columns = {id.name()}, .groups = groups_by(id)};
  }
  return std::nullopt;
}

/// Looks for copies among the features, and then for units among all the usable columns, ignored or not.
void find_related_rows(const Table& table, const Settings& settings, const evaluate::Target& target,
                       const Candidates& candidates, std::optional<Units>& units, Study& study) {
  const std::set<std::string> ignored(settings.ignore.begin(), settings.ignore.end());
  const std::vector<Column> features = candidates.where([&](const Column& column, std::optional<Exclusion> reason) {
    return !reason && !ignored.contains(column.name());
  });
  if (features.empty()) return;
  const Column& outcome = table.column(target.name);
  CodedSample sample(features, outcome, target.rows);
  study.groups = find_copies(sample, features, target);
  const Rows originals = study.groups.empty() ? target.rows : first_of_each_group(study.groups, target.rows);
  study.description.copies = static_cast<std::uint32_t>(target.rows.size() - originals.size());
  if (units) return;

  const std::vector<Column> usable = candidates.where([&](const Column& column, std::optional<Exclusion> reason) {
    return !reason &&
           (!ignored.contains(column.name()) || column.is_category() || evaluate::is_named_like_id(column.name()));
  });
  if (!study.groups.empty() || usable.size() > features.size()) sample = CodedSample(usable, outcome, originals);
  units = find_units(sample, originals, event_dates(usable, {}));
  // Whoever wants an id as a feature expects its values to come back.
  if (units && units->columns.size() == 1 && !units->ids.empty() && contains(settings.include, units->columns[0]))
    units.reset();
}

void adopt(Units units, const Roles& roles, Candidates& candidates, Study& study) {
  for (std::size_t i = 0; i < candidates.columns.size(); ++i) {
    if (contains(units.ids, candidates.columns[i].name())) candidates.exclusions[i] = Exclusion::UnitId;
  }
  study.description.units = static_cast<std::uint32_t>(
      count_groups(roles.target ? group_codes(units.groups, roles.target->rows) : units.groups));
  study.description.unit_columns = std::move(units.columns);
  study.groups = joined_groups(units.groups, study.groups);
}

/// Units that would cut a ranked list give way to the lists, unless they are the user's.
void keep_lists_whole(const Column& lists, const Settings& settings, std::optional<Units>& units, Study& study) {
  study.groups = groups_by(lists);
  if (!units || count_groups(joined_groups(units->groups, study.groups)) == count_groups(units->groups)) return;
  if (!settings.fold_by.empty()) {
    refuse_setting("fold-by", "Rows that are ranked together differ in {}, so splitting by it would cut their lists.",
                   in_quotes(settings.fold_by));
  }
  units.reset();
}

struct Extremes {
  Rows rows;
  std::vector<double> values;
};

Extremes extremes_of(evaluate::Target& target, bool keep) {
  if (target.task != evaluate::Task::Regression) return {};
  Extremes found{.rows = find_extremes(target.values, target.rows)};
  for (const Row row : found.rows) {
    found.values.push_back(target.values[row]);
    if (!keep) target.values[row] = blank;
  }
  std::erase_if(target.rows, [&](Row row) { return is_blank(target.values[row]); });
  return found;
}

TimeTest choose_time_test(const Table& table, const Study& study, const evaluate::Target& target, Validation validation,
                          const Progress& progress) {
  if (validation == Validation::Time && !study.time) {
    refuse_setting("time", "Testing on the future needs a column of dates or numbers that puts the rows in order.");
  }
  if (validation == Validation::Time) return TimeTest::Forwards;
  if (!study.time || validation == Validation::None) return TimeTest::None;
  if (validation != Validation::Automatic) return TimeTest::Declined;
  if (target.task == evaluate::Task::Ranking) return TimeTest::None;
  const std::optional<bool> is_worse =
      is_worse_forwards(table, study.screening.features, target, study.split_plan(Scheme::Time, {}), progress.silent());
  if (!is_worse) return TimeTest::TooFew;
  return *is_worse ? TimeTest::Drifting : TimeTest::NoWorse;
}

/// Rows of one week share its luck, so inner folds of single rows would reward a fit for learning each week by heart.
Groups steering_periods(const Study& study) {
  constexpr std::size_t fewest_periods = 6;
  // A large table is fitted by one booster, which never learns from the periods that it holds out.
  const std::size_t count = study.time->size() > 100'000 ? 40 : 10;
  // A unit in two inner folds does more harm than a week does.
  if (study.description.units > 0 || (!study.groups.empty() && study.description.copies == 0)) return {};
  Groups periods = periods_of(*study.time, all_rows(study.time->size()), count);
  return count_groups(periods) >= fewest_periods ? periods : Groups();
}

}  // namespace

SplitPlan Study::split_plan(Scheme scheme, std::span<const double> strata) const {
  return {.scheme = scheme, .strata = strata, .groups = groups, .time = time ? &*time : nullptr, .seed = seed};
}

std::vector<Code> Study::resampling_groups(std::span<const Row> tested) const {
  constexpr std::size_t tested_periods = 8;
  constexpr std::size_t fewest_periods = 5;
  if (description.tests_forwards()) {
    std::vector<Code> codes = periods_of(*time, tested, tested_periods);
    if (count_groups(codes) >= fewest_periods) return codes;
  }
  return group_codes(groups, tested);
}

Study make_study(const Table& table, const Settings& settings, const Roles& roles, int seed, Names& notes,
                 const Progress& progress) {
  if (roles.target && settings.fold_by == roles.target->name) {
    refuse_setting("fold-by",
                   "Rows cannot be kept together by the target, for no model would see the values it is tested on.");
  }
  Study study{
      .description = {.rows = static_cast<std::uint32_t>(roles.target ? roles.target->rows.size() : table.rows()),
                      .separate_rows = settings.separate_rows},
      .seed = seed};
  Candidates candidates = candidates_of(table, settings, roles, progress);
  std::optional<Units> units = named_units(table, settings, candidates);
  if (roles.lists) {
    keep_lists_whole(*roles.lists, settings, units, study);
  } else if (roles.target && !settings.separate_rows) {
    find_related_rows(table, settings, *roles.target, candidates, units, study);
  }
  progress.check();
  const bool has_id = units && units->columns.size() == 1;
  if (units) adopt(std::move(*units), roles, candidates, study);
  study.screening = screen(candidates.columns, candidates.exclusions, settings, notes);
  if (has_id) study.screening.fold_by = study.description.unit_columns[0];

  if (const std::vector<Column> counters = candidates.excluded_as(Exclusion::Counter); !counters.empty()) {
    study.description.counter = counters[0].name();
  }
  const std::vector<Column> usable = candidates.excluded_as(std::nullopt);
  if (const Column* dates = event_dates(usable, study.description.units > 0 ? study.groups : Groups()))
    study.time = *dates;
  return study;
}

Study make_prediction_study(const Table& table, const PredictionSettings& settings, Validation validation,
                            evaluate::Target& target, Roles roles, int seed, Names& notes, const Progress& progress) {
  Extremes extremes = extremes_of(target, settings.keep_extremes);
  roles.target = &target;
  Study study = make_study(table, settings, roles, seed, notes, progress);
  Description& description = study.description;
  description.extremes = std::move(extremes.rows);
  description.extreme_values = std::move(extremes.values);
  description.keeps_extremes = settings.keep_extremes;

  if (!settings.time.empty()) {
    study.time = table.column(settings.time, "time");
    if (validation == Validation::Automatic) validation = Validation::Time;
  }
  description.time_test = choose_time_test(table, study, target, validation, progress);
  if (description.time_test != TimeTest::None) description.time = study.time->name();
  if (description.tests_forwards() && !study.time->is_category()) study.periods = steering_periods(study);
  return study;
}

Scheme default_scheme(const Study& study, const evaluate::Target& target) {
  constexpr std::size_t enough_rows = 5'000;
  constexpr std::size_t enough_of_rarer_classes = 500;
  if (study.description.tests_forwards()) return Scheme::Time;
  const Rows independent = study.groups.empty() ? target.rows : first_of_each_group(study.groups, target.rows);
  if (independent.size() < enough_rows) return Scheme::Folds;
  if (!evaluate::has_classes(target.task)) return Scheme::HoldOut;
  const std::size_t rarer = independent.size() - std::ranges::max(target.class_counts(independent));
  return rarer < enough_of_rarer_classes ? Scheme::Folds : Scheme::HoldOut;
}

}  // namespace assay::study
