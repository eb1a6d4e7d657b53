#include "core/base/stored.h"

#include "core/base/stored_schema.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

enum class Postage { Standard, Express };

struct Parcel {
  std::vector<float> weights;
  std::vector<Estimate> estimates;
  std::optional<std::array<double, 2>> corner;
  Values values;
  int added_later = 7;
  Postage postage = Postage::Standard;

  bool operator==(const Parcel&) const = default;
};

constexpr auto stored_schema(stored::Type<Postage>) {
  return stored::enumeration<Postage>("postage", {{"fast", Postage::Express}, {"slow", Postage::Standard}});
}

constexpr auto stored_schema(stored::Type<Parcel>) {
  return stored::Record{
      "parcel",
      stored::Member{"kilograms", &Parcel::weights},
      stored::Member{"estimates", &Parcel::estimates},
      stored::Member{"corner", &Parcel::corner},
      stored::Member{"values", &Parcel::values},
      stored::Member{"added_later", &Parcel::added_later},
      stored::Member{"speed", &Parcel::postage},
  };
}

// What tells that a schema leaves something out.
static_assert(stored::detail::has_at_least<Parcel>(std::make_index_sequence<6>()));
static_assert(!stored::detail::has_at_least<Parcel>(std::make_index_sequence<7>()));
static_assert(stored::detail::is_enumerator<Postage::Express>());
static_assert(!stored::detail::is_enumerator<static_cast<Postage>(2)>());

bool is_called_newer(const Json& parcel) {
  try {
    stored::decode<Parcel>(parcel);
  } catch (const stored::NewerFormat&) {
    return true;
  } catch (const Refusal&) {
    return false;
  }
  FAIL("expected a refusal");
  return false;
}

}  // namespace

TEST_CASE("plain data comes back from MessagePack as it went in") {
  const Values values = {{"a", Names{"x"}}, {"b", true}, {"c", Grid{{"r", {1}}}}, {"d", {}}};
  const Parcel parcel{{0.1F, -2}, {{0.1, 0, 1}}, {{1, 2}}, values, 1, Postage::Express};
  CHECK(stored::decode<Parcel>(Json::from_msgpack(Json::to_msgpack(stored::encode(parcel)))) == parcel);
  CHECK(is_blank(stored::decode<Estimate>(Json::from_msgpack(Json::to_msgpack(stored::encode(Estimate{1})))).low));
}

TEST_CASE("everything is stored under its declared name, and an array with its type") {
  const Json json = stored::encode(Parcel{.weights = {1}, .values = {{"share", 0.5}}});
  CHECK(json.at("kilograms").at("float32") == Json::binary({0x00, 0x00, 0x80, 0x3F}));
  CHECK(json.at("speed") == "slow");
  CHECK(json.at("values").dump() == R"({"share":{"number":0.5}})");
}

TEST_CASE("a member that an older file lacks keeps its default") {
  Json json = stored::encode(Parcel{.added_later = 1});
  REQUIRE(json.erase("added_later") == 1);
  CHECK(stored::decode<Parcel>(json).added_later == 7);
}

TEST_CASE("an unknown name is newer, and a wrong shape is not") {
  CHECK(is_called_newer(stored::tagged("insured", true)));
  CHECK(is_called_newer(stored::tagged("speed", "overnight")));
  CHECK(is_called_newer(stored::tagged("kilograms", stored::tagged("float16", Json::binary({1, 2, 3, 4})))));
  CHECK(is_called_newer(Json::parse(R"({"values": {"due": {"date": 3}}})")));

  CHECK_FALSE(is_called_newer(stored::tagged("speed", 1)));
  CHECK_FALSE(is_called_newer(stored::tagged("kilograms", stored::tagged("float32", Json::binary({1, 2, 3})))));
  CHECK_FALSE(is_called_newer(Json::parse(R"({"values": {"due": [2, 3]}})")));
}

}  // namespace assay::test
