#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "core/boosting/judging/decisions.h"
#include "core/boosting/models/rules.h"
#include "core/evaluate/metrics.h"
#include "core/learn/model.h"
#include "core/learn/settings.h"
#include "core/study/study.h"

namespace assay::boosting {

/// One class against the rest.
struct ClassQuality {
  DecisionCurve curve;
  Estimate auc;
  double average_precision = blank;
  std::vector<double> mean_predicted;  ///< the mean probability in each of a few bands of rows
  std::vector<Estimate> observed;      ///< the share of each band that has the class
};

/// Actual minus predicted.
struct Residuals {
  std::vector<double> centres;  ///< of the bars of a histogram
  std::vector<double> shares;
  Estimate mean;
  Estimate share_below;  ///< of actual values that are no higher than their prediction
  double low = blank;    ///< nine in ten lie between these
  double high = blank;
  Estimate top_tenth_share;  ///< of an amount that is never negative, in the tenth of rows predicted highest
};

/// NDCG at each depth from 1.
struct RankingQuality {
  std::vector<Estimate> model;
  std::vector<double> file_order;
  std::vector<double> random_order;
  Estimate gain_over_file;  ///< at the depth that is judged
};

/// A line of the leaderboard.
struct Standing {
  std::string name;
  std::vector<learn::BaseLearner> learners;  ///< none for a baseline
  bool is_shown = false;                     ///< it is the model that the rest of the outcome describes
  evaluate::Metrics metrics;
  Estimate shortfall;  ///< behind the leader, in the judging metric; the interval allows for the number compared
};

/// Everything here comes from rows that had no part in the model that predicted them.
struct Evaluation {
  Rows rows;  ///< ascending
  evaluate::Predictions predictions;
  evaluate::Metrics metrics;
  evaluate::Metrics baseline;                                   ///< without features
  evaluate::Metric judging_metric = evaluate::Metric::LogLoss;  ///< what models are compared on
  Estimate gain;                                                ///< over the baseline, in that metric
  bool beats_guessing = false;                                  ///< by more than luck would
  double rows_per_weight = 1;                                   ///< the independent rows that a unit of weight is worth
  double inflation = 1;  ///< of every standard error, from standard_error_inflation()

  std::vector<ClassQuality> classes;  ///< the positive class, or each of several
  std::vector<double> confusion;      ///< of several classes: by actual class, then by likeliest
  Residuals residuals;
  RankingQuality ranking;
  std::vector<Standing> leaderboard;  ///< the best first; empty unless variants were compared

  evaluate::Sampling sampling() const { return {predictions.weights, predictions.groups, inflation}; }

  /// A rate among the tested rows, from sums of their weights.
  Estimate rate(double part, double whole) const {
    return rate_interval(part * rows_per_weight, whole * rows_per_weight);
  }

  /// With a binomial interval on the rows of the class (Boyd, Eng and Page 2013).
  Estimate average_precision(std::size_t output) const {
    const double positives = classes[output].curve.positives.back() * rows_per_weight;
    return rate_interval(classes[output].average_precision * positives, positives);
  }
};

/// The final model's contributions on a sample of its rows.
struct Explanation {
  Rows rows;  ///< ascending
  std::vector<double> baselines;
  std::vector<double> values;        ///< by row, then output, then feature
  std::vector<Estimate> importance;  ///< each feature's mean absolute contribution

  double at(std::size_t place, std::size_t output, std::size_t feature) const {
    return values[(place * baselines.size() + output) * importance.size() + feature];
  }
};

/// The settings that tuning varies, and their loss on inner folds.
struct Trial {
  double learning_rate = blank;
  double leaves = blank;
  double depth = blank;
  double min_leaf_rows = blank;
  double l2 = blank;
  double row_share = blank;
  double column_share = blank;
  double loss = blank;
};

/// How the final model was fitted.
struct History {
  std::vector<double> training_curve;
  std::vector<double> held_out_curve;  ///< empty if no rows steered the fit
  std::vector<learn::BaseLearner> winners;
  std::uint32_t rounds = 0;         ///< those that the model keeps
  std::vector<double> gain_shares;  ///< by feature
  std::vector<Trial> trials;        ///< the automatic settings first; empty without tuning

