#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("the rules, worked by hand") {
  const Outcome outcome = of_paths({{"A > B > A > C > Direct", 10}, {"B > C", 2}, {"Direct", 1}});
  check_credit(outcome, Model::First, {{"A", 10}, {"B", 2}, {"Direct", 1}});
  check_credit(outcome, Model::Last, {{"C", 2}, {"Direct", 11}});
  check_credit(outcome, Model::LastNonDirect, {{"C", 12}, {"Direct", 1}});
  check_credit(outcome, Model::Linear, {{"A", 4}, {"B", 3}, {"C", 3}, {"Direct", 3}});
  check_credit(outcome, Model::Position, {{"A", 4 + 2.0 / 3}, {"B", 1 + 2.0 / 3}, {"C", 1 + 2.0 / 3}, {"Direct", 5}});
  check_credit(outcome, Model::Equal, {{"A", 2.5}, {"B", 3.5}, {"C", 3.5}, {"Direct", 3.5}});
}

TEST_CASE("time decay halves each week, however old the journey") {
  const Table log = log_table({{"u", 0, "A"}, {"u", 7, "B"}, {"u", 14, "C"}, {"u", 20'014, "", 7}});
  check_credit(outcome_of(log, log_roles()), Model::Decay, {{"A", 1}, {"B", 2}, {"C", 4}});
}

}  // namespace assay::test
