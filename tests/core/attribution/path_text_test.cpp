#include "core/attribution/input/path_text.h"
#include "core/attribution/input/words.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

/// The steps point into `text`.
std::vector<Step> steps_in(std::string_view text) {
  return split_path(text, guess_separator(Names{std::string(text)}));
}

}  // namespace

TEST_CASE("paths are read as analytics tools write them") {
  const std::vector<Step> expected = {{"Direct", 3}, {"Paid Search"}};
  for (const char* text :
       {"Direct × 3 > Paid Search", R"("Direct" × 3 > "Paid Search")", R"(["Direct" × 3, "Paid Search"])",
        "[Direct × 3] → [Paid Search]", "[Direct]x3, [Paid Search]", "Direct (x3)->Paid Search",
        "['Direct x 3'; 'Paid Search']", " Direct×3 || Paid Search || "}) {
    INFO(text);
    CHECK(steps_in(text) == expected);
  }
  CHECK(steps_in(R"-("a > b" > "(direct)")-") == std::vector<Step>{{"a > b"}, {"(direct)"}});
  CHECK(steps_in("bmw x3 > Banner 300 × 250 > Macy's") ==
        std::vector<Step>{{"bmw x3"}, {"Banner 300 × 250"}, {"Macy's"}});
  CHECK_THAT(refusal_of([] { steps_in("A × 99999999999999999999999"); }).what(), mentions("10,000"));
}

TEST_CASE("a mark inside names is not taken for the separator") {
  CHECK(guess_separator(Names{"Ads | Brand > Mail", "Ads | Brand", "Ads | Other"}) == ">");
  CHECK(guess_separator(Names{"google/cpc", "google/organic", "bing/cpc", "bing/organic"}).empty());
  CHECK(guess_separator(Names{"a/b", "b/a", "a/b/c", "c/a", "c/b/a", "a", "b/b"}) == "/");
}

TEST_CASE("patterns match whole names in any case") {
  CHECK(matches_pattern("GAds - Search", "gads*"));
  CHECK(matches_pattern("Яндекс Директ", "яндекс*"));
  CHECK(matches_pattern("abcabd", "*ab*d"));
  CHECK_FALSE(matches_pattern("Paid Search", "search"));
}

}  // namespace assay::test
