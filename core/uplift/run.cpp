#include "core/uplift/run.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/learn/sampling.h"
#include "core/uplift/input/design.h"
#include "core/uplift/input/metrics.h"
#include "core/uplift/judging/average_effect.h"
#include "core/uplift/judging/observational.h"
#include "core/uplift/judging/out_of_fold.h"
#include "core/uplift/models/learners.h"

namespace assay::uplift {
namespace {

constexpr int outer_folds = 5;
constexpr std::size_t most_rows_for_folds = 1'000'000;
constexpr std::size_t most_audited_rows = 50'000;

/// What all the treatments share.
struct SharedInputs {
  const Experiment& experiment;
  const Settings& settings;
  const learn::Features& features;        ///< every usable column
  const learn::Features& final_features;  ///< those that the final model reads
  std::vector<Method> methods;
  bool adjusts = false;  ///< effects, for what was known beforehand
  Folds folds;           ///< empty unless fitted models are to be evaluated
};

/// Takes one treatment from its average effect to its explanations.
class Comparison {
 public:
  Comparison(const SharedInputs& shared, ArmIndex arm, const Progress& progress)
      : shared_(shared),
        experiment_(shared.experiment),
        arm_(arm),
        progress_(progress),
        training_(experiment_, shared.features, arm, experiment_.rows(), progress),
        sample_(experiment_.sample_of(training_.rows())),
        outcome_{.name = experiment_.arm_names[arm]} {}

  /// The outcome's cell of the scorecard.
  Contrast contrast(double widening) { return contrast_with_control(training_, arm_, shared_.adjusts, widening); }

  ArmOutcome conclude() && {
    describe_experiment();
    outcome_.recommended = shared_.methods.size() == 1 ? shared_.methods.front() : Method::Average;
    const bool has_ranking = !shared_.methods.empty() || !shared_.settings.score.empty();
    if (has_ranking && shared_.settings.validation != study::Validation::None) assess_rankings();
    if (shared_.methods.empty()) return std::move(outcome_);
    report(0.75, "Fitting every row");
    outcome_.scorer = fit_recommended();
    if (outcome_.assessment && shared_.settings.explain != Explain::None) explain();
    return std::move(outcome_);
  }

 private:
  void report(double fraction, std::string_view stage) const {
    progress_.report(fraction,
                     experiment_.treatments() > 1 ? fmt::format("{}: {}", outcome_.name, stage) : std::string(stage));
  }

  void describe_experiment() {
    report(0, "Measuring the average effect");
    outcome_.raw = effect_in(sample_);
    if (experiment_.observational) outcome_.overlap = measure_overlap(sample_, training_);
    outcome_.effect = average_effect(sample_, training_, outcome_.population());
    if (outcome_.population() != Population::Everyone) sample_ = experiment_.sample_of(outcome_.overlap->comparable);
    if (experiment_.is_stratified()) {
      const auto in_an_arm = [&](ArmIndex own) { return own == arm_ || own == control_arm; };
      outcome_.uncompared =
          static_cast<std::uint32_t>(std::ranges::count_if(experiment_.arms, in_an_arm) - std::ssize(sample_));
    }
    sample_ = weighted_by_design(std::move(sample_), training_);
    outcome_.balance = measure_balance(experiment_.table, experiment_.study.screening.features, sample_, progress_);
    for (const std::string& name : shared_.settings.segments) outcome_.named_segments.push_back(named_segment(name));
  }

  /// Its rates are as observed, and its effects allow for the design.
  NamedSegment named_segment(const std::string& name) {
    const Column& column = experiment_.table.column(name, "segment");
    NamedSegment segment{.column = name, .banding = banding_of(column, sample_)};
    segment.bands = bands_across(column, segment.banding, sample_, {});
    if (sample_.weights.empty()) return segment;
    const std::vector<Band> levelled =
        bands_across(column, segment.banding, levelled_by_design(sample_, training_), {});
    for (std::size_t i = 0; i < levelled.size(); ++i) segment.bands[i].measured.effect = levelled[i].measured.effect;
    return segment;
  }

  /// The R-loss: up to a constant, its mean is the squared error of the predicted effect.
  Candidate candidate_of(const OutOfFold& model) {
    Candidate candidate{.method = model.method, .inflation = model.inflation};
    for (const Row row : tested_.rows) candidate.scores.push_back(model.scores[row]);
    if (model.method == Method::Response) return candidate;
    const Residuals& residuals = training_.residuals();
    for (const Row row : tested_.rows) {
      const double score = model.scores[row];
      candidate.losses.push_back(score * (score * residuals.weights[row] - 2.0 * residuals.products[row]));
    }
    return candidate;
  }

