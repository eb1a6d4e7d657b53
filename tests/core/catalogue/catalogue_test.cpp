#include "core/catalogue/catalogue.h"

#include <set>

#include "core/analysis/guessing.h"
#include "core/import/import.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"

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
    CHECK((kind->is_live || flags.contains("seed")));
    CHECK(std::filesystem::exists(std::filesystem::path("docs/" + kind->manual_page).replace_extension(".md")));
  }
}

TEST_CASE("a new target outdates the guessed task, and nothing that the user chose") {
  const AnalysisKind& kind = analysis_kind("boost");
  const Values before = kind.guess(shop_table(), {{"target", "bought"}, {"validation", "holdout"}});
  REQUIRE(value_of<std::string>(before, "task") == "binary");
  const Values after = with_fresh_guesses(kind, shop_table(), before, changed(before, {{"target", "spend"}}));
  CHECK(value_of<std::string>(after, "task") == "regression");
  CHECK(value_of<std::string>(after, "positive").empty());
  CHECK(value_of<std::string>(after, "validation") == "holdout");
}

TEST_CASE("on another table, roles that it lacks are guessed again") {
  const AnalysisKind& kind = analysis_kind("uplift");
  const Values before = {{"treatment", "arm"}, {"control", "placebo"}, {"outcome", "bought"}};
  const Values after = with_fresh_guesses(kind, shop_table(), before, before);
  CHECK(value_of<std::string>(after, "treatment") == "group");
  CHECK(value_of<std::string>(after, "control") == "control");
}

}  // namespace assay::test
