#include "core/base/output_file.h"

#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace assay::test {

TEST_CASE("a write that fails leaves the old file and nothing else") {
  const Scratch scratch;
  const auto path = scratch.write("out.txt", "old");
  CHECK_THROWS(replace_file(path, [](const auto& sibling) {
    std::ofstream(sibling) << "half";
    refuse("The disk is full.");
  }));
  CHECK(content_of(path) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.path()), {}) == 1);

  replace_file_with(path, "new");
  CHECK(content_of(path) == "new");
}

TEST_CASE("a missing folder is named") {
  const Scratch scratch;
  CHECK_THAT(refusal_of([&] { replace_file_with(scratch.path("absent/out.txt"), ""); }).what(), mentions("absent"));
}

TEST_CASE("an input is recognised under another name") {
  const Scratch scratch;
  const std::vector inputs = {scratch.write("in.csv", "a")};
  std::filesystem::create_symlink(inputs[0], scratch.path("link.csv"));
  CHECK_THROWS_AS(check_not_an_input(scratch.path("link.csv"), inputs), Refusal);
  CHECK_NOTHROW(check_not_an_input(scratch.path("other.csv"), inputs));
}

}  // namespace assay::test
