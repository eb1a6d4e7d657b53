#include "tests/support/catch.h"
#include "tests/support/private_desktop.h"

int main(int argc, char** argv) {
  const assay::test::PrivateDesktop desktop(argc, argv);
  return assay::test::run_tests(argc, argv);
}
