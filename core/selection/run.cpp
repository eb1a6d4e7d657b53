#include "core/selection/run.h"

#include <mutex>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/selection/input/thinning.h"
#include "core/selection/judging/examiner.h"
#include "core/selection/models/description.h"

namespace assay::selection {
namespace {

void check_constraints(const Settings& settings, const Names& features) {
  for (const std::string& name : settings.pin) {
    if (std::ranges::count(settings.bar, name) > 0)
      refuse_setting("pin", "{} is both pinned and barred.", in_quotes(name));
    if (std::ranges::count(features, name) == 0) {
      refuse_setting("pin", "{} cannot be pinned: it is the target, is ignored or groups the folds.", in_quotes(name));
    }
  }
  const std::size_t pins = places_of(settings.pin, features).size();
  if (pins > 0 && settings.method == Method::Components && !settings.target.empty()) {
    throw Refusal("Principal components blend all the features, so none can be pinned.", "pin",
                  {{"Unpin all", {{"pin", Names{}}}}});
  }
  if (settings.max_features && std::cmp_greater(pins, *settings.max_features)) {
    throw Refusal(
        fmt::format("{} are pinned, but at most {} may be kept.", counted(pins, "feature"), *settings.max_features),
        "max-features", {{fmt::format("Keep up to {}", pins), {{"max-features", static_cast<double>(pins)}}}});
  }
  if (places_of(settings.bar, features).size() == features.size()) refuse_setting("bar", "Every feature is barred.");
}

/// One selection to be made on every set of training rows.
struct Entry {
  Method method;
  Rules rules;
  Attempt on_all_rows;
  std::vector<Attempt> folds;
};

/// The main selection, those that it is compared with, and last the unconstrained one.
std::vector<Entry> plan_entries(const Settings& settings, const Rules& rules, std::size_t folds) {
  std::vector<Entry> entries = {{settings.method, rules}};
  for (std::size_t place = 0; settings.compare && place < method_choices().size(); ++place) {
    if (const auto method = static_cast<Method>(place); method != settings.method) entries.push_back({method, rules});
  }
  if (!rules.pins.empty() || !rules.bars.empty())
    entries.push_back({settings.method, {.limit = rules.limit, .criterion = rules.criterion}});
  for (Entry& entry : entries) {
    entry.folds.resize(folds);
    if (entry.method == Method::Components) entry.rules.pins.clear();
  }
  return entries;
}

/// Progress through steps that finish in any order, on any thread.
class StepCounter {
 public:
  StepCounter(const Progress& progress, std::size_t steps) : progress_(progress), steps_(static_cast<double>(steps)) {}

  void advance() {
    const std::scoped_lock lock(mutex_);
    progress_.report(++done_ / steps_);
  }

