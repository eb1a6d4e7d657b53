#include "core/analysis/yes_no.h"

#include "core/attribution/input/amounts.h"
#include "tests/support/catch.h"

namespace assay::attribution {

TEST_CASE("Yes and no are known whatever their case, quotes or language") {
  for (const auto* text : {"Yes", " y ", "TRUE", "1", "1.0", "'yes'", "Ja", "SÍ"}) CHECK(yes_or_no(text) == true);
  for (const auto* text : {"No", "F", "0", "neg", "\"no\"", "Nein", "faux"}) CHECK(yes_or_no(text) == false);
  for (const auto* text : {"", "-1", "10", "N/A", "N+", "not yet"}) CHECK_FALSE(yes_or_no(text).has_value());
}

TEST_CASE("A word for yes marks conversions only in a column of answers") {
  CHECK(conversion_levels(Column::of_texts("c", {"no", "Yes", "unknown"})) == Names{"Yes"});
  CHECK(conversion_levels(Column::of_texts("c", {"view", "POS", "purchase"})) == Names{"purchase"});
}

}  // namespace assay::attribution
