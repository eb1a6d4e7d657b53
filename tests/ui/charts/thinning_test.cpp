#include "ui/charts/marks/thinning.h"

#include <cmath>

#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("a long curve is thinned, and keeps its ends and its spike") {
  QPolygonF line;
  for (int i = 0; i <= 100'000; ++i) line.append({i / 250.0, i == 61'234 ? 5 : 200 + 50 * std::sin(i / 9000.0)});
  const QPolygonF thin = ui::thinned(line);
  CHECK(thin.size() < 200);
  for (const int kept : {0, 61'234, 100'000}) CHECK(thin.contains(line[kept]));
}

}  // namespace assay::test
