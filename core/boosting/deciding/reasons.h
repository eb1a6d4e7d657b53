#pragma once

#include <array>
#include <optional>

#include "core/learn/model.h"

namespace assay::boosting {

/// Turns parts of a class's log-odds, which start from `baseline`, into parts of its probability.
void to_probability_parts(std::span<double> parts, double baseline);

/// "+18 points" of a probability, or else "+1,200".
std::string effect_in_words(double effect, bool is_probability);

/// The first, second and third reason of each row. A row with fewer has empty ones.
using Reasons = std::array<Names, 3>;

/// Such as "Contract is Month-to-month: +18 points", the largest first. Of several classes they are about the
/// likeliest, or `output` if there is one. `training` is the table that the model was fitted on.
Reasons reasons_of(const learn::Model& model, const Table& training, const Table& rows,
                   std::optional<std::size_t> output, const Progress& progress);

std::vector<Column> reason_columns(const Reasons& reasons);

}  // namespace assay::boosting
