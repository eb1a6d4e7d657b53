#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

TEST_CASE("a stored comparison opens as it was") {
  const Table table = planted_table(150, 3);
  const ResultPointer result = run_analysis(kind(), table, changed(on_y, {{"compare", true}, {"pin", Names{"c"}}}));
  const ResultPointer loaded = kind().load(result->stored(), table);
  CHECK(loaded->summary() == result->summary());
  CHECK(loaded->findings(table, {}).sections.back().figures.size() == 6);
}

TEST_CASE("a stored hierarchy with a parent out of range is refused") {
  const Table table = planted_table(40, 0);
  Json damaged = run_analysis(kind(), table, {})->stored();
  damaged["hierarchy"]["parents"]["uint32"].get_binary()[2] = 7;
  CHECK_THROWS_AS(kind().load(damaged, table), Refusal);
}

}  // namespace assay::test
