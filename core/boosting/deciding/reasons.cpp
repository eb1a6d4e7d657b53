#include "core/boosting/deciding/reasons.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/evaluate/bands.h"
#include "core/learn/boost.h"
#include "core/learn/contributions.h"
#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

/// Rows of training, again and again, with a few cells swapped for those of other rows (as in Bucilă, Caruana and
/// Niculescu-Mizil 2006). That tells features apart which otherwise always move together.
Table perturbed_rows(const Table& training, const Names& features, std::size_t count) {
  constexpr double swapped_share = 0.1;
  const Rows sample = learn::spread_sample(all_rows(training.rows()), count);
  Random random(default_seed);
  std::vector<Column> columns;
  for (const std::string& name : features) {
    Rows rows(count);
    for (std::size_t i = 0; i < count; ++i) {
      rows[i] = sample[random.chance(swapped_share) ? random.below(sample.size()) : i % sample.size()];
    }
    columns.push_back(training.column(name).take(rows));
  }
  return Table(std::move(columns));
}

/// A small model that is fitted to the scores of a large one, and is many times quicker to explain. Nothing where
/// explaining so many `rows` exactly takes only a few seconds.
std::optional<learn::Model> distilled(const learn::Model& model, const Table& training, std::size_t rows,
                                      const Progress& progress) {
  constexpr double patience_seconds = 6;
  constexpr double distilled_seconds = 6e-5;
  constexpr std::size_t most_features = 500;
  const double seconds = learn::contribution_cost(model);
  const std::size_t outputs = model.ensemble.outputs.size();
  const double each_output = seconds / static_cast<double>(outputs);
  if (each_output * static_cast<double>(rows) < patience_seconds || each_output < distilled_seconds ||
      training.rows() == 0 || model.encoding.columns.size() > most_features) {
    return std::nullopt;
  }
  const Table table = perturbed_rows(training, model.encoding.names(), 24'000);
  const Rows all = all_rows(table.rows());
  const learn::Features features(model.encoding, table, progress);
  const std::vector<double> scores = learn::raw_scores(model.ensemble, features, all, progress);
  const learn::BoostSettings settings{.learners = {learn::BaseLearner::Tree, learn::BaseLearner::Linear},
                                      .rounds = 160,
                                      .boosters = 1,
                                      .learning_rate = 0.35,
                                      .leaves = 16,
                                      .depth = 4,
                                      .min_leaf_rows = 5,
                                      .row_share = 1,
                                      .column_share = 1};
  learn::Ensemble small{.loss = model.ensemble.loss, .never_negative = model.ensemble.never_negative};
  for (std::size_t output = 0; output < outputs; ++output) {
    learn::Target target;
    for (const Row row : all) target.values.push_back(scores[row * outputs + output]);
    append(small.outputs, learn::fit(features, target, all, settings, progress).ensemble.outputs);
  }
  return learn::make_model(features, std::move(small), all);
}

class ReasonWriter {
 public:
  ReasonWriter(const learn::Model& model, const Table& rows, std::optional<std::size_t> output,
               const Progress& progress)
      : features_(model.encoding, rows, progress),
        predicted_(model.predict(features_, all_rows(rows.rows()), progress)),
        outputs_(model.ensemble.outputs.size()),
        output_(output),
        are_probabilities_(model.ensemble.loss == learn::Loss::Logistic || outputs_ > 1) {
    for (const learn::SourceColumn& source : model.encoding.columns) columns_.push_back(rows.column(source.name));
    reasons_.fill(Names(rows.rows()));
  }

  /// Returns the rows whose prediction is too far from that of `explainer` for its reasons to be theirs.
  Rows write(const learn::Model& explainer, const Rows& rows, const Progress& progress) {
    const std::size_t batch_rows = std::clamp<std::size_t>((1 << 21) / (outputs_ * columns_.size()), 64, 8192);
    Rows missed;
    for (std::size_t first = 0; first < rows.size(); first += batch_rows) {
      progress.report(static_cast<double>(first) / static_cast<double>(rows.size()), "Finding reasons");
      const auto batch = std::span(rows).subspan(first, std::min(batch_rows, rows.size() - first));
      const learn::Contributions found = explainer.explain(features_, batch, progress.silent());
      std::vector<std::uint8_t> fits(batch.size());
      parallel_for(batch.size(), [&](std::size_t i) { fits[i] = write_row(batch[i], found, i); });
      for (std::size_t i = 0; i < batch.size(); ++i) {
        if (fits[i] == 0) missed.push_back(batch[i]);
      }
    }
    return missed;
  }

  Reasons reasons() && { return std::move(reasons_); }

 private:
  bool write_row(Row row, const learn::Contributions& found, std::size_t place) {
    constexpr double largest_gap = 0.3;  // of all that the features move
    const auto own = std::span(predicted_).subspan(row * outputs_, outputs_);
    const std::size_t output = output_.value_or(std::ranges::max_element(own) - own.begin());
    std::vector<double> parts(found.of(place, output).begin(), found.of(place, output).end());
    const double baseline = found.baselines[output];
    if (are_probabilities_) to_probability_parts(parts, baseline);
    double gap = own[output] - (are_probabilities_ ? sigmoid(baseline) : baseline);
    double moved = 0;
    for (const double part : parts) {
      gap -= part;
      moved += std::abs(part);
    }
    for (double& part : parts) part += moved > 0 ? gap * std::abs(part) / moved : 0;

    for (Names& reason : reasons_) {
      const auto largest = std::ranges::max_element(parts, {}, [](double part) { return std::abs(part); });
      const Column& column = columns_[static_cast<std::size_t>(largest - parts.begin())];
      const double effect = std::exchange(*largest, 0);
      reason[row] = effect == 0 ? ""
                                : fmt::format("{} is {}: {}", column.name(),
                                              column.is_blank_at(row) ? "blank" : evaluate::cell_in_words(column, row),
                                              effect_in_words(effect, are_probabilities_));
    }
    return std::abs(gap) <= largest_gap * moved;
  }

  learn::Features features_;
  std::vector<double> predicted_;
  std::size_t outputs_;
  std::optional<std::size_t> output_;
  bool are_probabilities_;
  std::vector<Column> columns_;
  Reasons reasons_;
};

}  // namespace

