#pragma once

// Debian 12 has Catch2 version 2, and later systems version 3.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>

#include "core/base/refusal.h"

namespace assay::test {

/// The refusal that `work` ends in. Fails the test if there is none.
template <class Work>
Refusal refusal_of(Work work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    return refusal;
  }
  FAIL("expected a refusal");
  return Refusal("");
}

/// For CHECK_THAT(text, mentions("x")).
inline auto mentions(const std::string& part) {
  return Catch::Matchers::Predicate<std::string>(
      [part](const std::string& text) { return text.find(part) != std::string::npos; }, "mentions " + part);
}

int run_tests(int argc, char** argv);

}  // namespace assay::test
