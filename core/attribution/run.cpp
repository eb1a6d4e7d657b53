#include "core/attribution/run.h"

#include <algorithm>
#include <array>
#include <functional>

#include "core/attribution/decisions/elasticity.h"
#include "core/attribution/input/lift_tests.h"
#include "core/attribution/input/read_journeys.h"
#include "core/attribution/judging/intervals.h"
#include "core/attribution/judging/order.h"
#include "core/attribution/judging/resampling.h"
#include "core/attribution/models/rules.h"
#include "core/attribution/parts/break_down.h"
#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

constexpr int highest_automatic_order = 4;

/// The models asked for, without those that the data cannot support.
std::vector<Model> usable_models(const Settings& settings, const Journeys& journeys, const Rules& rules, Names& notes) {
  const std::vector<Model> asked = settings.models.empty() ? every_model() : settings.models;
  std::vector<Model> models = every_model();
  std::erase_if(models, [&](Model model) { return !contains(asked, model); });
  const bool are_all = models == every_model();

  if (!journeys.from_log && std::erase(models, Model::Decay) > 0 && !are_all) {
    constexpr std::string_view reason = "Time decay needs the times of a touch log, and a table of paths has none.";
    if (models.empty()) refuse_setting("models", "{}", reason);
    notes.emplace_back(reason);
  }
  Names direct;
  for (std::size_t channel = 0; channel < journeys.channels.size(); ++channel) {
    if (rules.direct()[channel]) direct.push_back(journeys.channels[channel]);
  }
  if (direct.empty() && are_all) std::erase(models, Model::LastNonDirect);
  if (contains(models, Model::LastNonDirect)) {
    notes.push_back(direct.empty() ? "No channel is called Direct, so last non-direct is the same as last touch."
                                   : fmt::format("Last non-direct passes over {}.", quoted_list(direct)));
  }
  return models;
}

int resample_count(const Settings& settings, const Journeys& journeys, double operations_to_fit, Names& notes) {
  if (settings.resamples)
    return *settings.resamples == 0 ? 0 : std::max(*settings.resamples, numeric::fewest_resamples);
  const double operations_to_draw = static_cast<double>(15 * journeys.entry_count() + 3 * journeys.paths.items.size());
  const int count = affordable_resamples(operations_to_draw + operations_to_fit);
  if (count < numeric::resamples_for_percentiles) {
    notes.push_back(
        fmt::format("To keep this large job quick, the intervals rest on {} resamples, and are widened to "
                    "allow for that. More can be asked for.",
                    count));
  }
  return count;
}

/// The Markov order to use. Records how well each order predicts, which is also how well the paths do at all.
int settle_order(const Journeys& journeys, const HeldOut& held_out, const Settings& settings, bool wants_markov,
                 Outcome& outcome, const Progress& progress) {
  const std::optional<int> asked = order_asked_for(settings);
  const int highest = asked.value_or(highest_automatic_order);
  const OrderChoice choice = choose_order(journeys, held_out, highest, progress);
  outcome.order_skills = choice.skills;
  if (asked || !wants_markov) return highest;

  int order = choice.order;
  while (!is_affordable(journeys, order, progress)) order = choose_order(journeys, held_out, order - 1, progress).order;
  if (order < choice.order) {
    outcome.notes.push_back(
        fmt::format("Markov order {} predicts held-out journeys better, but with {} its chain would be slow to solve, "
                    "so order {} is used. A higher order can be asked for.",
                    choice.order, counted(journeys.channels.size(), "channel"), order));
  }
  return order;
}