void to_probability_parts(std::span<double> parts, double baseline) {
  const double sum = std::accumulate(parts.begin(), parts.end(), 0.0);
  const double start = sigmoid(baseline);
  const double slope = std::abs(sum) > 1e-6 ? (sigmoid(baseline + sum) - start) / sum : start * (1 - start);
  for (double& part : parts) part *= slope;
}

std::string effect_in_words(double effect, bool is_probability) {
  if (!is_probability) return in_words(effect, NumberStyle::Signed);
  const double points = 100 * std::abs(effect);
  const int decimals = points >= 9.95 ? 0 : points >= 0.095 ? 1 : 3;
  return fmt::format("{}{:.{}f} points", effect < 0 ? "−" : "+", points, decimals);
}

Reasons reasons_of(const learn::Model& model, const Table& training, const Table& rows,
                   std::optional<std::size_t> output, const Progress& progress) {
  ReasonWriter writer(model, rows, output, progress.silent());
  Rows left = all_rows(rows.rows());
  const std::optional<learn::Model> small = distilled(model, training, left.size(), progress.silent());
  if (small) left = writer.write(*small, left, progress.part(0, 0.7));
  writer.write(model, left, progress.part(small ? 0.7 : 0, 1));
  return std::move(writer).reasons();
}

std::vector<Column> reason_columns(const Reasons& reasons) {
  std::vector<Column> columns;
  for (const Names& texts : reasons) {
    columns.push_back(Column::of_texts(fmt::format("reason_{}", columns.size() + 1), texts));
  }
  return columns;
}

}  // namespace assay::boosting
