#include <utility>

#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
namespace {

/// Calls `damage` on each array of numbers and each list in a stored result.
template <class Damage>
void for_each_list(Json& json, Damage damage) {
  if (json.is_binary() || json.is_array()) damage(json);
  if (json.is_object()) {
    for (Json& member : json) for_each_list(member, damage);
  }
  if (json.is_array() && !json.empty()) for_each_list(json[0], damage);
}

}  // namespace

TEST_CASE("a stored result with any list cut short is refused, or still safe to show") {
  const Table table = simulated_customers(40);
  for (const char* target : {"tier", "amount"}) {
    Json stored = boost(table, target, {{"rounds", 3.0}, {"compare", true}})->stored();
    int refused = 0;
    for_each_list(stored, [&](Json& list) {
      const Json whole = std::exchange(list, list.is_binary() ? Json::binary({}) : Json::array());
      try {
        const Findings findings = boosting::kind().load(stored, table)->findings(table, {});
        CHECK_FALSE(findings.headline.empty());
      } catch (const Refusal&) {
        ++refused;
      } catch (const Json::exception&) {  // which the reader of projects reports as damage
        ++refused;
      }
      list = whole;
    });
    CHECK(refused > 15);
  }
}

}  // namespace assay::test
