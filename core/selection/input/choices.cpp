#include "core/selection/input/choices.h"

namespace assay::selection {

const std::vector<Choice>& method_choices() {
  static const std::vector<Choice> choices = {{"hierarchy", "Hierarchy", Method::Hierarchy},
                                              {"published", "Hierarchy as published", Method::Published},
                                              {"mrmr", "mRMR", Method::Mrmr},
                                              {"lasso", "Lasso", Method::Lasso},
                                              {"stepwise", "Forward stepwise", Method::Stepwise},
                                              {"boruta", "Boruta", Method::Boruta},
                                              {"components", "Principal components", Method::Components}};
  return choices;
}

const std::vector<Choice>& judge_choices() {
  static const std::vector<Choice> choices = {{"auto", "Automatic", JudgeKind::Automatic},
                                              {"boosting", "Boosting", JudgeKind::Boosting},
                                              {"linear", "Linear", JudgeKind::Linear}};
  return choices;
}

const std::vector<Choice>& criterion_choices() {
  static const std::vector<Choice> choices = {{"bic", "BIC (stricter)", Criterion::Bic},
                                              {"aic", "AIC", Criterion::Aic}};
  return choices;
}

const Choice& described(Method method) { return choice_for(method_choices(), method); }
const Choice& described(JudgeKind judge) { return choice_for(judge_choices(), judge); }

}  // namespace assay::selection