  void assess_rankings() {
    std::vector<OutOfFold> models;
    Places tested = all_rows(sample_.size());
    if (!shared_.methods.empty()) {
      report(0.05, "Fitting the folds");
      models = score_out_of_fold(experiment_, shared_.features, arm_, shared_.folds, shared_.settings,
                                 progress_.part(0.05, 0.65));
      std::erase_if(tested, [&](std::uint32_t place) { return is_blank(models.front().scores[sample_.rows[place]]); });
    }
    report(0.65, "Resampling the curves");
    tested_ = take(sample_, tested);
    if (!contains(tested_.treated, 0) || !contains(tested_.treated, 1)) {
      refuse_setting("validation", "The rows held out lack one of the arms. Five folds would test every row.");
    }
    const PerfectAreas perfect_areas = experiment_.wants_less && !experiment_.binary()
                                           ? perfection_of_savings(tested_, progress_)
                                           : perfect_areas_of(tested_, progress_);
    if (!sample_.weights.empty()) {
      sample_ = levelled_by_design(std::move(sample_), training_);
      tested_ = take(sample_, tested);
    }

    std::vector<Candidate> candidates;
    for (const OutOfFold& model : models) candidates.push_back(candidate_of(model));
    if (!shared_.settings.score.empty()) {
      const Column scores = experiment_.table.column(shared_.settings.score).take(tested_.rows);
      candidates.push_back({Method::Column, {scores.numbers().begin(), scores.numbers().end()}});
    }
    const Resamples resamples(tested_, shared_.settings.bootstrap, experiment_.seed);
    outcome_.assessment = assess(tested_, perfect_areas, candidates, resamples, experiment_.treatments(), progress_);
    outcome_.recommended = outcome_.assessment->best().method;
    if (models.empty()) return;
    outcome_.scores = std::move(models[outcome_.assessment->recommended].scores);
    score_repeats();
    if (experiment_.treatments() > 1)
      outcome_.audit = take(tested_, learn::spread_sample(all_rows(tested_.size()), most_audited_rows));
  }

  /// The final model has seen the person whom a repeated row describes, so that row takes the person's own score.
  void score_repeats() {
    for (const auto& [repeat, original] : experiment_.assignment.repeats)
      outcome_.scores[repeat] = outcome_.scores[original];
  }

  Scorer fit_recommended() {
    const std::vector<Method> members =
        outcome_.recommended == Method::Average ? shared_.methods : std::vector{outcome_.recommended};
    Scorer scorer;
    for (const Method method : members) {
      scorer.add(fit_method(method, training_, shared_.final_features, shared_.settings),
                 1 / static_cast<double>(members.size()));
    }
    scorer.hold_within(shared_.final_features, training_.rows());
    return scorer;
  }

  void explain() {
    report(0.92, "Explaining the uplift");
    if (outcome_.targeting_helps()) {
      FoundSegments found = find_segments(training_, shared_.final_features, sample_);
      outcome_.segments = std::move(found.nodes);
      outcome_.leaves = std::move(found.leaves);
    }
    outcome_.drivers =
        find_drivers(*outcome_.scorer, shared_.final_features, experiment_.table, tested_, outcome_.scores, progress_);
  }

