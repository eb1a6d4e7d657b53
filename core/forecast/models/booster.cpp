#include "core/forecast/models/booster.h"

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/learn/boost.h"

namespace assay::forecast {
namespace {

/// A period to predict, and the length of the past that it is predicted from.
struct Case {
  std::size_t series = 0;
  std::size_t length = 0;
  std::size_t step = 0;
};

/// A series without gaps, with running sums that make any window cost the same.
class Lags {
 public:
  Lags() = default;
  Lags(std::span<const double> values, std::size_t season) : values_(without_gaps(values, season)), season_(season) {
    for (std::size_t at = 0; at < values_.size(); ++at) {
      sums_.push_back(sums_.back() + values_[at]);
      changes_.push_back(changes_.back() + (at >= season ? std::abs(values_[at] - values_[at - season]) : 0));
    }
  }

  double at(std::size_t index) const { return values_[index]; }

  /// The mean of the `count` values that end `back` before `length`, or blank if there are not so many.
  double level(std::size_t length, std::size_t count, std::size_t back = 0) const {
    return length < count + back ? blank
                                 : (sums_[length - back] - sums_[length - back - count]) / static_cast<double>(count);
  }

  /// The mean change from a season before, over at most the last `count` values.
  double change(std::size_t length, std::size_t count) const {
    count = std::min(count, length - season_);
    return (changes_[length] - changes_[length - count]) / static_cast<double>(count);
  }

