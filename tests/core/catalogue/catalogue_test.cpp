#include "core/catalogue/catalogue.h"

#include "core/import/import.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("every setting has help, a valid default and a flag of its own") {
  for (const AnalysisKind* kind : catalogue()) {
    std::set<std::string> flags;
    for (const auto* fields : {&import_fields(), &kind->settings}) {
      for (const Field& field : *fields) {
        CAPTURE(kind->key, field.key);
        CHECK(flags.insert(field.key).second);
        CHECK(field.help.ends_with('.'));
        CHECK_NOTHROW(check_value(field, field.initial));
      }
    }
    CHECK(flags.contains("seed"));
    CHECK(std::filesystem::exists(std::filesystem::path("docs/" + kind->manual_page).replace_extension(".md")));
  }
}

}  // namespace assay::test
