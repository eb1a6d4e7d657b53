#include "app/sudden_end.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <exception>
#include <stdexcept>

#include "core/base/output_file.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace assay::test {

TEST_CASE("an exception that no caller can catch ends in a message, and leaves no partial file") {
  const Scratch scratch;
  const pid_t child = ::fork();
  if (child == 0) {
    if (!std::freopen(scratch.path("said.txt").c_str(), "w", stderr)) std::_Exit(3);
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    app::prepare_for_sudden_end();
    replace_file(scratch.path("out.csv"), [](const auto&) {
      try {
        throw std::runtime_error("pthread_create has failed");
      } catch (const std::exception&) {
        std::terminate();  // as when it leaves one of oneTBB's threads
      }
    });
  }
  int status = 0;
  REQUIRE(::waitpid(child, &status, 0) == child);
  CHECK((WIFEXITED(status) && WEXITSTATUS(status) == 1));
  CHECK_THAT(content_of(scratch.path("said.txt")), mentions("memory") && mentions("pthread_create"));
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.path()), {}) == 1);
}

}  // namespace assay::test