 private:
  std::vector<double> values_;
  std::size_t season_ = 1;
  std::vector<double> sums_ = {0};
  std::vector<double> changes_ = {0};
};

/// What a value from when the level was `then` would be at the level `now`.
double carried(double value, double then, double now) {
  return value >= 0 && now > 0 && then > now / 3 ? value * now / then : value + now - then;
}

/// The model learns how far a value will lie from `base`, in units of `spread`, so that all series look alike.
struct Description {
  double base = 0;
  double spread = 0;
  std::vector<double> inputs;
};

std::size_t shortest_past(std::size_t season) { return season + std::max<std::size_t>(3, season / 4); }

Description describe_case(const Case& own, const History& history, const Lags& lags, const Context& context) {
  const std::size_t season = context.calendar.season();
  const std::size_t window = season == 1 ? 3 : season * ((season + 7) / season);
  const std::size_t length = own.length;
  const double level = lags.level(length, season);
  const auto same_slot = [&](std::size_t seasons_back) {
    return length + own.step % season - (seasons_back + 1) * season;
  };
  std::array<double, 6> echoes{blank, blank, blank};
  const std::size_t seen = std::min(echoes.size(), length / season);
  for (std::size_t k = 0; k < seen; ++k)
    echoes[k] = carried(lags.at(same_slot(k)), lags.level(length, season, k * season), level);
  const std::size_t latest = std::min<std::size_t>(seen, 3);
  const double base = mean(std::span(echoes).first(latest));
  const double spread = lags.change(length, std::max<std::size_t>(3 * window, 16));
  if (spread == 0) return {};

  const double lead =
      (static_cast<double>(own.step + 1) + static_cast<double>(season) / 2) / static_cast<double>(window);
  const double recent = lags.level(length, window);
  const double before = lags.level(length, season, season);
  const auto surprise = [&](std::size_t count) {
    return lags.level(length, count) - carried(lags.level(length, count, season), before, level);
  };
  std::vector<double> inputs = {level - base,
                                echoes[0] - base,
                                echoes[1] - base,
                                echoes[2] - base,
                                mean(std::span(echoes).first(seen)) - base,
                                level - before,
                                level - lags.level(length, 2 * window),
                                level - lags.level(length, std::min(length, 5 * window)),
                                lead * (recent - lags.level(length, window, window)),
                                lead * (recent - lags.level(length, window, 3 * window)) / 3,
                                surprise(1),
                                surprise(std::min<std::size_t>(3, season)),
                                surprise((season + 1) / 2),
                                std::abs(level),
                                std::abs(base)};
  const std::size_t period = history.first + length + own.step;
  double year_slot = blank;
  if (context.calendar.has_year && context.calendar.grain != Grain::Week) {
    const Cycle& year = context.cycles.back();
    const std::size_t lag = season * static_cast<std::size_t>(std::lround(year.periods / static_cast<double>(season)));
    const bool has_last_year = own.step < lag && length >= lag + window;
    inputs.push_back(has_last_year
                         ? carried(lags.at(length + own.step - lag), lags.level(length, window, lag), recent) - base
                         : blank);
    year_slot = has_last_year ? year.slot_of[period] : blank;
  }
  for (double& input : inputs) input /= spread;
  append(inputs, {static_cast<double>(own.step), static_cast<double>(period % season), std::log(spread), year_slot});
  for (const std::vector<double>& known : history.known) {
    double in_base = 0;
    for (std::size_t k = 0; k < latest; ++k) in_base += known[same_slot(k)] / static_cast<double>(latest);
    const double shift = known[length + own.step] - in_base;
    append(inputs, {known[length + own.step], shift, shift * std::abs(base) / spread});
  }
  return {base, spread, std::move(inputs)};
}

/// Cases with their inputs as a table. Those whose series has not changed of late are dropped.
struct Described {
  std::vector<Case> cases;
  std::vector<double> bases;
  std::vector<double> spreads;
  Table inputs;
};

Described describe_cases(std::span<const Case> cases, std::span<const History> series, std::span<const Lags> lags,
                         const Context& context) {
  Described all;
  std::vector<std::vector<double>> columns;
  for (const Case& own : cases) {
    const Description description = describe_case(own, series[own.series], lags[own.series], context);
    if (description.inputs.empty()) continue;
    columns.resize(description.inputs.size());
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].push_back(description.inputs[i]);
    all.cases.push_back(own);
    all.bases.push_back(description.base);
    all.spreads.push_back(description.spread);
  }
  std::vector<Column> named;
  for (std::vector<double>& column : columns)
    named.push_back(Column::of_numbers(std::to_string(named.size()), std::move(column)));
  all.inputs = Table(std::move(named));
  return all;
}

bool suits_booster(const Projection& projection, std::size_t length, std::size_t season) {
  return !projection.steps.empty() && projection.regime == Regime::Established && length >= shortest_past(season);
}

/// Each value before the origin is predicted a few times, from pasts of different lengths. Also counts those values.
std::vector<Case> training_cases(std::span<const History> series, const Origin& origin, const Context& context,
                                 int seed, double& values) {
  constexpr double most_cases = 50'000;
  constexpr double most_for_a_value = 4;
  const std::size_t season = context.calendar.season();
  const std::size_t shortest = shortest_past(season);
  const std::size_t most_values = std::max<std::size_t>(context.calendar.has_year ? 3'000 : 200, 6 * context.steps);
  std::vector<std::pair<std::size_t, std::size_t>> ranges(series.size());
  for (std::size_t i = 0; i < series.size(); ++i) {
    const std::size_t length = series[i].values.size() - std::min(origin.back, series[i].values.size());
    if (!suits_booster(origin.projections[i], length, season)) continue;
    ranges[i] = {std::max(shortest, length - std::min(length, most_values)), length};
    values += static_cast<double>(length - ranges[i].first);
  }
  const double each = std::min(most_for_a_value, most_cases / values);
  Random random(static_cast<std::uint64_t>(seed), origin.back);
  std::vector<Case> cases;
  for (std::size_t i = 0; i < series.size(); ++i) {
    for (std::size_t at = ranges[i].first; at < ranges[i].second; ++at) {
      for (double left = each - random.uniform(); left > 0 && !is_blank(series[i].values[at]); --left) {
        const std::size_t step = random.below(context.steps);
        if (at >= shortest + step) cases.push_back({i, at - step, step});
      }
    }
  }
  return cases;
}

learn::Model fit_booster(const Described& training, std::span<const History> series, double values, int seed,
                         const Progress& progress) {
  constexpr double furthest = 30;
  constexpr std::size_t number_bins = 63;
  learn::Target target{.loss = learn::Loss::Absolute};
  for (std::size_t i = 0; i < training.cases.size(); ++i) {
    const Case& own = training.cases[i];
    const double miss = series[own.series].values[own.length + own.step] - training.bases[i];
    target.values.push_back(std::clamp(miss / training.spreads[i], -furthest, furthest));
  }
  const Rows rows = all_rows(target.values.size());
  const learn::Features features(training.inputs, training.inputs.names(), rows, progress, number_bins);
  const learn::BoostSettings settings{.learners = {learn::BaseLearner::Tree},
                                      .rounds = 100,
                                      .stop_early = false,
                                      .learning_rate = 0.1,
                                      .leaves = static_cast<int>(std::clamp(std::sqrt(values) / 7, 4.0, 31.0)),
                                      .min_leaf_rows = static_cast<int>(std::clamp(values / 10, 30.0, 100.0)),
                                      .seed = static_cast<std::uint64_t>(seed)};
  return learn::make_model(features, learn::fit(features, target, rows, settings, progress).ensemble, rows);
}

}  // namespace

bool boost_origins(std::span<const History> series, const Context& context, std::span<Origin> origins, int seed,
                   const Progress& progress) {
  constexpr double fewest_values = 200;
  const std::size_t season = context.calendar.season();
  double values = 0;
  const std::vector<Case> cases =
      training_cases(series, *std::ranges::max_element(origins, {}, &Origin::back), context, seed, values);
  if (values < fewest_values) return false;
  std::vector<Lags> lags(series.size());
  parallel_for(series.size(), [&](std::size_t i) { lags[i] = Lags(series[i].values, season); });
  const Described training = describe_cases(cases, series, lags, context);
  if (static_cast<double>(training.cases.size()) < fewest_values) return false;
  const learn::Model model = fit_booster(training, series, values, seed, progress);

  const std::size_t block = 1 + 4'096 / (context.steps * origins.size());
  parallel_blocks(series.size(), block, [&](std::size_t begin, std::size_t end) {
    for (Origin& origin : origins) {
      progress.check();
      std::vector<Case> asked;
      for (std::size_t i = begin; i < end; ++i) {
        const std::size_t length = series[i].values.size() - std::min(origin.back, series[i].values.size());
        for (std::size_t step = 0; suits_booster(origin.projections[i], length, season) && step < context.steps;
             ++step) {
          asked.push_back({i, length, step});
        }
      }
      const Described described = describe_cases(asked, series, lags, context);
      if (described.cases.empty()) continue;
      const std::vector<double> moves =
          model.predict(learn::Features(model.encoding, described.inputs), all_rows(described.cases.size()), {});
      for (std::size_t i = 0; i < moves.size(); ++i) {
        const Case& own = described.cases[i];
        origin.projections[own.series].steps[own.step].boosted = described.bases[i] + described.spreads[i] * moves[i];
      }
    }
  });
  return true;
}

}  // namespace assay::forecast
