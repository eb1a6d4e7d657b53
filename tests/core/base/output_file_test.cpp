#include "core/base/output_file.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/base/unfinished_files.h"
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

TEST_CASE("a replaced file keeps its group and permissions") {
  const Scratch scratch;
  const auto path = scratch.write("shared.txt", "old");
  std::vector<gid_t> groups(static_cast<std::size_t>(::getgroups(0, nullptr)));
  ::getgroups(static_cast<int>(groups.size()), groups.data());
  // The administrator may choose any group, and anyone else only one of theirs.
  const gid_t group = ::geteuid() == 0 ? 4321 : groups.empty() ? ::getegid() : groups.back();
  REQUIRE(::chown(path.c_str(), static_cast<uid_t>(-1), group) == 0);
  REQUIRE(::chmod(path.c_str(), 0660) == 0);
  replace_file_with(path, "new");
  struct stat saved{};
  REQUIRE(::stat(path.c_str(), &saved) == 0);
  CHECK(saved.st_gid == group);
  CHECK((saved.st_mode & 0777) == 0660);
}

TEST_CASE("a signal in the middle of a write leaves the old file and nothing else") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const Scratch scratch;
  const auto path = scratch.write("out.txt", "old");
  const pid_t child = ::fork();
  if (child == 0) {
    std::signal(signal, SIG_DFL);
    remove_unfinished_files_on_signals();
    replace_file(path, [&](const auto& sibling) {
      std::ofstream(sibling) << "half";
      std::raise(signal);
    });
    std::_Exit(0);
  }
  int status = 0;
  REQUIRE(::waitpid(child, &status, 0) == child);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
  CHECK(content_of(path) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.path()), {}) == 1);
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

TEST_CASE("the tables in a folder that was read are inputs") {
  const Scratch scratch;
  const std::filesystem::path january = scratch.write("january.csv", "a");
  const std::vector inputs = {january.parent_path()};
  CHECK_THROWS_AS(check_not_an_input(january, inputs), Refusal);
  CHECK_NOTHROW(check_not_an_input(scratch.path("new.csv"), inputs));
  CHECK_NOTHROW(check_not_an_input(scratch.write("months.assay", "a"), inputs));
}

}  // namespace assay::test
