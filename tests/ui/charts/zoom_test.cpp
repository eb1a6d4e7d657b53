#include "ui/charts/axes/zoom.h"

#include "tests/support/catch.h"

namespace assay::test {
namespace {

constexpr QSizeF closest(0.01, 0.01);

}  // namespace

TEST_CASE("a zoom keeps its anchor still") {
  CHECK(ui::magnified(ui::whole_window, 2, {0.25, 1}, closest) == QRectF(0.125, 0.5, 0.5, 0.5));
}

TEST_CASE("a stored zoom cannot leave the plot") {
  CHECK(ui::window_of({.zoom = {{0.9, -0.2, 0.5, 0.5}}}, closest) == QRectF(0.5, 0, 0.5, 0.5));
  CHECK(ui::window_of({.zoom = {{0, 0, 0, -1}}}, closest).size() == closest);
  CHECK(ui::window_of({.zoom = {{blank, 0, 1e300, 1}}}, closest) == ui::whole_window);
  CHECK_FALSE(ui::with_window({}, {-1, -1, 3, 3}, closest).zoom);
}

}  // namespace assay::test
