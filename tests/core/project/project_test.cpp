#include "core/project/project.h"

#include "core/project/presentation.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"

namespace assay::test {

TEST_CASE("items are duplicated under new names, moved, and removed with what stands on them") {
  Project project = shop_project({"attribute"});
  const ItemId original = project.analyses[0].id;
  const ItemId copy = project.duplicate(original);
  CHECK(project.find_analysis(copy)->name == "attribute (2)");
  CHECK(project.name_of(project.duplicate(copy)) == "attribute (3)");
  project.move(copy, -1);
  project.move(copy, -1);
  CHECK(project.analyses[0].id == copy);

  const ItemId other_table = project.duplicate(project.tables[0].id);
  project.set_input(copy, InputRole(), other_table);
  project.remove(project.tables[0].id);
  CHECK(project.find_analysis(original) == nullptr);
  CHECK(project.find_analysis(copy) != nullptr);
}

TEST_CASE("a result goes out of date with its settings or data, but not with its view") {
  Project project = shop_project({"attribute"});
  Analysis& analysis = project.analyses[0];
  analysis.view["channel"] = "Search";
  analysis.settings["seed"] = static_cast<double>(default_seed);
  CHECK(project.staleness(analysis.id) == Staleness::Fresh);

  analysis.settings["seed"] = 99.0;
  CHECK(project.staleness(analysis.id) == Staleness::SettingsChanged);

  project.tables[0].data = with_step(project.tables[0].data, filter_step("spend > 10"));
  CHECK(project.staleness(analysis.id) == Staleness::DataChanged);
  CHECK_THAT(staleness_notes(project).at(0), mentions("data changed"));
}

}  // namespace assay::test