  const SharedInputs& shared_;
  const Experiment& experiment_;
  ArmIndex arm_;
  Progress progress_;
  Training training_;
  Sample sample_;  ///< the rows of the treatment and the control that can be compared
  Sample tested_;  ///< those with an out-of-sample score
  ArmOutcome outcome_;
};

study::SplitPlan outer_plan(const Experiment& experiment, study::Validation validation) {
  const bool hold_out = validation == study::Validation::Automatic ? experiment.rows().size() > most_rows_for_folds
                                                                   : validation == study::Validation::HoldOut;
  return experiment.split_plan(hold_out ? study::Scheme::HoldOut : study::Scheme::Folds, outer_folds);
}

Rows unlisted_rows(const Experiment& experiment, const Settings& settings) {
  Rows rows;
  for (const auto& [repeat, original] : experiment.assignment.repeats) rows.push_back(repeat);
  if (const Column* score = experiment.table.find(settings.score)) {
    std::ranges::copy_if(all_rows(score->size()), std::back_inserter(rows),
                         [&](Row row) { return score->is_blank_at(row); });
  }
  std::ranges::sort(rows);
  return rows;
}

/// Blank unless the rows have dates that span several days.
double rows_per_day(const Experiment& experiment) {
  const std::optional<Column>& time = experiment.study.time;
  if (!time || time->type() != ColumnType::DateTime) return blank;
  double first = blank;
  double last = blank;
  for (const Row row : experiment.rows()) {
    first = std::fmin(first, time->numbers()[row]);
    last = std::fmax(last, time->numbers()[row]);
  }
  const double days = std::floor((last - first) / 86'400) + 1;
  return days > 2 ? static_cast<double>(experiment.rows().size()) / days : blank;
}

double mean_cluster_size(const Experiment& experiment) {
  const double clusters = experiment.assignment.description.clusters;
  return clusters > 0 && !experiment.is_stratified() ? static_cast<double>(experiment.rows().size()) / clusters : 1;
}

Outcome outcome_without_arms(const Experiment& experiment, const Settings& settings, Names notes) {
  return {.treatment = settings.treatment,
          .control = experiment.arm_names.front(),
          .measure = settings.outcome,
          .wanted = experiment.binary() ? experiment.outcome.classes[experiment.wants_less ? 0 : 1] : "",
          .score = settings.score,
          .rows = static_cast<std::uint32_t>(experiment.rows().size()),
          .observational = experiment.observational,
          .screening = experiment.study.screening,
          .included = settings.include,
          .notes = std::move(notes),
          .resamples = static_cast<std::uint32_t>(settings.bootstrap),
          .wants_less = experiment.wants_less,
          .study = experiment.study.description,
          .assignment = experiment.assignment.description,
          .split_is_intended = settings.design == Design::Randomised,
          .row_arms = experiment.arms,
          .table_rows = static_cast<std::uint32_t>(experiment.table.rows()),
          .unlisted = unlisted_rows(experiment, settings),
          .ignored = settings.ignore,
          .cluster_size = mean_cluster_size(experiment),
          .rows_per_day = rows_per_day(experiment)};
}

}  // namespace

Outcome run(const Table& table, const Settings& settings, const Progress& progress) {
  progress.report(0, "Checking the experiment");
  Names notes;
  const Experiment experiment = read_experiment(table, settings, notes, progress);
  const Names& usable = experiment.study.screening.features;
  if (experiment.observational && usable.empty()) {
    refuse_setting("design",
                   "Arms that were not randomised need features by which to make them alike, and there are none.");
  }
  const learn::Features features(table, usable, experiment.rows(), progress.silent());
  question_design(experiment, features, settings, progress);
  const std::vector<evaluate::Target> metrics = read_metrics(experiment, settings, notes);

  Outcome outcome = outcome_without_arms(experiment, settings, std::move(notes));
  const std::vector<Method> methods = usable.empty() ? std::vector<Method>() : methods_to_fit(settings);
  const bool is_bare_fit = settings.validation == study::Validation::None && settings.explain == Explain::None;
  std::optional<learn::Features> selected;
  if (const std::string note = settings.selector->note(); !methods.empty() && !note.empty()) {
    selected.emplace(table, settings.selector->final_features(usable), experiment.rows(), progress.silent());
    outcome.notes.push_back(note);
  }
  SharedInputs shared{
      experiment, settings, features, selected ? *selected : features, methods, !methods.empty() && !is_bare_fit};
  if (!methods.empty()) outcome.encoding = shared.final_features.encoding();
  if (!methods.empty() && settings.validation != study::Validation::None) {
    const study::SplitPlan plan = outer_plan(experiment, settings.validation);
    std::vector<study::Split> splits = study::make_splits(experiment.rows(), plan);
    outcome.splits = study::describe_splits(plan, splits);
    shared.folds = make_folds(experiment, settings, std::move(splits), progress);
  }

  const ArmIndex last_arm = experiment.treatments();
  const double share = 1.0 / last_arm;
  const double until = 1 - 0.5 * static_cast<double>(metrics.size()) / static_cast<double>(metrics.size() + 8);
  const Widenings widenings = widenings_for(last_arm, metrics.size() + 1);
  std::vector<Contrast> contrasts;
  for (ArmIndex arm = 1; arm <= last_arm; ++arm) {
    Comparison comparison(shared, arm, progress.part(0.05, until).part((arm - 1) * share, arm * share));
    contrasts.push_back(comparison.contrast(widenings.outcome));
    outcome.arms.push_back(std::move(comparison).conclude());
  }
  outcome.scorecard = {metric_result(experiment, std::move(contrasts), widenings.pairs)};
  for (const evaluate::Target& metric : metrics) {
    const double done = static_cast<double>(outcome.scorecard.size() - 1) / static_cast<double>(metrics.size());
    progress.part(until, 1).report(done, "Measuring " + in_quotes(metric.name));
    outcome.scorecard.push_back(
        measure_metric(with_outcome(experiment, metric), features, shared.adjusts, widenings, progress));
  }
  return outcome;
}

}  // namespace assay::uplift
