#include "core/selection/input/choices.h"

namespace assay::selection {

const std::vector<Choice>& method_choices() {
  static const std::vector<Choice> choices = {{"hierarchy", "Hierarchy"},
                                              {"published", "Hierarchy as published"},
                                              {"mrmr", "mRMR"},
                                              {"lasso", "Lasso"},
                                              {"stepwise", "Forward stepwise"},
                                              {"boruta", "Boruta"},
                                              {"components", "Principal components"}};
  return choices;
}

const std::vector<Choice>& judge_choices() {
  static const std::vector<Choice> choices = {{"auto", "Automatic"}, {"boosting", "Boosting"}, {"linear", "Linear"}};
  return choices;
}

const std::vector<Choice>& criterion_choices() {
  static const std::vector<Choice> choices = {{"bic", "BIC (stricter)"}, {"aic", "AIC"}};
  return choices;
}

const Choice& described(Method method) { return method_choices().at(static_cast<std::size_t>(method)); }
const Choice& described(JudgeKind judge) { return judge_choices().at(static_cast<std::size_t>(judge)); }

}  // namespace assay::selection
