#include "core/base/parallel.h"

#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("nested loops visit every index once") {
  std::vector<int> visits(1000);
  parallel_blocks(visits.size(), 64, [&](std::size_t begin, std::size_t end) {
    parallel_for(end - begin, [&](std::size_t offset) { ++visits[begin + offset]; });
  });
  CHECK(std::ranges::count(visits, 1) == 1000);
}

TEST_CASE("a refusal on any thread reaches the caller") {
  const auto work = [](std::size_t index) {
    if (index == 70) refuse("Row 70 is bad.");
  };
  CHECK_THAT(refusal_of([&] { parallel_for(100, work); }).what(), mentions("Row 70"));
}

}  // namespace assay::test
