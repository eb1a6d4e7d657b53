#include "core/project/presentation.h"
#include "core/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/projects.h"
#include "tests/support/scratch.h"

namespace assay::test {
namespace {

/// What a project's results say, and what its models make of the first rows.
Json results_of(const Project& project) {
  Json results;
  for (const Analysis& analysis : project.analyses) {
    const Run& run = *analysis.run;
    results[analysis.kind] = summary_of(run);
    if (run.result->inputs().empty()) continue;
    const Scores scores = run.result->score(run.data.table.take(all_rows(5)), false, {});
    const auto first = scores.columns.columns().front().numbers();
    results[analysis.kind]["scores"] = std::vector(first.begin(), first.end());
  }
  return Json::parse(results.dump()).flatten();
}

}  // namespace

TEST_CASE("a project of format 1 opens whole") {
  const Project project = open_project("tests/data/version-1.assay");
  REQUIRE(project.analyses.size() == 4);
  CHECK(project.tables.at(0).data.table.rows() == 240);
  CHECK_THAT(describe_step(project.tables[0].data.steps.at(0)), mentions("noise / 2"));
  CHECK(compose_report(project).chapters.size() == 4);

  const Json results = results_of(project);
  for (const Json saved = Json::parse(content_of("tests/data/version-1.json")); const auto& entry : saved.items()) {
    CAPTURE(entry.key());
    if (entry.value().is_number()) {
      CHECK(results.at(entry.key()).get<double>() == Approx(entry.value().get<double>()));
    } else {
      CHECK(results.at(entry.key()) == entry.value());
    }
  }
}

// Hidden, and run once for each new format. The files that it wrote for a released format never change.
TEST_CASE("write a project of the current format", "[.]") {
  save_project(shop_project({"select", "boost", "uplift", "attribute"}), "build/current.assay");
  const Json results = results_of(open_project("build/current.assay"));
  std::ofstream("build/current.json") << results.dump(1) << '\n';
  CHECK(results.contains("/boost/scores/0"));
}

}  // namespace assay::test
