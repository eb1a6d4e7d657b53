#pragma once

#include <span>

#include "core/uplift/findings/view_model.h"

namespace assay::uplift {

/// The horizontal axis of every curve.
Axis share_axis();

/// The line from no gain for no one to `end` for everyone.
Series random_choice(double end);

/// The Qini or the uplift curve.
struct CurveKind {
  std::string id;
  std::string title;
  Curve Ranking::* curve;
  std::vector<double> Assessment::* perfect;
  std::string among;  ///< whose extra outcomes it counts
};

extern const CurveKind qini_kind;
extern const CurveKind uplift_kind;

/// With the line of random choice, and a band round the recommended model or round each of one or two.
Figure curve_figure(const ViewModel& view_model, const CurveKind& kind, std::span<const Ranking* const> rankings);

/// The curve of an order that knows every outcome.
Series perfect_series(const Assessment& assessment, const CurveKind& kind);

}  // namespace assay::uplift
