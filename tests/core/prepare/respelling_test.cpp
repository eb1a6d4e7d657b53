#include "core/prepare/scoring.h"
#include "tests/core/prepare/tables.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

/// How a model that was trained on `known` reads a file of the values `typed`.
Names read_after(const Column& known, const Names& typed) {
  const Scratch scratch;
  std::string file = "k,other\n";
  for (const std::string& text : typed) file += "\"" + text + "\",x\n";
  const Dataset trained = prepare_dataset(source_of({known}));
  return texts_of(read_for_scoring(trained, {"k"}, scratch.write("new.csv", file)).prepared, "k");
}

Names read_after(const Names& known, const Names& typed) { return read_after(Column::of_texts("k", known), typed); }

}  // namespace

TEST_CASE("a code is matched with or without its zeros") {
  CHECK(read_after(Names{"7", "12", "n/k"}, {"7.0", "012", "12,00", "70"}) == Names{"7", "12", "12", "70"});
  CHECK(read_after(Names{"00501", "3.0"}, {"501.0", "3"}) == Names{"00501", "3.0"});
  CHECK(read_after(Names{"90000000000000000001"}, {"90000000000000000002"}) == Names{"90000000000000000002"});
  CHECK(read_after(Names{"1"}, {"1,000"}) == Names{"1,000"});
}

TEST_CASE("a spelling that fits two of the model's values is matched with neither") {
  CHECK(read_after(Names{"01", "001"}, {"1", "001"}) == Names{"1", "001"});
}

TEST_CASE("answers are matched whatever words they are in") {
  CHECK(read_after(Names{"Y", "N"}, {"TRUE", "0.0", "ja"}) == Names{"Y", "N", "Y"});
  CHECK(read_after(Names{"Yes", "No", "No phone"}, {"1", "0"}) == Names{"Yes", "No"});
  CHECK(read_after(Column::of_numbers("k", {0, 1, blank}), {"True", "no", "1", "perhaps"}) == Names{"1", "0", "1", ""});
}

TEST_CASE("codes that only look like answers are left alone") {
  CHECK(read_after(Names{"F", "M"}, {"0", "1"}) == Names{"0", "1"});
  CHECK(read_after(Names{"Yes", "No"}, {"0", "1", "2"}) == Names{"0", "1", "2"});
  CHECK(read_after(Column::of_numbers("k", {0, 1}), {"F", "M"}) == Names{"", ""});
}

TEST_CASE("letter case is matched even among many values, but not by chance among identifiers") {
  CHECK(read_after(Names{"Leeds", "York", "Hull"}, {"LEEDS", "YORK", "BATH"}) == Names{"Leeds", "York", "BATH"});
  CHECK(read_after(Names{"aB3", "xY9"}, {"Ab3", "qq1", "zZ2"}) == Names{"Ab3", "qq1", "zZ2"});
}

}  // namespace assay::test