 private:
  Progress progress_;
  double steps_;
  double done_ = 0;
  std::mutex mutex_;
};

void mark_entries(std::vector<Entry> entries, const Examiner& examiner, const evaluate::Predictions& everything,
                  Verification& verification) {
  const evaluate::Predictions main = examiner.pooled(entries.front().folds);
  verification.baseline = evaluate::measure(examiner.pooled(entries.front().folds, 0));
  verification.everything = evaluate::measure(everything);
  for (Entry& entry : entries) {
    Selection selection = examiner.mark(std::move(entry.on_all_rows), entry.folds, entry.rules.pins.size());
    const evaluate::Predictions own = examiner.pooled(entry.folds);
    selection.method = entry.method;
    selection.search.rulings.clear();
    selection.over_everything = examiner.excess(own, everything);
    selection.over_main = examiner.excess(own, main);
    if (&entry != &entries.front() && entry.method == entries.front().method) {
      verification.unconstrained = std::move(selection);
    } else {
      verification.selections.push_back(std::move(selection));
    }
  }
}

void select_for_target(const Source& source, const Rows& rows, const Settings& settings, const Rules& rules,
                       Outcome& outcome, const Progress& progress) {
  const evaluate::Target& target = *source.target;
  const evaluate::SplitPlan plan{
      .strata = std::span(target.values).first(has_classes(target.task) ? target.values.size() : 0),
      .groups = source.groups,
      .seed = settings.seed};
  const std::vector<evaluate::Split> splits = evaluate::make_splits(rows, plan);
  const Thinning thinning = settings.sample_rows ? Thinning() : Thinning(target, rows, settings.seed);
  if (std::string note = thinning.note(); !note.empty()) outcome.notes.push_back(std::move(note));
  std::vector<Entry> entries = plan_entries(settings, rules, splits.size());
  std::vector<std::vector<double>> everything(splits.size());
  std::vector<JudgeKind> judges(splits.size() + 1);

  progress.report(0, "Selecting on all rows and inside each fold");
  StepCounter steps(progress, judges.size() * (entries.size() + 1));
  // Job 0 has all the rows, and the most to do.
  parallel_for(judges.size(), [&](std::size_t job) {
    const evaluate::Split split = job == 0 ? evaluate::Split{.train = rows} : splits[job - 1];
    Context context(cut_material(source, {thinning.thinned(split.train), split.test}), settings.judge, progress);
    judges[job] = context.judge_kind();
    if (job > 0) everything[job - 1] = context.judge().of_everything(judges[job]).predicted;
    if (job == 0) describe_structure(context, settings, rules, outcome);
    steps.advance();
    for (Entry& entry : entries) {
      (job == 0 ? entry.on_all_rows : entry.folds[job - 1]) = attempt_selection(context, entry.method, entry.rules);
      steps.advance();
    }
    if (job > 0) return;
    const Attempt kept = settings.method == Method::Components ? Attempt() : entries.front().on_all_rows;
    outcome.rulings = gather_rulings(context, rules, kept);
    outcome.map = map_correlations(context, kept.search.path);
  });

  outcome.verification = {.task = target.task,
                          .judge = judges[0],
                          .folds_with_that_judge = static_cast<std::size_t>(std::ranges::count(judges, judges[0]) - 1),
                          .splits = evaluate::describe_splits(plan, splits),
                          .limit = rules.limit};
  for (std::size_t fold = 0; fold < splits.size(); ++fold) {
    thinning.restore(everything[fold]);
    for (Entry& entry : entries) {
      for (std::vector<double>& predicted : entry.folds[fold].predicted) thinning.restore(predicted);
    }
  }
  const Examiner examiner(source, splits);
  mark_entries(std::move(entries), examiner, examiner.pooled(everything), *outcome.verification);
}

void group_without_target(const Source& source, const Rows& rows, const Settings& settings, const Rules& rules,
                          Outcome& outcome, const Progress& progress) {
  progress.report(0, "Grouping the features");
  Context context(cut_material(source, {.train = rows}), settings.judge, progress);
  describe_structure(context, settings, rules, outcome);
  progress.report(0.7);
  outcome.representatives = choose_representatives(context, rules, outcome.likeness);
  outcome.rulings = gather_rulings(context, rules, {.search = {.path = outcome.representatives}});
  outcome.map = map_correlations(context, outcome.representatives);
}

Rules rules_for(const Settings& settings, const Names& features, std::size_t rows) {
  Rules rules{.pins = places_of(settings.pin, features),
              .bars = places_of(settings.bar, features),
              .criterion = settings.criterion};
  const std::size_t automatic =
      settings.target.empty() ? features.size() : std::max(automatic_limit(rows), rules.pins.size());
  rules.limit =
      std::min(settings.max_features ? static_cast<std::size_t>(*settings.max_features) : automatic, features.size());
  return rules;
}

}  // namespace

Outcome run_selection(const Table& table, const Settings& settings, const Progress& progress) {
  Outcome outcome{.settings = settings_schema().write(settings)};
  std::optional<evaluate::Target> target;
  if (!settings.target.empty()) target = evaluate::read_target(table, settings, outcome.notes);
  evaluate::FeatureSettings wanted = settings;
  wanted.include.insert(wanted.include.end(), settings.pin.begin(), settings.pin.end());
  outcome.screening =
      evaluate::screen_features(table, wanted, target ? &*target : nullptr, {}, outcome.notes, progress.part(0, 0.05));
  const Names& features = outcome.screening.features;
  check_constraints(settings, features);

  const Source source{table, features, target ? &*target : nullptr, table.find(outcome.screening.fold_by),
                      settings.seed};
  const Rows usable = target ? std::move(target->rows) : all_rows(table.rows());
  check_source(source, usable);
  const Rows rows = sample_rows(source, usable, settings.sample_rows);
  outcome.usable_rows = usable.size();
  outcome.searched_rows = rows.size();
  if (rows.size() < usable.size()) {
    outcome.notes.push_back(fmt::format("The search and its figures use a random sample of {} of the {}.",
                                        in_words(static_cast<double>(rows.size()), NumberStyle::Count),
                                        counted(usable.size(), "row")));
  }

  const Rules rules = rules_for(settings, features, rows.size());
  (target ? select_for_target : group_without_target)(source, rows, settings, rules, outcome, progress.part(0.05, 1));
  return outcome;
}

}  // namespace assay::selection
