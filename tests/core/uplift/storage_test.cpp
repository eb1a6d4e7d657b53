#include "core/uplift/uplift.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("a stored result gives the same answers") {
  const Json stored = Json::from_cbor(Json::to_cbor(two_treatment_result().stored()));
  const ResultPointer loaded = kind().load(stored, two_treatments());
  CHECK(loaded->summary() == two_treatment_result().summary());
  CHECK(every_sentence(loaded->findings(two_treatments(), {})) ==
        every_sentence(two_treatment_result().findings(two_treatments(), {})));
}

TEST_CASE("a damaged result is refused") {
  const auto [path, value] =
      GENERATE(table<std::string, Json>({{"/arms", Json::array()},
                                         {"/arms/0/scores/float32", Json::binary({})},
                                         {"/scorecard/0/against_control/0/arm", 9},
                                         {"/arms/1/model", Json()},
                                         {"/arms/0/assessment/recommended", 99},
                                         {"/arms/0/assessment/rankings/1/method", 99},
                                         {"/arms/0/assessment/rankings/1/deciles", Json::array()},
                                         {"/arms/0/segments/1/parent", 1},
                                         {"/arms/0/policy_sample/treated/uint8", Json::binary({})}}));
  Json damaged = two_treatment_result().stored();
  damaged[Json::json_pointer(path)] = value;
  CHECK_THROWS_AS(kind().load(damaged, two_treatments()), Refusal);
}

TEST_CASE("a stored verdict that did not allow for the other treatments says so") {
  Json stored = two_treatment_result().stored();
  CHECK_THAT(every_sentence(two_treatment_result().findings(two_treatments(), {})),
             mentions("models and treatments compared") && !mentions("does not allow for the number"));
  for (Json& arm : stored["arms"]) arm["assessment"].erase("treatments");
  CHECK_THAT(every_sentence(kind().load(stored, two_treatments())->findings(two_treatments(), {})),
             mentions("number of models compared") && mentions("does not allow for the number of treatments"));
}

}  // namespace assay::test
