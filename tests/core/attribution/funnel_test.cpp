#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("a funnel counts the users who take its steps in order") {
  const Table log = log_table({{"all", 1, "Ad"},
                               {"all", 3, "Mail"},
                               {"all", 7, "", 1},
                               {"at once", 2, "Mail", 1},
                               {"at once", 2, "Mail"},
                               {"at once", 2, "Mail"},
                               {"reversed", 1, "Ad"},
                               {"reversed", 2, "Ad"},
                               {"skips", 1, "Ad"},
                               {"skips", 2, "", 1}})
                        .with(Column::of_texts("did", {"visit", "trial", "paid", "paid", "trial", "visit", "trial",
                                                       "visit", "visit", "paid"}))
                        .with(Column::of_texts("land", {"fr", "fr", "fr", "de", "de", "de", "de", "de", "fr", "fr"}));
  const Values roles = log_roles({{"event", "did"s}, {"by", "land"s}});
  const Json funnel = answer_for(log, changed(roles, {{"funnel", "Visit, trial, paid"s}}))["funnel"];
  CHECK(funnel[0]["users"] == 4);
  CHECK(funnel[1]["users"] == 2);
  CHECK(funnel[2]["users"] == 2);
  CHECK(funnel[2]["median_days"] == 2);
  CHECK(funnel[0]["by_channel"] == Json{{"Ad", 3}, {"Mail", 1}});
  CHECK(funnel[1]["by_segment"] == Json{{"de", 1}, {"fr", 1}});
  CHECK(funnel[1]["credit"] == Json{{"Ad", 0.5}, {"Mail", 1.5}});

  CHECK(answer_for(log, changed(roles, {{"funnel-step", Names{"trial", "visit"}}}))["funnel"][0]["step"] == "visit");
  CHECK(refusal_of([&] { answer_for(log, changed(roles, {{"funnel", "visit, cart"s}})); }).setting() == "funnel");
}

}  // namespace assay::test