/// Fits Markov and Shapley as far as they are asked for, tests them on held-out journeys and resamples them.
/// The profile is counted beside the fits, which alone would leave a thread idle.
void add_fitted_models(const Journeys& journeys, const Settings& settings, const std::vector<Model>& models,
                       Outcome& outcome, const Progress& progress) {
  const bool wants_markov = contains(models, Model::Markov);
  const bool wants_shapley = contains(models, Model::Shapley);
  const bool has_nulls = sum_of(journeys.tallies).nulls > 0;

  std::optional<HeldOut> held_out;
  std::optional<MarkovFitting> markov;
  std::optional<ShapleyFitting> shapley;
  const std::array<std::function<void()>, 3> independent_work = {
      [&] {
        held_out.emplace(journeys, settings.seed, progress);
        const int order = settle_order(journeys, *held_out, settings, wants_markov, outcome, progress);
        if (wants_markov) markov.emplace(journeys, order, settings, progress);
      },
      [&] { outcome.profile = profile_of(journeys, progress); },
      [&] {
        if (wants_shapley && has_nulls) shapley.emplace(journeys, settings, progress);
      }};
  progress.report(0, "Fitting the models");
  parallel_for(independent_work.size(), [&](std::size_t i) { independent_work[i](); });

  double operations = 0;  // to fit both again
  if (markov) {
    outcome.markov = markov->outcome();
    outcome.models.push_back({Model::Markov, markov->credit()});
    operations += markov->operations_to_refit();
  }
  if (shapley) {
    progress.report(0.2, "Testing on held-out journeys");
    outcome.shapley = shapley->outcome(*held_out, progress);
    outcome.models.push_back({Model::Shapley, shapley->credit()});
    operations += shapley->operations_to_refit();
    if (settings.pair_terms && !outcome.shapley->paired_skill) {
      outcome.notes.emplace_back("No two channels share enough journeys for a pair term.");
    }
  } else if (wants_shapley) {
    outcome.models.push_back(
        {Model::Shapley, equal_credit(journeys.paths, journeys.tallies, journeys.channels.size())});
    outcome.notes.emplace_back(
        "Shapley cannot be fitted without journeys that did not convert, so it gives each "
        "channel of a journey an equal share, with no baseline.");
  }
  if (wants_markov || wants_shapley) outcome.resamples = resample_count(settings, journeys, operations, outcome.notes);
  if (outcome.resamples == 0) return;
  progress.report(0.3, "Resampling for intervals");
  add_intervals(journeys, markov ? &*markov : nullptr, shapley ? &*shapley : nullptr, settings.seed, outcome,
                progress.part(0.3, 1));
}

void add_parts(const Table& table, const Journeys& journeys, const Settings& settings, const SpendHistory& history,
               Outcome& outcome, const Progress& progress) {
  if (!journeys.from_log && settings.by.empty()) return;
  progress.report(0, "Dividing the credit by period and segment");
  const std::array<std::function<void()>, 2> independent_work = {
      [&] {
        JourneyShares shares(outcome, journeys, settings, progress);
        outcome.breakdown = break_down(table, journeys, outcome, settings, shares, progress);
        outcome.costs.elasticities =
            estimate_elasticities(history, journeys, outcome.preferred_models().front(), shares, progress);
      },
      [&] {
        if (!settings.exclude_open) outcome.maturity = maturity_of(journeys, progress);
      }};
  parallel_for(independent_work.size(), [&](std::size_t i) { independent_work[i](); });
}

void add_tests(const Outputs& others, const Settings& settings, Outcome& outcome) {
  if (others.contains(tests_role)) outcome.tests = read_lift_tests(others.at(tests_role).table, outcome);
  if (!others.contains(experiment_role)) return;
  append(outcome.tests, linked_lift_tests(*others.at(experiment_role).result, outcome, settings, outcome.notes));
}

}  // namespace

Outcome run(const Table& table, const Settings& settings, const Progress& progress, const Outputs& others) {
  progress.report(0, "Building journeys");
  const Journeys journeys = read_journeys(table, settings, progress.part(0, 0.2));
  Outcome outcome{.settings = settings_schema().write(settings),
                  .channels = journeys.channels,
                  .census = journeys.census,
                  .cleaning = journeys.cleaning,
                  .unattributed = journeys.unattributed,
                  .last_touch = last_touch_credit(journeys.paths, journeys.tallies, journeys.channels.size()),
                  .notes = journeys.notes,
                  .members = journeys.members,
                  .timeline = journeys.timeline,
                  .funnel = journeys.funnel};
  SpendTable spend;
  if (others.contains(spend_role)) spend = read_spend(others.at(spend_role).table, journeys, outcome.notes);
  outcome.costs = std::move(spend.costs);

  const Rules rules(journeys.channels, settings);
  const std::vector<Model> models = usable_models(settings, journeys, rules, outcome.notes);
  // The rules come first among the models.
  outcome.models.resize(static_cast<std::size_t>(std::ranges::count_if(models, is_rule)));
  parallel_for(outcome.models.size(),
               [&](std::size_t i) { outcome.models[i] = {models[i], rules.credit(models[i], journeys, progress)}; });
  add_fitted_models(journeys, settings, models, outcome, progress.part(0.2, 0.9));
  add_tests(others, settings, outcome);
  add_parts(table, journeys, settings, spend.history, outcome, progress.part(0.9, 1));
  return outcome;
}

}  // namespace assay::attribution
