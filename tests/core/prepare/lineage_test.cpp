#include "core/prepare/lineage.h"

#include "tests/core/prepare/tables.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("a column's origins follow formulas and renaming back to the source") {
  const Source source = source_of(
      {Column::of_numbers("price", {4, 5}), Column::of_numbers("cost", {1, 3}), Column::of_numbers("weight", {7, 8})});
  const Table table =
      with_origins(prepare_dataset(source, {derive_step("margin", "price - cost"),
                                            {.kind = "rename", .settings = {{"column", "cost"}, {"name", "outlay"}}},
                                            derive_step("share", "margin / price"),
                                            filter_step("weight > 0")}));
  CHECK(table.column("share").origins() == Names{"cost", "price"});
  CHECK(table.column("outlay").origins() == Names{"cost"});
  CHECK(table.column("weight").origins() == Names{"weight"});
}

}  // namespace assay::test
