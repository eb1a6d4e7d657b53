#include "ui/common/job.h"

#include <thread>

#include "tests/support/widgets.h"

namespace assay::test {
namespace {

int spin_until_stopped(const Progress& progress) {
  for (;; std::this_thread::yield()) progress.report(0.5, "Spinning");
}

}  // namespace

TEST_CASE("only the newest work's outcome arrives") {
  ui::Job job;
  std::vector<int> outcomes;
  const auto keep = [&](int outcome) { outcomes.push_back(outcome); };
  job.start([](const Progress&) { return 1; }, keep);
  ui::Job::wait_for_all();
  job.start([](const Progress&) { return 2; }, keep);
  wait_until([&] { return !job.is_running(); });
  CHECK(outcomes == std::vector{2});
}

TEST_CASE("destroying a job stops its work and drops its outcome") {
  bool arrived = false;
  {
    ui::Job job;
    QSignalSpy advanced(&job, &ui::Job::advanced);
    job.start(spin_until_stopped, [&](int) { arrived = true; });
    wait_until([&] { return !advanced.isEmpty(); });
    CHECK(advanced[0][1].toString() == "Spinning");
  }
  ui::Job::wait_for_all();
  QCoreApplication::processEvents();
  CHECK_FALSE(arrived);
}

TEST_CASE("running out of memory is a message") {
  ui::Job job;
  std::string message;
  QObject::connect(&job, &ui::Job::failed, [&](const Refusal& refusal) { message = refusal.what(); });
  job.start([](const Progress&) -> int { throw std::bad_alloc(); }, [](int) {});
  wait_until([&] { return !job.is_running(); });
  CHECK_THAT(message, mentions("not enough memory"));
}

}  // namespace assay::test
