#pragma once

#include "core/selection/trials/design_matrix.h"

namespace assay::selection {

/// Linear, logistic or multinomial regression, by the kind of response.
struct LinearModel {
  std::vector<float> coefficients;  ///< for each column of the response, an intercept and then one for each term
  double loss = 0;                  ///< summed over the fitted rows: half the squared error, or the log loss

  /// For the first `rows` rows, a column for each of the response's.
  Matrix scores(const Terms& terms, std::size_t rows) const;
};

struct LinearSettings {
  double penalty = 0;              ///< on half the squared coefficients, against the summed loss
  std::span<const float> weights;  ///< empty, or for each training row one to fit it and zero to hold it out
};

LinearModel fit_linear(const Terms& terms, const Response& response, const LinearSettings& settings,
                       const Progress& progress);

/// Turns scores into predictions of the response's columns.
void link_scores(const Response& response, Matrix& scores);

/// The response less the predictions.
Matrix residuals_of(const Response& response, const Matrix& predictions);

}  // namespace assay::selection
