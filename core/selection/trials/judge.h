#pragma once

#include <map>
#include <optional>

#include "core/evaluate/uncertainty.h"
#include "core/learn/features/features.h"
#include "core/learn/target.h"
#include "core/selection/input/choices.h"
#include "core/selection/trials/design_matrix.h"

namespace assay::selection {

/// Shares of the no-skill loss that part the three verdicts.
inline constexpr double large_contribution = 0.1;
inline constexpr double tiny_contribution = 0.002;

/// Whether a `shortfall` in loss behind all the features matters, beside the `gain` that they make over no features.
inline bool is_worth_having(double shortfall, double gain) { return shortfall > 0.05 * gain; }

/// How a model of some features did.
struct Trial {
  /// Cross-validated, for each training row. They steer the search, so they are never reported as quality.
  std::vector<double> losses;
  double loss = 0;                 ///< their mean
  std::vector<double> predicted;   ///< for the material's other rows, laid out as in evaluate::Predictions
  std::vector<double> importance;  ///< by feature, from boosting only
};

/// Fits models on sets of features, always with the same folds, and remembers them. Keep it to one thread.
class Judge {
 public:
  /// `material` must outlive this.
  Judge(const Material& material, const Progress& progress);

  /// `kind` is not Automatic.
  const Trial& trial(JudgeKind kind, Features features);

  /// The yardstick of all that may be used. Its linear model has its penalty tuned, for there may be more features than
  /// rows.
  const Trial& of_everything(JudgeKind kind, const Features& all);

  /// The loss of the model without features.
  double no_skill() { return trial(JudgeKind::Linear, {}).loss; }

  /// The share of the no-skill loss that lies between two trials.
  double contribution(const Trial& before, const Trial& after);

  /// Whether `after` lowers the loss by an amount worth having, and by at least so many standard errors.
  bool improves(const Trial& before, const Trial& after, double standard_errors);

  evaluate::Sampling sampling() const { return {.groups = group_codes_}; }
  const DesignMatrix& design();
  const learn::Features& binned();

 private:
  Trial boosting_trial(const Features& features);
  Trial linear_trial(const Features& features, double stiffness);
  Trial scored(std::vector<double> held_out, std::vector<double> predicted) const;

  const Material& material_;
  Progress progress_;
  Rows training_;
  std::vector<Code> group_codes_;
  std::vector<std::uint8_t> folds_;
  learn::Target target_;
  std::optional<DesignMatrix> design_;
  std::optional<learn::Features> binned_;
  std::map<std::pair<JudgeKind, Features>, Trial> trials_;
  std::map<Features, Trial> linear_of_everything_;
};

}  // namespace assay::selection
