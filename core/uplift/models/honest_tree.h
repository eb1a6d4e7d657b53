#pragma once

#include "core/learn/trees/tree.h"
#include "core/uplift/models/training.h"

/// An honest tree is shaped on some rows and measured on others, so its effects are free of the luck that shaped it.
namespace assay::uplift {

struct Halves {
  Rows shaping;
  Rows measuring;
};

/// Two random halves of about `share` of the training's rows, with each cluster whole.
Halves draw_halves(const Training& training, double share, Random& random);

/// For a TreeGrower, with Residuals::weights as the Hessians. Its split rule then parts rows by their effect.
std::vector<float> effect_gradients(const Residuals& residuals);

}  // namespace assay::uplift
