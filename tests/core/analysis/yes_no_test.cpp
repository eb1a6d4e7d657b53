#include "core/analysis/yes_no.h"

#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("yes and no are known whatever their case, punctuation or language") {
  for (const auto* text : {"Yes", " y ", "TRUE", "Yes.", "1", "1.0", "'yes'", "Ja", "SÍ"})
    CHECK(yes_or_no(text) == true);
  for (const auto* text : {"No", "F", "0", "neg", "\"no\"", "Nein", "faux"}) CHECK(yes_or_no(text) == false);
  for (const auto* text : {"", ".", "-1", "10", "N/A", "N+", "not yet"}) CHECK_FALSE(yes_or_no(text).has_value());
}

}  // namespace assay::test
