#pragma once

#include <span>

/// The ranking objective, for the rows of one query.
namespace assay::learn {

/// Replaces grades by gains, 2^grade - 1, scaled so that the best possible order has a DCG of 1.
void grades_to_gains(std::span<float> grades);

/// The derivatives of a logistic loss on each pair, weighted by what swapping the pair would do to NDCG.
void set_lambdas(std::span<const float> scores, std::span<const float> gains, std::span<float> gradients,
                 std::span<float> hessians);

/// The mean logistic loss of pairs, weighted by their gap in gain. Unlike NDCG it changes smoothly with the scores, so
/// it can tell two small steps apart.
double pair_loss(std::span<const float> scores, std::span<const float> gains);

}  // namespace assay::learn
