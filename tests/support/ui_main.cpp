#include "tests/support/catch.h"
#include "tests/support/private_desktop.h"
#include "ui/common/job.h"

int main(int argc, char** argv) {
  const assay::test::PrivateDesktop desktop(argc, argv);
  const int status = assay::test::run_tests(argc, argv);
  assay::ui::Job::wait_for_all();  // dropped work may still be reading statics
  return status;
}
