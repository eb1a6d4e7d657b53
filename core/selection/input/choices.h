#pragma once

#include <vector>

#include "core/base/schema.h"

namespace assay::selection {

enum class Method { Hierarchy, Published, Mrmr, Lasso, Stepwise, Boruta, Components };

/// The model whose cross-validated error judges a set of features.
enum class JudgeKind { Automatic, Boosting, Linear };

enum class Criterion { Bic, Aic };

const std::vector<Choice>& method_choices();
const std::vector<Choice>& judge_choices();
const std::vector<Choice>& criterion_choices();

const Choice& described(Method method);
const Choice& described(JudgeKind judge);

}  // namespace assay::selection
