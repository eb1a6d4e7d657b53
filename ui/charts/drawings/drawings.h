#pragma once

#include "ui/charts/drawings/drawing.h"

/// A drawing for each kind of plot. Drawing::of chooses among them.
namespace assay::ui {

std::unique_ptr<Drawing> xy_drawing(const Figure& figure);
std::unique_ptr<Drawing> bar_drawing(const Figure& figure);
std::unique_ptr<Drawing> cloud_drawing(const Figure& figure);
std::unique_ptr<Drawing> heat_drawing(const Figure& figure);
std::unique_ptr<Drawing> tree_drawing(const Figure& figure);
std::unique_ptr<Drawing> graph_drawing(const Figure& figure);
std::unique_ptr<Drawing> sankey_drawing(const Figure& figure);

}  // namespace assay::ui
