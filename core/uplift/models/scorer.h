#pragma once

#include <span>
#include <vector>

#include "core/learn/model.h"

namespace assay::uplift {

/// A weighted sum of ensembles' predictions. Every method's model takes this form, and so does their average.
struct Scorer {
  struct Term {
    double weight = 1;
    learn::Ensemble ensemble;
  };

  double offset = 0;
  std::vector<Term> terms;

  void add(const Scorer& other, double weight);

  /// Ends each line where these rows do. Further out, the chances in both arms would run to 1, and their gap to 0.
  void hold_within(const learn::Features& features, std::span<const Row> rows);

  std::vector<double> predict(const learn::Features& features, std::span<const Row> rows,
                              const Progress& progress) const;

  /// Contributions to log-odds are shared out in proportion.
  learn::Contributions explain(const learn::Features& features, std::span<const Row> rows,
                               const Progress& progress) const;

  double explanation_cost(const learn::Features& features) const;
};
static_assert(learn::Predictor<Scorer>);

}  // namespace assay::uplift
