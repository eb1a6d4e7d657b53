#include "core/analysis/exporting.h"

#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("an added column never takes the place of one of the user's") {
  const Table own({Column::of_numbers("rank", {7}), Column::of_numbers("rank_2", {8})});
  const Table both = with_added(own, {Column::of_numbers("rank", {1}), Column::of_numbers("uplift", {0.5})});
  CHECK(both.names() == Names{"rank", "rank_2", "rank_3", "uplift"});
  CHECK(both.column("rank").numbers()[0] == 7);
}

}  // namespace assay::test
