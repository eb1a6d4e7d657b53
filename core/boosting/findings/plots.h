#pragma once

#include <functional>

#include "core/boosting/findings/view_model.h"

/// What the figures of several sections share.
namespace assay::boosting {

/// A dashed yardstick.
Series reference_line(std::string name, std::vector<double> x, std::vector<double> y);

/// An axis of shares from 0 to 100%.
Axis share_axis(std::string title);

/// Calls `visit` with what is flagged at a few hundred thresholds, from the highest down.
void trace_curve(const DecisionCurve& curve, const std::function<void(double threshold, const Confusion&)>& visit);

/// Up to a few thousand tested rows, with their predictions along x and `y` of their actual and predicted values.
CloudPlot prediction_cloud(const ViewModel& view_model, double (*y)(double actual, double predicted));

/// Of the positive class, or the chosen one against the rest.
Figure roc_figure(const ViewModel& view_model);

/// The leading features, by how far each moves a prediction on average.
Figure importance_figure(const ViewModel& view_model);

/// The ranked list, and then the table with its scores.
std::vector<Action> export_actions();

}  // namespace assay::boosting
