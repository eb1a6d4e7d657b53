#include "tests/support/catch.h"

int main(int argc, char** argv) { return assay::test::run_tests(argc, argv); }
