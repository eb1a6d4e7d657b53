#include "core/base/wording.h"

#include "core/base/currency.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("numbers are rounded for reading") {
  CHECK(in_words(0.041234) == "0.0412");
  CHECK(in_words(-3.14159) == "−3.14");
  CHECK(in_words(1234567.8) == "1,234,568");
  CHECK(in_words(0.09997) == "0.100");
  CHECK(in_words(0.09994) == "0.0999");
  CHECK(in_words(4.0) == "4");
  CHECK(in_words(2e-12) == "2e-12");
  CHECK(in_words(0.4612, NumberStyle::Percent) == "46.1%");
  CHECK(in_words(0.00057, NumberStyle::Percent) == "0.057%");
  CHECK(in_words(0.045, NumberStyle::Points) == "+4.5 pts");
  CHECK(in_words(12.5, NumberStyle::Money) == "12.50");
  CHECK(in_words(999.999, NumberStyle::Money) == "1,000");
  for (const auto& [symbol, text] :
       {std::pair("€", "−€12.50"), {"R$", "−R$12.50"}, {"kr", "−12.50\u00a0kr"}, {"", "−12.50"}}) {
    set_currency(symbol);
    CHECK(in_words(-12.5, NumberStyle::Money) == text);
  }
  CHECK(in_words(-1e-9, NumberStyle::Count) == "0.0");
}

TEST_CASE("a number that cannot be measured reads as a dash") {
  CHECK(in_words(blank) == "–");
  CHECK(in_words(HUGE_VAL, NumberStyle::Percent) == "–");
}

TEST_CASE("an estimate carries its interval where it has one") {
  CHECK(in_words(Estimate{0.845, 0.835, 0.855}) == "0.845 (0.835 to 0.855)");
  CHECK(in_words(Estimate{0.045, 0.01, 0.08}, NumberStyle::Points) == "+4.5 pts (+1.0 to +8.0)");
  CHECK(in_words(Estimate{0.5}) == "0.500");
}

TEST_CASE("an estimate has the digits that its interval leaves any meaning") {
  CHECK(in_words(Estimate{0.000443, -0.00188, 0.00277}) == "0.0004 (−0.0019 to 0.0028)");
  CHECK(in_words(Estimate{4902, 4416, 5388}, NumberStyle::Count) == "4,900 (4,420 to 5,390)");
  CHECK(in_words(Estimate{0.556, 0.497, 0.612}, NumberStyle::Percent) == "56% (50% to 61%)");
  CHECK(in_words(Estimate{56210, 48400, 63333}, NumberStyle::Money) == "56,000 (48,000 to 63,000)");
  CHECK(in_words(Estimate{12.34, 10.21, 14.47}, NumberStyle::Money) == "12.34 (10.21 to 14.47)");
  CHECK(in_words(Estimate{3.24, 1.12, 150.33}) == "3.2 (1.1 to 150.3)");
  CHECK(in_words(Estimate{700, -3.2, 1403}) == "700 (−3 to 1,400)");
  CHECK(in_words(Estimate{1708, 1708, 1708}, NumberStyle::Count) == "1,708 (1,708 to 1,708)");
  CHECK(value_in_words({4902, 4416, 5388}) == "4,900");
}

TEST_CASE("times are written in UTC") {
  CHECK(iso_time(1709251200) == "2024-03-01T00:00:00Z");
  CHECK(iso_time(-0.5) == "1969-12-31T23:59:59.500Z");
  CHECK(in_words(1709251200, NumberStyle::Date) == "2024-03-01");
  CHECK(in_words(1709251261, NumberStyle::Date) == "2024-03-01 00:01:01");
}

TEST_CASE("lists and counts read as English") {
  CHECK(list_in_words({"a", "b", "c"}) == "a, b and c");
  CHECK(list_in_words({"a", "b", "c", "d"}, 2) == "a, b and 2 more");
  CHECK(counted(1, "row") == "1 row");
  CHECK(counted(7043, "row") == "7,043 rows");
}

}  // namespace assay::test