  /// How many of the kept rounds each learner won.
  std::map<learn::BaseLearner, std::size_t> wins() const {
    std::map<learn::BaseLearner, std::size_t> counts;
    for (std::size_t round = 0; round < rounds; ++round) ++counts[winners[round]];
    return counts;
  }
};

/// The models that predicted the tested rows.
struct TestModels {
  std::vector<learn::Model> models;  ///< none if they are too large to keep
  std::vector<std::uint8_t> of_row;  ///< for each tested row, an index into `models`
};

/// A prediction's range runs from `below` to `above` times the size of miss that is to be expected, added to it.
struct Ranges {
  std::optional<learn::Model> sizes;  ///< without it, every size is 1
  double below = 0;
  double above = 0;
};

/// A highest value at which the target seems to have been cut off.
struct Cap {
  double value = 0;
  double share = 0;  ///< of the rows
};

enum class Weakness {
  Misses,  ///< its misses are larger there
  Leans,   ///< its predictions are too high there, or too low
};

struct WeakSpot {
  Rule rule;
  Weakness weakness = Weakness::Misses;
  double share = 0;  ///< of the rows
  Estimate miss;     ///< its average size, or for a lean the average of actual minus predicted
  double elsewhere = blank;
};

struct Segment {
  Rule rule;
  double share = 0;  ///< of the rows
  Estimate outcome;  ///< the rate, or the mean
};

/// A few rules in place of the model.
struct Segments {
  std::vector<Segment> segments;  ///< the highest first
  evaluate::Metrics metrics;
  evaluate::Metrics model_metrics;  ///< on the same rows
  Estimate shortfall;               ///< behind the model, in log loss or RMSE
};

struct Coefficient {
  std::string feature;
  std::string change;  ///< "10 more", or "Leeds, against York"
  Estimate effect;     ///< on the number, or on the log-odds
};

struct Coefficients {
  std::vector<Coefficient> terms;
  std::uint32_t features = 0;  ///< that there was room for
  std::uint32_t rows = 0;
};

/// What is decided until the user says otherwise.
struct DecisionDefaults {
  std::uint32_t output = 0;        ///< of several classes, the one with the most rows missed
  std::vector<double> thresholds;  ///< empty, or one for each output
};

struct Outcome {
  Values settings;  ///< those in force
  Values selector;  ///< its settings, to repeat the selection when untested rows are exported
  std::string target;
  evaluate::Task task = evaluate::Task::Regression;
  Names classes;
  double quantile = 0.5;
  std::string group;
  std::string weight;
  std::string unheeded_time;  ///< in a result without a study: dates that the test at random passed over
  std::uint32_t fitted_rows = 0;
  study::Screening screening;
  study::Description study;
  Names included;  ///< the features that the user took back in

  learn::Model model;
  History history;
  std::optional<Evaluation> evaluation;
  std::optional<Explanation> explanation;

  Names notes;
  Names method;

  std::string id;  ///< the column that names the rows, if one does
  TestModels test_models;
  std::optional<Ranges> ranges;
  std::optional<Cap> cap;
  std::optional<std::vector<WeakSpot>> weak_spots;  ///< nothing if none were sought
  Rows worst_rows;
  std::optional<Segments> segments;
  std::optional<Coefficients> coefficients;
  DecisionDefaults defaults;  ///< where there is no evaluation to give them

  learn::Loss loss() const { return model.ensemble.loss; }
  std::size_t outputs() const { return model.ensemble.outputs.size(); }
  std::size_t features() const { return model.encoding.columns.size(); }
  const std::string& feature(std::size_t index) const { return model.encoding.columns[index].name; }

  /// A probability or an average, as against a quantile, an order or several classes.
  bool predicts_one_mean() const {
    return loss() == learn::Loss::Squared || loss() == learn::Loss::Logistic || learn::has_log_link(loss());
  }

  Rows features_by_gain() const {
    Rows order = all_rows(features());
    std::ranges::stable_sort(order, std::greater(), [&](Row index) { return history.gain_shares[index]; });
    return order;
  }
};

}  // namespace assay::boosting
