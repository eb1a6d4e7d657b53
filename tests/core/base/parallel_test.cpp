#include "core/base/parallel.h"

#include "core/base/cpu_quota.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace assay::test {

TEST_CASE("nested loops visit every index once") {
  std::vector<int> visits(1000);
  parallel_blocks(visits.size(), 64, [&](std::size_t begin, std::size_t end) {
    parallel_for(end - begin, [&](std::size_t offset) { ++visits[begin + offset]; });
  });
  CHECK(std::ranges::count(visits, 1) == 1000);
}

TEST_CASE("the processor quota is the tightest of the control groups above the process") {
  const Scratch root;
  const auto put = [&](const std::string& name, std::string_view content) {
    std::filesystem::create_directories(root.path(name).parent_path());
    root.write(name, content);
  };
  CHECK_FALSE(cpu_quota(root.path()));
  SECTION("version 2") {
    put("proc/self/cgroup", "0::/jobs/mine\n");
    put("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
    CHECK_FALSE(cpu_quota(root.path()));
    put("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
    put("sys/fs/cgroup/cpu.max", "800000 100000\n");
    CHECK(cpu_quota(root.path()) == std::optional<std::size_t>(3));
  }
  SECTION("version 1, where a container sees its own group at the top") {
    put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    CHECK_FALSE(cpu_quota(root.path()));
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    CHECK(cpu_quota(root.path()) == std::optional<std::size_t>(1));
  }
}

TEST_CASE("a refusal on any thread reaches the caller") {
  const auto work = [](std::size_t index) {
    if (index == 70) refuse("Row 70 is bad.");
  };
  CHECK_THAT(refusal_of([&] { parallel_for(100, work); }).what(), mentions("Row 70"));
}

}  // namespace assay::test
