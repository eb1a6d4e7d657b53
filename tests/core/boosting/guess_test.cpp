#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace std::string_literals;

TEST_CASE("roles are guessed, and the user's choices stay") {
  const Table table = simulated_customers(40);
  const Values guessed = boosting::kind().guess(table, {{"target", "bought"s}});
  CHECK(guessed == Values{{"target", "bought"s}, {"task", "binary"s}, {"positive", "Yes"s}});
  const Table searches(
      {table.column("list").renamed("qid"), table.column("grade").renamed("relevance"), table.column("a")});
  CHECK(boosting::kind().guess(searches, {}) ==
        Values{{"target", "relevance"s}, {"task", "ranking"s}, {"group", "qid"s}});
}

}  // namespace assay::test
