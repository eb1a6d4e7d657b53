#include "core/base/stored.h"

#include "core/base/statistics.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

struct Parcel {
  std::vector<float> weights;
  std::vector<Estimate> estimates;
  std::optional<std::array<double, 2>> corner;
  Values values;
  int added_later = 7;

  ASSAY_FIELDS(weights, estimates, corner, values, added_later)
  bool operator==(const Parcel&) const = default;
};

}  // namespace

TEST_CASE("plain data comes back from MessagePack as it went in") {
  const Parcel parcel{
      {0.1F, -2}, {{0.1, 0, 1}}, {{1, 2}}, {{"a", Names{"x"}}, {"b", true}, {"c", Grid{{"r", {1}}}}}, 1};
  CHECK(stored::decode<Parcel>(Json::from_msgpack(Json::to_msgpack(stored::encode(parcel)))) == parcel);
  CHECK(is_blank(stored::decode<Estimate>(Json::from_msgpack(Json::to_msgpack(stored::encode(Estimate{1})))).low));
}

TEST_CASE("a member that an older file lacks keeps its default") {
  Json json = stored::encode(Parcel{.added_later = 1});
  REQUIRE(json.erase("added_later") == 1);
  CHECK(stored::decode<Parcel>(json).added_later == 7);
}

TEST_CASE("stored data of the wrong shape is refused") {
  CHECK_THROWS_AS(stored::decode<Parcel>({{"weights", Json::binary({1, 2, 3})}}), Refusal);
  CHECK_THROWS_AS(stored::decode<Value>(Json::array({99, 0})), Refusal);
}

}  // namespace assay::test
